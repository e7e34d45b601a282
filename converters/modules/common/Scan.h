// What NRRD, MetaImage and NIfTI share: an array of numbers, and where its voxels lie in the world.
#pragma once

#include "converters/build/Values.h"

namespace vizlet::converters::detail {

/// One index of the stored array.
struct ScanAxis {
  enum class Along { Space, Time, Components };
  Along Role;
  Id Size;
  /// From one voxel to the next in the world. Time takes the first number.
  Vec3f_64 Step{0};
};

/// What the components of a voxel are. Symmetric tensors come as a triangle, row by row.
enum class VoxelKind {
  Unknown,
  Vector,
  Colour,
  Complex,
  Tensor,
  UpperTriangle,
  MaskAndUpperTriangle,
  LowerTriangle
};

struct Scan {
  /// The fastest first.
  std::vector<ScanAxis> Axes;
  Vec3f_64 Origin{0};
  Float64 FirstTime = 0;

  ScalarType Type = ScalarType::UInt8;
  /// Whether a stretch of the numbers can be read without those before it.
  bool IsRaw = false;
  Float64 Slope = 1;
  Float64 Intercept = 0;
  VoxelKind Kind = VoxelKind::Unknown;
  /// The world directions that a vector's or a tensor's components are measured along, if not x, y and z.
  std::optional<Vec<Vec3f_64, 3>> Frame;
  std::string Units;
};

/// How many numbers a scan stores. Throws for an empty axis, and beyond the limit.
Id CountNumbers(const Scan& scan);

/// Gives `count` consecutive ones of a scan's numbers.
using VoxelReader = std::function<UnknownArrayHandle(Id first, Id count)>;

/// A uniform grid, or a structured one if it is sheared, with the point field `values`.
plugin::FileReader OpenScan(const Scan& scan, const VoxelReader& readVoxels);

}  // namespace vizlet::converters::detail
