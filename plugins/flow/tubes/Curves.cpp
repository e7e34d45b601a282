#include "tubes/Curves.h"

namespace vizlet::flow {
namespace {

/// A quarter circle of three nodes then turns by less than 12 degrees at each point.
constexpr Id SegmentsBetweenNodes = 4;

}  // namespace

Polylines FollowCurves(const cont::DataSet& mesh, const cont::UnknownArrayHandle& scales) {
  using Association = cont::Field::Association;
  if (!cont::HasCurvedCells(mesh)) return {mesh, scales};
  std::vector<cont::CellPlace> places;
  std::vector<UInt8> shapes;
  std::vector<Id> ids;
  std::vector<Id> offsets{0};
  {
    cont::Token token;
    const cont::CellParts partArrays(mesh);
    const cont::CurvedCells curvedArrays(mesh);
    const exec::CellParts parts = partArrays.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
    const exec::CurvedCells curved = curvedArrays.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
    for (Id index = 0; index < mesh.GetNumberOfCells(); ++index) {
      const exec::CellParts::Cell cell = parts.GetCell(index);
      const bool isLine = cell.GetDimension() == 1 && parts.IsVisible(index);
      if (isLine && curved.IsCurved(index)) {
        const Id segments = SegmentsBetweenNodes * (curved.GetBasis(index).NodeCount - 1);
        for (Id i = 0; i <= segments; ++i) {
          ids.push_back(mesh.GetNumberOfPoints() + std::ssize(places));
          places.push_back({index, Vec3f_64(static_cast<Float64>(i) / static_cast<Float64>(segments), 0, 0)});
        }
      } else if (isLine) {
        for (IdComponent i = 0; i < (cell.Shape == CELL_SHAPE_LINE ? 2 : cell.Points.Count); ++i)
          ids.push_back(cell.Points[i]);
      }
      shapes.push_back(isLine ? CELL_SHAPE_POLY_LINE : CELL_SHAPE_EMPTY);
      offsets.push_back(std::ssize(ids));
    }
  }

  // The scales may be a cell field's means, which no field of the mesh holds.
  cont::DataSet source = mesh;
  source.RemoveField(cont::GhostFieldName, Association::Points);
  const std::string name =
      FindFreeName("scale", [&](const std::string& tried) { return mesh.HasField(tried); });
  if (scales.GetNumberOfValues() > 0) source.AddPointField(name, scales);
  const cont::DataSet added = cont::MakeCurvedPoints(source, cont::make_ArrayHandleMove(std::move(places)));
  const auto join = [](const cont::UnknownArrayHandle& old, const cont::UnknownArrayHandle& more) {
    return cont::Concatenate(std::vector{old, more.ConvertTo(old.GetComponentType())});
  };

  cont::CellSetExplicit<> cells;
  cells.Fill(mesh.GetNumberOfPoints() + added.GetNumberOfPoints(),
             cont::make_ArrayHandleMove(std::move(shapes)), cont::make_ArrayHandleMove(std::move(ids)),
             cont::make_ArrayHandleMove(std::move(offsets)));
  Polylines lines{
      {cells, {"points", join(mesh.GetCoordinateSystem().GetData(), added.GetCoordinateSystem().GetData())}},
      scales};
  for (const cont::Field& field : source.GetFields()) {
    if (field.HasRole(cont::FieldRole::HigherOrderDegrees)) continue;
    lines.Mesh.AddField(
        field.IsPointField()
            ? field.WithData(join(field.GetData(), added.GetPointField(field.GetName()).GetData()))
            : field);
  }
  if (scales.GetNumberOfValues() > 0) {
    lines.Scales = lines.Mesh.GetPointField(name).GetData();
    lines.Mesh.RemoveField(name, Association::Points);
  }
  return lines;
}

}  // namespace vizlet::flow
