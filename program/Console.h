#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <vizlet/core/Types.h>

namespace vizlet::cli {

/// Writes to standard output. Throws `ErrorFile` if it is closed or full.
void Print(std::string_view text);

/// Writes one message to standard error, after `vizlet: KIND: `.
void Tell(std::string_view kind, std::string_view message);
/// Of several ranks, which have the same messages, only the first tells them.
void TellAll(std::string_view kind, const std::vector<std::string>& messages);

/// Shows a line of progress in place of the last one, if standard error is a terminal. The next message, or
/// an empty text, removes it. Any thread may call it.
void ShowProgress(std::string_view text);

/// `text` with its control characters written out, so that a name from a file cannot steer a terminal.
std::string Printable(std::string_view text);

/// "1 cell", "3 cells".
std::string Counted(Id count, std::string_view noun);

/// Lines of text with their columns aligned, each after `indent`.
std::string AlignColumns(const std::vector<std::vector<std::string>>& rows, std::string_view indent = {});

/// Runs `work`, tells what it throws, and gives the exit status: 0, 2 for `ErrorUsage`, or 1. Several
/// ranks all get the status of the first to fail, and its message is told once.
int ReportFailure(const std::function<void()>& work);

}  // namespace vizlet::cli
