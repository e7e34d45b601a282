#include <vizlet/worklet/detail/Launch.h>

#include <fmt/core.h>

#include <vizlet/cont/array/Offsets.h>
#include <vizlet/cont/device/Memory.h>

namespace vizlet::worklet::detail {

EmitPlan::EmitPlan(const cont::Chunks& threads, Id rows)
    : chunks_(threads.GetNumberOfChunks()), wordsPerChunk_((threads.ChunkSize + 63) / 64) {
  const Id counts = rows * (chunks_ + 1);
  memory_ = cont::AllocateBytes(static_cast<std::size_t>(counts + chunks_ * wordsPerChunk_) * sizeof(Id));
  counts_ = static_cast<Id*>(memory_.get());
  bits_ = static_cast<UInt64*>(memory_.get()) + counts;
}

EmitPlan::~EmitPlan() = default;

Id EmitPlan::Sum(Id row) const {
  return At(row, chunks_) = cont::CountsToOffsets({&At(row, 0), static_cast<std::size_t>(chunks_)});
}

Id EmitPlan::ListRuns(Id chunk, Id size, UInt16* runs) const {
  const UInt64* bits = GetBits(chunk);
  Id count = 0;
  for (Id first = 0; first < size; first += 64) {
    for (UInt64 emitted = *bits++; emitted != 0; emitted &= emitted - 1)
      runs[count++] = static_cast<UInt16>(first + __builtin_ctzll(emitted));
  }
  return count;
}

void EmitPlan::ThrowDisagreement(std::size_t position, Id counted, Id written) {
  throw cont::ErrorExecution(fmt::format(
      "argument {} (EmitOut or MeshOut): some inputs emitted {} values when counted, but {} when written; "
      "a worklet must emit as many in both passes",
      position, counted, written));
}

}  // namespace vizlet::worklet::detail
