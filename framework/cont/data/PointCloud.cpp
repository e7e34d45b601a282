#include <vizlet/cont/data/PointCloud.h>

#include <algorithm>
#include <array>

#include <vizlet/cont/array/ArrayHandleCompositeVector.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/data/detail/NameWords.h>

namespace vizlet::cont {
namespace {

/// Whether a column's name says that it is the coordinate along an axis, as `X [m]`, `x-coordinate`,
/// `CoordinateX` and `Points_0` do.
bool NamesCoordinate(const std::string& name, int axis) {
  const std::size_t unit = name.ends_with(']') || name.ends_with(')') ? name.find_first_of("[(") : name.npos;
  std::string rest = Lowered(name.substr(0, unit));
  std::erase_if(rest, [](char c) { return std::string_view(" _-.:").find(c) != std::string_view::npos; });
  const char letter = "xyz"[axis];
  if (rest == std::string{letter} || rest == "points" + std::to_string(axis)) return true;
  if (rest.starts_with(letter)) {
    rest.erase(0, 1);
  } else if (rest.ends_with(letter)) {
    rest.pop_back();
  } else {
    return false;
  }
  return detail::IsOneOf(rest, {"coordinate", "coord", "position", "pos", "point"});
}

}  // namespace

std::optional<DataSet> MakePointCloud(const DataSet& table) {
  if (table.GetNumberOfFields() == 0) return std::nullopt;
  const Id rows = table.GetField(0).GetNumberOfValues();
  const auto fits = [&](const Field& column, IdComponent components) {
    return column.GetNumberOfComponents() == components && IsNumeric(column.GetComponentType()) &&
           column.GetNumberOfValues() == rows;
  };
  const auto find = [&](const char* name, IdComponent components) {
    const Field* column = table.FindField(name);
    return column != nullptr && fits(*column, components) ? column : nullptr;
  };
  const auto findSpelt = [&](int axis) -> const Field* {
    for (const Field& column : table.GetFields()) {
      if (fits(column, 1) && NamesCoordinate(column.GetName(), axis)) return &column;
    }
    return nullptr;
  };
  std::array axes{find("x", 1), find("y", 1), find("z", 1)};
  if (axes[0] == nullptr || axes[1] == nullptr) axes = {find("X", 1), find("Y", 1), find("Z", 1)};
  if ((axes[0] == nullptr || axes[1] == nullptr) && find("Points", 3) == nullptr)
    axes = {findSpelt(0), findSpelt(1), findSpelt(2)};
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
