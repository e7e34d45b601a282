// The shape functions of curved cells. Each is 1 at its own node and 0 at the others, and is written as a
// formula of where that node lies, so there is no table for each type. Arithmetic on `Sloped` numbers gives
// the derivatives.
//
// - A Lagrange function is a product of one polynomial for each coordinate, which vanishes on the other rows
//   of nodes. A simplex has its barycentric coordinates for that.
// - A serendipity cell lacks the middles of its four-sided faces, and a corner's function is the linear one
//   times the plane through the three nodes beside it.
// - A bubble is zero at all other nodes of the quadratic cell. Each quadratic function gives up as much of it
//   as it has at the bubble's node.
// - A pyramid's functions are rational. No polynomials hold every quadratic field and also agree with the
//   tetrahedra and hexahedra beside it.
#pragma once

#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::exec::detail {

/// A function's value at one parametric place, with its derivatives there.
struct Sloped {
  Float64 Value;
  Float64 R;
  Float64 S;
  Float64 T;

  VIZLET_EXEC Sloped operator+(const Sloped& b) const { return {Value + b.Value, R + b.R, S + b.S, T + b.T}; }
  VIZLET_EXEC Sloped operator-(const Sloped& b) const { return {Value - b.Value, R - b.R, S - b.S, T - b.T}; }
  VIZLET_EXEC Sloped operator+(Float64 b) const { return {Value + b, R, S, T}; }
  VIZLET_EXEC Sloped operator-(Float64 b) const { return {Value - b, R, S, T}; }
  VIZLET_EXEC Sloped operator*(Float64 b) const { return {Value * b, R * b, S * b, T * b}; }
  VIZLET_EXEC Sloped operator*(const Sloped& b) const {
    return {Value * b.Value, R * b.Value + Value * b.R, S * b.Value + Value * b.S, T * b.Value + Value * b.T};
  }
  VIZLET_EXEC static Sloped One() { return {1, 0, 0, 0}; }
  /// One minus this.
  VIZLET_EXEC Sloped Rest() const { return {1 - Value, -R, -S, -T}; }
};

/// A node of a cell of ideal shape.
struct CurvedNode {
  Vec3f_64 Place;
  /// Which row of nodes it is in along each axis, if the rows are evenly spaced.
  IdComponent3 Row;
};

/// The parametric coordinate along an axis.
VIZLET_EXEC inline Sloped GetCoordinate(const Vec3f_64& at, IdComponent axis) {
  return {at[axis], axis == 0 ? 1.0 : 0.0, axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0};
}

/// The polynomial in `x` that is 1 at `row / degree`, and 0 at the other such places from row 0 to `last`.
VIZLET_EXEC inline Sloped PickRow(const Sloped& x, IdComponent degree, IdComponent row, IdComponent last) {
  Float64 value = 1;
  Float64 slope = 0;
  Float64 atRow = 1;
  for (IdComponent other = 0; other <= last; ++other) {
    if (other == row) continue;
    const Float64 factor = x.Value * degree - other;
    slope = slope * factor + value * degree;
    value *= factor;
    atRow *= row - other;
  }
  slope /= atRow;
  return {value / atRow, x.R * slope, x.S * slope, x.T * slope};
}

/// `PickRow` for each row along one coordinate. Many nodes share a row, so the usual ones are worked out
/// once.
class RowFunctions {
public:
  /// Along a barycentric coordinate, the other coordinates see to the rows beyond a node's own.
  VIZLET_EXEC void Set(const Sloped& x, IdComponent degree, bool isBarycentric) {
    x_ = x;
    degree_ = degree;
    isBarycentric_ = isBarycentric;
    for (IdComponent row = 0; row < Kept && row <= degree; ++row) kept_[row] = Compute(row);
  }
  VIZLET_EXEC Sloped operator[](IdComponent row) const { return row < Kept ? kept_[row] : Compute(row); }

private:
  static constexpr IdComponent Kept = 9;

  VIZLET_EXEC Sloped Compute(IdComponent row) const {
    return PickRow(x_, degree_, row, isBarycentric_ ? row : degree_);
  }

  Sloped x_;
  IdComponent degree_;
  bool isBarycentric_;
  Sloped kept_[Kept];
};

/// The function of a node of a quadratic box that has no middles in the faces across its first `axes` axes.
VIZLET_EXEC inline Sloped WeighSerendipityBox(const Vec3f_64& at, const IdComponent3& row, IdComponent axes) {
  Sloped product = Sloped::One();
  Sloped plane = Sloped::One();
  bool isCorner = true;
  for (IdComponent axis = 0; axis < axes; ++axis) {
    const Sloped x = GetCoordinate(at, axis);
    const Sloped near = row[axis] == 0 ? x.Rest() : x;
    product = product * (row[axis] == 1 ? x * x.Rest() * 4 : near);
    plane = plane - near.Rest() * 2;
    isCorner = isCorner && row[axis] != 1;
  }
  return isCorner ? product * plane : product;
}

/// The barycentric coordinates of a place in a triangle or tetrahedron, and the functions made of them.
struct SimplexFunctions {
  IdComponent Corners;
  Sloped Shares[4];

  VIZLET_EXEC SimplexFunctions(const Vec3f_64& at, IdComponent dimension) : Corners(dimension + 1) {
    Shares[0] = Shares[3] = Sloped::One();
    for (IdComponent axis = 0; axis < dimension; ++axis) {
      Shares[axis + 1] = GetCoordinate(at, axis);
      Shares[0] = Shares[0] - Shares[axis + 1];
    }
  }

