#pragma once

#include <concepts>
#include <initializer_list>
#include <iosfwd>

#include <vizlet/core/Types.h>

namespace vizlet {

/// Anything that is indexed like a `Vec`: a cell's point values, a key's values, a `Vec` itself.
template <typename V>
concept VecLike = requires(const V& vec) {
  typename V::ComponentType;
  vec.GetNumberOfComponents();
  vec[0];
};

/// A `VecLike` whose length is part of its type.
template <typename V>
concept StaticVecLike = VecLike<V> && requires {
  V::NUM_COMPONENTS;
};

/// A short array of fixed length, with component-wise arithmetic. Like a built-in number, it is
/// uninitialised unless it is given a value or `{}`.
template <typename T, IdComponent N>
class Vec {
public:
  using ComponentType = T;
  static constexpr IdComponent NUM_COMPONENTS = N;

  Vec() = default;

  /// Sets every component to `value`.
  VIZLET_EXEC constexpr explicit(N > 1) Vec(const T& value) : components_{} {
    for (T& component : components_) component = value;
  }

  /// Takes all the components, or one that stands for all.
  VIZLET_EXEC constexpr Vec(std::initializer_list<T> values) : components_{} {
    VIZLET_ASSERT(values.size() == 1 || values.size() == std::size_t{N});
    for (IdComponent i = 0; i < N; ++i) components_[i] = values.begin()[values.size() == 1 ? 0 : i];
  }

  template <std::convertible_to<T>... Values>
  requires(N > 1 && sizeof...(Values) == N) VIZLET_EXEC constexpr Vec(const Values&... values)
      : components_{static_cast<T>(values)...} {}

  /// These take a braced list for a component, from which no type could be deduced.
  VIZLET_EXEC constexpr Vec(const T& x, const T& y) requires(N == 2) : components_{x, y} {}
  VIZLET_EXEC constexpr Vec(const T& x, const T& y, const T& z) requires(N == 3) : components_{x, y, z} {}
  VIZLET_EXEC constexpr Vec(const T& x, const T& y, const T& z, const T& w) requires(N == 4)
      : components_{x, y, z, w} {}

  /// Converts each component.
  template <typename U>
  requires std::is_constructible_v<T, const U&> VIZLET_EXEC constexpr Vec(const Vec<U, N>& other)
      : components_{} {
    for (IdComponent i = 0; i < N; ++i) components_[i] = static_cast<T>(other[i]);
  }

  VIZLET_EXEC static constexpr IdComponent GetNumberOfComponents() { return N; }
  VIZLET_EXEC constexpr const T& operator[](Id index) const {
    VIZLET_CHECK_INDEX(index, N);
    return components_[index];
  }
  VIZLET_EXEC constexpr T& operator[](Id index) {
    VIZLET_CHECK_INDEX(index, N);
    return components_[index];
  }
  VIZLET_EXEC constexpr const T* GetPointer() const { return components_; }
  VIZLET_EXEC constexpr T* GetPointer() { return components_; }

  /// Copies as many components as both have.
  template <typename U, IdComponent M>
  VIZLET_EXEC constexpr void CopyInto(Vec<U, M>& target) const {
    for (IdComponent i = 0; i < (N < M ? N : M); ++i) target[i] = static_cast<U>(components_[i]);
  }

  VIZLET_EXEC friend constexpr bool operator==(const Vec& a, const Vec& b) {
    for (IdComponent i = 0; i < N; ++i) {
      if (!(a[i] == b[i])) return false;
    }
    return true;
  }

  /// Orders by the first component that differs.
  VIZLET_EXEC friend constexpr bool operator<(const Vec& a, const Vec& b) {
    for (IdComponent i = 0; i < N; ++i) {
      if (a[i] < b[i]) return true;
      if (b[i] < a[i]) return false;
    }
    return false;
  }

  VIZLET_EXEC friend constexpr Vec operator+(const Vec& a, const Vec& b) {
    return Generate([&](IdComponent i) { return a[i] + b[i]; });
  }
  VIZLET_EXEC friend constexpr Vec operator-(const Vec& a, const Vec& b) {
    return Generate([&](IdComponent i) { return a[i] - b[i]; });
  }
  VIZLET_EXEC friend constexpr Vec operator*(const Vec& a, const Vec& b) {
    return Generate([&](IdComponent i) { return a[i] * b[i]; });
  }
  VIZLET_EXEC friend constexpr Vec operator/(const Vec& a, const Vec& b) {
    return Generate([&](IdComponent i) { return a[i] / b[i]; });
  }
  VIZLET_EXEC friend constexpr Vec operator-(const Vec& a) {
    return Generate([&](IdComponent i) { return -a[i]; });
  }

