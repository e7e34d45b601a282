// Sorting points into sides, and numbering those of a result.
#include <bit>

#include <vizlet/cont/detail/Threshold.h>

#include "Module.h"

namespace vizlet::cont::detail {
namespace {

/// A thread makes one byte of a word, so that neighbouring threads read neighbouring memory.
template <Arithmetic T>
bool ClassifyBytes(const Buffer& valueBuffer, Threshold<T> threshold, Id rowLength, const Sides& sides) {
  const T* values = Reading(make_ArrayHandleOver<T>(valueBuffer));
  auto* bytes = reinterpret_cast<UInt8*>(Writing(sides.Words));
  const Id bytesPerRow = 8 * sides.WordsPerRow;
  const GpuValue<Int32> irregular;
  Int32* found = irregular.GetPointer();
  ForEachOnGpu(8 * sides.Words.GetNumberOfValues(), [=] VIZLET_EXEC(Id byte) {
    const Id row = byte / bytesPerRow;
    const Id first = 8 * (byte - row * bytesPerRow);
    UInt32 bits = 0;
    bool isRegular = true;
    for (Id i = 0; i < 8; ++i) {
      if (first + i >= rowLength) continue;
      const T value = values[row * rowLength + first + i];
      bits |= UInt32{value >= threshold.Least} << i;
      isRegular = isRegular && (value < threshold.Tied || value > threshold.Tied);
    }
    bytes[byte] = threshold.NoneAbove ? 0 : static_cast<UInt8>(bits);
    if (!isRegular) AtomicStore(found, 1, MemoryOrder::Relaxed);
  });
  return irregular.Read() != 0;
}

int CountBits(Id count) { return static_cast<int>(std::bit_width(static_cast<UInt64>(count - 1))); }

}  // namespace

bool CudaMeshes::Classify(ScalarType type, const Buffer& values, const void* threshold, Id rowLength,
                          const Sides& sides) {
  return CallWithScalarType(type, [&]<typename T>(T) {
    return ClassifyBytes(values, *static_cast<const Threshold<T>*>(threshold), rowLength, sides);
  });
}

MergedEdges CudaMeshes::MergeEdges(const ArrayHandle<EdgeKey>& keyArray, Id pointCount) {
  const Id count = keyArray.GetNumberOfValues();
  const EdgeKey* keys = Reading(keyArray);
  const int pointBits = CountBits(pointCount);
  ArrayHandle<UInt64> codeArray;
  ArrayHandle<Id> orderArray;
  UInt64* codes = Making(codeArray, count);
  Id* places = Making(orderArray, count);
  ForEachOnGpu(count, [=] VIZLET_EXEC(Id i) {
    codes[i] = UInt64{keys[i].From} << pointBits | keys[i].To;
    places[i] = i;
  });
  SortPairs(codeArray, orderArray, 2 * pointBits);

  // Each run of equal keys is an edge, and starts with the place where that first occurs.
  const UInt64* sorted = Reading(codeArray);
  const Id* order = Reading(orderArray);
  const ArrayHandle<Id> startArray =
      ListOnGpu(count, [=] VIZLET_EXEC(Id i) { return i == 0 || sorted[i] != sorted[i - 1]; });
  const Id edgeCount = startArray.GetNumberOfValues();
  const Id* starts = Reading(startArray);
  const int placeBits = CountBits(count);
  ArrayHandle<UInt64> rankArray;
  ArrayHandle<Id> runArray;
  UInt64* ranks = Making(rankArray, edgeCount);
  Id* unsorted = Making(runArray, edgeCount);
  ForEachOnGpu(edgeCount, [=] VIZLET_EXEC(Id run) {
    const Id first = order[starts[run]];
    ranks[run] = UInt64{keys[first].From} << placeBits | static_cast<UInt64>(first);
    unsorted[run] = run;
  });
  SortPairs(rankArray, runArray, pointBits + placeBits);

  MergedEdges merged;
  const Id* runs = Reading(runArray);
  EdgeKey* edges = Making(merged.Edges, edgeCount);
  Int32* indices = Making(merged.Indices, count);
  ForEachOnGpu(edgeCount, [=] VIZLET_EXEC(Id edge) {
    const Id run = runs[edge];
    edges[edge] = keys[order[starts[run]]];
    for (Id i = starts[run], end = run + 1 < edgeCount ? starts[run + 1] : count; i < end; ++i)
      indices[order[i]] = static_cast<Int32>(edge);
  });
  return merged;
}

ArrayHandle<Id> CudaMeshes::FindUsedPoints(const std::vector<StoredIndices>& lists, Id pointCount,
                                           const ArrayHandle<exec::UsedPoints::Word>& wordArray) {
  const Id wordCount = pointCount / 64 + 1;
  exec::UsedPoints::Word* words = Making(wordArray, wordCount);
  wordArray.Fill({});
  for (const StoredIndices& list : lists) {
    Token token;
    const exec::ArrayPortalIndices entries = list.Read(OnGpu, token);
    ForEachOnGpu(entries.GetNumberOfValues(), [=] VIZLET_EXEC(Id i) {
      const Id point = entries.Get(i);
      if (point < 0 || point >= pointCount) return;
      UInt64* bits = &words[point >> 6].Bits;
      const UInt64 bit = UInt64{1} << (point & 63);
      if ((AtomicLoad(bits, MemoryOrder::Relaxed) & bit) == 0) AtomicOr(bits, bit, MemoryOrder::Relaxed);
    });
  }
  const ArrayHandle<Id> startArray;
  Id* starts = Making(startArray, wordCount + 1);
  ForEachOnGpu(wordCount, [=] VIZLET_EXEC(Id word) { starts[word] = CountSetBits(words[word].Bits); });
  ArrayHandle<Id> oldArray;
  Id* old = Making(oldArray, SumCounts(starts, wordCount));
  ForEachOnGpu(64 * wordCount, [=] VIZLET_EXEC(Id point) {
    const Id word = point >> 6;
    const UInt64 bit = UInt64{1} << (point & 63);
    if (bit == 1) words[word].Before = starts[word];
    if ((words[word].Bits & bit) != 0) old[starts[word] + CountSetBits(words[word].Bits & (bit - 1))] = point;
  });
  return oldArray;
}

void CudaMeshes::Renumber(const StoredIndices& list, const UsedPoints& used) {
  Token token;
  const IndexWriter to(list);
  const exec::ArrayPortalIndices from = list.Read(OnGpu, token);
  const exec::UsedPoints numbers = used.PrepareForExecution(OnGpu, token);
  ForEachOnGpu(from.GetNumberOfValues(),
               [=] VIZLET_EXEC(Id i) { to.Set(i, numbers.GetNumber(from.Get(i))); });
}

void CudaMeshes::CopyRun(const IndexRun& run, const StoredIndices& to, Id first) {
  Token token;
  const IndexWriter writer(to);
  const IndexRun::OnDevice values = run.Prepare(OnGpu, token);
  ForEachOnGpu(run.Count, [=] VIZLET_EXEC(Id i) { writer.Set(first + i, values.Get(i)); });
}

void CudaMeshes::NumberList(const ArrayHandle<Int32>& list, const PointNumbering& numbering,
                            const ArrayHandle<Int32>& to, Id first) {
  Token token;
  const Int32* from = Reading(list);
  Int32* numbered = Writing(to) + first;
  const PointNumbering::OnDevice numbers = numbering.Prepare(OnGpu, token);
  ForEachOnGpu(list.GetNumberOfValues(), [=] VIZLET_EXEC(Id i) { numbered[i] = numbers.Get(from[i]); });
}

bool CudaMeshes::Narrow(const ArrayHandle<Int64>& wide, const ArrayHandle<Int32>& narrow) {
  const Int64* from = Reading(wide);
  Int32* to = Writing(narrow);
  const GpuValue<Int32> isLost;
  Int32* lost = isLost.GetPointer();
  ForEachOnGpu(wide.GetNumberOfValues(), [=] VIZLET_EXEC(Id i) {
    to[i] = static_cast<Int32>(from[i]);
    if (from[i] != static_cast<Int32>(from[i])) AtomicStore(lost, 1, MemoryOrder::Relaxed);
  });
  return isLost.Read() == 0;
}

}  // namespace vizlet::cont::detail
