#include <vizlet/cont/detail/CellLattice.h>

#include <algorithm>

#include <fmt/core.h>

#include <vizlet/cont/detail/NodeOrder.h>
#include <vizlet/cont/device/Error.h>
#include <vizlet/core/CellTypes.h>

namespace vizlet::cont::detail {
namespace {

using Pieces = std::vector<Places>;

Id3 WholeCross(const Id3& a, const Id3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
Id WholeDot(const Id3& a, const Id3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Places Leading(const Places& places, Id count) { return {places.begin(), places.begin() + count}; }

/// Spreads nodes out, so that the middles of faces are whole too.
Places Spread(Places places) {
  for (Id3& place : places) place = place * Id{6};
  return places;
}

Id3 MiddleOf(const Places& places) {
  Id3 sum(0);
  for (const Id3& place : places) sum += place;
  return sum / static_cast<Id>(places.size());
}

/// Each pattern at each whole shift that keeps it among the nodes, which lie in a convex region.
CellLattice Tile(const Places& nodes, const Pieces& patterns) {
  Id3 size(1);
  for (const Id3& node : nodes)
    size = {std::max(size[0], node[0] + 2), std::max(size[1], node[1] + 2), std::max(size[2], node[2] + 2)};
  const auto indexOf = [&](const Id3& at) {
    return static_cast<std::size_t>((at[2] * size[1] + at[1]) * size[0] + at[0]);
  };
  std::vector<bool> isNode(static_cast<std::size_t>(size[0] * size[1] * size[2]));
  for (const Id3& node : nodes) isNode[indexOf(node)] = true;
  CellLattice lattice{nodes, {}};
  for (const Id3& shift : nodes) {
    for (Places piece : patterns) {
      for (Id3& place : piece) place += shift;
      if (std::ranges::all_of(piece, [&](const Id3& place) { return isNode[indexOf(place)]; }))
        lattice.Pieces.push_back(piece);
    }
  }
  return lattice;
}

/// The prisms over flat pieces, `layers` high.
Pieces Extrude(const Pieces& flat, Id layers, Id thickness = 1) {
  Pieces prisms;
  for (Id layer = 0; layer < layers; ++layer) {
    for (const Places& base : flat) {
      prisms.emplace_back();
      for (const Id level : {layer, layer + 1}) {
        for (const Id3& place : base) prisms.back().push_back(place + Id3(0, 0, level * thickness));
      }
    }
  }
  return prisms;
}

/// For a cell whose other nodes are the middles of its edges: the core between those, and the tip at each
/// corner.
CellLattice CutCorners(const Places& nodes, Id cornerCount, bool flat = false) {
  const Places corners = Leading(nodes, cornerCount);
  const Places middles(nodes.begin() + cornerCount, nodes.end());
  CellLattice lattice{nodes, {middles}};
  for (const Id3& corner : corners) {
    Places& tip = lattice.Pieces.emplace_back(1, corner);
    for (const Id3& middle : middles) {
      if (std::ranges::count(corners, middle * Id{2} - corner) > 0) tip.push_back(middle);
    }
    if (flat && WholeCross(tip[1] - corner, tip[2] - corner)[2] < 0) std::swap(tip[1], tip[2]);
  }
  return lattice;
}

/// For a face with nodes in its middle and those of its edges: the quadrilateral at each corner.
Pieces CutToMiddle(const Places& face) {
  Pieces quads;
  for (std::size_t i = 0; i < face.size(); ++i) {
    const Id3& before = face[(i + face.size() - 1) % face.size()];
    const Id3& after = face[(i + 1) % face.size()];
    quads.push_back({face[i], MiddleOf({face[i], after}), MiddleOf(face), MiddleOf({before, face[i]})});
  }
  return quads;
}

/// Adds the middles of these faces and the cell's `centroid` to quadratic nodes, and joins each face to the
/// last.
CellLattice ConeToMiddle(Places nodes, Id cornerCount, const Id3& centroid,
                         const std::vector<std::vector<std::size_t>>& faces) {
  for (const auto& face : faces) {
    Places corners;
    for (const std::size_t corner : face) corners.push_back(nodes[corner]);
    nodes.push_back(MiddleOf(corners));
  }
  const Places corners = Leading(nodes, cornerCount);
  nodes.push_back(centroid);
  CellLattice lattice{nodes, {}};
  for (const Places& face : FindHullFaces(corners)) {
    for (Places& cone : CutToMiddle(face)) {
      cone.push_back(nodes.back());
      lattice.Pieces.push_back(cone);
    }
  }
  return lattice;
}

CellLattice Whole(const Places& corners) { return {corners, {corners}}; }

CellLattice CurveLattice(const Id3& degrees) {
  return Tile(OrderCurveNodes(degrees[0]), {{Id3(0), {1, 0, 0}}});
}

CellLattice TriangleLattice(const Id3& degrees) {
  return Tile(OrderTriangleNodes(degrees[0]), {OrderTriangleNodes(1), {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}}});
}

CellLattice QuadLattice(const Id3& degrees) {
  return Tile(OrderQuadNodes(degrees), {OrderQuadNodes(Id3(1))});
}

/// The planes x + y + z = n cut each cube into two tetrahedra and an octahedron.
CellLattice TetraLattice(const Id3& degrees) {
  return Tile(OrderTetraNodes(degrees[0]),
              {OrderTetraNodes(1),
               {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}},
               {{1, 1, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}}});
}

CellLattice HexahedronLattice(const Id3& degrees) {
  return {OrderHexahedronNodes(degrees), Extrude(QuadLattice(degrees).Pieces, degrees[2])};
}

CellLattice WedgeLattice(const Id3& degrees) {
  return {OrderWedgeNodes(degrees), Extrude(TriangleLattice(degrees).Pieces, degrees[2])};
}

/// Points on a parabola go round a convex polygon.
CellLattice PrismLattice(Id sides) {
  Places base;
  for (Id i = 0; i < sides; ++i) base.emplace_back(i, i * i, 0);
  return Whole(Extrude({base}, 1).front());
}

/// The corners, then the middles of the base's edges and of those to the apex.
Places PyramidNodes() {
  Places nodes{{0, 0, 0}, {60, 0, 0}, {60, 60, 0}, {0, 60, 0}, {30, 30, 60}};
  for (std::size_t edge = 0; edge < 8; ++edge)
    nodes.push_back(MiddleOf({nodes[edge % 4], nodes[edge < 4 ? (edge + 1) % 4 : 4]}));
  return nodes;
}

/// Six pyramids, and a tetrahedron at each side.
CellLattice FourteenNodePyramid() {
  Places nodes = PyramidNodes();
  const Id3 middle = nodes.emplace_back(MiddleOf(Leading(nodes, 4)));
  Pieces pieces;
  for (const Id3& apex : {nodes[4], middle})
    pieces.push_back({nodes[9], nodes[10], nodes[11], nodes[12], apex});
  for (std::size_t i = 0; i < 4; ++i) {
    pieces.push_back({nodes[i], nodes[5 + i], middle, nodes[5 + (i + 3) % 4], nodes[9 + i]});
    pieces.push_back({nodes[5 + i], middle, nodes[9 + i], nodes[9 + (i + 1) % 4]});
  }
  return {nodes, pieces};
}

CellLattice SevenNodeTriangle() {
  Places nodes = Spread(OrderTriangleNodes(2));
  nodes.push_back(MiddleOf(Leading(nodes, 3)));
  return {nodes, CutToMiddle(Leading(nodes, 3))};
}

CellLattice TwentyOneNodeWedge() {
  Places nodes = Spread(OrderWedgeNodes(Id3(2)));
  const CellLattice base = SevenNodeTriangle();
  const Id3 middle = base.Nodes.back();
  nodes.insert(nodes.begin() + 15, {middle, middle + Id3(0, 0, 12)});
  nodes.push_back(middle + Id3(0, 0, 6));
  return {nodes, Extrude(base.Pieces, 2, 6)};
}

/// The corners come first, then the middles of the edges.
CellLattice QuadraticPolygon(Id sides) {
  CellLattice lattice{Places(static_cast<std::size_t>(2 * sides)), {{}}};
  for (Id i = 0; i < 2 * sides; ++i) {
    lattice.Pieces[0].emplace_back(i, i * i, 0);
    lattice.Nodes[static_cast<std::size_t>(i / 2 + i % 2 * sides)] = lattice.Pieces[0].back();
  }
  return lattice;
}

/// The degrees of a Lagrange cell. They are counted out before any node is made, since a file may claim any.
Id3 FindDegrees(UInt8 shape, IdComponent nodeCount, const Id3& given) {
  const auto countNodes = [shape](const Id3& degrees) {
    const Vec3f_64 side = Vec3f_64(degrees) + Vec3f_64(1);
    const Float64 triangle = side[0] * (side[0] + 1) / 2;
    // clang-format off
    switch (shape) {
      case 69: return triangle;
      case 70: return side[0] * side[1];
      case 71: return triangle * (side[0] + 2) / 3;
      case 72: return side[0] * side[1] * side[2];
      default: return triangle * side[2];
    }
    // clang-format on
  };
  Id3 degrees(given[0], given[1], shape == 70 ? 1 : given[2]);
  if (shape == 69 || shape == 71 || std::min({degrees[0], degrees[1], degrees[2]}) < 1) {
    for (degrees = Id3(1); countNodes(degrees) < nodeCount;) degrees += Id3(1);
  }
  if (countNodes(degrees) == nodeCount) return degrees;
  throw ErrorBadValue(fmt::format("a {} has {} nodes, but one of its degree has {}",
                                  GetCellTypeInfo(shape).Name, nodeCount, countNodes(degrees)));
}

}  // namespace

ArrayHandle<Id> FindCellDegrees(const DataSet& mesh) {
  for (const Field& field : mesh.GetFields()) {
    if (field.IsCellField() && field.GetNumberOfComponents() == 3 && IsNumeric(field.GetComponentType()) &&
        (field.HasRole(FieldRole::HigherOrderDegrees) || field.GetName() == "HigherOrderDegrees")) {
      return field.GetData().ConvertTo(ScalarType::Int64).GetComponents<Id>();
    }
  }
  return {};
}

CellLattice MakeCellLattice(UInt8 shape, IdComponent nodeCount, const Id3& degrees) {
  const Places quad = OrderQuadNodes(Id3(1));
  const auto eightNodeQuad = [] { return CutCorners(Leading(OrderQuadNodes(Id3(2)), 8), 4, true); };
  const auto lagrange = [&](auto make) { return make(FindDegrees(shape, nodeCount, degrees)); };
  // clang-format off
  switch (shape) {
    case CELL_SHAPE_VERTEX: return Whole({Id3(0)});
    case CELL_SHAPE_LINE: return CurveLattice(Id3(1));
    case CELL_SHAPE_TRIANGLE: return TriangleLattice(Id3(1));
    case CELL_SHAPE_PIXEL: return {{quad[0], quad[1], quad[3], quad[2]}, {quad}};
    case CELL_SHAPE_QUAD: return Whole(quad);
    case CELL_SHAPE_TETRA: return TetraLattice(Id3(1));
    case CELL_SHAPE_VOXEL: return Whole(Extrude({{quad[0], quad[1], quad[3], quad[2]}}, 1).front());
    case CELL_SHAPE_HEXAHEDRON: return HexahedronLattice(Id3(1));
    case CELL_SHAPE_WEDGE: return WedgeLattice(Id3(1));
    case CELL_SHAPE_PYRAMID: return Whole(Leading(PyramidNodes(), 5));
    case CELL_SHAPE_PENTAGONAL_PRISM: return PrismLattice(5);
    case CELL_SHAPE_HEXAGONAL_PRISM: return PrismLattice(6);
    case 21: case 35: case 68: return CurveLattice(Id3(nodeCount - 1));
    case 22: return TriangleLattice(Id3(2));
    case 23: return eightNodeQuad();
    case 24: return TetraLattice(Id3(2));
    case 25: return CutCorners(Leading(OrderHexahedronNodes(Id3(2)), 20), 8);
    case 26: return CutCorners(Leading(OrderWedgeNodes(Id3(2)), 15), 6);
    case 27: return CutCorners(PyramidNodes(), 5);
    case 28: return QuadLattice(Id3(2));
    case 29: return HexahedronLattice(Id3(2));
    case 30: return QuadLattice({2, 1, 1});
    case 31: return WedgeLattice({2, 2, 1});
    case 32: return WedgeLattice(Id3(2));
    case 33: return {Leading(OrderHexahedronNodes(Id3(2)), 24), Extrude(eightNodeQuad().Pieces, 2)};
    case 34: return SevenNodeTriangle();
    case 36: return QuadraticPolygon(nodeCount / 2);
    case 37:
      return ConeToMiddle(PyramidNodes(), 5, {30, 30, 15}, {{0, 1, 2, 3}, {0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}});
    case 69: return nodeCount == 7 ? SevenNodeTriangle() : lagrange(TriangleLattice);
    case 70: return lagrange(QuadLattice);
    case 71:
      if (nodeCount != 15) return lagrange(TetraLattice);
      return ConeToMiddle(Spread(OrderTetraNodes(2)), 4, Id3(3), {{0, 1, 2}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}});
    case 72: return lagrange(HexahedronLattice);
    case 73: return nodeCount == 21 && degrees[0] != 1 ? TwentyOneNodeWedge() : lagrange(WedgeLattice);
    case 74:
      if (nodeCount == 14) return FourteenNodePyramid();
      break;
    default: break;
  }
  // clang-format on
  const char* name = GetCellTypeInfo(shape).Name;
  throw ErrorBadValue(fmt::format(
      "cells of type {} ({}) are not supported; linear, quadratic and other Lagrange cells and polyhedra are",
      shape, name != nullptr ? name : "unknown"));
}

std::vector<Places> FindHullFaces(const Places& corners) {
  std::vector<Places> faces;
  const auto addFace = [&](const Id3& first, const Id3& second, const Id3& third) {
    Id3 normal = WholeCross(second - first, third - first);
    Places face;
    bool above = false;
    bool below = false;
    for (const Id3& corner : corners) {
      const Id height = WholeDot(corner - first, normal);
      above = above || height > 0;
      below = below || height < 0;
      if (height == 0) face.push_back(corner);
    }
    // Only a face's first three corners add it.
    if ((above && below) || face[2] != third) return;
    if (above) normal = normal * Id{-1};
    std::sort(face.begin() + 1, face.end(), [&](const Id3& a, const Id3& b) {
      return WholeDot(WholeCross(a - first, b - first), normal) > 0;
    });
    faces.push_back(face);
  };
  for (std::size_t a = 0; a < corners.size(); ++a) {
    for (std::size_t b = a + 1; b < corners.size(); ++b) {
      for (std::size_t c = b + 1; c < corners.size(); ++c) addFace(corners[a], corners[b], corners[c]);
    }
  }
  return faces;
}

}  // namespace vizlet::cont::detail
