#pragma once

#include <vector>

#include "gui/look/Ticks.h"
#include "gui/view/ColorMap.h"

namespace vizlet::gui {

/// A value that has a colour of its own.
struct Category {
  Float64 Value = 0;
  QString Name;
  QColor Color;

  bool operator==(const Category&) const = default;
};

/// What colours mean.
struct Legend {
  QString Title;
  /// One value for a constant field, and empty for one without a finite value.
  Scale Spread;
  ColorMap Map = {};
  /// In the place of the map, if there are any. Their values rise.
  std::vector<Category> Categories = {};
  QString Units = {};
  /// As in `FieldColors`.
  std::string NumberFormat = {};
  Anchor Place = Anchor::BottomRight;
  bool IsShown = true;
  /// Whether there are values beyond an end, which have its colour.
  bool IsCutBelow = false;
  bool IsCutAbove = false;

  /// The title with the units.
  QString GetHeading() const;
  /// One value, in the legend's format but with digits of its own.
  QString Write(Float64 value) const;
  /// Both ends, and the edges of bands or round numbers between them, in `most` intervals if it can be.
  std::vector<Tick> ListTicks(int most) const;

  bool operator==(const Legend&) const = default;
};

/// The smallest range round `scale` whose ends are round numbers. So are the edges of its `bands`, if it is
/// linear and has any. One that is even about zero stays so.
Range RoundOutwards(const Scale& scale, int bands);

}  // namespace vizlet::gui
