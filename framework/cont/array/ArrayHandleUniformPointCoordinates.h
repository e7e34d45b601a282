#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/ArrayPortalPoints.h>

namespace vizlet::cont {

/// The points of a uniform grid, worked out from their indices.
struct StorageTagUniformPoints {};

template <std::floating_point T>
class Storage<Vec<T, 3>, StorageTagUniformPoints> {
public:
  using ReadPortalType = exec::ArrayPortalUniformPoints<T>;

  UniformGrid Grid;

  Id GetNumberOfValues() const { return Grid.GetNumberOfPoints(); }
  ReadPortalType Read(DeviceAdapterId, Token&) const { return ReadPortalType(Grid); }
};

/// The points of a uniform grid, in single or double precision.
template <std::floating_point T>
class ArrayHandleUniformPoints : public ArrayHandle<Vec<T, 3>, StorageTagUniformPoints> {
public:
  using Superclass = ArrayHandle<Vec<T, 3>, StorageTagUniformPoints>;

  ArrayHandleUniformPoints() = default;
  ArrayHandleUniformPoints(const Superclass& array) : Superclass(array) {}
  explicit ArrayHandleUniformPoints(const UniformGrid& grid)
      : Superclass(typename Superclass::StorageType{grid}) {}
  explicit ArrayHandleUniformPoints(const Id3& dimensions, const Vec<T, 3>& origin = Vec<T, 3>(0),
                                    const Vec<T, 3>& spacing = Vec<T, 3>(1))
      : ArrayHandleUniformPoints(UniformGrid{dimensions, origin, spacing}) {}

  Id3 GetDimensions() const { return this->GetStorage().Grid.Dimensions; }
  Vec<T, 3> GetOrigin() const { return this->GetStorage().Grid.Origin; }
  Vec<T, 3> GetSpacing() const { return this->GetStorage().Grid.Spacing; }
};

using ArrayHandleUniformPointCoordinates = ArrayHandleUniformPoints<FloatDefault>;

}  // namespace vizlet::cont
