#include <vizlet/viskores/Logging.h>

#include <atomic>
#include <cstdarg>
#include <cstdio>

namespace vizlet::cont {

namespace {

std::atomic<LogLevel> shownLevel = LogLevel::Warn;

}  // namespace

LogLevel GetStderrLogLevel() { return shownLevel; }
void SetStderrLogLevel(LogLevel level) { shownLevel = level; }

void detail::WriteLogLine(const char* format, ...) {
  std::va_list values;
  va_start(values, format);
  flockfile(stderr);
  std::vfprintf(stderr, format, values);
  std::fputc('\n', stderr);
  funlockfile(stderr);
  va_end(values);
}

}  // namespace vizlet::cont
