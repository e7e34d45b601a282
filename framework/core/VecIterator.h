// `begin` and `end` for every `Vec`-like, so that `for (const auto& value : values)` works on all of them.
#pragma once

#include <utility>

#include <vizlet/core/Vec.h>

namespace vizlet {

namespace detail {

/// Walks a `Vec`-like whose components do not lie one after the other in memory.
template <typename V>
struct VecIterator {
  using value_type = typename V::ComponentType;
  using difference_type = std::ptrdiff_t;
  using Given = decltype(std::declval<V&>()[0]);
  /// A temporary is const, so that `auto&` binds to one that stands for a value and writes through to it.
  using Reference = std::conditional_t<std::is_class_v<Given>, const Given, Given>;

  V* Components = nullptr;
  IdComponent Index = 0;

  VIZLET_EXEC constexpr Reference operator*() const { return (*Components)[Index]; }
  VIZLET_EXEC constexpr VecIterator& operator++() { return ++Index, *this; }
  VIZLET_EXEC constexpr VecIterator operator++(int) { return {Components, Index++}; }
  VIZLET_EXEC constexpr bool operator==(const VecIterator& other) const { return Index == other.Index; }
};

template <typename V>
VIZLET_EXEC constexpr auto IterateFrom(V& vec, IdComponent index) {
  if constexpr (requires { vec.GetPointer(); }) {
    return vec.GetPointer() + index;
  } else {
    return VecIterator<V>{&vec, index};
  }
}

}  // namespace detail

/// The first component of a `Vec`-like. Writing through it writes where `operator[]` would.
template <VecLike V>
VIZLET_EXEC constexpr auto begin(V& vec) {
  return detail::IterateFrom(vec, 0);
}
template <VecLike V>
VIZLET_EXEC constexpr auto begin(const V& vec) {
  return detail::IterateFrom(vec, 0);
}
/// The place after the last component of a `Vec`-like.
template <VecLike V>
VIZLET_EXEC constexpr auto end(V& vec) {
  return detail::IterateFrom(vec, vec.GetNumberOfComponents());
}
template <VecLike V>
VIZLET_EXEC constexpr auto end(const V& vec) {
  return detail::IterateFrom(vec, vec.GetNumberOfComponents());
}

// A range-`for` looks only in the namespace of the type itself.
namespace exec {
using vizlet::begin;
using vizlet::end;
}  // namespace exec

}  // namespace vizlet
