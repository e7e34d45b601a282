#include <vizlet/cont/detail/JoinIndices.h>

#include <vizlet/cont/array/ArrayValues.h>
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
