#include <vizlet/cont/detail/JoinIndices.h>

#include <vizlet/cont/array/ArrayValues.h>
#include <vizlet/cont/array/detail/ReadAhead.h>
#include <vizlet/cont/detail/GpuMeshes.h>
#include <vizlet/cont/device/detail/InstructionSet.h>

namespace vizlet::cont::detail {
namespace {

/// Sets `to[i]` to `make(i)` for each `i` below `count`.
template <std::signed_integral Index, std::invocable<Id> Make>
void FillIndices(Index* to, Id count, const Make& make) {
  ForEachRange(count, [&](Id begin, Id end) {
    RunVectorized([&make, to, begin, end] {
      const Make own = make;
      Index* const target = to;
      for (Id i = begin, stop = end; i < stop; ++i) target[i] = static_cast<Index>(own(i));
    });
  });
}

template <std::signed_integral Index>
void CopyRun(const IndexRun& run, Index* to) {
  const auto copy = [&]<typename Stored>(Stored) {
    const ArrayHandle<Stored> stored = make_ArrayHandleOver<Stored>(run.Stored.Bytes);
    FillIndices(to, run.Count, [from = stored.ReadSpan().data() + run.First, shift = run.Shift](Id i) {
      return from[i] + shift;
    });
  };
  if (run.Stored.GetNumberOfValues() > 0) return run.Stored.IsNarrow ? copy(Int32{}) : copy(Int64{});
  FillIndices(to, run.Count,
              [start = run.Shift + run.Step * run.First, step = run.Step](Id i) { return start + step * i; });
}

template <std::signed_integral Index>
ArrayHandle<Index> CopyRuns(const std::vector<IndexRun>& runs) {
  Id count = 0;
  for (const IndexRun& run : runs) count += run.Count;
  auto joined = AllocateArrayHandle<Index>(count);
  auto* const gpu = FindGpuMeshes();
  for (Id first = 0; const IndexRun& run : runs) {
    if (run.Count == 0) continue;
    gpu != nullptr ? gpu->CopyRun(run, AsStored(joined), first)
                   : CopyRun(run, joined.GetWritePointer() + first);
    first += run.Count;
  }
  return joined;
}

Id GetLastOf(const IndexRun& run) {
  if (run.Count == 0) return 0;
  const Id last = run.First + run.Count - 1;
  if (run.Stored.GetNumberOfValues() == 0) return run.Step * last;
  return ArrayGetValue(last, ArrayHandle<Id, StorageTagIndices>(run.Stored));
}

}  // namespace

ArrayHandle<Int32> JoinRuns(const std::vector<IndexRun>& runs) { return CopyRuns<Int32>(runs); }

ArrayHandleIndices JoinOffsets(std::vector<IndexRun> ends) {
  Id total = 0;
  for (IndexRun& run : ends) {
    run.Shift = total;
    total += GetLastOf(run);
  }
  ends.insert(ends.begin(), IndexRun{1});
  if (FitsNarrowIndices(total)) return CopyRuns<Int32>(ends);
  return CopyRuns<Int64>(ends);
}

ArrayHandle<Int32> TabulateNumbers(const UsedPoints& used, Id oldCount, const ArrayHandle<Int32>& ofNew) {
  auto table = AllocateArrayHandle<Int32>(oldCount + ofNew.GetNumberOfValues());
  Int32* const numbers = table.GetWritePointer();
  const std::span<const Id> old = used.GetOldNumbers().ReadSpan();
  ForEachRange(std::ssize(old), [numbers, points = old.data()](Id begin, Id end) {
    for (Id i = begin; i < end; ++i) numbers[points[i]] = static_cast<Int32>(i);
  });
  FillIndices(numbers + oldCount, ofNew.GetNumberOfValues(),
              [places = ofNew.GetReadPointer(), first = std::ssize(old)](Id i) { return first + places[i]; });
  return table;
}

void LookUpNumbers(const ArrayHandle<Int32>& table, const Int32* points, Id count, Int32* to) {
  ForEachRange(count, [points, to, all = table.GetReadPointer()](Id begin, Id end) {
    const Int32* const numbers = all;
    const Int32* const from = points + begin;
    Int32* const target = to + begin;
    // Gathering into a vector would be slower than these plain stores.
    ReadAhead(from, end - begin,
              [=](Id i) { __atomic_store_n(target + i, numbers[from[i]], __ATOMIC_RELAXED); });
  });
}

ArrayHandle<Int32> JoinNumbered(std::vector<NamedPoints> lists, const PointNumbering& numbering) {
  Id total = 0;
  for (const NamedPoints& list : lists) total += list.Points.GetNumberOfValues();
  auto joined = AllocateArrayHandle<Int32>(total);
  for (Id first = 0; NamedPoints & list : lists) {
    const ArrayHandle<Int32> points = std::exchange(list.Points, {});
    const Id count = points.GetNumberOfValues();
    if (count == 0) continue;
    if (auto* gpu = FindGpuMeshes()) {
      gpu->NumberList(points, numbering, joined, first);
    } else if (numbering.Table.GetNumberOfValues() > 0) {
      LookUpNumbers(numbering.Table, points.GetReadPointer(), count, joined.GetWritePointer() + first);
    } else {
      Token token;
      const PointNumbering::OnDevice numbers = numbering.Prepare(DeviceAdapterTagSerial{}, token);
      const Int32* from = points.GetReadPointer();
      Int32* to = joined.GetWritePointer() + first;
      list.AreOld ? FillIndices(to, count, [=](Id i) { return numbers.GetOld(from[i]); })
                  : FillIndices(to, count, [=](Id i) { return numbers.Get(from[i]); });
    }
    first += count;
  }
  return joined;
}

}  // namespace vizlet::cont::detail
