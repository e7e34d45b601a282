// An element's sides are given by their corners. The middle nodes of a side follow from the element's edges.
#include "converters/modules/exodus/ExodusTypes.h"

#include <algorithm>

#include <vizlet/core/Text.h>

namespace vizlet::converters::detail {
namespace {

struct ExodusFamily {
  UInt8 Shape;
  Id Corners;
  /// The corners, from 1, of each side in the order of their numbers.
  std::vector<std::string_view> Sides;
  /// The corners around each later node.
  std::vector<std::string_view> Middles;
};

const ExodusFamily& GetExodusFamily(UInt8 shape) {
  static const ExodusFamily families[] = {
      {CELL_SHAPE_VERTEX, 1, {"1"}, {}},
      {CELL_SHAPE_LINE, 2, {"1", "2"}, {"12"}},
      {CELL_SHAPE_TRIANGLE, 3, {"12", "23", "31"}, {"12", "23", "13", "123"}},
      {CELL_SHAPE_QUAD, 4, {"12", "23", "34", "41"}, {"12", "23", "34", "14", "1234"}},
      {CELL_SHAPE_TETRA, 4, {"124", "234", "143", "132"}, {"12", "23", "13", "14", "24", "34"}},
      {CELL_SHAPE_PYRAMID,
       5,
       {"125", "235", "345", "154", "1432"},
       {"12", "23", "34", "14", "15", "25", "35", "45"}},
      {CELL_SHAPE_WEDGE,
       6,
       {"1254", "2365", "1463", "132", "456"},
       {"12", "23", "13", "14", "25", "36", "45", "56", "46", "1245", "2356", "1346"}},
      {CELL_SHAPE_HEXAHEDRON,
       8,
       {"1265", "2376", "3487", "1584", "1432", "5678"},
       {"12", "23", "34", "14", "15", "26", "37", "48", "56", "67", "78", "58", "12345678", "1234", "5678",
        "1458", "2367", "1256", "3478"}}};
  return *std::ranges::find(families, shape, &ExodusFamily::Shape);
}

/// Writers agree only on the first letters of a name.
UInt8 FindExodusShape(const std::string& name, Id nodes) {
  const auto is = [&](std::string_view start) { return SameWord(name.substr(0, start.size()), start); };
  if (is("hex")) return CELL_SHAPE_HEXAHEDRON;
  if (is("tet")) return CELL_SHAPE_TETRA;
  if (is("wed") || is("pri")) return CELL_SHAPE_WEDGE;
  if (is("pyr")) return CELL_SHAPE_PYRAMID;
  if (is("tri") || (is("she") && nodes == 6)) return CELL_SHAPE_TRIANGLE;
  if (is("qua") || (is("she") && nodes > 3)) return CELL_SHAPE_QUAD;
  if (nodes == 1) return CELL_SHAPE_VERTEX;
  const bool isLine =
      std::ranges::any_of(std::array{"bar", "bea", "tru", "rod", "edg", "lin", "spr", "str", "she"}, is);
  return isLine ? CELL_SHAPE_LINE : CELL_SHAPE_EMPTY;
}

/// How many of its first nodes an element's cell has.
Id CountCellNodes(UInt8 shape, Id nodes) {
  constexpr std::tuple<UInt8, Id, Id, Id> shortened[] = {
      {CELL_SHAPE_TRIANGLE, 4, 4, 3}, {CELL_SHAPE_QUAD, 5, 5, 4},       {CELL_SHAPE_TETRA, 5, 8, 4},
      {CELL_SHAPE_TETRA, 11, 15, 10}, {CELL_SHAPE_PYRAMID, 14, 19, 13}, {CELL_SHAPE_WEDGE, 16, 16, 15},
      {CELL_SHAPE_WEDGE, 20, 21, 15}, {CELL_SHAPE_HEXAHEDRON, 9, 9, 8}};
  for (const auto& [own, least, most, kept] : shortened) {
    if (own == shape && nodes >= least && nodes <= most) return kept;
  }
  return nodes;
}

ExodusType::Side MakeExodusSide(const ExodusFamily& family, Id nodes, std::string_view corners) {
  std::vector<UInt8> side;
  for (const char corner : corners) side.push_back(static_cast<UInt8>(corner - '1'));
  const auto addMiddle = [&](std::string around) {
    std::ranges::sort(around);
    const auto found = std::ranges::find(family.Middles, around);
    const Id node = family.Corners + (found - family.Middles.begin());
    if (found != family.Middles.end() && node < nodes) side.push_back(static_cast<UInt8>(node));
  };
  for (std::size_t i = 0; corners.size() > 2 && i < corners.size(); ++i)
    addMiddle({corners[i], corners[(i + 1) % corners.size()]});
  addMiddle(std::string(corners));
  constexpr UInt8 shapes[] = {CELL_SHAPE_VERTEX, CELL_SHAPE_LINE, CELL_SHAPE_TRIANGLE, CELL_SHAPE_QUAD};
  return {ElementKind::Find(shapes[corners.size() - 1], std::ssize(side)).value(), side,
          std::ssize(corners) == family.Corners && family.Corners > 2 && family.Shape < CELL_SHAPE_TETRA};
}

}  // namespace

bool IsExodusSolid(const std::string& name) {
  return FindExodusShape(name, 0) >= CELL_SHAPE_TETRA || SameWord(name, "nfaced");
}

ExodusType FindExodusType(const std::string& name, Id nodes, Id dimension) {
  UInt8 shape = FindExodusShape(name, nodes);
  const bool isShell = Lowered(name).find("she") != std::string::npos;
  if (isShell && nodes == 3 && dimension == 3) shape = CELL_SHAPE_TRIANGLE;
  const std::optional<ElementKind> cell =
      ElementKind::Find(shape, CountCellNodes(shape, nodes), {23, 24, 25, 26, 21, 22, 20});
  if (!cell)
    Fail(
        "it has {} elements of {} nodes, but only linear and quadratic elements, polygons and polyhedra can "
        "be read",
        Quoted(name), nodes);
  const ExodusFamily& family = GetExodusFamily(shape);
  std::vector<std::string_view> sides = family.Sides;
  // The first two sides of a shell are its front and its back. In space, any triangle is a shell.
  if (shape == CELL_SHAPE_QUAD && isShell) sides.insert(sides.begin(), {"1234", "1432"});
  if (shape == CELL_SHAPE_TRIANGLE && dimension == 3) sides.insert(sides.begin(), {"123", "132"});
  if (shape == CELL_SHAPE_LINE && isShell) sides.insert(sides.begin(), {"12", "21"});
  ExodusType type{*cell, {}};
  for (const std::string_view corners : sides)
    type.Sides.push_back(MakeExodusSide(family, cell->GetNodeCount(), corners));
  return type;
}

}  // namespace vizlet::converters::detail
