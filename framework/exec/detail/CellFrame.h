#pragma once

#include <vizlet/exec/detail/ShapeFunctions.h>

namespace vizlet::exec::detail {

/// The values of a `VecLike` in double precision.
template <VecLike Values>
using Widened =
    typename VecTraits<typename Values::ComponentType>::template ReplaceBaseComponentType<Float64>;

template <VecLike Values>
VIZLET_EXEC Widened<Values> WideValue(const Values& values, IdComponent point) {
  const typename Values::ComponentType value = values[point];
  return static_cast<Widened<Values>>(value);
}

/// A field at one place in a cell: how far it is from its value at the first point that counts there,
/// and its derivatives by the parametric coordinates. Differences keep the digits of a cell far from 0.
template <typename T>
struct Expansion {
  T Offset{};
  Vec<T, 3> Slopes{};
};

template <VecLike Values>
VIZLET_EXEC Expansion<Widened<Values>> Expand(const Values& values, const ShapeFunctions& functions) {
  Expansion<Widened<Values>> sum;
  const Widened<Values> first = WideValue(values, functions.First);
  for (IdComponent point = functions.First + 1; point < functions.End; ++point) {
    const Weight weight = functions(point);
    const Widened<Values> difference = WideValue(values, point) - first;
    sum.Offset += difference * weight.Value;
    for (IdComponent k = 0; k < 3; ++k) sum.Slopes[k] += difference * weight.Slope[k];
  }
  return sum;
}

/// From the world's derivatives by the first `dimension` parametric coordinates, gives the gradients of
/// those coordinates, which lie in the cell. Returns false, with zeros, where the cell has collapsed.
VIZLET_EXEC inline bool InvertFrame(Vec<Vec3f_64, 3> tangents, IdComponent dimension,
                                    Vec<Vec3f_64, 3>& gradients) {
  gradients = Vec<Vec3f_64, 3>(Vec3f_64(0));
  if (dimension == 0) return true;
  if (dimension == 1) {
    const Float64 square = Dot(tangents[0], tangents[0]);
    if (square > 0) gradients[0] = tangents[0] / square;
    return square > 0;
  }
  const Vec3f_64 normal = PlainCross(tangents[0], tangents[1]);
  if (dimension == 2) tangents[2] = normal;
  const Float64 scale = 1 / Dot(normal, tangents[2]);
  if (!IsFinite(scale)) return false;
  gradients[0] = PlainCross(tangents[1], tangents[2]) * scale;
  gradients[1] = PlainCross(tangents[2], tangents[0]) * scale;
  if (dimension == 3) gradients[2] = normal * scale;
  return true;
}

}  // namespace vizlet::exec::detail
