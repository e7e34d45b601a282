#include "converters/modules/hdf/h5/Chunks.h"

#include <algorithm>

#include <libdeflate.h>

namespace vizlet::converters::detail::h5 {
namespace {

template <std::size_t Size, bool Undoes>
void ShuffleAs(const char* __restrict from, char* __restrict to, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
#pragma GCC unroll 8
    for (std::size_t byte = 0; byte < Size; ++byte)
      to[Undoes ? i * Size + byte : byte * count + i] = from[Undoes ? byte * count + i : i * Size + byte];
  }
}

template <bool Undoes>
std::string Shuffle(std::string bytes, std::size_t size) {
  if (size < 2) return bytes;
  std::string moved(bytes.size(), '\0');
  const auto move = size == 2   ? ShuffleAs<2, Undoes>
                    : size == 4 ? ShuffleAs<4, Undoes>
                                : ShuffleAs<8, Undoes>;
  move(bytes.data(), moved.data(), bytes.size() / size);
  return moved;
}

template <typename Coder>
auto OwnCoder(Coder* coder, void (*release)(Coder*)) {
  if (coder == nullptr) throw std::bad_alloc();
  return std::unique_ptr<Coder, decltype(release)>(coder, release);
}

}  // namespace

Shape GetChunkShape(hid_t creation, std::size_t dimensions) {
  std::vector<hsize_t> sizes(dimensions);
  const int given = Check(H5Pget_chunk(creation, static_cast<int>(dimensions), sizes.data()));
  Shape shape(sizes.begin(), sizes.end());
  if (AsSize(given) != dimensions || dimensions == 0 || CountValues(shape) == 0)
    Fail("the file is damaged: the array's chunks do not have its dimensions");
  return shape;
}

void ForEachChunk(const Slab& slab, const Shape& chunk, const std::function<void(const Shape&)>& visit) {
  // The index of the next value to visit, in the slab. It leaps from chunk to chunk.
  Shape next(chunk.size(), 0);
  Shape corner(chunk.size());
  for (bool hasMore = true; hasMore;) {
    for (std::size_t axis = 0; axis < next.size(); ++axis)
      corner[axis] = (slab.Start[axis] + next[axis] * slab.Stride[axis]) / chunk[axis] * chunk[axis];
    visit(corner);
    hasMore = false;
    for (std::size_t axis = next.size(); !hasMore && axis-- > 0;) {
      next[axis] = (corner[axis] + chunk[axis] - slab.Start[axis] - 1) / slab.Stride[axis] + 1;
      hasMore = next[axis] < slab.Count[axis];
      if (!hasMore) next[axis] = 0;
    }
  }
}

void ForEachRun(const Slab& slab, const Shape& chunk, const Shape& corner,
                const std::function<void(Id, Id, Id)>& copy) {
  Shape first(chunk.size());
  Shape end(chunk.size());
  for (std::size_t axis = 0; axis < chunk.size(); ++axis) {
    first[axis] = std::max(corner[axis], slab.Start[axis]);
    end[axis] = std::min(corner[axis] + chunk[axis], slab.Start[axis] + slab.Count[axis]);
  }
  // The last dimensions, as far as they are whole in both, make one run with the one before them.
  std::size_t outer = chunk.size();
  Id run = 1;
  for (bool isWhole = true; isWhole && outer-- > 0;) {
    const Id length = end[outer] - first[outer];
    run *= length;
    isWhole = outer > 0 && length == chunk[outer] && length == slab.Count[outer];
  }
  Shape at = first;
  for (bool hasMore = true; hasMore;) {
    Id inChunk = 0;
    Id inSlab = 0;
    for (std::size_t axis = 0; axis < chunk.size(); ++axis) {
      inChunk = inChunk * chunk[axis] + at[axis] - corner[axis];
      inSlab = inSlab * slab.Count[axis] + at[axis] - slab.Start[axis];
    }
    copy(inChunk, inSlab, run);
    hasMore = false;
    for (std::size_t axis = outer; !hasMore && axis-- > 0;) {
      hasMore = ++at[axis] < end[axis];
      if (!hasMore) at[axis] = first[axis];
    }
  }
}

std::string Packing::Pack(std::string values) const {
  values = Shuffle<false>(std::move(values), Shuffled);
  if (!Deflates) return values;
  const auto coder = OwnCoder(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  std::string packed(libdeflate_zlib_compress_bound(coder.get(), values.size()), '\0');
  packed.resize(
      libdeflate_zlib_compress(coder.get(), values.data(), values.size(), packed.data(), packed.size()));
  return packed;
}

std::string Packing::Unpack(std::string packed, std::size_t size) const {
  // Deflate cannot shrink data by more than 1032 times.
  if (Deflates ? size / 1032 > packed.size() : size != packed.size())
    Fail("the file is damaged: a chunk of {} bytes is stored in {}", size, packed.size());
  if (Deflates) {
    const auto coder = OwnCoder(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    std::string values(size, '\0');
    if (libdeflate_zlib_decompress(coder.get(), packed.data(), packed.size(), values.data(), size, nullptr) !=
        LIBDEFLATE_SUCCESS)
      Fail("the file is damaged: a compressed chunk does not give its {} bytes", size);
    packed = std::move(values);
  }
  return Shuffle<true>(std::move(packed), Shuffled);
}

}  // namespace vizlet::converters::detail::h5
