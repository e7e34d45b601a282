// The one loop that the window's thread runs over whole arrays, so it is compiled apart, to be vectorized.
#include "gui/view/Positions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include <vizlet/cont/device/Scheduler.h>

namespace vizlet::gui {
namespace {

/// Fills `numbers` with one component or the magnitude of the values from `first` on.
void ReadNumbers(const cont::UnknownArrayHandle& array, const void* bytes, Id component, Id first,
                 std::span<Float64> numbers) {
  const Id width = array.GetNumberOfComponents();
  cont::CallWithScalarType(array.GetComponentType(), [&]<typename T>(T) {
    const T* value = static_cast<const T*>(bytes) + first * width;
    if (component >= 0) {
      for (Id i = 0; Float64 & number : numbers)
        number = static_cast<Float64>(value[i++ * width + component]);
      return;
    }
    for (Float64& number : numbers) {
      Float64 squares = 0;
      for (const T* end = value + width; value < end; ++value)
        squares += static_cast<Float64>(*value) * static_cast<Float64>(*value);
      number = std::sqrt(squares);
    }
  });
}

}  // namespace

cont::ArrayHandle<Float32> FindPositions(const cont::UnknownArrayHandle& values, IdComponent component,
                                         const Range& range, bool isLogarithmic, Float32 missing) {
  auto positions = cont::AllocateArrayHandle<Float32>(values.GetNumberOfValues());
  Float32* const all = positions.WriteSpan().data();
  const auto bytes = values.GetBuffer().Lend();
  // Halves, since the length of a range may be more than a double holds.
  const Float64 low = (isLogarithmic ? std::log(range.Min) : range.Min) / 2;
  const Float64 high = (isLogarithmic ? std::log(range.Max) : range.Max) / 2;
  const Float64 gain = high > low ? 1 / (high - low) : 0;
  const Float64 start = high > low ? 0 : 0.5;
  cont::ForEachRange(values.GetNumberOfValues(), [=, &values](Id begin, Id end) {
    std::array<Float64, 512> batch;
    for (Id first = begin; first < end; first += std::ssize(batch)) {
      const std::span numbers(batch.data(), std::min(batch.size(), static_cast<std::size_t>(end - first)));
      ReadNumbers(values, bytes.get(), component, first, numbers);
      if (isLogarithmic) {
        for (Float64& number : numbers) number = std::log(std::max(number, 0.0));
      }
      for (Float32* to = all + first; const Float64 number : numbers) {
        const auto at = static_cast<Float32>(start + (number / 2 - low) * gain);
        *to++ = std::isnan(at) ? missing : std::min(std::max(at, 0.0F), 1.0F);
      }
    }
  });
  return positions;
}

}  // namespace vizlet::gui
