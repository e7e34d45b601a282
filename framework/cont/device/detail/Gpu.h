// What libvizlet asks of the CUDA module, which it loads on first use and never links.
#pragma once

#include <memory>
#include <string>

#include <vizlet/cont/device/Buffer.h>
#include <vizlet/cont/device/ScalarType.h>

namespace vizlet::cont::detail {

class GpuArrays;
class GpuCells;
class GpuMeshes;

enum class Reduction { Sum, Least, Greatest };

/// Memory and algorithms. Work is queued in order, and whatever gives a value to the host waits for it.
class Gpu {
public:
  virtual ~Gpu() = default;

  virtual std::string GetName() const = 0;
  /// From the pool. Throws `ErrorBadAllocation`, with the sizes.
  virtual std::shared_ptr<void> Allocate(std::size_t bytes) = 0;
  virtual void ReleasePool() = 0;
  /// Either side may be the host's memory.
  virtual void Copy(void* to, const void* from, std::size_t bytes) = 0;
  /// Repeats the host's `value`, of `size` bytes.
  virtual void Fill(void* to, const void* value, std::size_t size, Id count) = 0;
  virtual void Wait() = 0;

  /// Replaces `rows` of `length` counts, and one more, with the sums before them. The host's `starts` gets
  /// that at the start of each row, and then the total.
  virtual void SumRows(Id* counts, Id rows, Id length, Id* starts) = 0;
  /// The host's `initial`, and then the running sums from there.
  virtual Buffer Scan(ScalarType type, const Buffer& values, const void* initial) = 0;
  /// Joins the values onto the host's `total`.
  virtual void Reduce(ScalarType type, const Buffer& values, Reduction reduction, void* total) = 0;
  /// The `Id`s of keys of some components, in the order that sorts them stably.
  virtual Buffer SortedOrder(ScalarType type, IdComponent components, const Buffer& keys) = 0;
  /// The values of `size` bytes at some `Id`s.
  virtual Buffer Gather(const Buffer& values, std::size_t size, const Buffer& indices) = 0;
  virtual Buffer Convert(ScalarType from, const Buffer& values, ScalarType to) = 0;

  /// The kernels of each layer above this one.
  virtual GpuArrays& GetArrays() = 0;
  virtual GpuCells& GetCells() = 0;
  virtual GpuMeshes& GetMeshes() = 0;
};

/// Why CUDA cannot be used; empty if it can.
VIZLET_EXPORT const std::string& GetGpuObstacle();
/// Throws `ErrorBadDevice` if there is an obstacle.
VIZLET_EXPORT Gpu& GetGpu();
/// The GPU if work asked of `device` runs there, and otherwise null.
VIZLET_EXPORT Gpu* FindGpu(DeviceAdapterId device = DeviceAdapterTagAny{});
/// The GPU if anything has used it.
Gpu* FindStartedGpu();

/// Sets the values in `[first, last)` and returns true if work goes to the GPU, and the buffer is there.
VIZLET_EXPORT bool FillOnGpu(const Buffer& buffer, const void* value, std::size_t size, Id first, Id last);

/// Copies `bytes` between two buffers that have room, on the GPU.
VIZLET_EXPORT void CopyOnGpu(const Buffer& from, std::size_t first, std::size_t bytes, const Buffer& to,
                             std::size_t place);

}  // namespace vizlet::cont::detail
