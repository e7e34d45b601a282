#include "gui/view/Legend.h"

#include <array>

#include <QRegularExpression>

#include "gui/look/Text.h"

// A range is rounded by trying steps of a few round sizes, from small to large, and keeping the tightest
// cover that has a fitting number of them. The ticks find those steps again from the rounded range, so a
// legend stores none. A step is digits and a power of ten, so that its multiples are the numbers that one
// would type.
namespace vizlet::gui {
namespace {

/// A range that passes a round number by this part of a step does so by rounding.
constexpr Float64 StepSlack = 1e-4;

/// A round distance between numbers.
struct RoundStep {
  Float64 Digits;
  Float64 Exponent;

  /// Exactly the number that would be typed.
  Float64 Times(Float64 count) const {
    const Float64 power = std::pow(10, std::abs(Exponent));
    return (Exponent < 0 ? count * Digits / power : count * Digits * power) + 0.0;
  }
  Float64 CountDown(Float64 value) const { return std::floor(value / Times(1) + StepSlack); }
  Float64 CountUp(Float64 value) const { return std::ceil(value / Times(1) - StepSlack); }
};

/// Rising, from the power of ten below `least` over three of them.
std::vector<RoundStep> ListRoundSteps(Float64 least, std::initializer_list<Float64> digits) {
  std::vector<RoundStep> steps;
  for (int power = -1; power < 2; ++power) {
    for (const Float64 one : digits) steps.push_back({one, std::floor(std::log10(least)) + power});
  }
  return steps;
}

bool CanBeRounded(const Range& range) {
  return range.Length() > std::max(1e-290, 1e-11 * std::max(-range.Min, range.Max)) &&
         std::max(-range.Min, range.Max) < 1e290;
}

/// The least range round `range` that is up to ten round steps long, and their number.
std::pair<Range, int> CoverWithSteps(const Range& range) {
  std::pair<Range, int> best{range, 0};
  for (const RoundStep& step : ListRoundSteps(range.Length() / 10, {10, 20, 25, 50})) {
    const Float64 count = step.CountUp(range.Max) - step.CountDown(range.Min);
    const Range cover(step.Times(step.CountDown(range.Min)), step.Times(step.CountUp(range.Max)));
    if (count <= 10 && (best.second == 0 || (count >= 4 && cover.Length() < 1.001 * best.first.Length())))
      best = {cover, static_cast<int>(count)};
  }
  return best;
}

Range CoverWithBands(const Range& range, int bands) {
  for (const RoundStep& step :
       ListRoundSteps(range.Length() / bands, {10, 12, 15, 20, 25, 30, 40, 50, 60, 80})) {
    const Float64 first = range.Min == -range.Max ? -bands / 2.0 : step.CountDown(range.Min);
    if (first + bands >= range.Max / step.Times(1) - StepSlack)
      return {step.Times(first), step.Times(first + bands)};
  }
  return range;
}

/// To 1, 2 or 5 times a power of ten.
Range CoverLogarithmically(const Range& range) {
  Range cover = range;
  for (const RoundStep& step : ListRoundSteps(range.Min, {10, 20, 50})) {
    if (step.CountDown(range.Min) >= 1) cover.Min = step.Times(1);
  }
  for (const RoundStep& step : ListRoundSteps(range.Max, {10, 20, 50})) {
    if (step.CountUp(range.Max) <= 1) return {cover.Min, step.Times(1)};
  }
  return cover;
}

/// "2.50e+08" as "2.50e8".
QString ShortenExponent(QString text) {
  static const QRegularExpression padding("e(?:\\+|(-))0?(?=\\d)");
  return text.replace(padding, "e\\1");
}

/// Without a `format`, `value` gets the decimals of a number as large as `largest` with that many `digits`.
QString WriteLegendNumber(Float64 value, const std::string& format, Float64 largest, int digits) {
  static const QRegularExpression example("^0(?:\\.(0{1,15}))?(e0)?$");
  static const QRegularExpression signOfZero("^-(?=[0.]*(e|$))");
  static const QRegularExpression lastZeros("(?:\\.0+|(\\.\\d*[1-9])0+)(?=e|$)");
  if (const QRegularExpressionMatch match = example.match(ToQt(format)); match.hasMatch()) {
    const auto decimals = static_cast<int>(match.capturedLength(1));
    return ShortenExponent(QString::number(value, match.capturedLength(2) > 0 ? 'e' : 'f', decimals))
        .remove(signOfZero);
  }
  if (value == 0 || !std::isfinite(value)) return QString::number(value + 0.0);
  const auto power = static_cast<int>(std::floor(std::log10(largest)));
  const QString text = power < -3 || power >= std::max(6, digits)
                           ? ShortenExponent(QString::number(value, 'e', digits - 1))
                           : QString::number(value, 'f', std::max(0, digits - 1 - power));
  return QString(text).replace(lastZeros, "\\1").remove(signOfZero);
}

/// Every so many of `count` intervals, evenly if that can be.
int ChooseTickStride(int count, int most) {
  const int least = (count + most - 1) / most;
  for (int stride = least; 2 * stride <= count; ++stride) {
    if (count % stride == 0) return stride;
  }
  return least;
}

}  // namespace

QString Legend::GetHeading() const { return Units.isEmpty() ? Title : Title + " [" + Units + ']'; }

QString Legend::Write(Float64 value) const {
  const auto category = std::ranges::find(Categories, value, &Category::Value);
  if (category != Categories.end()) return category->Name;
  const int digits = Spread.Values.Length() > 0 ? CountDigits(Spread.Values) : 6;
  return WriteLegendNumber(value, NumberFormat, std::abs(value), digits) +
         (Units.isEmpty() ? "" : ' ' + Units);
}

std::vector<Tick> Legend::ListTicks(int most) const {
  const Range& range = Spread.Values;
  int count = range.Length() > 0 ? Map.Bands : 0;
  if (count == 0 && !Spread.IsLogarithmic && CanBeRounded(range)) {
    const auto [cover, steps] = CoverWithSteps(range);
    if (cover == range) count = steps;
  }
  std::vector<Tick> ticks = count > 0 ? std::vector<Tick>() : ChooseTicks(Spread);
  const int stride = count > 0 ? ChooseTickStride(count, std::max(most, 1)) : 1;
  for (int i = 0; i < count; i += stride) {
    const Float64 value = Spread.ValueAt(static_cast<Float64>(i) / count);
    ticks.push_back({!Spread.IsLogarithmic && i > 0 && std::abs(value) < 1e-12 * range.Max ? 0 : value, {}});
  }
  if (count > 0) ticks.push_back({range.Max, {}});
  for (Tick& tick : ticks) {
    const Float64 largest = Spread.IsLogarithmic ? tick.Value : std::max(-range.Min, range.Max);
    tick.Text = WriteLegendNumber(tick.Value, NumberFormat, largest, CountDigits(range));
  }
  if (IsCutBelow && !ticks.empty()) ticks.front().Text.prepend("≤ ");
  if (IsCutAbove && !ticks.empty()) ticks.back().Text.prepend("≥ ");
  return ticks;
}

Range RoundOutwards(const Scale& scale, int bands) {
  const Range& range = scale.Values;
  if (!CanBeRounded(range) || (scale.IsLogarithmic && range.Min < 1e-290)) return range;
  if (scale.IsLogarithmic && range.Max > 3 * range.Min) return CoverLogarithmically(range);
  return bands > 1 && !scale.IsLogarithmic ? CoverWithBands(range, bands) : CoverWithSteps(range).first;
}

}  // namespace vizlet::gui
