#include <algorithm>
#include <atomic>
#include <cmath>

#include <fmt/core.h>

#include <vizlet/cont/device/detail/InstructionSet.h>
#include <vizlet/mesh/detail/MeshDraft.h>

namespace vizlet::cont::detail {
namespace {

/// The first value that `isWrong`, or null.
template <typename T, std::predicate<T> IsWrong>
const T* FindWrongValue(const ArrayHandle<T>& array, const IsWrong& isWrong) {
  const std::span<const T> values = array.ReadSpan();
  std::atomic<bool> isFound = false;
  ForEachRange(std::ssize(values), [&](Id begin, Id end) {
    RunVectorized([&] {
      // Sound values are the rule, and a loop without an exit vectorizes.
      int any = 0;
      for (const T& value : std::span(values.data() + begin, values.data() + end))
        any |= isWrong(value) ? 1 : 0;
      if (any != 0) isFound = true;
    });
  });
  return isFound ? &*std::ranges::find_if(values, isWrong) : nullptr;
}

template <std::signed_integral Index>
void CheckEmittedIds(const ArrayHandle<Index>& ids, Id count, const char* call, const char* wanted) {
  using Unsigned = std::make_unsigned_t<Index>;
  const auto isWrong = [limit = static_cast<Unsigned>(count)](Index id) {
    return static_cast<Unsigned>(id) >= limit;
  };
  if (const Index* wrong = FindWrongValue(ids, isWrong))
    throw ErrorBadValue(fmt::format("{} was given {}, but it takes {}", call, *wrong, wanted));
}

}  // namespace

void CheckDraft(const MeshDraft& draft) {
  const std::string old = fmt::format("ids of the input's {} points", draft.OldCount);
  const std::string any = old + ", or ids that adding a point has returned";
  const std::string cells = fmt::format("ids of the input's {} cells", draft.Input.GetNumberOfCells());
  for (const MeshBatch& batch : draft.Batches) {
    const Id known = batch.HasOnlyOldPoints ? draft.OldCount : draft.PointCount;
    CheckEmittedIds(batch.Corners, known, "AddCell or CopyCell", any.c_str());
    CheckEmittedIds(batch.FaceCorners, known, "AddFace", any.c_str());
    CheckEmittedIds(batch.InnerPoints, known, "AddInnerPoint", any.c_str());
    CheckEmittedIds(batch.Models, known, "AddPoint", any.c_str());
    CheckEmittedIds(make_ArrayHandleOver<Int32>(batch.Edges.GetStorage().GetBuffer()), draft.OldCount,
                    "AddEdgePoint", old.c_str());
    CheckEmittedIds(batch.BlendPoints, draft.OldCount, "AddBlend", old.c_str());
    CheckEmittedIds(batch.Sources, draft.Input.GetNumberOfCells(), "SetSourceCell", cells.c_str());
    if (FindWrongValue(batch.EdgeWeights, [](Float64 weight) { return !(std::abs(weight) <= 1); }) !=
        nullptr) {
      throw ErrorBadValue(
          "a point on an edge has no weight from 0 to 1: give AddEdgePoint such a one, and leave out cells "
          "whose values are NaN; AddCrossing needs the option WeighCrossings");
    }
    const std::span<const Id> ends = batch.InnerEnds.ReadSpan();
    if (!ends.empty() && (ends[0] == 0 || std::ranges::adjacent_find(ends) != ends.end()))
      throw ErrorBadValue("AddInnerPoint was given no points, but it takes one at least");
  }
}

}  // namespace vizlet::cont::detail
