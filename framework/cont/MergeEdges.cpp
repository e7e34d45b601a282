// Cells that share an edge are usually near each other in the cell set, so most repeats are caught within a
// chunk, by a small cache. The keys that survive go into buckets by their first point; each bucket is small
// enough for an exact table in the cache. No step is serial, and no table is shared between threads.
#include <vizlet/cont/MergeEdges.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include <vizlet/cont/array/ArrayHandleIndices.h>
#include <vizlet/cont/array/Offsets.h>
#include <vizlet/cont/array/detail/ReadAhead.h>
#include <vizlet/cont/detail/GpuMeshes.h>

namespace vizlet::cont {
namespace {

constexpr Id MostParts = 1024;

UInt64 Bits(const EdgeKey& key) { return std::bit_cast<UInt64>(key); }
UInt64 Hash(const EdgeKey& key, int bits) { return Bits(key) * 0x9e3779b97f4a7c15 >> (64 - bits); }

/// Moves the keys that the cache has not just seen to the front, and returns how many they are. `indices`
/// says which of them each key is. It has no branch, since a hit cannot be predicted, and no address depends
/// on a hit, so that one key need not wait for the last.
[[gnu::flatten]] Id DropRecentRepeats(EdgeKey* keys, Id count, Int32* indices) {
  struct Entry {
    UInt64 Key;
    Int32 Index;
  };
  const int bits = std::clamp(static_cast<int>(std::bit_width(static_cast<UInt64>(count))) - 3, 4, 12);
  // The first key is the one that every entry may claim to have seen.
  std::vector<Entry> cache(std::size_t{1} << bits, {Bits(keys[0]), 0});
  Int32 kept = 1;
  detail::ReadAhead(keys, count, [&, entries = cache.data()](Id i) {
    Entry& entry = entries[Hash(keys[i], bits)];
    const UInt64 key = Bits(keys[i]);
    const Int32 isNew = entry.Key != key ? 1 : 0;
    const Int32 index = entry.Index + ((kept - entry.Index) & -isNew);
    entry.Key = key;
    indices[i] = entry.Index = index;
    kept += isNew;
  });
  for (Id i = 0; i < count; ++i) keys[indices[i]] = keys[i];
  return kept;
}

/// The same for every repeat.
Id DropAllRepeats(EdgeKey* keys, Id count, Int32* indices) {
  const int bits = static_cast<int>(std::bit_width(static_cast<UInt64>(count))) + 2;
  std::vector<Int32> table(std::size_t{1} << bits, -1);
  Int32 kept = 0;
  for (Id i = 0; i < count; ++i) {
    const EdgeKey key = keys[i];
    UInt64 slot = Hash(key, bits);
    while (table[slot] >= 0 && Bits(keys[table[slot]]) != Bits(key)) slot = (slot + 1) & (table.size() - 1);
    if (table[slot] < 0) keys[table[slot] = kept++] = key;
    indices[i] = table[slot];
  }
  return kept;
}

/// The place of each edge after a stable sort by its first point, which is one of `range` from `firstPoint`.
std::vector<Int32> RankByFirstPoint(std::span<const EdgeKey> edges, Id firstPoint, Id range) {
  std::vector<Int32> ranks(edges.size());
  if (range > 32 * std::ssize(edges)) {
    std::vector<UInt64> order(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) order[i] = UInt64{edges[i].From} << 32 | i;
    std::sort(order.begin(), order.end());
    for (Int32 rank = 0; const UInt64 entry : order) ranks[static_cast<UInt32>(entry)] = rank++;
    return ranks;
  }
  std::vector<Int32> starts(static_cast<std::size_t>(range));
  const auto startOf = [&](const EdgeKey& edge) -> Int32& {
    return starts[static_cast<std::size_t>(edge.From - firstPoint)];
  };
  for (std::size_t i = 0; i < edges.size(); ++i) ranks[i] = startOf(edges[i])++;
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
  for (std::size_t i = 0; i < edges.size(); ++i) ranks[i] += startOf(edges[i]);
  return ranks;
}

void CheckCount(Id edges) {
  if (!FitsNarrowIndices(edges))
    throw ErrorBadValue("the result would have 2^31 points or more; split the input into blocks");
}

}  // namespace

MergedEdges MergeEdges(const ArrayHandle<EdgeKey>& keyArray, Id pointCount) {
  if (pointCount > Id{1} << 32)
    throw ErrorBadValue("edges cannot be merged in a mesh of more than 2^32 points; split it into blocks");
  const Id count = keyArray.GetNumberOfValues();
  MergedEdges merged{{}, AllocateArrayHandle<Int32>(count)};
  if (count == 0) return merged;

  if (auto* gpu = detail::FindGpuMeshes()) {
    merged = gpu->MergeEdges(keyArray, pointCount);
    CheckCount(merged.Edges.GetNumberOfValues());
    keyArray.ReleaseResources();
    return merged;
  }

  // The longer a chunk, the more of its repeats it catches. The result is the same for any length.
  const Id length = std::clamp<Id>(count / (8 * Id{GetThreadCount()}), 16384, 131072);
  const Chunks chunks(count, std::max(length, count / MostParts));
  const Id chunkCount = chunks.GetNumberOfChunks();
  const int shift = static_cast<int>(
      std::bit_width(static_cast<UInt64>(pointCount / std::clamp<Id>(count / 4096, 1, MostParts))));
  const Id bucketCount = (pointCount >> shift) + 1;
  EdgeKey* keys = keyArray.WriteSpan().data();
  Int32* indices = merged.Indices.WriteSpan().data();

  // `cursors` counts each bucket's survivors chunk by chunk, and then says where they go.
  const auto cursorArray = AllocateArrayHandle<Id>(bucketCount * chunkCount + 1);
  const auto keptArray = AllocateArrayHandle<Id>(chunkCount);
  Id* cursors = cursorArray.WriteSpan().data();
  Id* kept = keptArray.WriteSpan().data();
  ForEachTask(chunkCount, [&](Id chunk) {
    EdgeKey* own = keys + chunks.Begin(chunk);
    kept[chunk] =
        DropRecentRepeats(own, chunks.End(chunk) - chunks.Begin(chunk), indices + chunks.Begin(chunk));
    Id counts[MostParts + 1] = {};
    for (Id i = 0; i < kept[chunk]; ++i) ++counts[Id{own[i].From} >> shift];
    for (Id bucket = 0; bucket < bucketCount; ++bucket) cursors[bucket * chunkCount + chunk] = counts[bucket];
  });
  cursors[bucketCount * chunkCount] = 0;
  const Id survivors = CountsToOffsets(cursorArray.WriteSpan());

  // A survivor's key is no longer needed in its chunk, so its place there says where it went.
  const auto sortedArray = AllocateArrayHandle<EdgeKey>(survivors);
  EdgeKey* sorted = sortedArray.WriteSpan().data();
  ForEachTask(chunkCount, [&](Id chunk) {
    Id next[MostParts + 1];
    for (Id bucket = 0; bucket < bucketCount; ++bucket) next[bucket] = cursors[bucket * chunkCount + chunk];
    for (EdgeKey& key : std::span(keys + chunks.Begin(chunk), static_cast<std::size_t>(kept[chunk]))) {
      const Id place = next[Id{key.From} >> shift]++;
      sorted[place] = std::exchange(key, std::bit_cast<EdgeKey>(place));
    }
  });

  const auto edgeOfArray = AllocateArrayHandle<Int32>(survivors);
  const auto firstEdgeArray = AllocateArrayHandle<Id>(bucketCount + 1);
  Int32* edgeOf = edgeOfArray.WriteSpan().data();
  Id* firstEdge = firstEdgeArray.WriteSpan().data();
  const auto start = [&](Id bucket) { return cursors[bucket * chunkCount]; };
  ForEachTask(bucketCount, [&](Id bucket) {
    CheckCount(start(bucket + 1) - start(bucket));
    firstEdge[bucket] =
        DropAllRepeats(sorted + start(bucket), start(bucket + 1) - start(bucket), edgeOf + start(bucket));
  });
  firstEdge[bucketCount] = 0;
  CheckCount(CountsToOffsets(firstEdgeArray.WriteSpan()));
  merged.Edges.Allocate(firstEdge[bucketCount]);
  ForEachTask(bucketCount, [&, edges = merged.Edges.WriteSpan().data()](Id bucket) {
    const auto first = static_cast<Int32>(firstEdge[bucket]);
    const std::span own(sorted + start(bucket), static_cast<std::size_t>(firstEdge[bucket + 1] - first));
    const std::vector<Int32> ranks = RankByFirstPoint(own, bucket << shift, Id{1} << shift);
    for (std::size_t i = 0; i < own.size(); ++i) edges[first + ranks[i]] = own[i];
    for (Id i = start(bucket), end = start(bucket + 1); i < end; ++i)
      edgeOf[i] = first + ranks[static_cast<std::size_t>(edgeOf[i])];
  });

  ForEachTask(chunkCount, [&](Id chunk) {
    const EdgeKey* places = keys + chunks.Begin(chunk);
    for (Id i = chunks.Begin(chunk), end = chunks.End(chunk); i < end; ++i)
      indices[i] = edgeOf[std::bit_cast<Id>(places[indices[i]])];
  });
  keyArray.ReleaseResources();
  return merged;
}

}  // namespace vizlet::cont
