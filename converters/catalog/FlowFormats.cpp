#include <algorithm>
#include <filesystem>

#include <vizlet/core/Text.h>

#include "converters/catalog/Catalog.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

bool IsFoamCase(const std::string& path) {
  const std::filesystem::path folder = path;
  return std::ranges::any_of(std::array{"constant/polyMesh", "processor0/constant", "system/controlDict"},
                             [&](const char* part) {
                               std::error_code ignored;
                               return std::filesystem::exists(folder / part, ignored);
                             });
}

/// The start of a file in lower case, from its first word that is not in a `#` comment on.
std::string ReadFirstWords(const std::string& path) {
  const std::string head = Lowered(ReadHead(path, 1 << 16));
  std::string_view text = head;
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  while ((text = TrimBlanks(text)).starts_with('#'))
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  return std::string(text);
}

bool IsEnSightCase(const std::string& path) {
  const std::string text = ReadFirstWords(path);
  return text.starts_with("format") && text.find("ensight") < 200;
}

/// A table's first column may be called `zone` or `title`, so a record needs its `=` too.
bool IsTecplot(const std::string& path) {
  if (const std::string head = ReadHead(path, 5); head == "#!TDV" || head == "#!SZP") return true;
  const std::string text = ReadFirstWords(path);
  std::size_t zone = 0;
  while ((zone = text.find("zone", zone)) != std::string::npos && zone > 0 && !IsBlank(text[zone - 1]))
    ++zone;
  const bool hasZone = zone != std::string::npos && text.find('=', zone) - zone < 80;
  const auto startsWith = [&](std::string_view record) {
    return text.starts_with(record) &&
           TrimBlanks(std::string_view(text).substr(record.size())).starts_with('=');
  };
  return startsWith("variables") || startsWith("filetype") ||
         (startsWith("title") && (hasZone || text.find("variables") != std::string::npos)) ||
         (hasZone && (zone == 0 || text.starts_with("variables") || text.starts_with("title")));
}

}  // namespace

void AddFlowFormats(plugin::Plugin& formats) {
  formats.AddFormat(LoadedOnDemand(
      "openfoam",
      {.Name = "openfoam",
       .Summary = "OpenFOAM",
       .Extensions = {".foam", ".openfoam"},
       .Recognizes = IsFoamCase,
       .Options = {plugin::ChoiceParameter("case", {"auto", "reconstructed", "decomposed"},
                                           "Whether to read the case's own time folders or its processor "
                                           "folders; auto takes those that hold more.")},
       .IsThreadSafe = true}));
  formats.AddFormat(LoadedOnDemand("ensight", {.Name = "ensight",
                                               .Summary = "EnSight Gold",
                                               .Extensions = {".case", ".encas"},
                                               .Recognizes = IsEnSightCase,
                                               .IsThreadSafe = true}));
  formats.AddFormat(LoadedOnDemand(
      "tecplot", {.Name = "tecplot",
                  .Summary = "Tecplot ASCII",
                  .Extensions = {".tec", ".dat", ".tp", ".tec.gz", ".dat.gz", ".tp.gz", ".plt", ".szplt"},
                  .Recognizes = IsTecplot,
                  .IsThreadSafe = true}));
}

}  // namespace vizlet::converters::detail
