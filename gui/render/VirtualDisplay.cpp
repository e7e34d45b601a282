#include "gui/render/VirtualDisplay.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <vizlet/cont/device/Error.h>

#include "program/Process.h"

namespace vizlet::gui {
namespace {

constexpr const char* NoDisplay = "cannot start a virtual display";

engine::Descriptor MakeMemoryFile(const char* name) {
  return engine::Descriptor(engine::CheckCall(memfd_create(name, MFD_CLOEXEC), NoDisplay));
}

/// The name by which a process opens a file that it holds.
std::string NameOwnFile(const engine::Descriptor& file) {
  return fmt::format("/proc/self/fd/{}", file.Get());
}

/// An entry of an Xauthority file with a new secret: a family that stands for any address, no address and no
/// display's number, and then the method and the secret, each after its length in two bytes.
std::string MakeAuthority(std::random_device& random) {
  using namespace std::string_literals;
  std::string entry = "\xff\xff\0\0\0\0\0\x12"s + "MIT-MAGIC-COOKIE-1" + "\0\x10"s;
  for (int byte = 0; byte < 16; ++byte) entry += static_cast<char>(random());
  return entry;
}

}  // namespace

VirtualDisplay::VirtualDisplay() : authority_(MakeMemoryFile("authority")) {
  std::random_device random;
  // With an empty file, the server would let in everybody.
  if (const std::string entry = MakeAuthority(random);
      write(authority_.Get(), entry.data(), entry.size()) != std::ssize(entry))
    throw cont::ErrorFile(std::string(NoDisplay) + ": its secret cannot be stored");
  // Far above the numbers of desktops, whose clients would otherwise find this server first.
  const std::string display = fmt::format(":{}", std::uniform_int_distribution(100'000, 999'999'999)(random));
  const engine::Descriptor log = MakeMemoryFile("log");
  std::array<int, 2> ends{};
  engine::CheckCall(pipe2(ends.data(), O_CLOEXEC), NoDisplay);
  const engine::Descriptor hearing(ends[0]);
  engine::Descriptor telling(ends[1]);

  const pid_t parent = getpid();
  server_ = engine::CheckCall(fork(), NoDisplay);
  if (server_ == 0) {
    // In a group of its own, an interrupt ends the command first, which says so.
    if (setpgid(0, 0) != 0 || prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) _exit(1);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(log.Get(), stream);
    for (const int kept : {authority_.Get(), telling.Get()}) fcntl(kept, F_SETFD, 0);
    // It is left with its abstract socket, which is no file. Pictures are drawn off its screen.
    const std::string cause = cli::ReplaceProcess(
        {"Xvfb", display, "-displayfd", std::to_string(telling.Get()), "-auth", NameOwnFile(authority_),
         "-nolisten", "tcp", "-nolisten", "unix", "-noreset", "-screen", "0", "640x480x24"});
    dprintf(STDERR_FILENO, "%s; install Xvfb with `sudo apt install xvfb`", cause.c_str());
    _exit(1);
  }
  telling = engine::Descriptor();
  // Once it is ready it writes a line, and fails if that is not heard to its end.
  char letter = 0;
  while (letter != '\n' && TEMP_FAILURE_RETRY(read(hearing.Get(), &letter, 1)) == 1) continue;
  if (letter != '\n') {
    End();
    std::ostringstream said;
    said << std::ifstream(NameOwnFile(log)).rdbuf();
    throw cont::ErrorFile(fmt::format("{} with Xvfb: {}", NoDisplay, said.str()));
  }

  setenv("DISPLAY", display.c_str(), 1);
  setenv("XAUTHORITY", NameOwnFile(authority_).c_str(), 1);
  setenv("QT_QPA_PLATFORM", "xcb", 1);
  for (const char* desktops : {"WAYLAND_DISPLAY", "SESSION_MANAGER", "XDG_CURRENT_DESKTOP", "DESKTOP_SESSION",
                               "QT_QPA_PLATFORMTHEME", "QT_XCB_GL_INTEGRATION", "LIBGL_ALWAYS_INDIRECT",
                               "__GLX_VENDOR_LIBRARY_NAME"})
    unsetenv(desktops);
}

void VirtualDisplay::End() {
  kill(server_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(server_, nullptr, 0));
}

}  // namespace vizlet::gui
