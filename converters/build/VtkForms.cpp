#include "converters/build/VtkForms.h"

#include "converters/build/Polygonal.h"

namespace vizlet::converters {
namespace detail {
namespace {

UnknownArrayHandle GetGridAxis(const cont::CoordinateSystem& coordinates, IdComponent axis) {
  if (coordinates.GetKind() == cont::CoordinatesKind::Rectilinear) return coordinates.GetAxis(axis);
  const UniformGrid grid = coordinates.GetUniformGrid();
  std::vector<Float64> places(AsSize(grid.Dimensions[axis]));
  for (Id i = 0; Float64 & place : places) place = grid.Locate(Vec3f_64(static_cast<Float64>(i++)))[axis];
  return cont::make_ArrayHandleMove(std::move(places));
}

bool FitsGrid(const DataSet& data, VtkKind kind) {
  const VtkKind own = GetVtkKind(data);
  const bool isRotated = own == VtkKind::Image && data.GetCoordinateSystem().GetUniformGrid().IsRotated();
  return own <= kind && !(isRotated && kind == VtkKind::RectilinearGrid);
}

}  // namespace

void CheckFitsKind(const DataSet& data, VtkKind kind) {
  if (kind == VtkKind::Table && !data.IsTable())
    throw cont::ErrorBadType("a table has no points or cells, but the data is a mesh");
  if (kind == VtkKind::PolyData && !FitsPolygonal(data.GetCellSet()))
    throw cont::ErrorBadType(
        "polygonal data holds vertices, lines, polygons and strips, but the data has other cells");
  if (kind > VtkKind::StructuredGrid || data.GetNumberOfPoints() == 0 || FitsGrid(data, kind)) return;
  constexpr const char* kinds[] = {"a rotated image", "a rectilinear grid", "a curvilinear grid"};
  constexpr const char* needs[] = {"an image needs evenly spaced points",
                                   "a rectilinear grid needs points along the axes",
                                   "a structured grid needs points in rows"};
  const VtkKind own = GetVtkKind(data);
  throw cont::ErrorBadType(
      fmt::format("{}, but the data is {}", needs[static_cast<int>(kind)],
                  own <= VtkKind::StructuredGrid ? kinds[static_cast<int>(own)] : "unstructured"));
}

VtkGrid::VtkGrid(const DataSet& data, VtkKind kind) {
  const bool fits = FitsGrid(data, kind);
  if (kind == VtkKind::Image) {
    if (fits) Placement = data.GetCoordinateSystem().GetUniformGrid();
    Extent = GetExtentBounds({Placement.Dimensions, Placement.Start});
    return;
  }
  Extent = GetExtentBounds(fits ? data.GetCellSet().GetExtent() : cont::GridExtent{Id3(0)});
  if (kind != VtkKind::RectilinearGrid) return;
  Axes.assign(3, UnknownArrayHandle(ScalarType::Float64, 1));
  for (IdComponent axis = 0; fits && axis < 3; ++axis)
    Axes[AsSize(axis)] = GetGridAxis(data.GetCoordinateSystem(), axis);
}

Lists WithOneWidth(const Lists& lists) {
  if (lists.Offsets.IsNarrow() == lists.Items.IsNarrow()) return lists;
  return {AsIndices(AsArray(lists.Offsets).ConvertTo(ScalarType::Int64)),
          AsIndices(AsArray(lists.Items).ConvertTo(ScalarType::Int64))};
}

bool IsColumn(const Field& field, const DataSet& table) {
  return field.GetNumberOfValues() == table.GetFields()[0].GetNumberOfValues();
}

bool VtkAllowsRole(const Field& field, FieldRole role) {
  if (field.GetComponentType() == ScalarType::String && role != FieldRole::PedigreeIds) return false;
  const IdComponent components = field.GetNumberOfComponents();
  switch (role) {
    case FieldRole::Scalars:
      return true;
    case FieldRole::Vectors:
    case FieldRole::Normals:
    case FieldRole::Tangents:
    case FieldRole::HigherOrderDegrees:
      return components == 3;
    case FieldRole::TextureCoordinates:
      return components <= 3;
    case FieldRole::Tensors:
      return components == 6 || components == 9;
    default:
      return components == 1;
  }
}

}  // namespace detail

VtkKind GetVtkKind(const cont::DataSet& data) {
  if (data.IsTable()) return VtkKind::Table;
  if (data.GetCellSet().GetKind() != cont::CellSetKind::Structured ||
      data.GetNumberOfCoordinateSystems() == 0)
    return data.IsPolygonal() && detail::FitsPolygonal(data.GetCellSet()) ? VtkKind::PolyData
                                                                          : VtkKind::UnstructuredGrid;
  const cont::CoordinateSystem& coordinates = data.GetCoordinateSystem();
  const Id3 size = data.GetCellSet().GetExtent().PointDimensions;
  if (coordinates.GetKind() == cont::CoordinatesKind::Uniform &&
      coordinates.GetUniformGrid().Dimensions == size)
    return VtkKind::Image;
  const auto length = [&](IdComponent axis) { return coordinates.GetAxis(axis).GetNumberOfValues(); };
  if (coordinates.GetKind() == cont::CoordinatesKind::Rectilinear &&
      Id3(length(0), length(1), length(2)) == size)
    return VtkKind::RectilinearGrid;
  return VtkKind::StructuredGrid;
}

}  // namespace vizlet::converters
