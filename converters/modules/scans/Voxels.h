// NRRD and MetaImage differ only in their headers. Each header becomes a `StoredScan`.
#pragma once

#include "converters/modules/common/Scan.h"

namespace vizlet::converters::detail {

/// A file with all of the voxels, or with an equal part of them.
struct VoxelFile {
  std::string Path;
  /// The bytes before the voxels, or before their compressed form.
  Id Start = 0;
};

enum class VoxelEncoding { Raw, Deflated, Text };

/// A scan, and where its voxels are stored.
struct StoredScan : Scan {
  /// The header's file.
  std::string Path;
  std::vector<VoxelFile> Files;
  VoxelEncoding Encoding = VoxelEncoding::Raw;
  /// More bytes to skip in each file, counted after inflating. With -1, the voxels are its last bytes.
  Id Skip = 0;
  std::endian Order = std::endian::native;
};

StoredScan ReadNrrdHeader(const std::string& path);
StoredScan ReadMetaImageHeader(const std::string& path);

/// Throws unless each file exists and can hold its part.
plugin::FileReader OpenStoredScan(StoredScan scan);

}  // namespace vizlet::converters::detail
