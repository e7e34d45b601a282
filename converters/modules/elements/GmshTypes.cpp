// Gmsh numbers the nodes of every order by one rule: the corners, then the nodes along each edge, then those
// within each face, then those inside. The nodes within a face or a solid are a smaller element of its shape,
// and follow the same rule.
#include "converters/modules/elements/GmshTypes.h"

#include <algorithm>

namespace vizlet::converters::detail {
namespace {

using NodePlaces = std::vector<Vec3f_64>;

struct GmshFamily {
  int Topology;
  int Dimension;
  NodePlaces Corners;
  /// By their corners, in Gmsh's order and direction.
  std::vector<std::string_view> Edges;
  std::vector<std::string_view> Faces;
  /// The type of each order from 1, and that of order 2 without face and inner nodes.
  std::vector<Id> Types;
  Id Serendipity;
  /// The linear cell, the serendipity one, that of order 2, and that of higher orders.
  std::array<UInt8, 4> Shapes;
};

enum GmshTopology { GmshLine = 2, GmshTriangle, GmshQuad, GmshTetra, GmshPyramid, GmshPrism, GmshHexahedron };

const std::vector<GmshFamily>& GetGmshFamilies() {
  // clang-format off
  static const std::vector<GmshFamily> families = {
      {GmshLine, 1, {{0, 0, 0}, {1, 0, 0}}, {"01"}, {},
       {1, 8, 26, 27, 28, 62, 63, 64, 65, 66}, 8, {CELL_SHAPE_LINE, QuadraticEdge, QuadraticEdge, LagrangeCurve}},
      {GmshTriangle, 2, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {"01", "12", "20"}, {},
       {2, 9, 21, 23, 25, 42, 43, 44, 45, 46}, 9,
       {CELL_SHAPE_TRIANGLE, QuadraticTriangle, QuadraticTriangle, LagrangeTriangle}},
      {GmshQuad, 2, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {"01", "12", "23", "30"}, {},
       {3, 10, 36, 37, 38, 47, 48, 49, 50, 51}, 16, {CELL_SHAPE_QUAD, QuadraticQuad, BiquadraticQuad, LagrangeQuad}},
      {GmshTetra, 3, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
       {"01", "12", "20", "30", "32", "31"}, {"021", "013", "032", "312"},
       {4, 11, 29, 30, 31, 71, 72, 73, 74, 75}, 11, {CELL_SHAPE_TETRA, QuadraticTetra, QuadraticTetra, LagrangeTetra}},
      {GmshPyramid, 3, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0.5, 0.5, 1}},
       {"01", "03", "04", "12", "14", "23", "24", "34"}, {"0321"},
       {7, 14}, 19, {CELL_SHAPE_PYRAMID, QuadraticPyramid, LagrangePyramid, LagrangePyramid}},
      {GmshPrism, 3, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}},
       {"01", "02", "03", "12", "14", "25", "34", "35", "45"}, {"021", "345", "0143", "0352", "1254"},
       {6, 13, 90, 91, 106, 107, 108, 109, 110}, 18, {CELL_SHAPE_WEDGE, QuadraticWedge, BiquadraticWedge, LagrangeWedge}},
      {GmshHexahedron, 3, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}},
       {"01", "03", "04", "12", "15", "23", "26", "37", "45", "47", "56", "67"},
       {"0321", "0154", "0473", "1265", "2376", "4567"},
       {5, 12, 92, 93, 94, 95, 96, 97, 98}, 17,
       {CELL_SHAPE_HEXAHEDRON, QuadraticHexahedron, TriquadraticHexahedron, LagrangeHexahedron}}};
  // clang-format on
  return families;
}

const GmshFamily& GetGmshFamily(int topology) { return GetGmshFamilies()[AsSize(topology - GmshLine)]; }

NodePlaces PickCorners(const NodePlaces& corners, std::string_view digits) {
  NodePlaces picked;
  for (const char digit : digits) picked.push_back(corners[AsSize(digit - '0')]);
  return picked;
}

NodePlaces PlaceNodes(const GmshFamily& family, const NodePlaces& corners, int order, bool isComplete = true);

