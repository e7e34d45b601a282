#include <algorithm>

#include <vizlet/plugin/Selection.h>

#include "converters/text/XmlText.h"
#include "converters/xml/Arrays.h"
#include "converters/xml/Xml.h"

namespace vizlet::converters::detail {
namespace {

/// The bytes of one value. Nothing for an array of which a stretch cannot be read by itself, or for ghosts.
std::optional<Id> MeasureXmlValue(const XmlElement& array) {
  const std::string name = array.Get("Name");
  if (SameWord(array.Get("format"), "ascii") || name == cont::GhostFieldName || name == "vtkGhostLevels")
    return {};
  for (int index = 0; index < static_cast<int>(ScalarType::Bit); ++index) {
    if (const auto type = static_cast<ScalarType>(index); SameWord(array.Get("type"), GetXmlName(type)))
      return static_cast<Id>(GetSize(type)) * array.GetCount("NumberOfComponents", 1, MostComponents);
  }
  return {};
}

}  // namespace

std::optional<plugin::VolumeSize> MeasureXmlVolume(const XmlDocument& document, VtkKind kind,
                                                   std::size_t step, const DataRequest& request) {
  const XmlElement& main = document.Root.GetChild(document.Type);
  if (kind >= VtkKind::StructuredGrid || std::ranges::count(main.Children, "Piece", &XmlElement::Name) != 1)
    return {};
  const XmlElement& piece = main.GetChild("Piece");
  const XmlArrays arrays{document, step};
  plugin::VolumeSize size{GetXmlExtent(piece, "Extent")};
  const auto points = static_cast<Float64>(cont::UnknownCellSet(size.Extent).GetNumberOfPoints());
  for (const XmlElement* parent : {piece.FindChild("PointData"), piece.FindChild("CellData")}) {
    const std::vector<Field> fields = arrays.ListFields(parent, Association::Points);
    for (std::size_t index = 0; const XmlElement* array : arrays.List(parent)) {
      if (!plugin::WantsField(request, fields[index++])) continue;
      const std::optional<Id> bytes = MeasureXmlValue(*array);
      if (!bytes) return {};
      size.Bytes += points * static_cast<Float64>(*bytes);
    }
  }
  return size;
}

}  // namespace vizlet::converters::detail
