#pragma once

#include <vizlet/core/VecTraits.h>

namespace vizlet {

namespace detail {

/// The number at `index`, counting through nested `Vec`s.
template <typename T>
VIZLET_EXEC constexpr auto& FlatComponent(T& value, IdComponent index) {
  if constexpr (VecLike<T>) {
    constexpr IdComponent inner = FlatComponentCount<typename T::ComponentType>;
    return FlatComponent(value[index / inner], index % inner);
  } else {
    return value;
  }
}

}  // namespace detail

/// The numbers of a `T` in one plain `Vec`, however deeply `T` nests them. It converts both ways.
template <NumericValue T>
class VecFlat : public Vec<typename VecTraits<T>::BaseComponentType, FlatComponentCount<T>> {
public:
  VecFlat() = default;
  VIZLET_EXEC constexpr VecFlat(const T& nested) {
    for (IdComponent i = 0; i < FlatComponentCount<T>; ++i) (*this)[i] = detail::FlatComponent(nested, i);
  }
  template <std::same_as<T> Nested>
  VIZLET_EXEC constexpr operator Nested() const {
    T nested{};
    for (IdComponent i = 0; i < FlatComponentCount<T>; ++i) detail::FlatComponent(nested, i) = (*this)[i];
    return nested;
  }
};

/// Deduces the type of a `VecFlat`.
template <NumericValue T>
VIZLET_EXEC constexpr VecFlat<T> make_VecFlat(const T& nested) {
  return nested;
}

}  // namespace vizlet
