#pragma once

#include <vizlet/exec/CellParts.h>
#include <vizlet/exec/CurvedBasis.h>

namespace vizlet::exec {

/// One curved cell of a mesh. It refers to the `CellParts` that it came from.
struct CurvedCell {
  /// The cell at one parametric place.
  struct Frame {
    /// From the cell's first point, which keeps the digits of a cell far from the origin.
    Vec3f_64 Offset{0};
    /// The derivatives of the position; zero beyond the cell's dimension.
    Vec<Vec3f_64, 3> Tangents{Vec3f_64(0)};
  };

  CurvedBasis Basis;
  /// The point of each node.
  PointList Points;
  const ArrayPortalAnyPoints<Float64>& Coordinates;

  VIZLET_EXEC Vec3f_64 GetOrigin() const { return Coordinates.Get(Points[0]); }

  [[gnu::noinline]] VIZLET_EXEC Frame GetFrame(const Vec3f_64& at) const {
    Frame frame;
    const Vec3f_64 origin = GetOrigin();
    Basis.ForEachWeight(at, [&](IdComponent node, Float64 weight, const Vec3f_64& slopes) {
      const Vec3f_64 offset = Coordinates.Get(Points[node]) - origin;
      frame.Offset += offset * weight;
      for (IdComponent axis = 0; axis < 3; ++axis) frame.Tangents[axis] += offset * slopes[axis];
    });
    return frame;
  }

  /// Where a parametric place is in space.
  VIZLET_EXEC Vec3f_64 GetPlace(const Vec3f_64& at) const { return GetOrigin() + GetFrame(at).Offset; }
};

/// The shape functions of a mesh's quadratic, cubic and Lagrange cells. `cont::CurvedCells` makes it. A
/// quadratic polygon has none, and counts as the flat polygon through its nodes.
struct CurvedCells {
  /// A basis, with its nodes as a place in a table.
  struct Entry {
    CurvedBasis Basis;
    Id FirstNode;
  };

  static constexpr bool IsReadOnly = true;

  VIZLET_EXEC bool IsCurved(Id cell) const { return Entries.GetNumberOfValues() > 0 && GetEntry(cell) >= 0; }

  /// The shape functions of a cell that `IsCurved`.
  VIZLET_EXEC CurvedBasis GetBasis(Id cell) const {
    Entry entry = Entries.Get(GetEntry(cell));
    entry.Basis.Nodes = Nodes.GetArray() + entry.FirstNode;
    return entry.Basis;
  }
  /// A cell that `IsCurved`, with its points.
  VIZLET_EXEC CurvedCell GetCell(const CellParts& parts, Id cell) const {
    return {GetBasis(cell), parts.GetCell(cell).Points, parts.Points};
  }

  /// Calls `visit(at, weight)` for the places of a Gauss rule, whose weights add up to the parametric size.
  /// Up to the third degree it is exact for a field over any solid, and beyond that over gently curved ones.
  template <std::invocable<Vec3f_64, Float64> Visit>
  VIZLET_EXEC void ForEachGaussPlace(const CurvedBasis& basis, const Visit& visit) const {
    const auto rule = [&](IdComponent axis, const auto& next) {
      const IdComponent count = axis < basis.Dimension ? CountGaussPlaces(basis, axis) : 1;
      for (IdComponent i = 0; i < count; ++i)
        next(axis < basis.Dimension ? GaussRules.Get(Id{count} * (count - 1) / 2 + i) : Vec2f_64(0, 1));
    };
    // The box is squeezed into the other shapes.
    const bool isPyramid = basis.Form == CurvedBasis::Domain::Pyramid;
    const IdComponent slanted = basis.GetSimplexDimension();
    rule(2, [&](const Vec2f_64& t) {
      const Float64 depth = isPyramid || slanted == 3 ? 1 - t[0] : 1;
      const Float64 inset = isPyramid ? t[0] / 2 : 0;
      rule(1, [&](const Vec2f_64& s) {
        const Float64 width = slanted > 0 ? depth * (1 - s[0]) : depth;
        rule(0, [&](const Vec2f_64& r) {
          visit(Vec3f_64(inset + r[0] * width, inset + s[0] * depth, t[0]),
                r[1] * width * s[1] * depth * t[1]);
        });
      });
    });
  }

  /// Lengths and areas hold a square root, which needs more places than a volume's polynomial does.
  VIZLET_EXEC static IdComponent CountGaussPlaces(const CurvedBasis& basis, IdComponent axis) {
    const IdComponent degree = basis.Degrees[axis];
    const IdComponent exact = degree <= 3 ? 2 * degree : degree + 2 + (degree == 4 ? 2 : 0);
    return exact + (basis.Dimension == 1 ? 12 : basis.Dimension == 2 ? 2 : 0);
  }

  // The rest is for `cont::CurvedCells` to fill.
  ArrayPortalBasic<const Entry> Entries;
  /// -1 for a cell that is not curved. Empty if all have the first.
  ArrayPortalBasic<const Int32> EntryOfCell;
  ArrayPortalBasic<const detail::CurvedNode> Nodes;
  /// The places from 0 to 1 and the weights of the rule of one place, then of two, and so on.
  ArrayPortalBasic<const Vec2f_64> GaussRules;

private:
  VIZLET_EXEC Int32 GetEntry(Id cell) const {
    return EntryOfCell.GetNumberOfValues() > 0 ? EntryOfCell.Get(cell) : 0;
  }
};

}  // namespace vizlet::exec
