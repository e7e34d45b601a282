#pragma once

#include <span>
#include <string>
#include <string_view>

#include <QColor>

#include <vizlet/core/Vec.h>

namespace vizlet::gui {

/// Colours for the positions from 0 to 1. Perceived lightness changes evenly, so that a map shows no false
/// bands and reads the same in grey: from end to end, or from each end to the middle of a diverging map.
struct ColorMap {
  /// As it is saved and shown.
  std::string_view Name;
  bool IsDiverging;
  /// CIELAB's lightness, chroma, and hue in degrees.
  Vec3f_64 (*Trace)(Float64 position);
  bool IsReversed = false;

  /// Red, green and blue of sRGB, from 0 to 1.
  Vec3f_64 At(Float64 position) const;
  QColor ColorAt(Float64 position) const;
  bool operator==(const ColorMap&) const = default;
};

/// The first is the default.
std::span<const ColorMap> ListColorMaps();

/// The default if there is none of this name.
ColorMap FindColorMap(const std::string& name, bool reversed = false);

}  // namespace vizlet::gui
