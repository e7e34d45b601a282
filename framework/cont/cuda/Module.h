// The CUDA module: the one place where nvcc compiles the framework's own kernels.
#pragma once

#include <vizlet/cont/detail/GpuMeshes.h>
#include <vizlet/cont/device/detail/Launch.h>

namespace vizlet::cont::detail {

class CudaMeshes final : public GpuMeshes {
public:
  bool Classify(ScalarType type, const Buffer& values, const void* threshold, Id rowLength,
                const Sides& sides) override;
  MergedEdges MergeEdges(const ArrayHandle<EdgeKey>& keys, Id pointCount) override;
  ArrayHandle<Id> FindUsedPoints(const std::vector<StoredIndices>& lists, Id pointCount,
                                 const ArrayHandle<exec::UsedPoints::Word>& words) override;
  void Renumber(const StoredIndices& list, const UsedPoints& used) override;
  void CopyRun(const IndexRun& run, const StoredIndices& to, Id first) override;
  void NumberList(const ArrayHandle<Int32>& list, const PointNumbering& numbering,
                  const ArrayHandle<Int32>& to, Id first) override;
  ArrayHandle<Id> ListIf(const ArrayHandle<UInt8>& codes, const std::array<UInt8, 256>& answers) override;
  ArrayHandle<Id> ListOutside(const ArrayHandle<Id>& ids, Id count) override;
  bool Narrow(const ArrayHandle<Int64>& from, const ArrayHandle<Int32>& to) override;
  std::vector<Range> ComputeRanges(const UnknownArrayHandle& array) override;
  ArrayHandle<Id> CountShapes(const ArrayHandle<UInt8>& shapes) override;
  Links BuildLinks(const CellSet& cells) override;
  ArrayHandle<UInt8> UnitePointBits(const CellSet& cells, const ArrayHandle<UInt8>& ofPoints) override;
  void PickAlike(const CellSet& cells, const ArrayHandle<Id>& ids, const StoredIndices& picked) override;
  ArrayHandle<Id> PickLists(const ArrayHandleIndices& offsets, const ArrayHandleIndices* entries,
                            const ArrayHandle<Id>& ids, const StoredIndices& picked) override;
  UnknownArrayHandle Mix(const UnknownArrayHandle& array, const NewPoints& points) override;
  ArrayHandle<Vec3f_64> MixGrid(const CoordinateSystem& grid, const NewPoints& points) override;
  ArrayHandle<Id> FindNearest(const NewPoints& points) override;
  Field AverageOntoPoints(const Field& cellField, const DataSet& mesh) override;
  Field AverageOntoCells(const Field& pointField, const DataSet& mesh) override;
};

class Cuda final : public Gpu {
public:
  /// Throws `ErrorBadDevice` if the machine has no GPU that can run the module.
  Cuda();

  std::string GetName() const override { return name_; }
  std::shared_ptr<void> Allocate(std::size_t bytes) override;
  void ReleasePool() override;
  void Copy(void* to, const void* from, std::size_t bytes) override;
  void Fill(void* to, const void* value, std::size_t size, Id count) override;
  void Wait() override;
  void SumRows(Id* counts, Id rows, Id length, Id* starts) override;
  Buffer Scan(ScalarType type, const Buffer& values, const void* initial) override;
  void Reduce(ScalarType type, const Buffer& values, Reduction reduction, void* total) override;
  Buffer SortedOrder(ScalarType type, IdComponent components, const Buffer& keys) override;
  Buffer Gather(const Buffer& values, std::size_t size, const Buffer& indices) override;
  Buffer Convert(ScalarType from, const Buffer& values, ScalarType to) override;
  GpuArrays& GetArrays() override { return meshes_; }
  GpuCells& GetCells() override { return meshes_; }
  GpuMeshes& GetMeshes() override { return meshes_; }

private:
  std::string name_;
  cudaMemPool_t pool_ = nullptr;
  CudaMeshes meshes_;
};

inline constexpr DeviceAdapterTagCuda OnGpu;

/// An array's values on the GPU. Freed memory is reused only by later work, so they serve the kernels that
/// are queued while the array lives.
template <typename T>
const T* Reading(const ArrayHandle<T>& array) {
  Token token;
  return array.PrepareForInput(OnGpu, token).GetArray();
}
template <typename T>
T* Writing(const ArrayHandle<T>& array) {
  Token token;
  return array.PrepareForInPlace(OnGpu, token).GetArray();
}
/// The same for `count` uninitialised values.
template <typename T>
T* Making(const ArrayHandle<T>& array, Id count) {
  const ScopedRuntimeDeviceTracker there(OnGpu);
  array.Allocate(count);
  return Writing(array);
}

/// Indices of either width, to be written.
class IndexWriter {
public:
  explicit IndexWriter(const StoredIndices& indices)
      : values_(Writing(make_ArrayHandleOver<UInt8>(indices.Bytes))), isNarrow_(indices.IsNarrow) {}

  VIZLET_EXEC void Set(Id place, Id value) const {
    if (isNarrow_) {
      static_cast<Int32*>(values_)[place] = static_cast<Int32>(value);
    } else {
      static_cast<Int64*>(values_)[place] = value;
    }
  }

private:
  void* values_;
  bool isNarrow_;
};

/// Replaces `count` counts, and one more value, with the sums before them, and returns the last.
Id SumCounts(Id* counts, Id count);

/// Sorts stably by the lowest `bits` of the keys, and moves the values with them.
void SortPairs(ArrayHandle<UInt64>& keys, ArrayHandle<Id>& values, int bits);

/// Calls `function` with the widest unsigned integer that `size` bytes are a whole number of.
void WithWordOf(std::size_t size, const auto& function) {
  if (size % 8 == 0) return function(UInt64{});
  if (size % 4 == 0) return function(UInt32{});
  function(UInt8{});
}

/// The indices below `count` that `isWanted`, rising.
template <typename Predicate>
ArrayHandle<Id> ListOnGpu(Id count, Predicate isWanted) {
  constexpr Id group = 8;
  const Id groups = (count + group - 1) / group;
  const ArrayHandle<Id> startArray;
  Id* starts = Making(startArray, groups + 1);
  ForEachOnGpu(groups, [=] VIZLET_EXEC(Id own) {
    Id found = 0;
    for (Id i = own * group; i < (own + 1) * group && i < count; ++i) found += isWanted(i) ? 1 : 0;
    starts[own] = found;
  });
  ArrayHandle<Id> listArray;
  Id* list = Making(listArray, SumCounts(starts, groups));
  ForEachOnGpu(groups, [=] VIZLET_EXEC(Id own) {
    for (Id i = own * group, next = starts[own]; next < starts[own + 1]; ++i) {
      if (isWanted(i)) list[next++] = i;
    }
  });
  return listArray;
}

}  // namespace vizlet::cont::detail
