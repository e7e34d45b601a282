#include "gui/view/ColorMap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <vtkMath.h>

namespace vizlet::gui {
namespace {

/// The chroma dips in the middle, where sRGB has no strong blue-greens.
Vec3f_64 TraceVioletToYellow(Float64 at) {
  return {std::lerp(31.0, 91.0, at), 30 + 150 * (at - 0.4) * (at - 0.4), std::lerp(312.0, 96.0, at)};
}

Vec3f_64 TraceHeat(Float64 at) {
  return {std::lerp(16.0, 96.0, at), 30 + 42 * std::sin(std::numbers::pi * at), std::lerp(-45.0, 100.0, at)};
}

Vec3f_64 TraceIce(Float64 at) {
  return {std::lerp(22.0, 96.0, at), std::lerp(50.0, 8.0, at * at / 2 + at / 2), std::lerp(295.0, 205.0, at)};
}

Vec3f_64 TraceGrey(Float64 at) { return {std::lerp(12.0, 98.0, at), 0, 0}; }

/// Pale grey in the middle, and equally dark at the ends.
template <int LowHue, int LowChroma, int HighHue, int HighChroma>
Vec3f_64 TraceDiverging(Float64 at) {
  const Float64 out = std::abs(2 * at - 1);
  const Float64 strength = std::sin(out * std::numbers::pi / 2);
  return {std::lerp(93.0, 38.0, out), strength * (at < 0.5 ? LowChroma : HighChroma),
          (at < 0.5 ? LowHue : HighHue) + (at < 0.5 ? -18 : 14) * (1 - out)};
}

constexpr std::array<ColorMap, 6> ColorMaps{{{"violet to yellow", false, TraceVioletToYellow},
                                             {"heat", false, TraceHeat},
                                             {"ice", false, TraceIce},
                                             {"grey", false, TraceGrey},
                                             {"blue to red", true, TraceDiverging<285, 50, 30, 58>},
                                             {"teal to brown", true, TraceDiverging<205, 25, 60, 48>}}};

}  // namespace

Vec3f_64 ColorMap::At(Float64 position) const {
  const Vec3f_64 polar = Trace(IsReversed ? 1 - position : position);
  const Float64 hue = vtkMath::RadiansFromDegrees(polar[2]);
  Vec3f_64 color;
  vtkMath::LabToRGB(polar[0], polar[1] * std::cos(hue), polar[1] * std::sin(hue), &color[0], &color[1],
                    &color[2]);
  return color;
}

QColor ColorMap::ColorAt(Float64 position) const {
  const Vec3f_64 color = At(position) * 255.0;
  return {qRound(color[0]), qRound(color[1]), qRound(color[2])};
}

std::span<const ColorMap> ListColorMaps() { return ColorMaps; }

ColorMap FindColorMap(const std::string& name, bool reversed) {
  const auto found = std::ranges::find(ColorMaps, name, &ColorMap::Name);
  ColorMap map = found == ColorMaps.end() ? ColorMaps.front() : *found;
  map.IsReversed = reversed;
  return map;
}

}  // namespace vizlet::gui
