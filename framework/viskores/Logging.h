#pragma once

#include <sstream>
#include <string>

#include <vizlet/core/Types.h>

namespace vizlet::cont {

/// How much a message matters, the gravest first. Vizlet itself logs nothing: it throws.
enum class LogLevel {
  Off = -9,
  Fatal = -3,
  Error,
  Warn,
  Info,
  UserFirst,
  UserLast = 255,
  DevicesEnabled,
  Perf,
  MemCont,
  MemExec,
  MemTransfer,
  KernelLaunches,
  Cast,
  UserVerboseFirst = 1024,
  UserVerboseLast = 2047
};

/// The last level whose messages are written to the standard error. It starts as `Warn`.
VIZLET_EXPORT LogLevel GetStderrLogLevel();
VIZLET_EXPORT void SetStderrLogLevel(LogLevel level);

namespace detail {

VIZLET_EXPORT __attribute__((format(printf, 1, 2))) void WriteLogLine(const char* format, ...);

}  // namespace detail

}  // namespace vizlet::cont

/// Writes one line if its level is shown: from a `printf` format, or from values joined by `<<`.
#define VIZLET_LOG_F(level, ...)                                                                      \
  ((level) <= ::vizlet::cont::GetStderrLogLevel() ? ::vizlet::cont::detail::WriteLogLine(__VA_ARGS__) \
                                                  : void())
#define VIZLET_LOG_S(level, ...) \
  VIZLET_LOG_F(level, "%s", (::std::ostringstream() << __VA_ARGS__).str().c_str())
/// The same, if a condition holds.
#define VIZLET_LOG_IF_F(level, condition, ...) ((condition) ? VIZLET_LOG_F(level, __VA_ARGS__) : void())
#define VIZLET_LOG_IF_S(level, condition, ...) ((condition) ? VIZLET_LOG_S(level, __VA_ARGS__) : void())
