#include <vizlet/cont/data/PointCloud.h>

#include <algorithm>
#include <array>

#include <vizlet/cont/array/ArrayHandleCompositeVector.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/data/detail/NameWords.h>

namespace vizlet::cont {
namespace {

/// Whether a column's name says that it is the coordinate along an axis, as `X [m]`, `x/mm`, `x-coordinate`,
/// `CoordinateX`, `Position[X] (m)` and `Points_0` do.
bool NamesCoordinate(const std::string& name, int axis) {
  const char letter = "xyz"[axis];
  std::string rest = Lowered(name);
  if (const std::size_t at = rest.find(std::string{'[', letter, ']'}); at != rest.npos)
    rest.replace(at, 3, 1, letter);
  if (rest.ends_with(']') || rest.ends_with(')'))
    rest.resize(std::min(rest.find_first_of("[("), rest.size()));
  if (const std::size_t at = rest.find_last_of("/_ ");
      at != rest.npos && detail::IsOneOf(rest.substr(at + 1), {"m", "cm", "mm", "um", "km", "in", "ft"}))
    rest.resize(at);
  std::erase_if(rest, [](char c) { return std::string_view(" _-.:/").find(c) != std::string_view::npos; });
  if (rest == std::string{letter} || rest == "points" + std::to_string(axis)) return true;
  if (rest.starts_with(letter)) {
    rest.erase(0, 1);
  } else if (rest.ends_with(letter)) {
    rest.pop_back();
  } else {
    return false;
  }
  return detail::IsOneOf(rest, {"coordinate", "coord", "coordinates", "coords", "position", "pos", "point",
                                "points", "location", "centroid"});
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
  if (axes[2] == nullptr && find("Points", 3) == nullptr) axes[2] = findSpelt(2);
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