/// The nodes that are on no side. Their corners lie one step along each edge from the element's.
NodePlaces PlaceInnerNodes(const GmshFamily& family, const NodePlaces& corners, int order) {
  const bool isSimplex = std::ssize(corners) == family.Dimension + 1;
  const int innerOrder = order - (isSimplex ? family.Dimension + 1 : 2);
  if (innerOrder < 0 || family.Topology == GmshPyramid) return {};
  NodePlaces inner;
  if (family.Topology == GmshPrism) {
    const NodePlaces heights = PlaceInnerNodes(GetGmshFamily(GmshLine), PickCorners(corners, "03"), order);
    for (const Vec3f_64& base :
         PlaceInnerNodes(GetGmshFamily(GmshTriangle), PickCorners(corners, "012"), order)) {
      for (const Vec3f_64& height : heights) inner.push_back(base + height - corners[0]);
    }
    return inner;
  }
  inner = corners;
  for (const std::string_view edge : family.Edges) {
    const NodePlaces ends = PickCorners(corners, edge);
    const Vec3f_64 step = (ends[1] - ends[0]) / static_cast<Float64>(order);
    inner[AsSize(edge[0] - '0')] += step;
    inner[AsSize(edge[1] - '0')] -= step;
  }
  return innerOrder == 0 ? NodePlaces{inner[0]} : PlaceNodes(family, inner, innerOrder);
}

NodePlaces PlaceNodes(const GmshFamily& family, const NodePlaces& corners, int order, bool isComplete) {
  NodePlaces places = corners;
  for (const std::string_view edge : family.Edges) {
    const NodePlaces ends = PickCorners(corners, edge);
    for (int i = 1; i < order; ++i) places.push_back(ends[0] + (ends[1] - ends[0]) * (1.0 * i / order));
  }
  if (!isComplete || family.Dimension == 1) return places;
  const auto add = [&](const NodePlaces& more) { places.insert(places.end(), more.begin(), more.end()); };
  for (const std::string_view face : family.Faces) {
    add(PlaceInnerNodes(GetGmshFamily(face.size() == 3 ? GmshTriangle : GmshQuad), PickCorners(corners, face),
                        order));
  }
  add(PlaceInnerNodes(family, corners, order));
  return places;
}

GmshType MakeGmshType(const GmshFamily& family, int order, bool isComplete) {
  const UInt8 shape = family.Shapes[order == 1 ? 0 : !isComplete ? 1 : order == 2 ? 2 : 3];
  NodePlaces places = PlaceNodes(family, family.Corners, order, isComplete);
  ElementType type = order == 1 ? InVtkOrder(shape) : MatchNodePlaces(shape, places);
  // Gmsh's axes run from -1 to 1, but for those of a simplex.
  const bool isSimplex = family.Topology == GmshTriangle || family.Topology == GmshTetra;
  for (Vec3f_64& place : places) {
    for (int axis = family.Topology == GmshPrism ? 2 : 0; !isSimplex && axis < family.Dimension; ++axis)
      place[axis] = 2 * place[axis] - 1;
  }
  return {std::move(type), family.Topology, family.Dimension, std::move(places)};
}

const char* DescribeOtherGmshType(Id number) {
  const auto within = [number](Id first, Id last) { return number >= first && number <= last; };
  if (within(118, 131)) return "a pyramid of order 3 or more, for which VTK has no cell; mesh with order 2";
  if (number == 20 || number == 22 || number == 24 || within(32, 33) || within(39, 41) || within(52, 61) ||
      within(79, 83) || within(99, 105) || within(111, 117) || number == 137) {
    return "an incomplete element of order 3 or more, for which VTK has no cell; mesh with "
           "Mesh.SecondOrderIncomplete = 0";
  }
  return "not a point, line, triangle, quadrangle, tetrahedron, pyramid, prism or hexahedron";
}

}  // namespace

const GmshType& GmshTypes::Make(Id number) {
  if (number == 15) return known_[15].emplace(GmshType{InVtkOrder(CELL_SHAPE_VERTEX), 1, 0, {Vec3f_64(0)}});
  for (const GmshFamily& family : GetGmshFamilies()) {
    const auto found = std::ranges::find(family.Types, number);
    if (found != family.Types.end()) {
      const auto order = static_cast<int>(found - family.Types.begin()) + 1;
      return known_[AsSize(number)].emplace(MakeGmshType(family, order, true));
    }
    if (number == family.Serendipity) return known_[AsSize(number)].emplace(MakeGmshType(family, 2, false));
  }
  Fail("the element type {} is {}", number, DescribeOtherGmshType(number));
}

}  // namespace vizlet::converters::detail
