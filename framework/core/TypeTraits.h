#pragma once

#include <vizlet/core/VecTraits.h>

namespace vizlet {

struct TypeTraitsUnknownTag {};
struct TypeTraitsRealTag {};
struct TypeTraitsIntegerTag {};
struct TypeTraitsScalarTag {};
struct TypeTraitsVectorTag {};
struct TypeTraitsMatrixTag {};

/// Says whether `T` is made of real numbers or integers, whether it is one or many, and what its zero is.
template <typename T>
struct TypeTraits {
  using NumericTag = std::conditional_t<
      std::is_floating_point_v<T>, TypeTraitsRealTag,
      std::conditional_t<std::is_integral_v<T>, TypeTraitsIntegerTag, TypeTraitsUnknownTag>>;
  using DimensionalityTag = std::conditional_t<Arithmetic<T>, TypeTraitsScalarTag, TypeTraitsUnknownTag>;

  VIZLET_EXEC static constexpr std::remove_const_t<T> ZeroInitialization() { return T(); }
};

template <VecLike V>
struct TypeTraits<V> {
  using NumericTag = typename TypeTraits<typename V::ComponentType>::NumericTag;
  using DimensionalityTag = TypeTraitsVectorTag;

  VIZLET_EXEC static constexpr std::remove_const_t<V> ZeroInitialization() {
    if constexpr (StaticVecLike<V> && std::is_constructible_v<V, typename V::ComponentType>) {
      return V(TypeTraits<typename V::ComponentType>::ZeroInitialization());
    } else {
      return V();
    }
  }
};

template <typename T>
struct TypeTraits<T&> : TypeTraits<T> {};

}  // namespace vizlet
