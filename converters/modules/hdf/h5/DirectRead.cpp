// HDF5 reads, inflates and converts on one thread. For ordinary numbers, which lie in one stretch of the file
// or in deflated chunks, it is only asked where they are, and all threads do the rest.
#include <algorithm>
#include <cstring>

#include <unistd.h>

#include "converters/modules/hdf/h5/Chunks.h"
#include "converters/modules/hdf/h5/Input.h"
#include "converters/text/ReadingProgress.h"

namespace vizlet::converters::detail::h5 {
namespace {

/// Nothing unless the numbers are those of `type` but for their byte order.
std::optional<Stored> FindPlainForm(hid_t stored, ScalarType type) {
  const H5T_class_t kind = H5Tget_class(stored);
  if (kind != H5T_INTEGER && kind != H5T_FLOAT) return {};
  const bool isBig = H5Tget_order(stored) == H5T_ORDER_BE;
  const Handle plain(H5Tcopy(GetNativeType(type)));
  Check(H5Tset_order(plain, isBig ? H5T_ORDER_BE : H5T_ORDER_LE));
  if (Check(H5Tequal(stored, plain)) == 0) return {};
  return Stored{type, isBig ? std::endian::big : std::endian::little};
}

/// Nothing unless the filters are `deflate`, or `shuffle` and `deflate`.
std::optional<Packing> FindPacking(hid_t creation, std::size_t size) {
  const auto count = static_cast<unsigned>(Check(H5Pget_nfilters(creation)));
  if (count < 1 || count > 2) return {};
  unsigned options = 0;
  Check(H5Pget_chunk_opts(creation, &options));
  unsigned setting = 0;
  const auto getFilter = [&](unsigned index) {
    std::size_t settings = 1;
    return H5Pget_filter2(creation, index, nullptr, &settings, &setting, 0, nullptr, nullptr);
  };
  if (options != 0 || getFilter(count - 1) != H5Z_FILTER_DEFLATE) return {};
  if (count == 1) return Packing();
  if (getFilter(0) != H5Z_FILTER_SHUFFLE || setting != size) return {};
  return Packing{true, size};
}

void ReadFileBytes(int file, Id at, char* to, Id count) {
  while (count > 0) {
    const ssize_t got = pread(file, to, AsSize(count), at);
    if (got <= 0) Fail("{}", got == 0 ? "the file is cut short" : std::strerror(errno));
    at += got;
    to += got;
    count -= got;
  }
}

/// Fills `values` from the numbers that start at the byte `start`.
void ReadStretch(int file, Id start, Stored stored, const NewArray& values) {
  // A piece stays in the processor's cache until it is converted.
  constexpr Id piece = Id{1} << 14;
  const ScalarType type = values.Array.GetComponentType();
  const auto size = static_cast<Id>(GetSize(stored.Type));
  cont::ForEachRange(values.Array.GetNumberOfValues(), [&](Id begin, Id end) {
    std::string buffer(type == stored.Type ? 0 : AsSize(std::min(piece, end - begin) * size), '\0');
    for (Id first = begin; first < end; first += piece) {
      const Id count = std::min(piece, end - first);
      char* const to = values.Bytes + AsSize(first) * GetSize(type);
      char* const from = buffer.empty() ? to : buffer.data();
      ReadFileBytes(file, start + first * size, from, count * size);
      CopyNumbers(from, stored, to, type, count);
    }
  });
}

}  // namespace

void Array::Inflate(const Slab& slab, const Shape& chunk, const Packing& packing, Stored stored,
                    const NewArray& values) const {
  struct Task {
    Shape Corner;
    /// Nothing once the bytes are the values.
    std::optional<Packing> Packed;
    std::string Bytes;
  };
  const ScalarType type = values.Array.GetComponentType();
  const std::size_t size = GetSize(stored.Type);
  const std::size_t chunkBytes = AsSize(CountValues(chunk)) * size;
  std::map<Shape, std::string> earlier = std::exchange(*unfinished_, {});
  std::vector<Task> tasks;
  const auto finishTasks = [&] {
    ReportReading(0, 1);
    const Id end = slab.Start[0] + slab.Count[0];
    const auto isUnfinished = [&](const Task& task) {
      return end < std::min(task.Corner[0] + chunk[0], shape_[0]);
    };
    cont::ForEachTask(std::ssize(tasks), [&](Id index) {
      Task& task = tasks[AsSize(index)];
      std::string bytes = std::move(task.Bytes);
      if (task.Packed) bytes = task.Packed->Unpack(std::move(bytes), chunkBytes);
      ForEachRun(slab, chunk, task.Corner, [&](Id inChunk, Id inSlab, Id count) {
        CopyNumbers(&bytes[AsSize(inChunk) * size], stored, values.Bytes + AsSize(inSlab) * GetSize(type),
                    type, count);
      });
      if (isUnfinished(task)) task.Bytes = std::move(bytes);
    });
    for (Task& task : std::exchange(tasks, {})) {
      if (isUnfinished(task) && unfinished_->size() * chunkBytes < AsSize(ChunkBatchBytes) / 8)
        unfinished_->emplace(std::move(task.Corner), std::move(task.Bytes));
    }
  };
  ForEachChunk(slab, chunk, [&](const Shape& corner) {
    if (const auto known = earlier.find(corner); known != earlier.end()) {
      tasks.push_back({corner, {}, std::move(known->second)});
    } else {
      const std::vector<hsize_t> place = AsSizes(corner);
      hsize_t length = 0;
      Check(H5Dget_chunk_storage_size(GetHandle(), place.data(), &length));
      std::string bytes(length, '\0');
      // A bit for each filter that was left out of this chunk.
      UInt32 skipped = 0;
      Check(H5Dread_chunk(GetHandle(), H5P_DEFAULT, place.data(), &skipped, bytes.data()));
      const Packing own{(skipped & (packing.Shuffled > 0 ? 2 : 1)) == 0,
                        (skipped & 1) == 0 ? packing.Shuffled : 0};
      tasks.push_back({corner, own, std::move(bytes)});
    }
    if (std::ssize(tasks) >= cont::GetThreadCount() && tasks.size() * chunkBytes >= AsSize(ChunkBatchBytes))
      finishTasks();
  });
  finishTasks();
}

std::optional<UnknownArrayHandle> Array::ReadDirectly(const Slab& slab, ScalarType type) const {
  const Id count = CountValues(slab.Count);
  if (count == 0 || shape_.empty() || !IsNumeric(type) ||
      std::ranges::count(slab.Stride, 1) < std::ssize(shape_))
    return {};
  const std::optional<Stored> stored = FindPlainForm(stored_, type_);
  if (!stored) return {};
  const ScalarType first = IsFloatingPoint(type) ? type_ : type;
  const Handle creation(H5Dget_create_plist(GetHandle()));
  const H5D_layout_t layout = H5Pget_layout(creation);
  if (layout == H5D_CONTIGUOUS && std::equal(shape_.begin() + 1, shape_.end(), slab.Count.begin() + 1)) {
    const Handle file(H5Iget_file_id(GetHandle()));
    void* descriptor = nullptr;
    Check(H5Fget_vfd_handle(file, H5P_DEFAULT, &descriptor));
    const haddr_t start = H5Dget_offset(GetHandle());
    if (start > haddr_t{1} << 60) Fail("the file is damaged: the array lies beyond its end");
    const NewArray values(first, count);
    ReadStretch(*static_cast<int*>(descriptor),
                static_cast<Id>(start + AsSize(slab.Start[0] * GetWidth()) * GetSize(type_)), *stored,
                values);
    return ConvertExactly(values.Array, type);
  }
  const std::optional<Packing> packing =
      layout == H5D_CHUNKED ? FindPacking(creation, GetSize(type_)) : std::nullopt;
  if (!packing) return {};
  const NewArray values(first, count);
  Inflate(slab, GetChunkShape(creation, shape_.size()), *packing, *stored, values);
  return ConvertExactly(values.Array, type);
}

}  // namespace vizlet::converters::detail::h5
