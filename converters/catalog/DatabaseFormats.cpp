#include <algorithm>
#include <filesystem>

#include <vizlet/core/Text.h>

#include "converters/Series.h"
#include "converters/catalog/Catalog.h"

namespace vizlet::converters::detail {
namespace {

/// The members of a spread set, `a.e.4.0`, and the files after a change of mesh, `a.e-s002`, end in numbers.
bool IsExodusFile(const std::string& path, const std::vector<std::string>& extensions) {
  std::filesystem::path name = Lowered(path);
  if (IsSpreadSetMember(path)) name = name.stem().stem();
  const std::string extension = name.extension();
  if (std::ranges::count(extensions, extension.substr(0, extension.find("-s"))) > 0)
    return !ReadHead(path, 1).empty();
  const std::string head = ReadHead(path);
  return (head.starts_with("CDF") && head.find("num_dim") != std::string::npos) ||
         (head.starts_with("\x89HDF") && IsSpreadSetMember(path));
}

}  // namespace

void AddDatabaseFormats(plugin::Plugin& formats) {
  const std::vector<std::string> extensions = {".exo",    ".e",     ".ex2", ".exii", ".exoii",
                                               ".exodus", ".ex2v2", ".g",   ".gen"};
  formats.AddFormat(LoadedOnDemand("exodus", {.Name = "exodus",
                                              .Summary = "Exodus II",
                                              .Extensions = extensions,
                                              .Recognizes = [extensions](const std::string& path) {
                                                return IsExodusFile(path, extensions);
                                              }}));
  formats.AddFormat(LoadedOnDemand("cgns", {.Name = "cgns", .Summary = "CGNS", .Extensions = {".cgns"}}));
}

}  // namespace vizlet::converters::detail
