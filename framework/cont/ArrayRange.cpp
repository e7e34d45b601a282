#include <vizlet/cont/ArrayRange.h>

#include <cmath>
#include <mutex>

namespace vizlet::cont {

std::vector<Range> ComputeRanges(const UnknownArrayHandle& array) {
  const Id components = array.GetNumberOfComponents();
  std::vector<Range> ranges(static_cast<std::size_t>(components));
  if (!IsNumeric(array.GetComponentType())) return ranges;
  std::mutex mutex;
  CallWithScalarType(array.GetComponentType(), [&]<typename T>(T) {
    const ArrayHandle<T> flat = array.GetComponents<T>();
    ForEachRange(array.GetNumberOfValues(), [&, values = flat.ReadSpan().data()](Id begin, Id end) {
      for (Id component = 0; component < components; ++component) {
        Range range;
        for (Id i = begin; i < end; ++i) {
          // Adding zero turns -0 into 0, which would otherwise win or lose by the order of the chunks.
          const Float64 value = static_cast<Float64>(values[i * components + component]) + 0.0;
          if (std::isfinite(value)) range.Include(value);
        }
        const std::lock_guard lock(mutex);
        ranges[static_cast<std::size_t>(component)].Include(range);
      }
    });
  });
  return ranges;
}

}  // namespace vizlet::cont
