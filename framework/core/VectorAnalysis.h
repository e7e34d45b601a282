#pragma once

#include <vizlet/core/Math.h>

namespace vizlet {

/// The sum of the products of the components. Small integers are summed as `int`.
template <VecLike A, VecLike B>
VIZLET_EXEC constexpr auto Dot(const A& a, const B& b) {
  using Component = std::common_type_t<typename A::ComponentType, typename B::ComponentType>;
  const auto product = [&](IdComponent i) {
    return static_cast<Component>(a[i]) * static_cast<Component>(b[i]);
  };
  if (a.GetNumberOfComponents() == 0 || b.GetNumberOfComponents() == 0) return decltype(product(0)){};
  auto sum = product(0);
  for (IdComponent i = 1; i < Min(a.GetNumberOfComponents(), b.GetNumberOfComponents()); ++i)
    sum += product(i);
  return sum;
}
template <Arithmetic T>
VIZLET_EXEC constexpr auto Dot(T a, T b) {
  return a * b;
}
/// An older spelling of `Dot`.
template <typename T>
VIZLET_EXEC constexpr auto dot(const T& a, const T& b) {
  return Dot(a, b);
}

/// The sum of the components; zero if there are none.
template <VecLike V, typename T = typename V::ComponentType>
requires(!detail::VariableVecLike<T>) VIZLET_EXEC constexpr T ReduceSum(const V& vec) {
  if (vec.GetNumberOfComponents() == 0) return T{};
  T sum = vec[0];
  for (IdComponent i = 1; i < vec.GetNumberOfComponents(); ++i) sum = static_cast<T>(sum + vec[i]);
  return sum;
}
/// The sum of values whose length is known only at run time, such as the `AnyVec`s at a cell's points.
template <VecLike V>
requires detail::VariableVecLike<typename V::ComponentType> VIZLET_EXEC constexpr auto ReduceSum(
    const V& vec) {
  const auto component = [terms = detail::KeepOperand(vec)](IdComponent i) {
    typename V::ComponentType::ComponentType sum{};
    for (IdComponent term = 0; term < terms.GetNumberOfComponents(); ++term) sum += terms[term][i];
    return sum;
  };
  return VecComputed<decltype(component)>{
      component, vec.GetNumberOfComponents() > 0 ? vec[0].GetNumberOfComponents() : 0};
}

/// The product of the components.
template <VecLike V, typename T = typename V::ComponentType>
VIZLET_EXEC constexpr T ReduceProduct(const V& vec) {
  T product = vec[0];
  for (IdComponent i = 1; i < vec.GetNumberOfComponents(); ++i) product = static_cast<T>(product * vec[i]);
  return product;
}

/// `from` at weight 0 and `to` at weight 1, both exactly, and the straight line through them elsewhere.
template <typename T, Arithmetic Weight>
requires(!detail::VariableVecLike<T>) VIZLET_EXEC constexpr T
    Lerp(const T& from, const T& to, const Weight& weight) {
  if constexpr (Arithmetic<T>) {
    using Real = std::common_type_t<RealFor<T>, Weight>;
    return static_cast<T>(static_cast<Real>(1 - weight) * static_cast<Real>(from) +
                          static_cast<Real>(weight) * static_cast<Real>(to));
  } else {
    return (1 - weight) * from + weight * to;
  }
}
/// `Lerp` between two numbers or `Vec`-likes of different types, in the finer precision.
template <typename A, typename B, Arithmetic Weight>
requires detail::UnlikeVecs<A, B> VIZLET_EXEC constexpr auto Lerp(const A& from, const B& to,
                                                                  const Weight& weight) {
  return detail::Combine(from, to, [weight](const auto& x, const auto& y) { return Lerp(x, y, weight); });
}
template <Arithmetic A, Arithmetic B, Arithmetic Weight>
requires(!std::is_same_v<A, B>) VIZLET_EXEC constexpr auto Lerp(A from, B to, const Weight& weight) {
  using Common = std::common_type_t<A, B>;
  return Lerp(static_cast<Common>(from), static_cast<Common>(to), weight);
}
/// `Lerp` with a weight for each component.
template <typename T, IdComponent N>
VIZLET_EXEC constexpr Vec<T, N> Lerp(const Vec<T, N>& from, const Vec<T, N>& to, const Vec<T, N>& weights) {
  return (Vec<T, N>(T(1)) - weights) * from + weights * to;
}

/// The square of the length, which needs no root.
template <typename T>
VIZLET_EXEC constexpr RealFor<T> MagnitudeSquared(const T& x) {
  return static_cast<RealFor<T>>(Dot(x, x));
}

/// The length of a vector, or the absolute value of a number.
template <typename T>
VIZLET_EXEC RealFor<T> Magnitude(const T& x) {
  if constexpr (Arithmetic<T>) {
    return static_cast<RealFor<T>>(Abs(x));
  } else {
    return Sqrt(MagnitudeSquared(x));
  }
}

/// One over the length.
template <typename T>
VIZLET_EXEC RealFor<T> RMagnitude(const T& x) {
  return 1 / Magnitude(x);
}

/// The vector of length one in the direction of `x`. It is not finite for a zero vector.
template <typename T>
VIZLET_EXEC auto Normal(const T& x) {
  if constexpr (Arithmetic<T>) {
    return static_cast<T>(CopySign(T{1}, x));
  } else if constexpr (detail::IsVec<T>) {
    return static_cast<T>(x * RMagnitude(x));
  } else {
    return x * RMagnitude(x);
  }
}
/// Replaces `x` with its `Normal`.
template <typename T>
VIZLET_EXEC void Normalize(T& x) {
  x = Normal(x);
}

/// The cross product, accurate even for vectors that are nearly parallel.
template <typename T>
VIZLET_EXEC Vec<RealFor<T>, 3> Cross(const Vec<T, 3>& x, const Vec<T, 3>& y) {
  const Vec<RealFor<T>, 3> a = x;
  const Vec<RealFor<T>, 3> b = y;
  const auto minor = [&](int i, int j) { return DifferenceOfProducts(a[i], b[j], a[j], b[i]); };
  return {minor(1, 2), minor(2, 0), minor(0, 1)};
}

/// `Cross` of any two `Vec`-likes, in the finer precision. One of two components lies in the xy plane.
template <VecLike A, VecLike B>
requires detail::MixedVecs<A, B> VIZLET_EXEC auto Cross(const A& x, const B& y) {
  Vec<std::common_type_t<RealFor<A>, RealFor<B>>, 3> a{};
  auto b = a;
  return Cross(a += x, b += y);
}

/// `Cross` without that care, which costs more than all the rest and is seldom needed in double precision.
VIZLET_EXEC inline Vec3f_64 PlainCross(const Vec3f_64& a, const Vec3f_64& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Points to the side from which `a`, `b`, `c` run anticlockwise. Its length is twice their area.
template <typename T>
VIZLET_EXEC Vec<RealFor<T>, 3> TriangleNormal(const Vec<T, 3>& a, const Vec<T, 3>& b, const Vec<T, 3>& c) {
  return Cross(b - a, c - a);
}

/// The same for the loop of `corner(0)` to `corner(count - 1)`, which may be concave. If it is not flat, the
/// area is that of its shadow on its mean plane.
template <std::invocable<IdComponent> Corner>
VIZLET_EXEC Vec3f_64 PolygonNormal(IdComponent count, const Corner& corner) {
  Vec3f_64 sum(0);
  for (IdComponent i = 2; i < count; ++i) sum += PlainCross(corner(i - 1) - corner(0), corner(i) - corner(0));
  return sum;
}

/// How many times `onto` the shadow of `vec` on it is.
template <typename T, IdComponent N>
VIZLET_EXEC T ProjectedDistance(const Vec<T, N>& vec, const Vec<T, N>& onto) {
  return Dot(onto, vec) / Dot(onto, onto);
}

/// The part of `vec` that lies along `onto`.
template <typename T, IdComponent N>
VIZLET_EXEC Vec<T, N> Project(const Vec<T, N>& vec, const Vec<T, N>& onto) {
  return onto * ProjectedDistance(vec, onto);
}

/// Makes perpendicular unit vectors that span the inputs, and returns how many there are. The other
/// outputs are zero. An input within `tolerance` of the span of those before it adds none.
template <typename T, IdComponent N>
VIZLET_EXEC int Orthonormalize(const Vec<Vec<T, N>, N>& inputs, Vec<Vec<T, N>, N>& outputs,
                               T tolerance = static_cast<T>(1e-6)) {
  Vec<Vec<T, N>, N> basis{};
  int rank = 0;
  for (IdComponent i = 0; i < N; ++i) {
    Vec<T, N> rest = inputs[i];
    for (int known = 0; known < rank; ++known) rest -= basis[known] * Dot(basis[known], rest);
    if (Magnitude(rest) > tolerance) basis[rank++] = Normal(rest);
  }
  outputs = basis;
  return rank;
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

}  // namespace vizlet
