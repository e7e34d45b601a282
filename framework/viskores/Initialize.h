#pragma once

#include <string>

#include <vizlet/cont/device/Device.h>

namespace vizlet::cont {

/// How `Initialize` treats the command line. They combine with `|`.
enum class InitializeOptions {
  None = 0,
  /// Ends the program unless `--vizlet-device` is given.
  RequireDevice = 1,
  /// Gives `DeviceAdapterTagAny`, not the undefined tag, when it is not.
  DefaultAnyDevice = 2,
  /// Answers `--help` and `-h`.
  AddHelp = 4,
  /// End the program for an option, or another argument, that is not Vizlet's.
  ErrorOnBadOption = 8,
  ErrorOnBadArgument = 16,
  Strict = AddHelp | ErrorOnBadOption | ErrorOnBadArgument,
};

constexpr InitializeOptions operator|(InitializeOptions a, InitializeOptions b) {
  return static_cast<InitializeOptions>(static_cast<int>(a) | static_cast<int>(b));
}

struct InitializeResult {
  /// What `--vizlet-device` named.
  DeviceAdapterId Device = DeviceAdapterTagUndefined{};
  /// A description of the options.
  std::string Usage;
};

/// Acts on `--vizlet-device NAME` and `--vizlet-num-threads N`, and takes them out of the arguments. No
/// program has to call it. A bad value is printed, and ends the program with status 1.
VIZLET_EXPORT InitializeResult Initialize(int& argc, char** argv,
                                          InitializeOptions options = InitializeOptions::None);
VIZLET_EXPORT InitializeResult Initialize();

}  // namespace vizlet::cont
