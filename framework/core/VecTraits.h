#pragma once

#include <vizlet/core/VecArithmetic.h>
#include <vizlet/core/VecIterator.h>

namespace vizlet {

struct VecTraitsTagSingleComponent {};
struct VecTraitsTagMultipleComponents {};
struct VecTraitsTagSizeStatic {};
struct VecTraitsTagSizeVariable {};

/// Treats numbers and `Vec`s alike: whatever is not `VecLike` has itself as its one component.
template <typename T>
struct VecTraits {
  using ComponentType = T;
  using BaseComponentType = T;
  using HasMultipleComponents = VecTraitsTagSingleComponent;
  using IsSizeStatic = VecTraitsTagSizeStatic;
  template <typename U>
  using ReplaceComponentType = U;
  template <typename U>
  using ReplaceBaseComponentType = U;
  static constexpr IdComponent NUM_COMPONENTS = 1;

  VIZLET_EXEC static constexpr IdComponent GetNumberOfComponents(const T&) { return 1; }
  VIZLET_EXEC static constexpr const T& GetComponent(const T& value, IdComponent) { return value; }
  VIZLET_EXEC static constexpr T& GetComponent(T& value, IdComponent) { return value; }
  VIZLET_EXEC static constexpr void SetComponent(T& value, IdComponent, const T& to) { value = to; }
  template <IdComponent M>
  VIZLET_EXEC static constexpr void CopyInto(const T& value, Vec<T, M>& target) {
    target[0] = value;
  }
};

namespace detail {

template <VecLike V>
struct VecLikeTraits {
  using ComponentType = typename V::ComponentType;
  using BaseComponentType = typename VecTraits<ComponentType>::BaseComponentType;
  using HasMultipleComponents = VecTraitsTagMultipleComponents;
  using IsSizeStatic = VecTraitsTagSizeVariable;

  VIZLET_EXEC static constexpr IdComponent GetNumberOfComponents(const V& vec) {
    return vec.GetNumberOfComponents();
  }
  VIZLET_EXEC static constexpr decltype(auto) GetComponent(const V& vec, IdComponent index) {
    return vec[index];
  }
  VIZLET_EXEC static constexpr decltype(auto) GetComponent(V& vec, IdComponent index) { return vec[index]; }
  VIZLET_EXEC static constexpr void SetComponent(V& vec, IdComponent index, const ComponentType& to) {
    vec[index] = to;
  }
  template <IdComponent M>
  VIZLET_EXEC static constexpr void CopyInto(const V& vec, Vec<ComponentType, M>& target) {
    for (IdComponent i = 0; i < M && i < vec.GetNumberOfComponents(); ++i) target[i] = vec[i];
  }
};

}  // namespace detail

template <VecLike V>
struct VecTraits<V> : detail::VecLikeTraits<V> {};

template <StaticVecLike V>
struct VecTraits<V> : detail::VecLikeTraits<V> {
  static constexpr IdComponent NUM_COMPONENTS = V::NUM_COMPONENTS;
  using IsSizeStatic = VecTraitsTagSizeStatic;
  using HasMultipleComponents =
      std::conditional_t<NUM_COMPONENTS == 1, VecTraitsTagSingleComponent, VecTraitsTagMultipleComponents>;
  template <typename U>
  using ReplaceComponentType = Vec<U, NUM_COMPONENTS>;
  template <typename U>
  using ReplaceBaseComponentType =
      Vec<typename VecTraits<typename V::ComponentType>::template ReplaceBaseComponentType<U>,
          NUM_COMPONENTS>;
};

template <typename T>
struct VecTraits<const T> : VecTraits<T> {};
template <typename T>
struct VecTraits<T&> : VecTraits<T> {};

/// How many numbers a `T` is made of, through nested `Vec`s; 0 if it is anything else.
template <typename T>
inline constexpr IdComponent FlatComponentCount = Arithmetic<T> ? 1 : 0;
template <typename T, IdComponent N>
inline constexpr IdComponent FlatComponentCount<Vec<T, N>> = N* FlatComponentCount<T>;

/// A number, or a `Vec` of numbers to any depth: what a field can hold.
template <typename T>
concept NumericValue = (FlatComponentCount<T> > 0);

}  // namespace vizlet
