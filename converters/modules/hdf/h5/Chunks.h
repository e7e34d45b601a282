// HDF5 stores an array that is compressed, or that can grow, in chunks: boxes of one shape, each of which is
// named by the index of its first value, its corner. A chunk at the array's edge is stored whole too.
#pragma once

#include "converters/modules/hdf/h5/Library.h"

namespace vizlet::converters::detail::h5 {

/// The shape of the chunks in an array's creation properties. Throws unless it has these `dimensions`.
Shape GetChunkShape(hid_t creation, std::size_t dimensions);

/// Calls `visit` with the corner of each chunk that has a value of `slab`, which must not be empty.
void ForEachChunk(const Slab& slab, const Shape& chunk,
                  const std::function<void(const Shape& corner)>& visit);

/// Calls `copy` for each run of values that follow each other both in a chunk and in a slab of stride 1.
void ForEachRun(const Slab& slab, const Shape& chunk, const Shape& corner,
                const std::function<void(Id inChunk, Id inSlab, Id count)>& copy);

/// HDF5's filters `deflate` and `shuffle`, which puts the first bytes of all numbers first. HDF5 runs them
/// on one thread, and does not check the length of the result. These need no session.
struct Packing {
  bool Deflates = true;
  /// The bytes of a number if they are shuffled, and otherwise 0.
  std::size_t Shuffled = 0;

  std::string Pack(std::string values) const;
  /// Throws unless the values have exactly `size` bytes.
  std::string Unpack(std::string packed, std::size_t size) const;
};

/// The threads get chunks of about so many bytes to share at a time.
inline constexpr Id ChunkBatchBytes = Id{32} << 20;

}  // namespace vizlet::converters::detail::h5
