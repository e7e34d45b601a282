#include "converters/legacy/Dialect.h"

#include <algorithm>

#include "converters/VtkKind.h"
#include "converters/build/Cells.h"
#include "converters/legacy/Legacy.h"

namespace vizlet::converters::detail {
namespace {

/// In 5.1, meshio and VTK have no name in common for integers of less than 64 bits.
bool IsNarrowInteger(const Field& field) { return field.GetComponentType() < ScalarType::Int64; }

/// Whether 4.2 holds all that 5.1 would.
bool FitsOldVersion(const DataSet& data) {
  const cont::UnknownCellSet& cells = data.GetCellSet();
  if (GetVtkKind(data) == VtkKind::Image) return data.GetCoordinateSystem().GetUniformGrid().Start == Id3(0);
  if (cells.GetKind() == cont::CellSetKind::Structured) return cells.GetExtent().Start == Id3(0);
  const Lists lists = GetCellLists(cells);
  const cont::PolyhedronFaces& faces = cells.GetPolyhedronFaces();
  return cont::FitsNarrowIndices(data.GetNumberOfPoints()) &&
         cont::FitsNarrowIndices(2 * lists.GetCount() + lists.Items.GetNumberOfValues() +
                                 faces.FaceOffsets.GetNumberOfValues() +
                                 faces.Connectivity.GetNumberOfValues());
}

}  // namespace

const char* LegacyDialect::GetTypeName(ScalarType type) const {
  if (HasOldTypeNames && type == ScalarType::Int8) return "char";
  if (HasOldTypeNames && type == ScalarType::Int64) return "long";
  if (HasOldTypeNames && type == ScalarType::UInt64) return "unsigned_long";
  return LegacyTypeNames[static_cast<int>(type)];
}

LegacyDialect ChooseDialect(const DataSet& data, std::optional<plugin::LegacyVersion> wanted) {
  if (wanted == plugin::LegacyVersion::V4_2) return {"4.2"};
  const VtkKind kind = GetVtkKind(data);
  if (kind == VtkKind::PolyData || kind == VtkKind::Table) return {"5.1"};
  // VTK takes the degrees from their array only as it renumbers the hexahedra of a file before 5.1.
  const bool needsDegrees =
      std::ranges::any_of(data.GetFields(),
                          [](const Field& field) { return field.HasRole(FieldRole::HigherOrderDegrees); }) &&
      HasHigherOrderHexahedra(data.GetCellSet());
  // meshio reads no grid in 5.1, and no mesh without cells.
  const bool meshioNeedsOld = kind != VtkKind::UnstructuredGrid || data.GetNumberOfCells() == 0 ||
                              std::ranges::any_of(data.GetFields(), IsNarrowInteger);
  if (!wanted && (needsDegrees || meshioNeedsOld) && FitsOldVersion(data)) return {"4.2", true};
  return {needsDegrees ? "5.0" : "5.1"};
}

}  // namespace vizlet::converters::detail
