#pragma once

#include <vizlet/core/VecTraits.h>

namespace vizlet {

/// The corners of a line, quadrilateral or hexahedron with sides along the axes, from its first corner
/// and its size. Worklets may overload on it, but a fetch gives them the general `Vec`-like.
template <IdComponent Dimension>
class VecAxisAlignedPointCoordinates {
public:
  using ComponentType = Vec3f;
  static constexpr IdComponent NUM_COMPONENTS = 1 << Dimension;

  VIZLET_EXEC VecAxisAlignedPointCoordinates(const Vec3f& origin = Vec3f(0), const Vec3f& spacing = Vec3f(1))
      : origin_(origin), spacing_(spacing) {}

  VIZLET_EXEC IdComponent GetNumberOfComponents() const { return NUM_COMPONENTS; }
  VIZLET_EXEC Vec3f operator[](IdComponent corner) const {
    VIZLET_CHECK_INDEX(corner, GetNumberOfComponents());
    return origin_ + spacing_ * Vec3f((corner ^ corner >> 1) & 1, corner >> 1 & 1, corner >> 2);
  }
  VIZLET_EXEC const Vec3f& GetOrigin() const { return origin_; }
  VIZLET_EXEC const Vec3f& GetSpacing() const { return spacing_; }

  template <IdComponent M>
  VIZLET_EXEC void CopyInto(Vec<Vec3f, M>& target) const {
    VecTraits<VecAxisAlignedPointCoordinates>::CopyInto(*this, target);
  }

private:
  Vec3f origin_;
  Vec3f spacing_;
};

}  // namespace vizlet
