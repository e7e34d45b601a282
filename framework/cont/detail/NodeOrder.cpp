#include <vizlet/cont/detail/NodeOrder.h>

#include <array>

namespace vizlet::cont::detail {
namespace {

/// The places strictly between two that are `steps` apart.
void AddBetween(Places& nodes, const Id3& from, const Id3& to, Id steps) {
  for (Id step = 1; step < steps; ++step) nodes.push_back(from + (to - from) / steps * step);
}

/// The places from `low` to `high`, with x running fastest.
void AddBox(Places& nodes, const Id3& low, const Id3& high) {
  for (Id k = low[2]; k <= high[2]; ++k) {
    for (Id j = low[1]; j <= high[1]; ++j) {
      for (Id i = low[0]; i <= high[0]; ++i) nodes.emplace_back(i, j, k);
    }
  }
}

/// The corners of the simplex that is left when the outer layer of nodes is taken off.
template <std::size_t Count>
std::array<Id3, Count> Shrink(const std::array<Id3, Count>& corners, Id degree) {
  std::array<Id3, Count> inner = corners;
  for (std::size_t corner = 0; corner < Count; ++corner) {
    for (const Id3& other : corners) inner[corner] += (other - corners[corner]) / degree;
  }
  return inner;
}

void AddTriangle(Places& nodes, std::array<Id3, 3> corners, Id degree) {
  for (; degree > 0; degree -= 3) {
    nodes.insert(nodes.end(), corners.begin(), corners.end());
    for (std::size_t edge = 0; edge < 3; ++edge)
      AddBetween(nodes, corners[edge], corners[(edge + 1) % 3], degree);
    corners = Shrink(corners, degree);
  }
  if (degree == 0) nodes.push_back(corners[0]);
}

void AddQuadEdges(Places& nodes, const Id3& degrees, Id height) {
  AddBetween(nodes, {0, 0, height}, {degrees[0], 0, height}, degrees[0]);
  AddBetween(nodes, {degrees[0], 0, height}, {degrees[0], degrees[1], height}, degrees[1]);
  AddBetween(nodes, {0, degrees[1], height}, {degrees[0], degrees[1], height}, degrees[0]);
  AddBetween(nodes, {0, 0, height}, {0, degrees[1], height}, degrees[1]);
}

Places WithTop(const Places& bottom, Id height) {
  Places corners = bottom;
  for (const Id3& corner : bottom) corners.push_back(corner + Id3(0, 0, height));
  return corners;
}

Places QuadCorners(const Id3& degrees) {
  return {{0, 0, 0}, {degrees[0], 0, 0}, {degrees[0], degrees[1], 0}, {0, degrees[1], 0}};
}

}  // namespace

Places OrderCurveNodes(Id degree) {
  Places nodes{{0, 0, 0}, {degree, 0, 0}};
  AddBetween(nodes, {0, 0, 0}, {degree, 0, 0}, degree);
  return nodes;
}

Places OrderTriangleNodes(Id degree) {
  Places nodes;
  AddTriangle(nodes, {Id3(0), Id3(degree, 0, 0), Id3(0, degree, 0)}, degree);
  return nodes;
}

Places OrderQuadNodes(const Id3& degrees) {
  Places nodes = QuadCorners(degrees);
  AddQuadEdges(nodes, degrees, 0);
  AddBox(nodes, {1, 1, 0}, {degrees[0] - 1, degrees[1] - 1, 0});
  return nodes;
}

Places OrderTetraNodes(Id degree) {
  Places nodes;
  std::array corners{Id3(0), Id3(degree, 0, 0), Id3(0, degree, 0), Id3(0, 0, degree)};
  for (; degree > 0; degree -= 4) {
    nodes.insert(nodes.end(), corners.begin(), corners.end());
    for (std::size_t edge = 0; edge < 3; ++edge)
      AddBetween(nodes, corners[edge], corners[(edge + 1) % 3], degree);
    for (std::size_t edge = 0; edge < 3; ++edge) AddBetween(nodes, corners[edge], corners[3], degree);
    const auto [a, b, c, d] = corners;
    for (const auto& face : {std::array{a, b, d}, {c, d, b}, {a, d, c}, {a, c, b}})
      AddTriangle(nodes, Shrink(face, degree), degree - 3);
    corners = Shrink(corners, degree);
  }
  if (degree == 0) nodes.push_back(corners[0]);
  return nodes;
}

Places OrderHexahedronNodes(const Id3& degrees) {
  const Places bottom = QuadCorners(degrees);
  Places nodes = WithTop(bottom, degrees[2]);
  for (const Id height : {Id{0}, degrees[2]}) AddQuadEdges(nodes, degrees, height);
  for (const Id3& corner : bottom) AddBetween(nodes, corner, corner + Id3(0, 0, degrees[2]), degrees[2]);
  for (IdComponent axis = 0; axis < 3; ++axis) {
    for (const Id side : {Id{0}, degrees[axis]}) {
      Id3 low(1);
      Id3 high = degrees - Id3(1);
      low[axis] = high[axis] = side;
      AddBox(nodes, low, high);
    }
  }
  AddBox(nodes, Id3(1), degrees - Id3(1));
  return nodes;
}

Places OrderWedgeNodes(const Id3& degrees) {
  const Id degree = degrees[0];
  const Id top = degrees[2];
  const Places bottom{{0, 0, 0}, {degree, 0, 0}, {0, degree, 0}};
  Places nodes = WithTop(bottom, top);
  const auto addEdge = [&](std::size_t edge, Id height) {
    AddBetween(nodes, bottom[edge] + Id3(0, 0, height), bottom[(edge + 1) % 3] + Id3(0, 0, height), degree);
  };
  const auto addInside = [&](Id height) {
    for (Id j = 1; j < degree; ++j) AddBox(nodes, {1, j, height}, {degree - 1 - j, j, height});
  };
  for (std::size_t edge = 0; edge < 6; ++edge) addEdge(edge % 3, edge < 3 ? 0 : top);
  for (const Id3& corner : bottom) AddBetween(nodes, corner, corner + Id3(0, 0, top), top);
  addInside(0);
  addInside(top);
  for (std::size_t edge = 0; edge < 3; ++edge) {
    for (Id height = 1; height < top; ++height) addEdge(edge, height);
  }
  for (Id height = 1; height < top; ++height) addInside(height);
  return nodes;
}

}  // namespace vizlet::cont::detail
