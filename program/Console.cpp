#include "program/Console.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <vizlet/comm/Launch.h>
#include <vizlet/comm/Ranks.h>

namespace vizlet::cli {
namespace {

std::mutex errorStreamMutex;
bool progressIsShown = false;

/// There is nowhere to report a failure to write here, so it is ignored.
void WriteError(const std::string& text, bool isProgress) {
  const std::lock_guard lock(errorStreamMutex);
  const std::string whole = (progressIsShown ? "\r\033[K" : "") + text;
  std::fwrite(whole.data(), 1, whole.size(), stderr);
  progressIsShown = isProgress;
}

}  // namespace

void Print(std::string_view text) {
  ShowProgress({});
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw cont::ErrorFile(std::string("cannot write to standard output: ") + std::strerror(errno));
}

void Tell(std::string_view kind, std::string_view message) {
  std::string text = fmt::format("vizlet: {}: ", kind);
  for (std::size_t start = 0; start < message.size();) {
    const std::string_view line = message.substr(start, message.find('\n', start) - start);
    text += Printable(line) + '\n';
    start += line.size() + 1;
  }
  WriteError(text, false);
}

void TellAll(std::string_view kind, const std::vector<std::string>& messages) {
  if (comm::GetRank() > 0) return;
  for (const std::string& message : messages) Tell(kind, message);
}

void ShowProgress(std::string_view text) {
  if (isatty(STDERR_FILENO) == 0) return;
  // A line that wraps could not be removed.
  winsize size{};
  const int width = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col - 1 : 79;
  WriteError(Printable(text).substr(0, static_cast<std::size_t>(width)), !text.empty());
}

std::string Printable(std::string_view text) {
  std::string printable;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    printable += code < 32 || code == 127 ? fmt::format("\\x{:02x}", code) : std::string(1, letter);
  }
  return printable;
}

std::string Counted(Id count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string AlignColumns(const std::vector<std::vector<std::string>>& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column + 1 < row.size(); ++column)
      widths[column] = std::max(widths[column], Printable(row[column]).size());
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line(indent);
    for (std::size_t column = 0; column < row.size(); ++column)
      line += fmt::format("{:{}}  ", Printable(row[column]), widths[column]);
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

int ReportFailure(const std::function<void()>& work) {
  std::optional<comm::Failure> failure;
  try {
    work();
    ShowProgress({});
  } catch (const cont::ErrorUsage& error) {
    failure = {error.what(), 2};
  } catch (const std::bad_alloc&) {
    failure = {"out of memory"};
  } catch (const std::exception& error) {
    failure = {error.what()};
  } catch (...) {
    failure = {"a plugin threw something that is not a std::exception"};
  }
  return comm::LeaveRanks(failure, [](const comm::Failure& first) {
    Tell("error", (first.Place.empty() ? "" : first.Place + ": ") + first.Cause);
  });
}

}  // namespace vizlet::cli
