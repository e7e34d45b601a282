// Arithmetic between `Vec`-likes of any kinds and precisions. Two `Vec`s of one type use their own operators.
//
// Numbers meet in the precision that C++ gives their sum. The result is a `Vec` if either side has its length
// in its type. Otherwise it is a `VecComputed`, which needs no room for its components, and so has no limit
// on their number. A component that one side lacks counts as 0.
#pragma once

#include <vizlet/core/Vec.h>

namespace vizlet {

/// A `Vec`-like whose components are worked out each time they are read. It converts to any `Vec`.
template <std::invocable<IdComponent> Function>
struct VecComputed;

namespace detail {

template <typename T, IdComponent N>
void MatchVec(const Vec<T, N>&);
template <typename V>
concept IsVec = requires(const V& vec) {
  detail::MatchVec(vec);
};

template <typename V>
concept VariableVecLike = VecLike<V> && !StaticVecLike<V>;

/// A component as a value, not as something that stands for it. A number is each of its own components.
template <typename V>
VIZLET_EXEC constexpr auto ComponentOrZero(const V& vec, IdComponent index) {
  if constexpr (!VecLike<V>) {
    return vec;
  } else if constexpr (std::is_default_constructible_v<typename V::ComponentType>) {
    using T = typename V::ComponentType;
    return index < vec.GetNumberOfComponents() ? static_cast<T>(vec[index]) : T{};
  } else {
    return vec[index];
  }
}

template <typename V>
VIZLET_EXEC constexpr IdComponent LengthOf(const V& vec) {
  if constexpr (VecLike<V>) return vec.GetNumberOfComponents();
  return 0;
}

template <typename V>
inline constexpr IdComponent StaticLength = 0;
template <StaticVecLike V>
inline constexpr IdComponent StaticLength<V> = V::NUM_COMPONENTS;

template <typename V>
struct VecReference {
  using ComponentType = typename V::ComponentType;
  const V* Target;
  VIZLET_EXEC IdComponent GetNumberOfComponents() const { return Target->GetNumberOfComponents(); }
  VIZLET_EXEC ComponentType operator[](IdComponent index) const { return (*Target)[index]; }
};

/// An operand for a result that may outlive it: a copy, if it can be copied.
template <typename V>
VIZLET_EXEC constexpr auto KeepOperand(const V& vec) {
  if constexpr (std::is_copy_constructible_v<V>) {
    return vec;
  } else {
    return VecReference<V>{&vec};
  }
}

template <typename X, typename Y, typename Operation>
VIZLET_EXEC constexpr auto ApplyToPair(const X& x, const Y& y, const Operation& operation) {
  if constexpr (Arithmetic<X> && Arithmetic<Y>) {
    using Common = std::common_type_t<X, Y>;
    return static_cast<Common>(operation(static_cast<Common>(x), static_cast<Common>(y)));
  } else {
    return operation(x, y);
  }
}

/// `operation` of each pair of components. Either side may be a number.
template <typename A, typename B, typename Operation>
VIZLET_EXEC constexpr auto Combine(const A& a, const B& b, Operation operation) {
  const auto component = [x = KeepOperand(a), y = KeepOperand(b), operation](IdComponent i) {
    return ApplyToPair(ComponentOrZero(x, i), ComponentOrZero(y, i), operation);
  };
  if constexpr (constexpr IdComponent length = StaticLength<A> != 0 ? StaticLength<A> : StaticLength<B>;
                length != 0) {
    Vec<decltype(component(0)), length> result{};
    for (IdComponent i = 0; i < length; ++i) result[i] = component(i);
    return result;
  } else {
    return VecComputed<decltype(component)>{component, LengthOf(a) < LengthOf(b) ? LengthOf(b) : LengthOf(a)};
  }
}

/// `function` of each component.
template <typename V, typename Function>
VIZLET_EXEC constexpr auto MapComponents(const V& vec, Function function) {
  return Combine(vec, typename V::ComponentType{},
                 [function](const auto& x, const auto&) { return function(x); });
}

template <typename A, typename B>
concept AreOfOneVecType =
    IsVec<A> && IsVec<B> && std::is_same_v<typename A::ComponentType, typename B::ComponentType>;

/// Two `Vec`-likes that can be combined, and for which `Vec` has no operator of its own.
template <typename A, typename B>
concept MixedVecs = VecLike<A> && VecLike<B> && !AreOfOneVecType<A, B> &&
                    (StaticLength<A> == StaticLength<B> || StaticLength<A> * StaticLength<B> == 0) &&
                    Arithmetic<typename A::ComponentType> == Arithmetic<typename B::ComponentType>;

/// Those of them for which a function of two values of one type will not do.
template <typename A, typename B>
concept UnlikeVecs = MixedVecs<A, B> && !(std::is_same_v<A, B> && StaticVecLike<A>);

template <typename V, typename S>
concept VecAndFactor = VecLike<V> && Arithmetic<S> && !IsVec<V>;

template <typename V>
concept WritableVecLike = VecLike<V> && requires(V& vec, const typename V::ComponentType& value) {
  vec[0] = value;
  // A temporary `Vec` can be assigned to as well, and would be lost.
  requires !std::is_same_v<decltype(vec[0]), typename V::ComponentType>;
};

template <typename A, typename B, typename Operation>
VIZLET_EXEC constexpr A& Update(A& a, const B& b, Operation operation) {
  constexpr bool isWritable = WritableVecLike<A>;
  static_assert(isWritable,
                "these values are read-only, and so is a copy of them: add into an output, or into a Vec");
  using T = typename A::ComponentType;
  for (IdComponent i = 0; i < a.GetNumberOfComponents(); ++i) {
    if constexpr (isWritable)
      a[i] = static_cast<T>(ApplyToPair(static_cast<T>(a[i]), ComponentOrZero(b, i), operation));
  }
  return a;
}

/// What `a += b` takes where `Vec` has no operator of its own.
template <typename A, typename B>
concept MixedUpdate = MixedVecs<A, B> && !(IsVec<A> && IsVec<B>);

// clang-format off
struct AddComponents { VIZLET_EXEC constexpr auto operator()(const auto& x, const auto& y) const { return x + y; } };
struct SubtractComponents { VIZLET_EXEC constexpr auto operator()(const auto& x, const auto& y) const { return x - y; } };
struct MultiplyComponents { VIZLET_EXEC constexpr auto operator()(const auto& x, const auto& y) const { return x * y; } };
struct DivideComponents { VIZLET_EXEC constexpr auto operator()(const auto& x, const auto& y) const { return x / y; } };
// clang-format on

}  // namespace detail

template <std::invocable<IdComponent> Function>
struct VecComputed {
  using ComponentType = std::invoke_result_t<Function, IdComponent>;

