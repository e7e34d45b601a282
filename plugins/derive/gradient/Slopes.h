// An estimate of a gradient from differences across a cell, and how several are averaged.
#pragma once

#include <vizlet/vizlet.h>

#include "gradient/Steps.h"

namespace vizlet::derive {

/// An edge or a corner has collapsed, as at a pole, if the square of its size is less than this part of its
/// neighbours'. What is left of it is rounding, and so is the field's rise along it.
inline constexpr Float64 CollapsedShare = 1e-6;

/// The square of the length, area or volume that the leading `dimension` edges span.
VIZLET_EXEC inline Float64 MeasureSpan(IdComponent dimension, const Vec<Vec3f_64, 3>& edges) {
  if (dimension == 1) return Dot(edges[0], edges[0]);
  const Vec3f_64 base = PlainCross(edges[0], edges[1]);
  return dimension == 2 ? Dot(base, base) : Dot(base, edges[2]) * Dot(base, edges[2]);
}

/// A weighted sum of the gradients of `N` components. A sound solid has the weight 1.
template <IdComponent N>
struct Slopes {
  /// A face or a line knows the gradient only along itself, so it is lost beside any cell of more dimensions.
  static constexpr Float64 LowerWeight = 1e-40;
  /// A flat cell's, which only shows that its points are in use.
  static constexpr Float64 NoWeight = 1e-200;

  Vec<Vec3f_64, N> Sum{};
  Float64 Weight = 0;

  VIZLET_EXEC void operator+=(const Slopes& other) {
    Sum += other.Sum;
    Weight += other.Weight;
  }
  VIZLET_EXEC Slopes operator*(Float64 factor) const { return {Sum * factor, Weight * factor}; }
  VIZLET_EXEC bool IsSound(IdComponent dimension) const {
    return Weight > 0.5 * (dimension == 3 ? 1 : dimension == 2 ? LowerWeight : LowerWeight * LowerWeight);
  }

  /// Whether all the cells that it comes from have collapsed, whatever their dimension.
  VIZLET_EXEC bool IsWeak() const {
    const Float64 unit = Weight > 1e4 * LowerWeight                 ? 1
                         : Weight > 1e4 * LowerWeight * LowerWeight ? LowerWeight
                                                                    : LowerWeight * LowerWeight;
    return Weight > 0 && Weight < 1e-4 * unit;
  }

  /// `moments` are the gradients times `size`, and `bound` is the square of the size that the same edges
  /// would give at right angles. A sliver, whose gradient is mostly noise, weighs less; a flat one, nothing.
  VIZLET_EXEC static Slopes OfMoments(const Vec<Vec3f_64, N>& moments, Float64 size, Float64 bound) {
    const Float64 square = size * size;
    if (!(square > 1e-24 * bound)) return {Vec<Vec3f_64, N>(Vec3f_64(0)), NoWeight};
    const Float64 factor = size / Max(square, 1e-6 * bound);
    return {moments * factor, size * factor};
  }

  /// From the rises along the leading `dimension` edges that leave one point.
  VIZLET_EXEC static Slopes OfEdges(IdComponent dimension, const Vec<Vec3f_64, 3>& edges,
                                    const Vec<Vec<Float64, N>, 3>& rises) {
    const Vec3f_64& a = edges[0];
    const Vec3f_64& b = edges[1];
    Vec<Vec3f_64, N> moments;
    if (dimension == 1) {
      for (IdComponent i = 0; i < N; ++i) moments[i] = a * rises[0][i];
      return OfMoments(moments, Dot(a, a), 0) * (LowerWeight * LowerWeight);
    }
    const Vec3f_64 ab = PlainCross(a, b);
    const Vec3f_64 c = dimension == 3 ? edges[2] : ab;
    const Vec3f_64 bc = PlainCross(b, c);
    const Vec3f_64 ca = PlainCross(c, a);
    for (IdComponent i = 0; i < N; ++i) {
      moments[i] = bc * rises[0][i] + ca * rises[1][i];
      if (dimension == 3) moments[i] += ab * rises[2][i];
    }
    const Slopes slopes = OfMoments(moments, Dot(ab, c), Dot(a, a) * Dot(b, b) * Dot(c, c));
    return dimension == 3 ? slopes : slopes * LowerWeight;
  }

