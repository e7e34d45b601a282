// NRRD, MetaImage and NIfTI differ only in their headers. Each header becomes a `Scan`, which says where the
// voxels are stored and where they lie in the world.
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

/// A file with all of the voxels, or with an equal part of them.
struct VoxelFile {
  std::string Path;
  /// The bytes before the voxels, or before their compressed form.
  Id Start = 0;
};

enum class VoxelEncoding { Raw, Deflated, Text };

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
  /// The header's file.
  std::string Path;
  /// The fastest first.
  std::vector<ScanAxis> Axes;
  Vec3f_64 Origin{0};
  Float64 FirstTime = 0;

  std::vector<VoxelFile> Files;
  VoxelEncoding Encoding = VoxelEncoding::Raw;
  /// More bytes to skip in each file, counted after inflating. With -1, the voxels are its last bytes.
  Id Skip = 0;
  Stored Numbers{ScalarType::UInt8};

  Float64 Slope = 1;
  Float64 Intercept = 0;
  VoxelKind Kind = VoxelKind::Unknown;
  /// The world directions that a vector's or a tensor's components are measured along, if not x, y and z.
  std::optional<Vec<Vec3f_64, 3>> Frame;
  std::string Units;
};

Scan ReadNrrdHeader(const std::string& path);
Scan ReadMetaImageHeader(const std::string& path);
/// Takes the path of either file of a pair.
Scan ReadNiftiHeader(const std::string& path);

/// A uniform grid, or a structured one if it is sheared, with the point field `values`.
plugin::FileReader OpenScan(const Scan& scan);

}  // namespace vizlet::converters::detail
