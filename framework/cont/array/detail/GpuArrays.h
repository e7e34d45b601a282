#pragma once

#include <array>
#include <vector>

#include <vizlet/cont/array/ArrayHandleIndices.h>
#include <vizlet/cont/array/UnknownArrayHandle.h>
#include <vizlet/cont/device/detail/Gpu.h>
#include <vizlet/core/Range.h>

namespace vizlet::cont::detail {

/// Indices of either width, which unlike those of an `ArrayHandleIndices` may be written.
using StoredIndices = ArrayHandleIndices::StorageType;

template <std::signed_integral Index>
StoredIndices AsStored(const ArrayHandle<Index>& indices) {
  return {indices.GetStorage().GetBuffer(), sizeof(Index) == 4};
}

/// The GPU's own forms of the operations on arrays. Each gives what the host's of the same name does, in the
/// same order, and is called by it once the arguments have been checked.
class GpuArrays {
public:
  virtual ~GpuArrays() = default;

  virtual ArrayHandle<Id> ListIf(const ArrayHandle<UInt8>& codes, const std::array<UInt8, 256>& answers) = 0;
  /// Returns false if an index does not fit.
  virtual bool Narrow(const ArrayHandle<Int64>& from, const ArrayHandle<Int32>& to) = 0;
  virtual std::vector<Range> ComputeRanges(const UnknownArrayHandle& array) = 0;
};

/// Null unless `UsesCuda()`.
inline GpuArrays* FindGpuArrays() { return UsesCuda() ? &GetGpu().GetArrays() : nullptr; }

}  // namespace vizlet::cont::detail
