#pragma once

#include <vizlet/core/VecTraits.h>

namespace vizlet {

/// The corners of a line, quadrilateral or hexahedron with sides along the axes, from its first corner
/// and its size. A worklet gets one for the points of a uniform grid in single precision.
template <IdComponent Dimension>
class VecAxisAlignedPointCoordinates {
public:
  using ComponentType = Vec3f;
  static constexpr IdComponent NUM_COMPONENTS = 1 << Dimension;

  VIZLET_EXEC VecAxisAlignedPointCoordinates(const Vec3f& origin = Vec3f(0), const Vec3f& spacing = Vec3f(1))
      : spacing_(spacing) {
    for (IdComponent i = 0; i < NUM_COMPONENTS; ++i)
      corners_[i] = origin + spacing * Vec3f((i ^ i >> 1) & 1, i >> 1 & 1, i >> 2);
  }
  /// From a grid's own corners, which are right for a flat grid in any plane.
  VIZLET_EXEC VecAxisAlignedPointCoordinates(const std::same_as<Vec<Vec3f, NUM_COMPONENTS>> auto& corners,
                                             const Vec3f& spacing)
      : corners_(corners), spacing_(spacing) {}

  VIZLET_EXEC IdComponent GetNumberOfComponents() const { return NUM_COMPONENTS; }
  VIZLET_EXEC Vec3f operator[](IdComponent corner) const {
    VIZLET_CHECK_INDEX(corner, GetNumberOfComponents());
    return corners_[corner];
  }
  VIZLET_EXEC const Vec3f& GetOrigin() const { return corners_[0]; }
  VIZLET_EXEC const Vec3f& GetSpacing() const { return spacing_; }

  template <IdComponent M>
  VIZLET_EXEC void CopyInto(Vec<Vec3f, M>& target) const {
    VecTraits<VecAxisAlignedPointCoordinates>::CopyInto(*this, target);
  }

private:
  Vec<Vec3f, NUM_COMPONENTS> corners_;
  Vec3f spacing_;
};

}  // namespace vizlet
