#include <vizlet/viskores/LogTools.h>

#include <array>
#include <cstdarg>
#include <cstdio>
#include <map>
#include <mutex>

#include <fmt/core.h>
#include <boost/stacktrace.hpp>

#include <vizlet/core/Text.h>

namespace vizlet::cont {
namespace {

struct LevelNames {
  std::mutex Mutex;
  std::map<LogLevel, std::string> Names{{LogLevel::Off, "Off"},     {LogLevel::Fatal, "Fatal"},
                                        {LogLevel::Error, "Error"}, {LogLevel::Warn, "Warn"},
                                        {LogLevel::Info, "Info"},   {LogLevel::Perf, "Perf"}};
};

LevelNames& GetLevelNames() {
  static LevelNames levels;
  return levels;
}

}  // namespace

std::string GetLogLevelName(LogLevel level) {
  LevelNames& levels = GetLevelNames();
  const std::lock_guard lock(levels.Mutex);
  return levels.Names.contains(level) ? levels.Names[level] : std::to_string(static_cast<int>(level));
}

void SetLogLevelName(LogLevel level, const std::string& name) {
  LevelNames& levels = GetLevelNames();
  const std::lock_guard lock(levels.Mutex);
  levels.Names[level] = name;
}

std::string GetHumanReadableSize(UInt64 bytes, int decimals) {
  if (bytes < 1024) return fmt::format("{} bytes", bytes);
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  auto size = static_cast<Float64>(bytes) / 1024;
  std::size_t unit = 0;
  for (; size >= 1024; size /= 1024) ++unit;
  return fmt::format("{:.{}f} {}", size, decimals, units.at(unit));
}

std::string GetSizeString(UInt64 bytes, int decimals) {
  return fmt::format("{} ({} bytes)", GetHumanReadableSize(bytes, decimals), bytes);
}

std::string GetStackTrace(Int32 skip) {
  return to_string(boost::stacktrace::stacktrace(static_cast<std::size_t>(skip) + 1, 256));
}

detail::LogScope::LogScope(LogLevel level, const char* format, ...) : level_(level) {
  std::va_list values;
  va_start(values, format);
  std::vsnprintf(text_, sizeof text_, format, values);
  va_end(values);
  VIZLET_LOG_F(level_, "{ %s", text_);
}

detail::LogScope::~LogScope() {
  const std::chrono::duration<Float64> time = std::chrono::steady_clock::now() - start_;
  VIZLET_LOG_F(level_, "} %.6f s: %s", time.count(), text_);
}

const char* detail::GetVersion() { return VIZLET_VERSION; }

int detail::GetVersionPart(std::size_t index) {
  const std::vector<std::string> parts = SplitList(VIZLET_VERSION, '.');
  return index < parts.size() ? std::stoi(parts[index]) : 0;
}

}  // namespace vizlet::cont
