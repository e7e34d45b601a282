#include <vizlet/cont/array/ConvertNumComponentsToOffsets.h>

#include <algorithm>

#include <vizlet/cont/array/Offsets.h>

namespace vizlet::cont {

void ConvertNumComponentsToOffsets(const UnknownArrayHandle& lengths, ArrayHandle<Id>& offsets, Id& total,
                                   DeviceAdapterId device) {
  if (lengths.GetNumberOfComponents() != 1 || lengths.GetComponentType() > ScalarType::UInt64) {
    throw ErrorBadType("cannot make offsets from lengths of type " + lengths.GetValueTypeName() +
                       "; give one integer for each group");
  }
  const ArrayHandle<Id> counts = lengths.ConvertTo(ScalarType::Int64).GetComponents<Id>();
  offsets.Allocate(counts.GetNumberOfValues() + 1);
  const std::span<Id> sums = offsets.WriteSpan();
  ForEachRange(
      counts.GetNumberOfValues(),
      [from = counts.ReadSpan().data(), to = sums.data()](Id begin, Id end) {
        std::copy(from + begin, from + end, to + begin);
      },
      device);
  sums.back() = 0;
  total = CountsToOffsets(sums, device);
}

void ConvertNumComponentsToOffsets(const UnknownArrayHandle& lengths, ArrayHandle<Id>& offsets,
                                   DeviceAdapterId device) {
  Id total = 0;
  ConvertNumComponentsToOffsets(lengths, offsets, total, device);
}

ArrayHandle<Id> ConvertNumComponentsToOffsets(const UnknownArrayHandle& lengths, Id& total,
                                              DeviceAdapterId device) {
  ArrayHandle<Id> offsets;
  ConvertNumComponentsToOffsets(lengths, offsets, total, device);
  return offsets;
}

ArrayHandle<Id> ConvertNumComponentsToOffsets(const UnknownArrayHandle& lengths, DeviceAdapterId device) {
  Id total = 0;
  return ConvertNumComponentsToOffsets(lengths, total, device);
}

}  // namespace vizlet::cont
