#pragma once

#include <vizlet/core/Math.h>
#include <vizlet/core/TypeTraits.h>

namespace vizlet {

namespace detail {

/// Spells out the usual arithmetic conversion, so that users' -Wconversion builds stay quiet.
template <typename Partner, typename T>
VIZLET_EXEC constexpr decltype(auto) Operand(const T& value) {
  if constexpr (Arithmetic<Partner> && Arithmetic<T>) {
    return static_cast<std::common_type_t<Partner, T>>(value);
  } else {
    return value;
  }
}

/// Undoes the promotion to `int`, so that an operator on two small integers keeps their type.
template <typename T, typename U, typename Result>
VIZLET_EXEC constexpr auto Unpromote(const Result& result) {
  return static_cast<std::conditional_t<std::is_integral_v<T> && std::is_same_v<T, U>, T, Result>>(result);
}

}  // namespace detail

// Operators and predicates as function objects, for the parallel algorithms.
struct Add {
  template <typename T, typename U>
  VIZLET_EXEC constexpr auto operator()(const T& a, const U& b) const {
    return detail::Unpromote<T, U>(detail::Operand<U>(a) + detail::Operand<T>(b));
  }
};
struct Subtract {
  template <typename T, typename U>
  VIZLET_EXEC constexpr auto operator()(const T& a, const U& b) const {
    return detail::Unpromote<T, U>(detail::Operand<U>(a) - detail::Operand<T>(b));
  }
};
struct Multiply {
  template <typename T, typename U>
  VIZLET_EXEC constexpr auto operator()(const T& a, const U& b) const {
    return detail::Unpromote<T, U>(detail::Operand<U>(a) * detail::Operand<T>(b));
  }
};
struct Divide {
  template <typename T, typename U>
  VIZLET_EXEC constexpr auto operator()(const T& a, const U& b) const {
    return detail::Unpromote<T, U>(detail::Operand<U>(a) / detail::Operand<T>(b));
  }
};
struct BitwiseAnd {
  template <typename T, typename U>
  VIZLET_EXEC constexpr auto operator()(const T& a, const U& b) const {
    return detail::Unpromote<T, U>(detail::Operand<U>(a) & detail::Operand<T>(b));
  }
};
struct BitwiseOr {
  template <typename T, typename U>
  VIZLET_EXEC constexpr auto operator()(const T& a, const U& b) const {
    return detail::Unpromote<T, U>(detail::Operand<U>(a) | detail::Operand<T>(b));
  }
};
struct BitwiseXor {
  template <typename T, typename U>
  VIZLET_EXEC constexpr auto operator()(const T& a, const U& b) const {
    return detail::Unpromote<T, U>(detail::Operand<U>(a) ^ detail::Operand<T>(b));
  }
};
struct Negate {
  template <typename T>
  VIZLET_EXEC constexpr T operator()(const T& a) const {
    return static_cast<T>(-a);
  }
};
using Sum = Add;
using Product = Multiply;

// clang-format off
struct Equal { VIZLET_EXEC constexpr bool operator()(const auto& a, const auto& b) const { return a == b; } };
struct NotEqual { VIZLET_EXEC constexpr bool operator()(const auto& a, const auto& b) const { return a != b; } };
struct SortLess { VIZLET_EXEC constexpr bool operator()(const auto& a, const auto& b) const { return a < b; } };
struct SortGreater { VIZLET_EXEC constexpr bool operator()(const auto& a, const auto& b) const { return b < a; } };
struct LogicalAnd { VIZLET_EXEC constexpr bool operator()(const auto& a, const auto& b) const { return a && b; } };
struct LogicalOr { VIZLET_EXEC constexpr bool operator()(const auto& a, const auto& b) const { return a || b; } };
struct LogicalNot { VIZLET_EXEC constexpr bool operator()(const auto& a) const { return !a; } };
// clang-format on

/// Whether a value is its type's zero.
struct IsZeroInitialized {
  template <typename T>
  VIZLET_EXEC constexpr bool operator()(const T& a) const {
    return a == TypeTraits<T>::ZeroInitialization();
  }
};
/// Whether a value is not its type's zero.
struct NotZeroInitialized {
  VIZLET_EXEC constexpr bool operator()(const auto& a) const { return !IsZeroInitialized{}(a); }
};

/// The greater of two values by `<`. Unlike `Max`, it takes one whole `Vec` or the other.
struct Maximum {
  template <typename T, typename U>
  VIZLET_EXEC constexpr std::common_type_t<T, U> operator()(const T& a, const U& b) const {
    return a < b ? b : a;
  }
};
/// The lesser of two values by `<`.
struct Minimum {
  template <typename T, typename U>
  VIZLET_EXEC constexpr std::common_type_t<T, U> operator()(const T& a, const U& b) const {
    return a < b ? a : b;
  }
};

/// Joins values, and pairs of a least and a greatest value, into such a pair.
template <typename T>
struct MinAndMax {
  VIZLET_EXEC constexpr Vec<T, 2> operator()(const T& value) const { return {value, value}; }
  VIZLET_EXEC constexpr Vec<T, 2> operator()(const Vec<T, 2>& extremes) const { return extremes; }
  VIZLET_EXEC constexpr Vec<T, 2> operator()(const auto& a, const auto& b) const {
    const Vec<T, 2> left = (*this)(a);
    const Vec<T, 2> right = (*this)(b);
    return {Min(left[0], right[0]), Max(left[1], right[1])};
  }
};

}  // namespace vizlet
