// The loops that the window's thread runs over whole arrays, so they are compiled apart, to be vectorized.
#include "gui/view/Positions.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <vizlet/cont/Components.h>
#include <vizlet/cont/device/Scheduler.h>

namespace vizlet::gui {
namespace {

constexpr Id BatchSize = 512;

/// Reads one component or the magnitude of a field's values.
class BatchReader {
public:
  BatchReader(const cont::Field& field, IdComponent component)
      : type_(field.GetComponentType()),
        width_(field.GetNumberOfComponents()),
        component_(component),
        bytes_(field.GetData().GetBuffer().Lend()),
        weights_(static_cast<std::size_t>(width_), 1) {
    const Vec<Float64, 9> first = cont::WeighSquares(field);
    for (IdComponent i = 0; i < 9 && i < width_; ++i) weights_[static_cast<std::size_t>(i)] = first[i];
  }

  /// Calls `visit(first, numbers)` for batches of the values from `begin` up to `end`.
  void ForEachBatch(Id begin, Id end, const std::invocable<Id, std::span<Float64>> auto& visit) const {
    std::array<Float64, BatchSize> batch;
    for (Id first = begin; first < end; first += BatchSize) {
      const std::span numbers(batch.data(), static_cast<std::size_t>(std::min(BatchSize, end - first)));
      Read(first, numbers);
      visit(first, numbers);
    }
  }

private:
  void Read(Id first, std::span<Float64> numbers) const {
    cont::CallWithScalarType(type_, [&, width = width_, component = component_]<typename T>(T) {
      const T* value = static_cast<const T*>(bytes_.get()) + first * width;
      if (component >= 0) {
        for (Id i = 0; Float64 & number : numbers)
          number = static_cast<Float64>(value[i++ * width + component]);
        return;
      }
      for (Float64& number : numbers) {
        Float64 squares = 0;
        for (const Float64 weight : weights_) {
          squares += weight * static_cast<Float64>(*value) * static_cast<Float64>(*value);
          ++value;
        }
        number = std::sqrt(squares);
      }
    });
  }

  cont::ScalarType type_;
  Id width_;
  Id component_;
  std::shared_ptr<const void> bytes_;
  std::vector<Float64> weights_;
};

/// Gives a function that turns numbers into their places in `range`, which may be beyond 0 and 1.
auto MakePlacer(const Range& range, bool isLogarithmic) {
  // Halves, since the length of a range may be more than a double holds.
  const Float64 low = (isLogarithmic ? std::log(range.Min) : range.Min) / 2;
  const Float64 high = (isLogarithmic ? std::log(range.Max) : range.Max) / 2;
  const Float64 gain = high > low ? 1 / (high - low) : 0;
  const Float64 start = high > low ? 0 : 0.5;
  return [=](std::span<Float64> numbers) {
    if (isLogarithmic) {
      for (Float64& number : numbers) number = std::log(std::max(number, 0.0));
    }
    for (Float64& number : numbers) number = start + (number / 2 - low) * gain;
  };
}

/// `store(place)` for each value. A place is from 0 to 1, or NaN.
template <Arithmetic T>
cont::ArrayHandle<T> PlaceValues(const cont::Field& field, IdComponent component, const Range& range,
                                 bool isLogarithmic, const std::invocable<Float32> auto& store) {
  auto positions = cont::AllocateArrayHandle<T>(field.GetNumberOfValues());
  T* const all = positions.WriteSpan().data();
  const BatchReader reader(field, component);
  const auto place = MakePlacer(range, isLogarithmic);
  cont::ForEachRange(field.GetNumberOfValues(), [&](Id begin, Id end) {
    reader.ForEachBatch(begin, end, [place, all, store](Id first, std::span<Float64> numbers) {
      place(numbers);
      for (T* to = all + first; const Float64 number : numbers)
        *to++ = store(std::min(std::max(static_cast<Float32>(number), 0.0F), 1.0F));
    });
  });
  return positions;
}

}  // namespace

cont::ArrayHandle<Float32> FindPositions(const cont::Field& field, IdComponent component, const Range& range,
                                         bool isLogarithmic) {
  return PlaceValues<Float32>(field, component, range, isLogarithmic, [](Float32 place) { return place; });
}

cont::ArrayHandle<UInt16> FindLevels(const cont::Field& field, IdComponent component, const Range& range,
                                     bool isLogarithmic) {
  return PlaceValues<UInt16>(field, component, range, isLogarithmic, [](Float32 place) {
    return static_cast<UInt16>(std::isnan(place) ? 0 : ToLevel(place));
  });
}

std::vector<Id> CountPositions(const cont::Field& field, IdComponent component, const Range& range,
                               bool isLogarithmic, std::size_t bins) {
  std::vector<Id> counts(bins);
  const BatchReader reader(field, component);
  const auto place = MakePlacer(range, isLogarithmic);
  const Id all = field.GetNumberOfValues();
  // Odd, so that the batches of a grid do not all lie in one plane.
  const Id stride = std::max(BatchSize, all / 601 | 1);
  for (Id begin = 0; begin < all; begin += stride) {
    reader.ForEachBatch(begin, std::min(begin + BatchSize, all), [&](Id, std::span<Float64> numbers) {
      place(numbers);
      for (const Float64 at : numbers) {
        if (at >= 0 && at <= 1)
          ++counts[std::min(static_cast<std::size_t>(at * static_cast<Float64>(bins)), bins - 1)];
      }
    });
  }
  return counts;
}

cont::ArrayHandle<Vec3ui_8> FindCategoryColors(const cont::Field& field, std::span<const Float64> categories,
                                               std::span<const Vec3ui_8> colors) {
  auto result = cont::AllocateArrayHandle<Vec3ui_8>(field.GetNumberOfValues());
  Vec3ui_8* const all = result.WriteSpan().data();
  const BatchReader reader(field, 0);
  cont::ForEachRange(field.GetNumberOfValues(), [&](Id begin, Id end) {
    reader.ForEachBatch(begin, end, [&](Id first, std::span<Float64> numbers) {
      for (Vec3ui_8* to = all + first; const Float64 number : numbers) {
        const auto found = std::ranges::lower_bound(categories, number);
        const bool isOne = found != categories.end() && *found == number;
        *to++ = colors[isOne ? static_cast<std::size_t>(found - categories.begin()) : categories.size()];
      }
    });
  });
  return result;
}

}  // namespace vizlet::gui
