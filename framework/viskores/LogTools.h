// Scopes, names and sizes for the lines that Logging.h writes.
#pragma once

#include <chrono>
#include <string>

#include <vizlet/viskores/Logging.h>

namespace vizlet::cont {

/// No program has to call these. `Initialize` takes the options.
inline void InitLogging() {}
inline void InitLogging(int&, char**) {}

/// A level's name, or its number if it has none.
VIZLET_EXPORT std::string GetLogLevelName(LogLevel level);
VIZLET_EXPORT void SetLogLevelName(LogLevel level, const std::string& name);

/// "1.50 KiB", and "1.50 KiB (1536 bytes)".
VIZLET_EXPORT std::string GetHumanReadableSize(UInt64 bytes, int decimals = 2);
VIZLET_EXPORT std::string GetSizeString(UInt64 bytes, int decimals = 2);

/// The calling thread's frames, one to a line, without the first `skip`.
VIZLET_EXPORT std::string GetStackTrace(Int32 skip = 0);

namespace detail {

class VIZLET_EXPORT LogScope {
public:
  __attribute__((format(printf, 3, 4))) LogScope(LogLevel level, const char* format, ...);
  LogScope(const LogScope&) = delete;
  LogScope& operator=(const LogScope&) = delete;
  ~LogScope();

private:
  LogLevel level_;
  char text_[256] = {};
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

VIZLET_EXPORT const char* GetVersion();
VIZLET_EXPORT int GetVersionPart(std::size_t index);

}  // namespace detail
}  // namespace vizlet::cont

#define VIZLET_JOIN_NOW(a, b) a##b
#define VIZLET_JOIN(a, b) VIZLET_JOIN_NOW(a, b)
/// Writes a line from a `printf` format now, and again with the time taken when the scope ends.
#define VIZLET_LOG_SCOPE(level, ...) \
  const ::vizlet::cont::detail::LogScope VIZLET_JOIN(vizletScope, __LINE__)(level, __VA_ARGS__)
#define VIZLET_LOG_SCOPE_FUNCTION(level) VIZLET_LOG_SCOPE(level, "%s", __func__)

/// The library's version. It is no constant, so a `#if` that was written for Viskores' does not compile.
#define VIZLET_VERSION_FULL ::vizlet::cont::detail::GetVersion()
#define VIZLET_VERSION_MAJOR ::vizlet::cont::detail::GetVersionPart(0)
#define VIZLET_VERSION_MINOR ::vizlet::cont::detail::GetVersionPart(1)
#define VIZLET_VERSION_PATCH ::vizlet::cont::detail::GetVersionPart(2)
