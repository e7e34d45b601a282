#include <vizlet/cont/array/ArrayHandleIndices.h>

#include <atomic>

#include <vizlet/cont/array/detail/GpuArrays.h>

namespace vizlet::cont {
namespace {

ArrayHandleIndices::StorageType Narrowed(const ArrayHandle<Int64>& values) {
  const Id count = values.GetNumberOfValues();
  const auto narrow = AllocateArrayHandle<Int32>(count);
  if (auto* gpu = detail::FindGpuArrays(); gpu != nullptr && !values.IsOnHost()) {
    if (gpu->Narrow(values, narrow)) return detail::AsStored(narrow);
    return {values.GetStorage().GetBuffer().Freeze(), false};
  }
  const Int64* from = values.ReadSpan().data();
  Int32* to = narrow.WriteSpan().data();
  std::atomic<bool> fits = true;
  ForEachRange(count, [&](Id begin, Id end) {
    if (!fits.load(std::memory_order_relaxed)) return;
    Int64 lost = 0;
    for (Id i = begin; i < end; ++i) {
      to[i] = static_cast<Int32>(from[i]);
      lost |= from[i] ^ static_cast<Int32>(from[i]);
    }
    if (lost != 0) fits = false;
  });
  if (fits) return {narrow.GetStorage().GetBuffer(), true};
  return {values.GetStorage().GetBuffer().Freeze(), false};
}

}  // namespace

ArrayHandleIndices::ArrayHandleIndices(const cont::ArrayHandle<Int32>& values)
    : ArrayHandle(StorageType{values.GetStorage().GetBuffer().Freeze(), true}) {}

ArrayHandleIndices::ArrayHandleIndices(const cont::ArrayHandle<Int64>& values)
    : ArrayHandle(Narrowed(values)) {}

ArrayHandle<Id> ArrayHandleIndices::Widen() const {
  return IsNarrow() ? Snapshot(*this) : make_ArrayHandleOver<Id>(GetBuffer());
}

}  // namespace vizlet::cont