  /// Scaling keeps the component type, whatever the type of the factor.
  template <Arithmetic S>
  VIZLET_EXEC friend constexpr Vec operator*(const Vec& a, S factor) {
    return Generate([&](IdComponent i) { return Promote<S>(a[i]) * Promote<T>(factor); });
  }
  template <Arithmetic S>
  VIZLET_EXEC friend constexpr Vec operator*(S factor, const Vec& a) {
    return a * factor;
  }
  template <Arithmetic S>
  VIZLET_EXEC friend constexpr Vec operator/(const Vec& a, S divisor) {
    return Generate([&](IdComponent i) { return Promote<S>(a[i]) / Promote<T>(divisor); });
  }

  VIZLET_EXEC constexpr Vec& operator+=(const Vec& other) { return *this = *this + other; }
  VIZLET_EXEC constexpr Vec& operator-=(const Vec& other) { return *this = *this - other; }
  VIZLET_EXEC constexpr Vec& operator*=(const Vec& other) { return *this = *this * other; }
  VIZLET_EXEC constexpr Vec& operator/=(const Vec& other) { return *this = *this / other; }
  template <Arithmetic S>
  VIZLET_EXEC constexpr Vec& operator*=(S factor) {
    return *this = *this * factor;
  }
  template <Arithmetic S>
  VIZLET_EXEC constexpr Vec& operator/=(S divisor) {
    return *this = *this / divisor;
  }

private:
  template <std::invocable<IdComponent> Component>
  VIZLET_EXEC static constexpr Vec Generate(const Component& component) {
    Vec result{};
    for (IdComponent i = 0; i < N; ++i) result[i] = static_cast<T>(component(i));
    return result;
  }

  /// Spells out the usual arithmetic conversion, so that users' -Wconversion builds stay quiet.
  template <typename Partner, typename Value>
  VIZLET_EXEC static constexpr auto Promote(const Value& value) {
    if constexpr (Arithmetic<Partner> && Arithmetic<Value>) {
      return static_cast<std::common_type_t<Partner, Value>>(value);
    } else {
      return value;
    }
  }

  T components_[static_cast<std::size_t>(N)];
};

/// Makes a `Vec` of the arguments, with the type of the first.
template <typename T, std::convertible_to<T>... Rest>
VIZLET_EXEC constexpr Vec<T, IdComponent{1 + sizeof...(Rest)}> make_Vec(const T& first, const Rest&... rest) {
  return {first, static_cast<T>(rest)...};
}

/// Prints `[x,y,z]`.
template <typename Char, typename Traits, typename T, IdComponent N>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const Vec<T, N>& vec) {
  for (IdComponent i = 0; i < N; ++i) out << (i == 0 ? "[" : ",") << vec[i];
  return out << "]";
}

using Id2 = Vec<Id, 2>;
using IdComponent2 = Vec<IdComponent, 2>;
using Vec2f = Vec<FloatDefault, 2>;
using Vec2f_32 = Vec<Float32, 2>;
using Vec2f_64 = Vec<Float64, 2>;
using Vec2i = Vec<Id, 2>;
using Vec2ui = Vec<UInt64, 2>;
using Vec2i_8 = Vec<Int8, 2>;
using Vec2i_16 = Vec<Int16, 2>;
using Vec2i_32 = Vec<Int32, 2>;
using Vec2i_64 = Vec<Int64, 2>;
using Vec2ui_8 = Vec<UInt8, 2>;
using Vec2ui_16 = Vec<UInt16, 2>;
using Vec2ui_32 = Vec<UInt32, 2>;
using Vec2ui_64 = Vec<UInt64, 2>;

using Id3 = Vec<Id, 3>;
using IdComponent3 = Vec<IdComponent, 3>;
using Vec3f = Vec<FloatDefault, 3>;
using Vec3f_32 = Vec<Float32, 3>;
using Vec3f_64 = Vec<Float64, 3>;
using Vec3i = Vec<Id, 3>;
using Vec3ui = Vec<UInt64, 3>;
using Vec3i_8 = Vec<Int8, 3>;
using Vec3i_16 = Vec<Int16, 3>;
using Vec3i_32 = Vec<Int32, 3>;
using Vec3i_64 = Vec<Int64, 3>;
using Vec3ui_8 = Vec<UInt8, 3>;
using Vec3ui_16 = Vec<UInt16, 3>;
using Vec3ui_32 = Vec<UInt32, 3>;
using Vec3ui_64 = Vec<UInt64, 3>;

using Id4 = Vec<Id, 4>;
using IdComponent4 = Vec<IdComponent, 4>;
using Vec4f = Vec<FloatDefault, 4>;
using Vec4f_32 = Vec<Float32, 4>;
using Vec4f_64 = Vec<Float64, 4>;
using Vec4i = Vec<Id, 4>;
using Vec4ui = Vec<UInt64, 4>;
using Vec4i_8 = Vec<Int8, 4>;
using Vec4i_16 = Vec<Int16, 4>;
using Vec4i_32 = Vec<Int32, 4>;
using Vec4i_64 = Vec<Int64, 4>;
using Vec4ui_8 = Vec<UInt8, 4>;
using Vec4ui_16 = Vec<UInt16, 4>;
using Vec4ui_32 = Vec<UInt32, 4>;
using Vec4ui_64 = Vec<UInt64, 4>;

}  // namespace vizlet
