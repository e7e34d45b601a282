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

}  // namespace vizlet::exec::detail
