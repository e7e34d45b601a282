#include "gui/look/Ticks.h"

#include <algorithm>
#include <cmath>

#include "gui/look/Text.h"

namespace vizlet::gui {
namespace {

Tick MakeTick(const Range& range, Float64 value) {
  const int digits = CountDigits(range);
  const bool isShortWhole = std::abs(value) >= 1000 && std::max(-range.Min, range.Max) < 1e6 && digits <= 4;
  return {value, isShortWhole ? QString::number(value, 'f', 0) : QString::number(value + 0.0, 'g', digits)};
}

/// The multiples of the largest 1, 2 or 5 times a power of ten that fits `count` times into `range`.
std::vector<Float64> FindRoundNumbers(const Range& range, int count) {
  const Float64 most = range.Max / count - range.Min / count;
  const Float64 power = std::pow(10, std::floor(std::log10(most)));
  const Float64 step = power * (most / power >= 5 ? 5 : most / power >= 2 ? 2 : 1);
  std::vector<Float64> numbers;
  for (int i = 0; i <= 3 * count; ++i) {
    const Float64 value = (std::ceil(range.Min / step - 1e-9) + i) * step;
    if (value <= range.Max + 1e-9 * step) numbers.push_back(value);
  }
  return numbers;
}

}  // namespace

Float64 Scale::ValueAt(Float64 position) const {
  if (IsLogarithmic) return std::exp(std::lerp(std::log(Values.Min), std::log(Values.Max), position));
  return std::lerp(Values.Min, Values.Max, position);
}

std::vector<Tick> ChooseRoundTicks(const Scale& scale, int count) {
  const Range& range = scale.Values;
  if (!range.IsNonEmpty()) return {};
  if (range.Length() == 0) return {MakeTick(range, range.Min)};
  const bool hasDecades = scale.IsLogarithmic && range.Max > 30 * range.Min;
  const Range spread = hasDecades ? Range(std::log10(range.Min), std::log10(range.Max)) : range;
  std::vector<Tick> ticks;
  for (const Float64 number : FindRoundNumbers(spread, count)) {
    if (!hasDecades || std::abs(number - std::round(number)) < 1e-9)
      ticks.push_back(MakeTick(range, hasDecades ? std::pow(10, std::round(number)) : number));
  }
  return ticks;
}

std::vector<Tick> ChooseTicks(const Scale& scale) {
  std::vector<Tick> ticks = ChooseRoundTicks(scale, 4);
  if (scale.Values.Length() == 0) return ticks;
  Float64 last = 0;
  std::erase_if(ticks, [&](const Tick& tick) {
    const Float64 at = scale.PositionOf(tick.Value);
    if (at <= last + 0.06 || at >= 0.94) return true;
    last = at;
    return false;
  });
  ticks.insert(ticks.begin(), MakeTick(scale.Values, scale.Values.Min));
  ticks.push_back(MakeTick(scale.Values, scale.Values.Max));
  return ticks;
}

}  // namespace vizlet::gui
