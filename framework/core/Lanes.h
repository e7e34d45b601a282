#pragma once

#include <concepts>

#include <vizlet/core/Vec.h>

namespace vizlet {

/// A number for each of a few cells that go through the same arithmetic, so that one instruction serves them
/// all. Each lane gets the bits that it would get alone. A GPU's threads are such lanes already, so there it
/// has one. Like a built-in number, it is uninitialised unless it is given a value.
class Lanes {
public:
#if defined(__CUDACC__)
  static constexpr IdComponent Count = 1;
#else
  static constexpr IdComponent Count = 4;
#endif

  Lanes() = default;
  // Spelt out, since g++ copies a plain struct by halves, and to read it whole then stalls.
  VIZLET_EXEC Lanes(const Lanes& other) : raw_(other.raw_) {}
  VIZLET_EXEC Lanes& operator=(const Lanes& other) {
    raw_ = other.raw_;
    return *this;
  }
  /// The same value in every lane.
  VIZLET_EXEC explicit Lanes(Float64 value) : raw_(value - Raw{}) {}

  /// Has `make(lane)` in each lane.
  template <std::invocable<IdComponent> Make>
  VIZLET_EXEC static Lanes Generate(const Make& make) {
#if defined(__CUDACC__)
    return Of(make(0));
#else
    return Of(Raw{make(0), make(1), make(2), make(3)});
#endif
  }

  VIZLET_EXEC Float64 operator[](IdComponent lane) const {
    return reinterpret_cast<const Float64*>(&raw_)[lane];
  }

  VIZLET_EXEC friend Lanes operator+(const Lanes& a, const Lanes& b) { return Of(a.raw_ + b.raw_); }
  VIZLET_EXEC friend Lanes operator-(const Lanes& a, const Lanes& b) { return Of(a.raw_ - b.raw_); }
  VIZLET_EXEC friend Lanes operator*(const Lanes& a, const Lanes& b) { return Of(a.raw_ * b.raw_); }
  VIZLET_EXEC friend Lanes operator/(const Lanes& a, const Lanes& b) { return Of(a.raw_ / b.raw_); }
  VIZLET_EXEC Lanes& operator+=(const Lanes& other) { return *this = *this + other; }

  /// In each lane, `a > b ? then : otherwise`.
  VIZLET_EXEC friend Lanes IfGreater(const Lanes& a, const Lanes& b, const Lanes& then,
                                     const Lanes& otherwise) {
    return Of(a.raw_ > b.raw_ ? then.raw_ : otherwise.raw_);
  }

private:
#if defined(__CUDACC__)
  using Raw = Float64;
#else
  using Raw = Float64 __attribute__((vector_size(Count * sizeof(Float64))));
#endif

  VIZLET_EXEC static Lanes Of(const Raw& raw) {
    Lanes lanes;
    lanes.raw_ = raw;
    return lanes;
  }

  alignas(Count * sizeof(Float64)) Raw raw_;
};

/// A point or a direction in each lane.
using Lanes3 = Vec<Lanes, 3>;

/// Scales each lane's direction by its own factor.
VIZLET_EXEC inline Lanes3 operator*(const Lanes3& vector, const Lanes& factor) {
  return {vector[0] * factor, vector[1] * factor, vector[2] * factor};
}

/// The cross product in each lane.
VIZLET_EXEC inline Lanes3 PlainCross(const Lanes3& a, const Lanes3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

}  // namespace vizlet
