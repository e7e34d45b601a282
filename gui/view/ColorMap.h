#pragma once

#include <optional>
#include <string>
#include <vector>

#include <QColor>

#include <vizlet/core/Vec.h>

#include "gui/document/FieldColors.h"

namespace vizlet::gui {

/// Colours for the positions from 0 to 1.
struct ColorMap {
  /// As it is saved and shown.
  std::string Name;
  /// Red, green and blue of sRGB, from 0 to 1, at evenly spaced positions. Black without any.
  std::vector<Vec3f_64> Colors;
  /// Whether it is pale in the middle, which stands for zero.
  bool IsDiverging = false;
  bool IsReversed = false;
  /// The number of flat colours, the first and the last of which are the map's ends; 0 for a smooth map.
  int Bands = 0;

  Vec3f_64 At(Float64 position) const;
  QColor ColorAt(Float64 position) const;
  bool operator==(const ColorMap&) const = default;
};

/// The first is the default.
const std::vector<ColorMap>& ListColorMaps();
inline constexpr const char* DefaultDivergingMap = "cool to warm";

/// The name in that list of a map as people spell it, such as "Cool to Warm", "coolwarm" or "gray".
std::optional<std::string> FindMapName(const std::string& typed);

/// The default if there is none of this name.
ColorMap FindColorMap(const std::string& name);
/// The map that `colors` hold or name, or else the one called `fallback`, with their direction and bands.
ColorMap MakeColorMap(const FieldColors& colors, const std::string& fallback);

/// Gives `colors` the first map of a JSON file that ParaView has exported. Throws `ErrorFile`.
void ImportColorMap(const std::string& path, FieldColors& colors);

/// Colours that are easily told apart, the first dozen most so.
QColor GetCategoryColor(std::size_t index);

}  // namespace vizlet::gui
