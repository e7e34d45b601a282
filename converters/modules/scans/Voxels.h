#pragma once

#include <mutex>

#include "converters/modules/scans/Scan.h"

namespace vizlet::converters::detail {

/// Up to `count` first bytes of what gzip or zlib has compressed.
std::string InflateStart(std::string_view compressed, std::size_t count);

/// The stored numbers of a scan.
class Voxels {
public:
  /// Throws unless each file exists and can hold its part.
  explicit Voxels(const Scan& scan);

  /// `count` consecutive numbers. Compressed files and text are read whole, and kept if more is left in them.
  UnknownArrayHandle Read(Id first, Id count);

private:
  void OnFile(const VoxelFile& file, const std::function<void()>& work) const;
  void ReadPart(const VoxelFile& file, Id first, Id count, char* to) const;
  UnknownArrayHandle ReadFiles(Id first, Id count) const;

  Scan scan_;
  Id width_;
  Id total_ = 1;
  Id perFile_ = 0;
  std::mutex mutex_;
  UnknownArrayHandle whole_;
};

}  // namespace vizlet::converters::detail