  /// The corners that a node lies between, as bits.
  VIZLET_EXEC IdComponent GetSupport(const Vec3f_64& node) const {
    IdComponent support = 0;
    Float64 rest = 1;
    for (IdComponent axis = 0; axis + 1 < Corners; ++axis) {
      support |= node[axis] > 0 ? 2 << axis : 0;
      rest -= node[axis];
    }
    return support | (rest > 0.01 ? 1 : 0);
  }

  VIZLET_EXEC Sloped Multiply(IdComponent support) const {
    Sloped product = Sloped::One();
    for (IdComponent corner = 0; corner < Corners; ++corner) {
      if ((support >> corner & 1) != 0) product = product * Shares[corner];
    }
    return product;
  }

  /// For a quadratic simplex with more nodes in the middles of its triangles and of its volume.
  VIZLET_EXEC Sloped WeighWithBubbles(const Vec3f_64& node) const {
    const IdComponent support = GetSupport(node);
    const IdComponent count = (support & 1) + (support >> 1 & 1) + (support >> 2 & 1) + (support >> 3);
    const Sloped own = Multiply(support);
    if (count == 4) return own * 256;
    const Sloped body = Corners == 4 ? Multiply(15) : Sloped{};
    if (count == 3) return own * 27 - body * 108;
    Sloped faces{};
    for (IdComponent across = Corners == 4 ? 0 : 3; across < 4; ++across) {
      if ((support >> across & 1) == 0) faces = faces + Multiply(15 ^ 1 << across);
    }
    return count == 2 ? own * 4 - faces * 12 + body * 32 : own * (own * 2 - 1) + faces * 3 - body * 4;
  }

  /// For a wedge of 15 nodes over this triangle.
  VIZLET_EXEC Sloped WeighSerendipityWedge(const Sloped& height, const CurvedNode& node) const {
    const IdComponent support = GetSupport(node.Place);
    const Sloped own = Multiply(support);
    if (node.Row[2] == 1) return own * height * height.Rest() * 4;
    const Sloped near = node.Row[2] == 0 ? height.Rest() : height;
    const bool isCorner = (support & (support - 1)) == 0;
    return isCorner ? own * near * ((own + near) * 2 - 3) : own * near * 4;
  }
};

/// The functions of a pyramid over the unit square, with its apex one above the middle.
class PyramidFunctions {
public:
  VIZLET_EXEC explicit PyramidFunctions(const Vec3f_64& at)
      : x_(GetCoordinate(at, 0) * 2 - 1), y_(GetCoordinate(at, 1) * 2 - 1), z_(GetCoordinate(at, 2)) {
    // The apex has the limit along the axis. The bound only matters to a search that strays outside.
    const Float64 width = 1 - at[2];
    const auto across = [&](Float64 to) { return Abs(width) > 1e-14 ? Clamp(to / width, -2.0, 2.0) : 0; };
    const Float64 a = across(x_.Value);
    const Float64 b = across(y_.Value);
    twist_ = {a * b * width, 2 * b, 2 * a, a * b};
  }

  /// The function of a linear pyramid's corner, on the side of the middle that the signs give.
  VIZLET_EXEC Sloped WeighCorner(Float64 x, Float64 y) const {
    return (z_.Rest() + x_ * x + y_ * y + twist_ * (x * y)) * 0.25;
  }

  /// For 13 nodes, for 14 with the middle of the base, or for 19 with those of all faces and the centroid.
  VIZLET_EXEC Sloped Weigh(const Vec3f_64& node, IdComponent nodeCount) const {
    const auto sign = [](Float64 at) { return at < 0.49 ? -1.0 : at > 0.51 ? 1.0 : 0.0; };
    const Float64 x = sign(node[0]);
    const Float64 y = sign(node[1]);
    const Sloped round = nodeCount > 13 ? WeighCorner(1, 1) * WeighCorner(-1, -1) * 16 : Sloped{};
    const Sloped body = nodeCount > 14 ? round * z_ * (64.0 / 9) : Sloped{};
    const Sloped base = round - body * (9.0 / 16);
    const auto side = [&](Float64 toX, Float64 toY) {
      if (nodeCount <= 14) return Sloped{};
      return WeighCorner(toX + toY, toY + toX) * WeighCorner(toX - toY, toY - toX) * z_ * 27 -
             body * (243.0 / 1024);
    };
    if (x == 0 && y == 0) {
      if (node[2] < 1) return node[2] == 0 ? base : body;
      return z_ * (z_ * 2 - 1) + (side(1, 0) + side(-1, 0) + side(0, 1) + side(0, -1)) * (1.0 / 9) +
             body * 0.125;
    }
    if (x != 0 && y != 0) {
      const Sloped sides = side(x, 0) + side(0, y);
      if (node[2] > 0) return WeighCorner(x, y) * z_ * 4 - sides * (4.0 / 9) - body * (3.0 / 16);
      return WeighCorner(x, y) * (x_ * x + y_ * y - 1) + base * 0.25 + sides * (1.0 / 9) + body * (3.0 / 16);
    }
    if (node[2] > 0) return side(x, y);
    const Sloped along = x == 0 ? x_ : y_;
    const Sloped width = z_.Rest();
    return (width * (width + x_ * x + y_ * y) - along * (along + twist_ * (x + y))) * 0.5 - base * 0.5 -
           side(x, y) * (4.0 / 9) - body * (9.0 / 32);
  }

private:
  /// The first two run from -1 to 1.
  Sloped x_;
  Sloped y_;
  Sloped z_;
  /// x y / (1 - z).
  Sloped twist_;
};

}  // namespace vizlet::exec::detail
