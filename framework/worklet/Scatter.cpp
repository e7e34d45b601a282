#include <vizlet/worklet/Scatter.h>

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include <vizlet/cont/array/Offsets.h>

namespace vizlet::worklet {

void detail::CheckIndices(const cont::ArrayHandle<Id>& indices, Id range, const char* owner) {
  cont::ForEachRange(indices.GetNumberOfValues(), [&, values = indices.ReadSpan().data()](Id begin, Id end) {
    const Id* bad =
        std::find_if(values + begin, values + end, [range](Id index) { return index < 0 || index >= range; });
    if (bad != values + end)
      throw cont::ErrorBadValue(fmt::format("{}: entry {} is {}, but it must be from 0 to {}", owner,
                                            bad - values, *bad, range - 1));
  });
}

ScatterCounting::ScatterCounting(const cont::UnknownArrayHandle& counts, cont::DeviceAdapterId device,
                                 bool keepInputToOutputMap)
    : inputRange_(counts.GetNumberOfValues()) {
  if (counts.GetNumberOfComponents() != 1 || cont::IsFloatingPoint(counts.GetComponentType())) {
    throw cont::ErrorBadType("ScatterCounting: counts are integers, but the array holds " +
                             counts.GetValueTypeName());
  }
  const cont::ArrayHandle<Id> offsets = counts.ConvertTo(cont::ScalarType::Int64).GetComponents<Id>();
  detail::CheckIndices(offsets, std::numeric_limits<IdComponent>::max(), "ScatterCounting");
  const Id total = cont::CountsToOffsets(offsets.WriteSpan(), device);
  outputToInput_.Allocate(total);
  visits_.Allocate(total);
  const Id* first = offsets.ReadSpan().data();
  Id* inputs = outputToInput_.WriteSpan().data();
  IdComponent* visits = visits_.WriteSpan().data();
  cont::ForEachRange(
      inputRange_,
      [&](Id begin, Id end) {
        for (Id input = begin; input < end; ++input) {
          for (Id output = first[input], last = input + 1 < inputRange_ ? first[input + 1] : total;
               output < last; ++output) {
            inputs[output] = input;
            visits[output] = static_cast<IdComponent>(output - first[input]);
          }
        }
      },
      device);
  if (keepInputToOutputMap) inputToOutput_ = offsets;
}

Id ScatterCounting::GetOutputRange(Id inputRange) const {
  if (inputRange != inputRange_)
    throw cont::ErrorArgumentSize(inputRange_, inputRange, "inputs for ScatterCounting");
  return outputToInput_.GetNumberOfValues();
}

}  // namespace vizlet::worklet
