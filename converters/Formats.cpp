#include <algorithm>

#include "converters/Files.h"
#include "converters/detail/Fit.h"
#include "converters/detail/Numbers.h"
#include "converters/legacy/Legacy.h"
#include "converters/xml/Xml.h"

namespace vizlet::converters {
namespace detail {
namespace {

TimeSeries OpenVtk(const std::string& path) {
  InputFile file(path);
  const std::string_view text = file.GetText();
  if (const auto* first = std::ranges::find_if_not(text, IsBlank); first == text.end() || *first != '<')
    return WithoutTime([file] { return ReadLegacy(file); });
  const auto document = std::make_shared<const XmlDocument>(std::move(file));
  const std::optional<VtkKind> kind = FindXmlKind(document->Type);
  if (!kind) Fail("its type is {}, which cannot be read", Quoted(document->Type));
  return {GetXmlTimes(*document),
          [=](std::size_t step) -> DataTree { return ReadXmlDataSet(*document, *kind, step); }};
}

}  // namespace
}  // namespace detail

void RegisterFormats(plugin::Registry& registry) {
  using namespace detail;
  plugin::Plugin formats("formats", VIZLET_VERSION);
  formats.AddFormat({.Name = "vtk",
                     .Summary = "Legacy VTK",
                     .Extensions = {".vtk"},
                     .Open = OpenVtk,
                     .Write = WriteLegacy,
                     .TakesAscii = true,
                     .TakesVersion = true});
  for (int index = 0; index <= static_cast<int>(VtkKind::Table); ++index) {
    const auto write = [&registry, kind = static_cast<VtkKind>(index)](const DataTree& tree,
                                                                       FileOutput& output) {
      WriteXmlDataSet(
          kind == VtkKind::PolyData ? FitInPolygonal(registry, tree, output) : FitInOneDataSet(tree, output),
          kind, output.GetPath(), output);
    };
    formats.AddFormat({.Name = XmlExtensions[index],
                       .Summary = fmt::format("VTK XML {}", XmlKindNames[index]),
                       .Extensions = {fmt::format(".{}", XmlExtensions[index])},
                       .Open = OpenVtk,
                       .Write = write,
                       .TakesAscii = true,
                       .TakesCompression = true});
  }
  registry.Add(formats);
}

}  // namespace vizlet::converters