  Function Component;
  IdComponent Count;

  VIZLET_EXEC constexpr IdComponent GetNumberOfComponents() const { return Count; }
  VIZLET_EXEC constexpr ComponentType operator[](IdComponent index) const { return Component(index); }
  template <typename T, IdComponent N>
  VIZLET_EXEC constexpr operator Vec<T, N>() const {
    Vec<T, N> vec{};
    for (IdComponent i = 0; i < N && i < Count; ++i) vec[i] = static_cast<T>(Component(i));
    return vec;
  }
};

/// Whether the lengths and all the components agree. Two precisions are compared in the coarser.
template <typename A, typename B>
requires detail::UnlikeVecs<A, B> && Arithmetic<typename A::ComponentType> VIZLET_EXEC constexpr bool
operator==(const A& a, const B& b) {
  using X = typename A::ComponentType;
  using Y = typename B::ComponentType;
  using T = std::conditional_t<std::is_same_v<X, Float32> || std::is_same_v<Y, Float32>, Float32,
                               std::common_type_t<X, Y>>;
  bool isSame = a.GetNumberOfComponents() == b.GetNumberOfComponents();
  for (IdComponent i = 0; isSame && i < a.GetNumberOfComponents(); ++i)
    isSame = static_cast<T>(a[i]) == static_cast<T>(b[i]);
  return isSame;
}

// The four operations on each pair of components, and scaling by a number.
// clang-format off
template <typename A, typename B> requires detail::MixedVecs<A, B>
VIZLET_EXEC constexpr auto operator+(const A& a, const B& b) { return detail::Combine(a, b, detail::AddComponents{}); }
template <typename A, typename B> requires detail::MixedVecs<A, B>
VIZLET_EXEC constexpr auto operator-(const A& a, const B& b) { return detail::Combine(a, b, detail::SubtractComponents{}); }
template <typename A, typename B> requires detail::MixedVecs<A, B> || detail::VecAndFactor<A, B> || detail::VecAndFactor<B, A>
VIZLET_EXEC constexpr auto operator*(const A& a, const B& b) { return detail::Combine(a, b, detail::MultiplyComponents{}); }
template <typename A, typename B> requires detail::MixedVecs<A, B> || detail::VecAndFactor<A, B>
VIZLET_EXEC constexpr auto operator/(const A& a, const B& b) { return detail::Combine(a, b, detail::DivideComponents{}); }
template <detail::VariableVecLike V>
VIZLET_EXEC constexpr auto operator-(const V& vec) { return detail::MapComponents(vec, [](const auto& x) { return -x; }); }

// The same in place. The left side keeps its type and its length.
template <typename A, typename B> requires detail::MixedUpdate<A, B>
VIZLET_EXEC constexpr A& operator+=(A& a, const B& b) { return detail::Update(a, b, detail::AddComponents{}); }
template <typename A, typename B> requires detail::MixedUpdate<A, B>
VIZLET_EXEC constexpr A& operator-=(A& a, const B& b) { return detail::Update(a, b, detail::SubtractComponents{}); }
template <typename A, typename B> requires detail::MixedUpdate<A, B> || detail::VecAndFactor<A, B>
VIZLET_EXEC constexpr A& operator*=(A& a, const B& b) { return detail::Update(a, b, detail::MultiplyComponents{}); }
template <typename A, typename B> requires detail::MixedUpdate<A, B> || detail::VecAndFactor<A, B>
VIZLET_EXEC constexpr A& operator/=(A& a, const B& b) { return detail::Update(a, b, detail::DivideComponents{}); }
// clang-format on

}  // namespace vizlet
