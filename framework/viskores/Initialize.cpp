#include <vizlet/viskores/Initialize.h>

#include <charconv>
#include <cstdlib>
#include <optional>

#include <fmt/core.h>

#include <vizlet/cont/device/Error.h>
#include <vizlet/cont/device/Scheduler.h>

namespace vizlet::cont {
namespace {

constexpr const char* Usage =
    "Vizlet options:\n"
    "  --vizlet-device NAME     Serial, TBB or Any\n"
    "  --vizlet-num-threads N   how many threads TBB uses\n"
    "  --vizlet-log-level LEVEL is accepted and ignored: Vizlet keeps no log\n";

bool Has(InitializeOptions options, InitializeOptions wanted) { return (options | wanted) == options; }

/// The value of `--name VALUE` or `--name=VALUE` at `index`, which moves past a separate value.
std::optional<std::string> TakeValue(const std::string& name, int& index, int argc, char** argv) {
  const std::string word = argv[index];
  if (word.starts_with(name + "=")) return word.substr(name.size() + 1);
  if (word != name) return std::nullopt;
  if (++index == argc) throw ErrorUsage(name + " needs a value");
  return argv[index];
}

void Parse(int& argc, char** argv, InitializeOptions options, InitializeResult& result) {
  int kept = argc > 0 ? 1 : 0;
  for (int index = 1; index < argc; ++index) {
    const std::string word = argv[index];
    if (const auto device = TakeValue("--vizlet-device", index, argc, argv)) {
      result.Device = make_DeviceAdapterId(*device);
      if (result.Device == DeviceAdapterTagUndefined{})
        throw ErrorUsage(fmt::format(R"(there is no device "{}")", *device));
      GetRuntimeDeviceTracker().ForceDevice(result.Device);
    } else if (const auto threads = TakeValue("--vizlet-num-threads", index, argc, argv)) {
      int count = -1;
      const char* end = threads->data() + threads->size();
      if (std::from_chars(threads->data(), end, count).ptr != end)
        throw ErrorUsage(fmt::format(R"("{}" is not a number of threads)", *threads));
      SetThreadCount(count);
    } else if (word == "--vizlet-help" ||
               (Has(options, InitializeOptions::AddHelp) && (word == "--help" || word == "-h"))) {
      fmt::print(stderr, "{}", Usage);
      std::exit(0);
    } else if (!TakeValue("--vizlet-log-level", index, argc, argv)) {
      if (Has(options, word.starts_with('-') ? InitializeOptions::ErrorOnBadOption
                                             : InitializeOptions::ErrorOnBadArgument)) {
        throw ErrorUsage(fmt::format(R"(unknown argument "{}")", word));
      }
      argv[kept++] = argv[index];
    }
  }
  if (kept < argc) argv[kept] = nullptr;
  argc = kept;
  if (result.Device != DeviceAdapterTagUndefined{}) return;
  if (Has(options, InitializeOptions::DefaultAnyDevice)) {
    result.Device = DeviceAdapterTagAny{};
  } else if (Has(options, InitializeOptions::RequireDevice)) {
    throw ErrorUsage("--vizlet-device is required");
  }
}

}  // namespace

InitializeResult Initialize(int& argc, char** argv, InitializeOptions options) {
  InitializeResult result = Initialize();
  try {
    Parse(argc, argv, options, result);
  } catch (const Error& error) {
    fmt::print(stderr, "{}\n{}", error.GetMessage(), Usage);
    std::exit(1);
  }
  return result;
}

InitializeResult Initialize() { return {DeviceAdapterTagUndefined{}, Usage}; }

}  // namespace vizlet::cont
