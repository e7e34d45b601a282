// Compares data whose points and cells may come in another order, and whose sums may be rounded otherwise.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>

#include <vizlet/cont/data/DataTree.h>

#include "support/Meshes.h"

namespace vizlet::test {

namespace detail {

/// To a millionth. The offset keeps round numbers away from where the rounding turns.
inline std::string Spell(Float64 number) {
  if (std::isnan(number)) return "nan";
  std::array<char, 32> text{};
  const Float64 rounded = std::floor(number * 1e6 + 0.618) / 1e6;
  return {text.data(), std::to_chars(text.begin(), text.end(), rounded, std::chars_format::general, 11).ptr};
}

/// Adds each of the array's values to its row.
inline void AddToRows(const cont::UnknownArrayHandle& array, std::vector<std::string>& rows) {
  const auto width = static_cast<std::size_t>(array.GetNumberOfComponents());
  rows.resize(std::max(rows.size(), static_cast<std::size_t>(array.GetNumberOfValues())));
  std::size_t index = 0;
  const auto add = [&](const std::string& word) { (rows[index++ / width] += ' ') += word; };
  if (array.GetComponentType() == cont::ScalarType::String) {
    std::ranges::for_each(array.GetStrings(), add);
  } else if (array.GetComponentType() == cont::ScalarType::Int64) {
    for (const auto ids = array.GetComponents<Int64>(); const Int64 id : ids.ReadSpan())
      add(std::to_string(id));
  } else {
    const auto numbers = array.ConvertTo(cont::ScalarType::Float64).GetComponents<Float64>();
    for (const Float64 number : numbers.ReadSpan()) add(Spell(number));
  }
}

/// Adds a line for each point, cell and row. A cell names its points by their places and numbers of cells.
inline void ListLeaf(const cont::DataSet& leaf, const std::string& path, std::vector<std::string>& lines) {
  using Association = cont::Field::Association;
  if (!leaf.IsTable() && leaf.GetNumberOfPoints() == 0) return;
  std::map<Association, std::vector<std::string>> rows;
  if (!leaf.IsTable()) {
    const cont::UnknownCellSet& cells = leaf.GetCellSet();
    const cont::CoordinateSystem& points = leaf.GetCoordinateSystem();
    lines.push_back(path + " grid " + std::to_string(cells.GetGridDimension()) + " coordinates " +
                    std::to_string(static_cast<int>(points.GetKind())) +
                    (leaf.IsPolygonal() ? " polygonal" : ""));
    std::vector<std::string>& places = rows[Association::Points];
    AddToRows(points.GetData().Freeze(), places);
    std::vector<Ids> lists;
    for (Id cell = 0; cell < leaf.GetNumberOfCells(); ++cell) {
      for (const Id point : lists.emplace_back(PointsOfCell(leaf, cell))) places.data()[point] += '*';
    }
    const auto placeOf = [&](Id point) -> const std::string& { return places.data()[point]; };
    for (Id cell = 0; Ids & list : lists) {
      const UInt8 shape = cells.GetCellShape(cell++);
      if (shape == CELL_SHAPE_LINE || shape == CELL_SHAPE_POLYHEDRON) std::ranges::sort(list, {}, placeOf);
      if (shape == CELL_SHAPE_TRIANGLE || shape == CELL_SHAPE_QUAD || shape == CELL_SHAPE_POLYGON)
        std::rotate(list.begin(), std::ranges::min_element(list, {}, placeOf), list.end());
      std::string& row = rows[Association::Cells].emplace_back(" shape " + std::to_string(shape));
      for (const Id point : list) (row += ',') += placeOf(point);
    }
  }
  std::vector<cont::Field> fields = leaf.GetFields();
  std::ranges::stable_sort(fields, {}, &cont::Field::GetName);
  for (const cont::Field& field : fields) {
    lines.push_back(path + " field " + field.GetName() + ' ' +
                    std::to_string(static_cast<int>(field.GetAssociation())) + ' ' +
                    field.GetData().GetValueTypeName());
    AddToRows(field.GetData(), rows[field.GetAssociation()]);
  }
  for (const auto& [place, all] : rows) {
    const char* noun = place == Association::Points  ? " point"
                       : place == Association::Cells ? " cell"
                                                     : " row";
    for (const std::string& row : all) lines.emplace_back(path).append(noun).append(row);
  }
}

inline void ListTree(const cont::DataTree& tree, const std::string& path, std::vector<std::string>& lines) {
  if (tree.Leaf) ListLeaf(*tree.Leaf, path, lines);
  for (int index = 0; const cont::DataTree& block : tree.Blocks)
    ListTree(block, path + '/' + std::to_string(index++) + block.Name, lines);
}

}  // namespace detail

/// Empty if the two hold the same, and otherwise what only one of them has.
inline std::string FindDifference(const cont::DataTree& wanted, const cont::DataTree& found) {
  std::array<std::vector<std::string>, 2> lines;
  detail::ListTree(wanted, "", lines[0]);
  detail::ListTree(found, "", lines[1]);
  for (std::vector<std::string>& side : lines) std::ranges::sort(side);
  std::string difference;
  for (const std::size_t side : {0U, 1U}) {
    std::vector<std::string> only;
    std::ranges::set_difference(lines[side], lines[1 - side], std::back_inserter(only));
    if (only.empty()) continue;
    difference += '\n' + std::to_string(only.size()) + " of " + std::to_string(lines[side].size()) +
                  (side == 0 ? " are missing, like" : " are wrong, like") + only[0];
  }
  return difference;
}

}  // namespace vizlet::test
