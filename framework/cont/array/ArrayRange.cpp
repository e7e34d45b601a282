#include <vizlet/cont/array/ArrayRange.h>

#include <algorithm>
#include <array>
#include <limits>
#include <mutex>

#include <vizlet/cont/array/detail/GpuArrays.h>
#include <vizlet/cont/device/detail/InstructionSet.h>

namespace vizlet::cont {
namespace {

/// Numbers are dealt to at most this many lanes, each of which sees one component: a loop that vectorizes.
constexpr Id Lanes = 96;

/// The least and greatest finite number of each lane.
template <typename T>
struct LaneRanges {
  static constexpr T Least = std::numeric_limits<T>::lowest();
  static constexpr T Most = std::numeric_limits<T>::max();

  LaneRanges() {
    Low.fill(Most);
    High.fill(Least);
  }

  void Include(const T* __restrict numbers, Id count) {
    for (std::size_t lane = 0; lane < static_cast<std::size_t>(count); ++lane) {
      const T number = numbers[lane];
      Low[lane] = std::min(Low[lane], number >= Least ? number : Most);
      High[lane] = std::max(High[lane], number <= Most ? number : Least);
    }
  }

  Range Get(Id lane) const {
    const T low = Low[static_cast<std::size_t>(lane)];
    const T high = High[static_cast<std::size_t>(lane)];
    // Adding zero turns -0 into 0, which would otherwise win or lose by the order of the chunks.
    return low <= high ? Range(static_cast<Float64>(low) + 0.0, static_cast<Float64>(high) + 0.0) : Range();
  }

  std::array<T, Lanes> Low;
  std::array<T, Lanes> High;
};

}  // namespace

std::vector<Range> ComputeRanges(const UnknownArrayHandle& array) {
  const Id components = array.GetNumberOfComponents();
  std::vector<Range> ranges(static_cast<std::size_t>(components));
  if (!IsNumeric(array.GetComponentType()) || components == 0) return ranges;
  if (auto* gpu = detail::FindGpuArrays(); gpu != nullptr && array.IsStorageType<StorageTagBasic>() &&
                                           array.GetBuffer().IsOnDevice(DeviceAdapterTagCuda{}))
    return gpu->ComputeRanges(array);
  const Id rowLength = std::max(components, Lanes / components * components);
  std::mutex mutex;
  CallWithScalarType(array.GetComponentType(), [&]<typename T>(T) {
    const ArrayHandle<T> flat = array.GetComponents<T>();
    ForEachRange(array.GetNumberOfValues(), [&, numbers = flat.ReadSpan().data()](Id begin, Id end) {
      for (Id first = 0; first < rowLength; first += Lanes) {
        const Id width = std::min(Lanes, rowLength - first);
        LaneRanges<T> lanes;
        RunVectorized<std::floating_point<T>>([&] {
          for (Id at = begin * components + first; at < end * components; at += rowLength)
            lanes.Include(numbers + at, std::min(width, end * components - at));
        });
        const std::lock_guard lock(mutex);
        for (Id lane = 0; lane < width; ++lane)
          ranges[static_cast<std::size_t>((first + lane) % components)].Include(lanes.Get(lane));
      }
    });
  });
  return ranges;
}

}  // namespace vizlet::cont
