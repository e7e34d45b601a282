#include <algorithm>

#include <vizlet/cont/Winding.h>

#include "converters/build/Pieces.h"
#include "converters/build/Polygonal.h"
#include "converters/build/VtkForms.h"
#include "converters/xml/Xml.h"
#include "converters/xml/XmlOutput.h"

namespace vizlet::converters::detail {
namespace {

void WriteXmlFieldData(XmlOutput& file, const DataSet& data) {
  file.WriteFieldData(2, SelectFields(data, [](const Field& field) {
                        return !field.IsPointField() && !field.IsCellField();
                      }));
}

void WriteXmlMeshFields(XmlOutput& file, const DataSet& data) {
  file.WriteFields(3, "PointData", SelectFields(data, &Field::IsPointField));
  file.WriteFields(3, "CellData", SelectFields(data, &Field::IsCellField));
}

void WriteXmlPoints(XmlOutput& file, const DataSet& data) {
  file.Line(3, "<Points>");
  file.WriteArray(4, "Points", GetExplicitPoints(data));
  file.Line(3, "</Points>");
}

/// The file has the end of each list, and not the start of the first.
void WriteXmlLists(XmlOutput& file, const Lists& given) {
  const Lists lists = WithOneWidth(given);
  file.WriteArray(4, "connectivity", AsArray(lists.Items));
  file.WriteArray(4, "offsets", AsArray(lists.Offsets), 1);
}

/// As face streams, which every version of VTK reads. A cell that has none ends at -1.
void WriteXmlFaces(XmlOutput& file, const cont::CellSet& cells) {
  const Lists streams = GetFaceStreams(cells, false);
  const auto starts = streams.Offsets.ReadPortal();
  std::vector<Id> ends(AsSize(streams.GetCount()));
  for (Id cell = 0; cell < streams.GetCount(); ++cell)
    ends[AsSize(cell)] = starts.Get(cell + 1) > starts.Get(cell) ? starts.Get(cell + 1) : -1;
  file.WriteArray(4, "faces", streams.Items.Widen());
  file.WriteArray(4, "faceoffsets", cont::make_ArrayHandleMove(std::move(ends)));
}

void WriteXmlUnstructuredPiece(XmlOutput& file, const DataSet& data) {
  const cont::UnknownCellSet cells = cont::TurnUpright(data.GetCellSet(), data);
  file.Line(2, R"(<Piece NumberOfPoints="{}" NumberOfCells="{}">)", data.GetNumberOfPoints(),
            cells.GetNumberOfCells());
  WriteXmlMeshFields(file, data);
  WriteXmlPoints(file, data);
  file.Line(3, "<Cells>");
  WriteXmlLists(file, GetCellLists(cells));
  file.WriteArray(4, "types", cells.GetShapes());
  if (!cells.GetPolyhedronFaces().IsEmpty()) WriteXmlFaces(file, cells);
  file.Line(3, "</Cells>");
  file.Line(2, "</Piece>");
}

void WriteXmlPolygonalPiece(XmlOutput& file, const DataSet& data) {
  const SortedPolygonal sorted(data);
  const PolygonalCells& groups = sorted.Groups;
  file.Line(2,
            R"(<Piece NumberOfPoints="{}" NumberOfVerts="{}" NumberOfLines="{}" NumberOfStrips="{}" )"
            R"(NumberOfPolys="{}">)",
            data.GetNumberOfPoints(), groups[Vertices].GetCount(), groups[Lines].GetCount(),
            groups[Strips].GetCount(), groups[Polygons].GetCount());
  WriteXmlMeshFields(file, sorted.Data);
  WriteXmlPoints(file, sorted.Data);
  for (const auto& [name, group] :
       {std::pair("Verts", Vertices), {"Lines", Lines}, {"Strips", Strips}, {"Polys", Polygons}}) {
    file.Line(3, "<{}>", name);
    WriteXmlLists(file, groups[group]);
    file.Line(3, "</{}>", name);
  }
  file.Line(2, "</Piece>");
}

void WriteXmlGrid(XmlOutput& file, const DataSet& data, VtkKind kind) {
  const VtkGrid grid(data, kind);
  file.Line(1, R"(<{} WholeExtent="{}"{}>)", XmlKindNames[static_cast<int>(kind)], FormatExtent(grid.Extent),
            kind == VtkKind::Image ? FormatPlacement(grid.Placement) : "");
  WriteXmlFieldData(file, data);
  file.Line(2, R"(<Piece Extent="{}">)", FormatExtent(grid.Extent));
  WriteXmlMeshFields(file, data);
  if (kind == VtkKind::StructuredGrid) WriteXmlPoints(file, data);
  if (kind == VtkKind::RectilinearGrid) {
    file.Line(3, "<Coordinates>");
    for (char name = 'x'; const UnknownArrayHandle& axis : grid.Axes)
      file.WriteArray(4, std::string(1, name++), axis);
    file.Line(3, "</Coordinates>");
  }
  file.Line(2, "</Piece>");
}

void WriteXmlTable(XmlOutput& file, const DataSet& data) {
  const std::vector<Field> columns =
      SelectFields(data, [&](const Field& field) { return IsColumn(field, data); });
  file.Line(1, "<Table>");
  file.WriteFieldData(2, SelectFields(data, [&](const Field& field) { return !IsColumn(field, data); }));
  file.Line(2, R"(<Piece NumberOfCols="{}" NumberOfRows="{}">)", columns.size(),
            columns.empty() ? 0 : columns[0].GetNumberOfValues());
  file.WriteFields(3, "RowData", columns);
  file.Line(2, "</Piece>");
}

/// meshio reads no version after 1.0. In that one, readers renumber higher-order hexahedra, and make ghost
/// flags of a field with the old name.
const char* ChooseXmlVersion(const DataSet& data) {
  const bool hasOldName = std::ranges::count(data.GetFields(), "vtkGhostLevels", &Field::GetName) > 0;
  return hasOldName || HasHigherOrderHexahedra(data.GetCellSet()) ? "2.2" : "1.0";
}

}  // namespace

void WriteXmlDataSet(const DataSet& data, VtkKind kind, const std::string& path, FileOutput& output) {
  CheckFitsKind(data, kind);
  const plugin::WriteOptions& options = output.GetOptions();
  const char* const type = XmlKindNames[static_cast<int>(kind)];
  XmlOutput file(
      path, type, output,
      options.Ascii ? std::nullopt : std::optional(options.Compress.value_or(plugin::Compression::Zlib)),
      ChooseXmlVersion(data));
  if (kind <= VtkKind::StructuredGrid) {
    WriteXmlGrid(file, data, kind);
  } else if (kind == VtkKind::Table) {
    WriteXmlTable(file, data);
  } else {
    file.Line(1, "<{}>", type);
    WriteXmlFieldData(file, data);
    for (const DataSet& piece : SplitPieces(data))
      (kind == VtkKind::PolyData ? WriteXmlPolygonalPiece : WriteXmlUnstructuredPiece)(file, piece);
  }
  file.Line(1, "</{}>", type);
  file.Finish();
}

}  // namespace vizlet::converters::detail
