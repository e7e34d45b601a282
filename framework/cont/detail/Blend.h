// The value of a field at one new point, on any device.
#pragma once

#include <vizlet/cont/NewPoints.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cont::detail {

template <Arithmetic T>
VIZLET_EXEC T Blend(T from, T to, Float64 weight) {
  if constexpr (std::floating_point<T>) {
    // Equal values need no test here, which the processor could not guess. Even a zero keeps its sign.
    const Float64 drop = Float64{from} - Float64{to};
    if (weight != 0 && weight != 1 && std::isfinite(drop)) [[likely]]
      return static_cast<T>(from - weight * drop);
  }
  // The ends are exact, even beside a NaN or an infinity.
  if (weight == 0 || from == to) return from;
  if (weight == 1) return to;
  if constexpr (std::floating_point<T>) {
    return static_cast<T>((1 - weight) * from + weight * to);
  } else {
    // Only the step from the nearer end is a float, so a large value loses no digits.
    const T near = weight > 0.5 ? to : from;
    const T far = weight > 0.5 ? from : to;
    const auto start = static_cast<UInt64>(near);  // NOLINT(bugprone-signed-char-misuse): Int8 is a number
    const auto finish = static_cast<UInt64>(far);  // NOLINT(bugprone-signed-char-misuse)
    const auto step =
        static_cast<UInt64>(std::round((weight > 0.5 ? 1 - weight : weight) *
                                       static_cast<Float64>(far > near ? finish - start : start - finish)));
    return static_cast<T>(far > near ? start + step : start - step);
  }
}

/// The mean of `value(0)` to `value(count - 1)`. Equal values give that very value.
template <Arithmetic T, std::invocable<IdComponent> Value>
VIZLET_EXEC T Mean(IdComponent count, const Value& value) {
  T least = value(0);
  T most = least;
  for (IdComponent i = 1; i < count; ++i) {
    const T next = value(i);
    least = next < least ? next : least;
    most = most < next ? next : most;
  }
  const auto rise = [least](T to) {
    if constexpr (std::floating_point<T>)
      return Float64{to} - Float64{least};
    else
      return static_cast<Float64>(static_cast<UInt64>(+to) - static_cast<UInt64>(+least));
  };
  Float64 sum = 0;
  for (IdComponent i = 0; i < count; ++i) sum += rise(value(i));
  return Blend(least, most, sum == 0 ? 0 : sum / count / rise(most));
}

/// The same in one pass for `Width` finite floats at each of some points. False if one is not finite.
template <Id Width, std::floating_point T>
VIZLET_EXEC bool FindFiniteMean(const T* values, const exec::IndexLists::IndicesType& points, T* mean) {
  const auto at = [&](IdComponent i) {
    Vec<Float64, Width> value;
    for (Id component = 0; component < Width; ++component)
      value[component] = values[points[i] * Width + component];
    return value;
  };
  Vec<Float64, Width> first = at(0);
  Vec<Float64, Width> rise(0);
  for (IdComponent i = 1; i < points.GetNumberOfComponents(); ++i) rise += at(i) - first;
  const Float64 share = 1.0 / points.GetNumberOfComponents();
  for (Id component = 0; component < Width; ++component)
    mean[component] = static_cast<T>(first[component] + rise[component] * share);
  return std::isfinite(ReduceSum(rise));
}

/// `NewPoints` on a device.
struct NewPointsPortal {
  exec::ArrayPortalBasic<const Id> Kept;
  exec::ArrayPortalBasic<const EdgePoint> OnEdges;
  exec::IndexLists Means;

  NewPointsPortal(const NewPoints& points, DeviceAdapterId device, Token& token)
      : Kept(points.Kept.PrepareForInput(device, token)),
        OnEdges(points.OnEdges.PrepareForInput(device, token)),
        Means{points.MeanOffsets.PrepareForInput(device, token),
              points.MeanPoints.PrepareForInput(device, token)} {}

  VIZLET_EXEC Id GetFirstMean() const { return Kept.GetNumberOfValues() + OnEdges.GetNumberOfValues(); }

  /// The old point whose labels a new one takes.
  VIZLET_EXEC Id GetNearest(Id point) const {
    if (point >= GetFirstMean()) point = Means.GetIndices(point - GetFirstMean())[0];
    const Id edge = point - Kept.GetNumberOfValues();
    return edge < 0 ? Kept.Get(point) : OnEdges.Get(edge).GetNearer();
  }

  /// The place of a point that is no mean.
  VIZLET_EXEC Vec3f_64 Place(Id point, const exec::ArrayPortalAnyPoints<Float64>& old) const {
    if (point < Kept.GetNumberOfValues()) return old.Get(Kept.Get(point));
    const EdgePoint edge = OnEdges.Get(point - Kept.GetNumberOfValues());
    const Vec3f_64 from = old.Get(edge.From);
    const Vec3f_64 to = old.Get(edge.To);
    return {Blend(from[0], to[0], edge.Weight), Blend(from[1], to[1], edge.Weight),
            Blend(from[2], to[2], edge.Weight)};
  }

  /// Fills in a mean's values, from those of the other new points.
  template <Arithmetic T>
  VIZLET_EXEC void SetMean(Id mean, T* values, Id components) const {
    auto list = Means.GetIndices(mean);
    T* to = values + (GetFirstMean() + mean) * components;
    if constexpr (std::floating_point<T>) {
      if (components == 1 && FindFiniteMean<1>(values, list, to)) return;
      if (components == 3 && FindFiniteMean<3>(values, list, to)) return;
    }
    for (Id component = 0; component < components; ++component) {
      to[component] = Mean<T>(list.GetNumberOfComponents(),
                              [&](IdComponent k) { return values[list[k] * components + component]; });
    }
  }
};

}  // namespace vizlet::cont::detail