  /// A tetrahedron's corners are all of one size, so one with a collapsed edge is told by its longest.
  VIZLET_EXEC static Slopes OfTetrahedron(const Vec<Vec3f_64, 3>& edges,
                                          const Vec<Vec<Float64, N>, 3>& rises) {
    const Vec<Vec3f_64, 3> areas(PlainCross(edges[1], edges[2]), PlainCross(edges[2], edges[0]),
                                 PlainCross(edges[0], edges[1]));
    Vec<Vec3f_64, N> moments;
    for (IdComponent i = 0; i < N; ++i)
      moments[i] = areas[0] * rises[0][i] + areas[1] * rises[1][i] + areas[2] * rises[2][i];
    const Float64 size = Dot(areas[2], edges[2]);
    const Vec3f_64 squares(Dot(edges[0], edges[0]), Dot(edges[1], edges[1]), Dot(edges[2], edges[2]));
    const auto greater = [](Float64 a, Float64 b) { return a > b ? a : b; };
    const Float64 longest = greater(squares[0], greater(squares[1], squares[2]));
    if (size * size > 1e-6 * longest * longest * longest) return {moments * (1 / size), 1};
    // It weighs less below a 10,000th of the cube of that edge, and 1e-12 at least.
    const Float64 cube = 1e-2 * longest * longest * longest;
    const Float64 most = 1e18 * size * size;
    return OfMoments(moments, size, greater(ReduceProduct(squares), cube < most ? cube : most));
  }
};

/// The `N` components of a field, from `First` on, that one pass works on. The last is repeated to fill up.
template <IdComponent N>
struct Batch {
  Id Components;
  Id First;

  VIZLET_EXEC Vec<Float64, N> Read(const exec::ArrayPortalAnyNumbers& values, Id point) const {
    Vec<Float64, N> value;
    for (Id i = 0; i < N; ++i) value[i] = values.Get(point * Components + Min(First + i, Components - 1));
    return value;
  }

  /// The values at each of `Lanes::Count` points.
  VIZLET_EXEC Vec<Lanes, N> ReadLanes(const exec::ArrayPortalAnyNumbers& values, const Id* points) const {
    Vec<Lanes, N> value;
    for (Id i = 0; i < N; ++i) {
      const auto at = [&](IdComponent lane) {
        return N == 1 ? points[lane] : points[lane] * Components + Min(First + i, Components - 1);
      };
      value[i] = Lanes::Generate([&](IdComponent lane) { return values.Get(at(lane)); });
    }
    return value;
  }

  VIZLET_EXEC void Write(const exec::ArrayPortalAnyFloats& gradients, Id point,
                         const Slopes<N>& slopes) const {
    const Float64 scale = slopes.Weight > 0 ? 1 / slopes.Weight : 0;
    for (Id i = 0; i < N && First + i < Components; ++i) {
      for (Id axis = 0; axis < 3; ++axis)
        gradients.Set((point * Components + First + i) * 3 + axis, slopes.Sum[i][axis] * scale);
    }
  }
};

/// Calls `run(batch, values, gradients)` until all of a field's components are done, and returns the result.
template <typename Run>
cont::UnknownArrayHandle DifferentiateInBatches(const cont::Field& field, const Run& run) {
  const IdComponent components = field.GetNumberOfComponents();
  const cont::ArrayHandleAnyNumbers values(field.GetData());
  const cont::ArrayHandleAnyFloats gradients(field.GetComponentType(), field.GetNumberOfValues(),
                                             3 * components);
  if (components == 1) {
    run(Batch<1>{1, 0}, values, gradients);
  } else {
    for (Id first = 0; first < components; first += 3) run(Batch<3>{components, first}, values, gradients);
  }
  return gradients.GetData();
}

/// The axes along which a grid has cells, and then the others.
inline Id3 OrderAxes(const Id3& pointDimensions) {
  Id3 axes(0, 1, 2);
  std::stable_partition(&axes[0], &axes[0] + 3, [&](Id axis) { return pointDimensions[axis] > 1; });
  return axes;
}

}  // namespace vizlet::derive
