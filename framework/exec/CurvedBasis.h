#pragma once

#include <vizlet/exec/detail/CurvedFunctions.h>

namespace vizlet::exec {

/// The shape functions of one type and degree of curved cell. Parametric places lie in the unit box or
/// simplex, in the prism over the unit triangle, or in the pyramid over the unit square whose apex is one
/// above its middle. Coordinates beyond the cell's dimension are 0.
struct CurvedBasis {
  enum class Domain : UInt8 { Box, Simplex, Wedge, Pyramid };
  /// Which nodes there are: all of a lattice, fewer, or the middles of triangles too.
  enum class Family : UInt8 { Lagrange, Serendipity, Bubbles };

  Domain Form = Domain::Box;
  Family Kind = Family::Lagrange;
  IdComponent Dimension = 0;
  IdComponent NodeCount = 0;
  /// The highest power along each axis.
  IdComponent3 Degrees{0};
  const detail::CurvedNode* Nodes = nullptr;

  VIZLET_EXEC Vec3f_64 GetNodePlace(IdComponent node) const { return Nodes[node].Place; }

  /// The corners are the first nodes.
  VIZLET_EXEC IdComponent GetNumberOfCorners() const {
    if (Form == Domain::Box) return 1 << Dimension;
    return Form == Domain::Simplex ? Dimension + 1 : Form == Domain::Wedge ? 6 : 5;
  }

  /// The mean of the corners' places.
  VIZLET_EXEC Vec3f_64 GetMiddle() const {
    Vec3f_64 sum(0);
    for (IdComponent corner = 0; corner < GetNumberOfCorners(); ++corner) sum += GetNodePlace(corner);
    return sum / GetNumberOfCorners();
  }

  /// Calls `visit(height)` with how far a place is inside each side of the cell, in parametric units.
  template <std::invocable<Float64> Visit>
  VIZLET_EXEC void ForEachSide(const Vec3f_64& at, const Visit& visit) const {
    const IdComponent slanted = GetSimplexDimension();
    if (slanted > 0) visit(1 - at[0] - at[1] - (slanted == 3 ? at[2] : 0));
    for (IdComponent axis = 0; axis < Dimension; ++axis) {
      const Float64 inset = Form == Domain::Pyramid && axis < 2 ? at[2] / 2 : 0;
      visit(at[axis] - inset);
      if (axis >= slanted) visit(1 - inset - at[axis]);
    }
  }

  /// How far a place is inside the nearest side; negative outside the cell.
  VIZLET_EXEC Float64 GetDepth(const Vec3f_64& at) const {
    Float64 depth = 1;
    ForEachSide(at, [&](Float64 height) { depth = Min(depth, height); });
    return depth;
  }

  /// The part of a step from a place in the cell that stays in it.
  VIZLET_EXEC Float64 GetShareInside(const Vec3f_64& at, const Vec3f_64& step) const {
    Vec<Float64, 6> heights(0);
    IdComponent side = 0;
    ForEachSide(at, [&](Float64 height) { heights[side++] = Max(height, 0.0); });
    Float64 share = 1;
    side = 0;
    ForEachSide(at + step, [&](Float64 height) {
      if (height < -1e-14) share = Min(share, heights[side] / (heights[side] - height));
      ++side;
    });
    return share;
  }

  /// The place itself if it is in the cell, and otherwise one nearby on the boundary.
  VIZLET_EXEC Vec3f_64 Confine(Vec3f_64 at) const {
    for (IdComponent axis = Dimension - 1; axis >= 0; --axis) {
      const Float64 inset = Form == Domain::Pyramid && axis < 2 ? at[2] / 2 : 0;
      at[axis] = Clamp(at[axis], inset, 1 - inset);
    }
    const IdComponent slanted = GetSimplexDimension();
    const Float64 sum = at[0] + at[1] + (slanted == 3 ? at[2] : 0);
    for (IdComponent axis = 0; sum > 1 && axis < slanted; ++axis) at[axis] /= sum;
    return at;
  }

