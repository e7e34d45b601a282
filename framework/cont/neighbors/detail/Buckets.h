// Sorts things into numbered buckets on all threads, with a result that does not depend on their timing.
#pragma once

#include <algorithm>

#include <vizlet/cont/array/Offsets.h>
#include <vizlet/cont/neighbors/Neighbors.h>

namespace vizlet::cont::detail {

template <NumericValue Entry>
class Buckets {
public:
  /// Calls `source(i, put)` twice for each `i` below `sourceCount`, to count and then to fill.
  /// `put(bucket, entry)` adds an entry.
  template <typename Source>
  Buckets(Id bucketCount, Id sourceCount, const Source& source) {
    // `start_[b + 1]` counts b's entries, then is where they start, and after filling is where they end.
    starts_.AllocateAndFill(bucketCount + 1, 0);
    start_ = starts_.GetWritePointer();
    const auto take = [next = start_ + 1](Id bucket) {
      return __atomic_fetch_add(next + bucket, 1, __ATOMIC_RELAXED);
    };
    const auto putAll = [&](const auto& put) {
      ForEachRange(sourceCount, [&](Id begin, Id end) {
        for (Id index = begin; index < end; ++index) source(index, put);
      });
    };
    putAll([&](Id bucket, const Entry&) { take(bucket); });
    entries_.Allocate(CountsToOffsets(starts_.WriteSpan().subspan(1)));
    entry_ = entries_.GetWritePointer();
    putAll([&](Id bucket, const Entry& entry) { entry_[take(bucket)] = entry; });

    sizes_.AllocateAndFill(bucketCount + 1, 0);
    size_ = sizes_.GetWritePointer();
    ForEachRange(bucketCount, [&](Id begin, Id end) {
      for (Id bucket = begin; bucket < end; ++bucket) {
        Entry* const first = entry_ + start_[bucket];
        std::sort(first, entry_ + start_[bucket + 1]);
        size_[bucket] = std::unique(first, entry_ + start_[bucket + 1]) - first;
      }
    });
  }

  /// A bucket's entries in rising order, each once.
  std::span<const Entry> Get(Id bucket) const {
    return {entry_ + start_[bucket], static_cast<std::size_t>(size_[bucket])};
  }

  /// The buckets as lists. An entry is an id or a `Vec` of ids.
  IdLists ToLists() const {
    constexpr Id width = FlatComponentCount<Entry>;
    const Id count = sizes_.GetNumberOfValues() - 1;
    const auto offsets = AllocateArrayHandle<Id>(count + 1);
    Id* const offset = offsets.GetWritePointer();
    std::transform(size_, size_ + count + 1, offset, [](Id size) { return size * width; });
    const auto ids = AllocateArrayHandle<Entry>(CountsToOffsets(offsets.WriteSpan()) / width);
    ForEachRange(count, [&, to = ids.GetWritePointer()](Id begin, Id end) {
      for (Id bucket = begin; bucket < end; ++bucket)
        std::ranges::copy(Get(bucket), to + offset[bucket] / width);
    });
    return {offsets, make_ArrayHandleOver<Id>(ids.GetStorage().GetBuffer())};
  }

private:
  ArrayHandle<Id> starts_;
  ArrayHandle<Id> sizes_;
  ArrayHandle<Entry> entries_;
  Id* start_;
  Id* size_;
  Entry* entry_;
};

/// Calls `visit(run)` for each run of consecutive entries that agree in their first component.
template <VecLike Entry, std::invocable<std::span<const Entry>> Visit>
void ForEachRun(std::span<const Entry> entries, const Visit& visit) {
  for (std::size_t first = 0, end = 0; first < entries.size(); first = end) {
    while (end < entries.size() && entries[end][0] == entries[first][0]) ++end;
    visit(entries.subspan(first, end - first));
  }
}

}  // namespace vizlet::cont::detail
