#include "converters/series/Companions.h"

#include <algorithm>
#include <set>

#include <vizlet/core/Text.h>

#include "converters/Series.h"
#include "converters/text/InputFile.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

template <std::invocable<std::string_view> Visit>
void ForEachStretch(std::string_view text, std::string_view separators, const Visit& visit) {
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of(separators, start), text.size());
    if (end > start) visit(TrimBlanks(text.substr(start, end - start)));
  }
}

/// The stretches between punctuation, and their words, that could be the names of files.
std::set<std::string_view> ListPossibleNames(std::string_view text, bool isDeck) {
  std::set<std::string_view> names;
  const auto add = [&](std::string_view name) {
    if (Float64 number = 0; !name.empty() && name.size() < 1024 && !ParseNumber(name, number))
      names.insert(name);
  };
  ForEachStretch(text, "\r\n", [&](std::string_view line) {
    if (line.starts_with('#') || (isDeck && (!line.starts_with('*') || line.starts_with("**")))) return;
    ForEachStretch(line, "<>\"=:,", [&](std::string_view stretch) {
      if (stretch.find_first_not_of("0123456789+-.eE \t") == std::string_view::npos) return;
      add(stretch);
      ForEachStretch(stretch, " \t", add);
    });
  });
  return names;
}

}  // namespace

bool HasCompanions(const std::filesystem::path& path) {
  constexpr std::string_view extensions[] = {".xdmf", ".xdmf2", ".xdmf3", ".xmf", ".xmf2", ".xmf3",
                                             ".case", ".encas", ".sos",   ".mhd", ".nhdr", ".inp"};
  return std::ranges::count(extensions, Lowered(path.extension().string())) > 0;
}

std::vector<std::filesystem::path> ListCompanions(const std::filesystem::path& path) try {
  const InputFile file(path);
  const bool isDeck = SameWord(path.extension().string(), ".inp");
  std::vector<std::filesystem::path> companions;
  for (const std::string_view word : ListPossibleNames(file.GetText(), isDeck)) {
    // EnSight has a star for each digit of a step, and the scans' headers a number as printf writes it.
    std::string name(word);
    std::ranges::replace(name, '*', '?');
    if (const std::size_t mark = name.find('%');
        mark != std::string::npos && name.find('d', mark) != std::string::npos)
      name.replace(mark, name.find('d', mark) + 1 - mark, "[0-9]*");
    const std::filesystem::path companion = path.parent_path() / name;
    std::error_code ignored;
    if (std::filesystem::is_regular_file(companion, ignored)) {
      if (!std::filesystem::equivalent(companion, path, ignored)) companions.push_back(companion);
    } else if (name != word && name.find_first_not_of('?') != std::string::npos && !isDeck) {
      try {
        std::ranges::copy(ExpandPattern(companion), std::back_inserter(companions));
      } catch (const cont::ErrorFile&) {
        continue;
      }
    }
  }
  return companions;
} catch (const cont::ErrorFile&) {
  return {};
}

}  // namespace vizlet::converters::detail