  /// Calls `visit(node, weight, slopes)` for each node in turn, with its shape function at a place and that
  /// function's parametric derivatives. The weights add up to 1, and some may be negative. At most `count`
  /// nodes are visited, from `first` on.
  template <std::invocable<IdComponent, Float64, Vec3f_64> Visit>
  VIZLET_EXEC void ForEachWeight(const Vec3f_64& at, const Visit& visit, IdComponent first = 0,
                                 IdComponent count = 1 << 30) const {
    const IdComponent end = Min(first + count, NodeCount);
    const auto each = [&](const auto& weigh) {
      for (IdComponent node = first; node < end; ++node) {
        const detail::Sloped weight = weigh(Nodes[node]);
        visit(node, weight.Value, Vec3f_64(weight.R, weight.S, weight.T));
      }
    };
    if (Kind != Family::Lagrange) return each([&](const auto& node) { return WeighOther(at, node); });
    const IdComponent slanted = GetSimplexDimension();
    detail::RowFunctions rows[4];
    detail::Sloped rest = detail::Sloped::One();
    for (IdComponent axis = 0; axis < 3; ++axis) {
      rows[axis].Set(detail::GetCoordinate(at, axis), Degrees[axis], axis < slanted);
      if (axis < slanted) rest = rest - detail::GetCoordinate(at, axis);
    }
    rows[3].Set(rest, slanted > 0 ? Degrees[0] : 0, true);
    each([&](const detail::CurvedNode& node) {
      const IdComponent3& row = node.Row;
      const detail::Sloped product = rows[0][row[0]] * rows[1][row[1]] * rows[2][row[2]];
      return slanted == 0 ? product
                          : product * rows[3][Degrees[0] - row[0] - row[1] - (slanted == 3 ? row[2] : 0)];
    });
  }

  /// A corner's weight in the linear cell that has the same corners.
  VIZLET_EXEC Float64 GetLinearWeight(IdComponent corner, const Vec3f_64& at) const {
    const Vec3f_64 own = GetNodePlace(corner);
    if (Form == Domain::Pyramid)
      return corner == 4 ? at[2]
                         : detail::PyramidFunctions(at).WeighCorner(2 * own[0] - 1, 2 * own[1] - 1).Value;
    const IdComponent slanted = GetSimplexDimension();
    Float64 weight =
        slanted > 0 ? detail::SimplexFunctions(at, slanted).Shares[corner % (slanted + 1)].Value : 1;
    for (IdComponent axis = slanted; axis < Dimension; ++axis)
      weight *= own[axis] > 0 ? at[axis] : 1 - at[axis];
    return weight;
  }

  /// How many of the first axes span a triangle or a tetrahedron.
  VIZLET_EXEC IdComponent GetSimplexDimension() const {
    return Form == Domain::Simplex ? Dimension : Form == Domain::Wedge ? 2 : 0;
  }

private:
  [[gnu::noinline, gnu::flatten]] VIZLET_EXEC detail::Sloped WeighOther(
      const Vec3f_64& at, const detail::CurvedNode& node) const {
    if (Form == Domain::Pyramid) return detail::PyramidFunctions(at).Weigh(node.Place, NodeCount);
    const detail::Sloped height = detail::GetCoordinate(at, 2);
    const auto extrude = [&](const detail::Sloped& flat) {
      return flat * detail::PickRow(height, 2, static_cast<IdComponent>(2 * node.Place[2]), 2);
    };
    if (Form == Domain::Box) {
      return NodeCount == 24 ? extrude(detail::WeighSerendipityBox(at, node.Row, 2))
                             : detail::WeighSerendipityBox(at, node.Row, Dimension);
    }
    const detail::SimplexFunctions simplex(at, GetSimplexDimension());
    if (Kind == Family::Serendipity) return simplex.WeighSerendipityWedge(height, node);
    const detail::Sloped weight = simplex.WeighWithBubbles(node.Place);
    return Form == Domain::Wedge ? extrude(weight) : weight;
  }
};

}  // namespace vizlet::exec
