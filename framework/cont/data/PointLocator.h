#pragma once

#include <memory>

#include <vizlet/cont/data/CoordinateSystem.h>
#include <vizlet/cont/device/ExecutionObjectBase.h>
#include <vizlet/exec/PointLocator.h>

namespace vizlet::cont {

/// Lets a worklet, which takes it as an `ExecObject`, find the nearest of some points. It has Viskores'
/// name but is a k-d tree, which stays fast where points cluster. Copies share what was built.
class VIZLET_EXPORT PointLocatorSparseGrid : public ExecutionObjectBase {
public:
  using RangeType = Vec<Range, 3>;

  PointLocatorSparseGrid();

  const CoordinateSystem& GetCoordinates() const { return coordinates_; }
  /// Points that are not finite are never found.
  void SetCoordinates(const CoordinateSystem& coordinates);
  void SetCoordinates(const UnknownArrayHandle& points) { SetCoordinates({"coords", points}); }

  /// Viskores' tuning is taken and has no effect.
  void SetRange(const RangeType&) {}
  void SetComputeRangeFromCoordinates() {}
  void SetNumberOfBins(const Id3&) {}

  /// Builds the tree now, instead of at its first use.
  void Update() const;

  exec::PointLocatorSparseGrid PrepareForExecution(DeviceAdapterId device, Token& token) const;

private:
  struct Built;

  CoordinateSystem coordinates_;
  std::shared_ptr<Built> built_;
};

}  // namespace vizlet::cont
