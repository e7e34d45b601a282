#include "program/Crash.h"

#include <array>
#include <csignal>
#include <cstring>

#include <unistd.h>

#include <vizlet/comm/Launch.h>
#include <vizlet/plugin/detail/Fault.h>

#include "converters/Files.h"

namespace vizlet::cli {
namespace {

struct Cause {
  int Signal;
  const char* Text;
};

constexpr std::array Causes{Cause{SIGSEGV, "crashed (invalid memory access)"},
                            Cause{SIGBUS, "crashed (bus error)"},
                            Cause{SIGFPE, "crashed (arithmetic fault)"},
                            Cause{SIGILL, "crashed (illegal instruction)"},
                            Cause{SIGTRAP, "crashed (trap)"},
                            Cause{SIGABRT, "crashed (aborted)"},
                            Cause{SIGXCPU, "reached the limit on processor time"},
                            Cause{SIGINT, "interrupted"},
                            Cause{SIGTERM, "terminated"},
                            Cause{SIGHUP, "lost the terminal"}};

/// Fixed, and always ending in a zero, because a signal handler reads it.
std::array<char, 1024> crashContext{};

void EndWithMessage(int signal) {
  if (!comm::detail::WaitToTellOfSignal(signal)) _exit(1);
  const bool isFault = signal != SIGINT && signal != SIGTERM && signal != SIGHUP && signal != SIGXCPU;
  const char* const place = isFault ? plugin::detail::DescribeFault() : "";
  const auto say = [](const char* text) { return write(STDERR_FILENO, text, std::strlen(text)); };
  say(isatty(STDERR_FILENO) != 0 ? "\r\033[Kvizlet: error: " : "vizlet: error: ");
  for (const Cause& cause : Causes) {
    if (cause.Signal == signal) say(cause.Text);
  }
  if (crashContext[0] != '\0') say(" while ");
  say(crashContext.data());
  say(place);
  say("\n");
  _exit(1);
}

}  // namespace

void ReportCrashesAsFailures() {
  // A stack of its own lets the handler run after a stack overflow.
  static std::array<char, 1 << 16> memory;
  const stack_t stack{.ss_sp = memory.data(), .ss_flags = 0, .ss_size = memory.size()};
  sigaltstack(&stack, nullptr);
  for (const Cause& cause : Causes) {
    struct sigaction action {};
    sigaction(cause.Signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // as under nohup
    action.sa_handler = EndWithMessage;
    action.sa_flags = SA_ONSTACK;
    sigaction(cause.Signal, &action, nullptr);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  converters::InstallFileGuard();
}

void SetCrashContext(std::string_view doing) {
  crashContext[doing.copy(crashContext.data(), crashContext.size() - 1)] = '\0';
}

}  // namespace vizlet::cli
