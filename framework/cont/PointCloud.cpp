#include <vizlet/cont/PointCloud.h>

#include <algorithm>
#include <array>

#include <vizlet/cont/ArrayHandleCompositeVector.h>
#include <vizlet/cont/ArrayHandleImplicit.h>

namespace vizlet::cont {

std::optional<DataSet> MakePointCloud(const DataSet& table) {
  if (table.GetNumberOfFields() == 0) return std::nullopt;
  const Id rows = table.GetField(0).GetNumberOfValues();
  const auto find = [&](const char* name, IdComponent components) {
    const Field* column = table.FindField(name);
    const bool fits = column != nullptr && column->GetNumberOfComponents() == components &&
                      IsNumeric(column->GetComponentType()) && column->GetNumberOfValues() == rows;
    return fits ? column : nullptr;
  };
  std::array axes{find("x", 1), find("y", 1), find("z", 1)};
  if (axes[0] == nullptr || axes[1] == nullptr) axes = {find("X", 1), find("Y", 1), find("Z", 1)};
  const auto along = [&](const Field* axis) {
    return axis != nullptr ? axis->GetData().ConvertTo(ScalarType::Float64).GetComponents<Float64>()
                           : Snapshot(ArrayHandleConstant<Float64>(0, rows));
  };

  DataSet cloud;
  if (const Field* points = find("Points", 3); points != nullptr && std::ranges::count(axes, nullptr) > 0) {
    axes = {points, nullptr, nullptr};
    cloud.AddCoordinateSystem("points", points->GetData());
  } else if (axes[0] != nullptr && axes[1] != nullptr) {
    cloud.AddCoordinateSystem(
        "points", make_ArrayHandleCompositeVector(along(axes[0]), along(axes[1]), along(axes[2])));
  } else {
    return std::nullopt;
  }
  CellSetSingleType<> vertices;
  vertices.Fill(rows, CELL_SHAPE_VERTEX, 1, Snapshot(ArrayHandleIndex(rows)));
  cloud.SetCellSet(vertices);
  cloud.SetPolygonal(true);
  for (const Field& column : table.GetFields()) {
    if (std::ranges::count(axes, &column) > 0) continue;
    cloud.AddField(column.GetNumberOfValues() == rows
                       ? column.WithData(column.GetData(), Field::Association::Points)
                       : column);
  }
  return cloud;
}

}  // namespace vizlet::cont
