#pragma once

#include <vizlet/core/Matrix.h>

namespace vizlet::reshape {

/// A weighted sum of the squared distances from some planes, as a function of the step from a point. Each
/// point has its own origin, so no digits are lost far from that of the mesh.
struct Quadric {
  /// The symmetric matrix: xx, yy and zz; then xy, yz and zx.
  Vec3f_64 Squares{0};
  Vec3f_64 Products{0};
  Vec3f_64 Slope{0};
  Float64 AtOrigin = 0;

  /// Adds the plane through the origin, weighted by the length of its normal.
  VIZLET_EXEC void AddPlane(const Vec3f_64& normal) {
    const Float64 length = Magnitude(normal);
    if (!(length > 0 && IsFinite(length))) return;
    Squares += normal * normal / length;
    Products += normal * Next(normal) / length;
  }

  /// Adds `other`, from whose origin this one's is `step` away.
  VIZLET_EXEC void Add(const Quadric& other, const Vec3f_64& step) {
    Squares += other.Squares;
    Products += other.Products;
    Slope += other.Slope + other.Times(step);
    AtOrigin += other.At(step);
  }

  VIZLET_EXEC Float64 At(const Vec3f_64& step) const { return Dot(step, Times(step) + Slope * 2) + AtOrigin; }

private:
  VIZLET_EXEC static Vec3f_64 Next(const Vec3f_64& v) { return {v[1], v[2], v[0]}; }
  VIZLET_EXEC Vec3f_64 Times(const Vec3f_64& v) const {
    return Squares * v + Products * Next(v) + Next(Next(Products * v));
  }
};

}  // namespace vizlet::reshape
