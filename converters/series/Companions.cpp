#include "converters/series/Companions.h"

#include <algorithm>
#include <set>

#include <vizlet/core/Text.h>

#include "converters/Inputs.h"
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
std::set<std::string_view> ListPossibleNames(std::string_view text) {
  std::set<std::string_view> names;
  const auto add = [&](std::string_view name) {
    if (Float64 number = 0; !name.empty() && name.size() < 1024 && !ParseNumber(name, number))
      names.insert(name);
  };
  ForEachStretch(text, "\r\n", [&](std::string_view line) {
    if (line.starts_with('#')) return;
    ForEachStretch(line, "<>\"=:,", [&](std::string_view stretch) {
      if (stretch.find_first_not_of("0123456789+-.eE \t") == std::string_view::npos) return;
      add(stretch);
      ForEachStretch(stretch, " \t", add);
    });
  });
  return names;
}

/// A deck from Windows may spell the names of files and folders in another case.
std::optional<std::filesystem::path> FindInAnyCase(std::filesystem::path found,
                                                   const std::filesystem::path& name) {
  std::error_code ignored;
  for (const std::filesystem::path& part : name) {
    if (std::filesystem::exists(found / part, ignored)) {
      found /= part;
      continue;
    }
    const std::filesystem::directory_iterator entries(found.empty() ? "." : found, ignored);
    const auto alike = std::find_if(begin(entries), end(entries), [&](const auto& entry) {
      return SameWord(entry.path().filename().string(), part.string());
    });
    if (alike == end(entries)) return {};
    found /= alike->path().filename();
  }
  return found;
}

/// The values of the `INPUT` parameters in a deck's text. That of a submodel is another job's result.
std::vector<std::string> ListIncludedNames(std::string_view text) {
  std::vector<std::string> names;
  bool isSubmodel = false;
  ForEachStretch(text, "\r\n", [&](std::string_view line) {
    if (line.starts_with("**")) return;
    if (line.starts_with('*')) isSubmodel = SameWord(line.substr(0, 9), "*submodel");
    for (std::size_t sign = line.find('='); sign < line.size() && !isSubmodel;
         sign = line.find('=', sign + 1)) {
      const std::size_t start = line.find_last_of(",=", sign - 1) + 1;
      if (sign == 0 || !SameWord(TrimBlanks(line.substr(start, sign - start)), "input")) continue;
      const std::string_view rest = TrimBlanks(line.substr(sign + 1));
      names.emplace_back(rest.starts_with('"') ? rest.substr(1, rest.find('"', 1) - 1)
                                               : TrimBlanks(rest.substr(0, rest.find(','))));
    }
  });
  return names;
}

std::vector<std::filesystem::path> ListIncludedFiles(const std::filesystem::path& deck) {
  std::vector<std::filesystem::path> files{deck};
  std::set seen{Identify(deck)};
  for (std::size_t next = 0; next < files.size(); ++next) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(files[next], ignored) ||
                                 std::filesystem::is_empty(files[next], ignored))
      continue;
    for (const std::string& name : ListIncludedNames(InputFile(files[next]).GetText())) {
      const std::optional<std::filesystem::path> file = FindIncludedFile(name, deck, files[next]);
      if (file && seen.insert(Identify(*file)).second) files.push_back(*file);
    }
  }
  files.erase(files.begin());
  return files;
}

/// The voxels of a NIfTI pair, whose header does not name them. Empty for any other file.
std::filesystem::path FindImageOfHeader(std::filesystem::path path) {
  if (path.extension() == ".gz") path.replace_extension();
  if (!SameWord(path.extension().string(), ".hdr")) return {};
  for (const char* extension : {".img", ".IMG", ".img.gz"}) {
    path.replace_extension(extension);
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) return path;
  }
  return {};
}

}  // namespace

std::optional<std::filesystem::path> FindIncludedFile(std::string name, const std::filesystem::path& deck,
                                                      const std::filesystem::path& includer) {
  std::ranges::replace(name, '\\', '/');
  // Solvers look in the job's folder, and editors beside the file that names it.
  const std::optional<std::filesystem::path> path = FindInAnyCase(deck.parent_path(), name);
  return path ? path : FindInAnyCase(includer.parent_path(), name);
}

bool HasCompanions(const std::filesystem::path& path) {
  constexpr std::string_view extensions[] = {".xdmf",  ".xdmf2", ".xdmf3", ".xmf",  ".xmf2", ".xmf3", ".case",
                                             ".encas", ".sos",   ".mhd",   ".nhdr", ".inp",  ".msh"};
  return std::ranges::count(extensions, Lowered(path.extension().string())) > 0 ||
         !FindImageOfHeader(path).empty();
}

std::vector<std::filesystem::path> ListCompanions(const std::filesystem::path& path) try {
  if (const std::filesystem::path image = FindImageOfHeader(path); !image.empty()) return {image};
  const InputFile file(path);
  const std::string extension = Lowered(path.extension().string());
  // CalculiX's preprocessor saves its decks as .msh.
  if (extension == ".msh" && !TrimBlanks(file.GetText().substr(0, 4096)).starts_with('*')) return {};
  if (extension == ".inp" || extension == ".msh") return ListIncludedFiles(path);
  std::vector<std::filesystem::path> companions;
  for (const std::string_view word : ListPossibleNames(file.GetText())) {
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
    } else if (name != word && name.find_first_not_of('?') != std::string::npos) {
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
