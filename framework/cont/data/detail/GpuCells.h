#pragma once

#include <vizlet/cont/array/detail/GpuArrays.h>
#include <vizlet/cont/data/detail/Links.h>

namespace vizlet::cont::detail {

/// Adds the GPU's own forms of the operations on cell sets.
class GpuCells : public GpuArrays {
public:
  /// The number of each of the 256 shapes.
  virtual ArrayHandle<Id> CountShapes(const ArrayHandle<UInt8>& shapes) = 0;
  virtual Links BuildLinks(const CellSet& cells) = 0;
  virtual ArrayHandle<UInt8> UnitePointBits(const CellSet& cells, const ArrayHandle<UInt8>& ofPoints) = 0;
};

/// Null unless `UsesCuda()`.
inline GpuCells* FindGpuCells() { return UsesCuda() ? &GetGpu().GetCells() : nullptr; }

}  // namespace vizlet::cont::detail
