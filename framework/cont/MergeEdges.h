#pragma once

#include <vizlet/cont/array/ArrayHandle.h>

namespace vizlet::cont {

/// Names a new point by the edge that it lies on. Every cell must give an edge's ends in the same order,
/// such as the one below a level first.
struct alignas(8) EdgeKey {
  UInt32 From;
  UInt32 To;

  EdgeKey() = default;
  VIZLET_EXEC EdgeKey(Id from, Id to) : From(static_cast<UInt32>(from)), To(static_cast<UInt32>(to)) {}
  bool operator==(const EdgeKey&) const = default;
};

struct MergedEdges {
  /// Each edge once, in the order of the points that they start from, and then as they first occur. So a part
  /// of a mesh that has all these edges gives the order that the whole does.
  ArrayHandle<EdgeKey> Edges;
  /// For each key, the index of its edge: the connectivity of the cells that emitted the keys.
  ArrayHandle<Int32> Indices;
};

/// Numbers the distinct edges among `keys`, in the same way at any thread count, so that cells which meet
/// share their points. It works in the memory of `keys`, which it leaves empty. Throws `ErrorBadValue` for a
/// mesh of more than 2^32 points, or 2^31 edges or more.
VIZLET_EXPORT MergedEdges MergeEdges(const ArrayHandle<EdgeKey>& keys, Id pointCount);

}  // namespace vizlet::cont
