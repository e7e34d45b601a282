#pragma once

#include <iosfwd>
#include <utility>

#include <vizlet/core/Types.h>

namespace vizlet {

/// Two values, like `std::pair`, but trivially copyable and usable on every device.
template <typename First, typename Second>
struct Pair {
  using FirstType = First;
  using SecondType = Second;
  using first_type = First;
  using second_type = Second;

  First first;
  Second second;

  Pair() = default;
  VIZLET_EXEC constexpr Pair(const First& a, const Second& b) : first(a), second(b) {}
  template <typename A, typename B>
  VIZLET_EXEC constexpr Pair(const Pair<A, B>& other)
      : first(static_cast<First>(other.first)), second(static_cast<Second>(other.second)) {}
  template <typename A, typename B>
  VIZLET_EXEC constexpr Pair(const std::pair<A, B>& other)
      : first(static_cast<First>(other.first)), second(static_cast<Second>(other.second)) {}

  VIZLET_EXEC friend constexpr bool operator==(const Pair& a, const Pair& b) {
    return a.first == b.first && a.second == b.second;
  }
  /// Orders by `first`, then by `second`.
  VIZLET_EXEC friend constexpr bool operator<(const Pair& a, const Pair& b) {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
  }
  VIZLET_EXEC friend constexpr bool operator>(const Pair& a, const Pair& b) { return b < a; }
  VIZLET_EXEC friend constexpr bool operator<=(const Pair& a, const Pair& b) { return !(b < a); }
  VIZLET_EXEC friend constexpr bool operator>=(const Pair& a, const Pair& b) { return !(a < b); }
  VIZLET_EXEC friend constexpr Pair operator+(const Pair& a, const Pair& b) {
    return {static_cast<First>(a.first + b.first), static_cast<Second>(a.second + b.second)};
  }
};

/// Deduces the types of a `Pair`.
template <typename First, typename Second>
VIZLET_EXEC constexpr Pair<First, Second> make_Pair(First first, Second second) {
  return {first, second};
}

/// Prints `[first,second]`.
template <typename Char, typename Traits, typename First, typename Second>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             const Pair<First, Second>& pair) {
  return out << "[" << pair.first << "," << pair.second << "]";
}

/// Exchanges two values, on any device.
template <typename T>
VIZLET_EXEC constexpr void Swap(T& a, T& b) {
  T held = static_cast<T&&>(a);
  a = static_cast<T&&>(b);
  b = static_cast<T&&>(held);
}

}  // namespace vizlet
