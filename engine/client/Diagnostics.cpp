#include "engine/client/Diagnostics.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <sstream>

#include "engine/client/Child.h"

namespace vizlet::engine {
namespace {

std::string_view Trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \n"), text.size()));
  return text.substr(0, text.find_last_not_of(" \n") + 1);
}

/// Takes `:number` off the end of `text`; 0 if it does not end so.
int TakeNumber(std::string_view& text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return 0;
  int number = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data() + colon + 1, end, number).ptr != end || number <= 0) return 0;
  text = text.substr(0, colon);
  return number;
}

/// Reads `file:line:column` or `file:line`. Anything else is no place.
Diagnostic ParsePlace(std::string_view text, const std::filesystem::path& base) {
  const int last = TakeNumber(text);
  if (last == 0) return {};
  const int first = TakeNumber(text);
  return {(base / text).lexically_normal(), first > 0 ? first : last, first > 0 ? last : 0, true, {}};
}

/// CMake's text follows its heading, indented.
Diagnostic ParseCMakeMessage(const std::string& heading, std::istream& lines, const std::string& folder) {
  const std::size_t at = heading.find(" at ");
  Diagnostic found;
  if (at != std::string::npos) {
    const std::size_t end = heading.ends_with("):") ? heading.rfind(" (") : heading.size() - 1;
    found = ParsePlace(std::string_view(heading).substr(at + 4, end - at - 4), folder);
  }
  found.IsError = heading.starts_with("CMake Error");
  for (std::string line; lines.peek() == ' ' && std::getline(lines, line);)
    found.Text += (found.Text.empty() ? "" : " ") + std::string(Trim(line));
  if (found.Text.empty()) found.Text = heading;
  return found;
}

}  // namespace

std::vector<Diagnostic> ParseDiagnostics(const std::string& log, const std::string& folder) {
  const std::filesystem::path build = std::filesystem::path(folder) / "build";
  const auto isOwn = [&](const Diagnostic& place) { return place.File.starts_with(folder + '/'); };
  std::vector<Diagnostic> found;
  const auto add = [&](Diagnostic place, bool isError, std::string_view text) {
    place.IsError = isError;
    place.Text = text;
    if (std::ranges::count(found, place) == 0) found.push_back(std::move(place));
  };
  // g++ names the line that asked for a template before the error, and clang after it.
  Diagnostic asker;
  std::istringstream lines(log);
  for (std::string text; std::getline(lines, text);) {
    const std::string_view line = text;
    const auto placeBefore = [&](std::size_t end) { return ParsePlace(line.substr(0, end), build); };
    if (line.starts_with(' ') || line.starts_with(ErrorMark) || line.starts_with("collect2:")) continue;
    if (line.starts_with("CMake Error") || line.starts_with("CMake Warning")) {
      found.push_back(ParseCMakeMessage(text, lines, folder));
    } else if (const std::size_t required = line.find(":   required from"); required != line.npos) {
      if (const Diagnostic place = placeBefore(required); isOwn(place)) asker = place;
    } else if (const std::size_t note = line.find(": note: in instantiation"); note != line.npos) {
      if (isOwn(placeBefore(note)) && !found.empty() && !isOwn(found.back())) {
        const Diagnostic inside = found.back();
        found.pop_back();
        add(placeBefore(note), inside.IsError, inside.Text);
      }
    } else if (const std::size_t missing = line.find("undefined reference to"); missing != line.npos) {
      add({}, true, line.substr(missing));
    } else {
      for (const std::string_view mark : {": error: ", ": fatal error: ", ": warning: "}) {
        const std::size_t end = line.find(mark);
        if (end == line.npos) continue;
        const Diagnostic place = placeBefore(end);
        add(isOwn(place) || asker.Line == 0 ? place : asker,
            mark != ": warning: ", line.substr(end + mark.size()));
        break;
      }
    }
  }
  return found;
}

std::string FindComplaint(const std::string& log) {
  const std::string_view text = Trim(log);
  const std::size_t mark = text.rfind(ErrorMark);
  if (mark != std::string_view::npos) return std::string(text.substr(mark + ErrorMark.size()));
  return text.empty() ? "it failed without a message" : std::string(text.substr(text.rfind('\n') + 1));
}

}  // namespace vizlet::engine
