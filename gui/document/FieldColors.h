#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <vizlet/core/Range.h>
#include <vizlet/pipeline/Graph.h>

namespace vizlet::gui {

/// Where in a view a legend or a text stands.
enum class Anchor { TopLeft, Top, TopRight, BottomLeft, Bottom, BottomRight };
/// As they are saved and shown, in the same order.
inline constexpr std::array<const char*, 6> AnchorNames{"top left",    "top",    "top right",
                                                        "bottom left", "bottom", "bottom right"};
Anchor ReadAnchor(const pipeline::Properties& properties, const std::string& name, Anchor fallback);

/// How a field's values become colours, and what its legend says. What a file gives wrongly has its default,
/// and only what differs from that is saved.
struct FieldColors {
  static constexpr int MostBands = 64;

  /// Empty to suit the data.
  std::string Map;
  /// A map from a file: a position from 0 to 1 and red, green and blue for each point, and the name of the
  /// space in which they are blended.
  std::vector<Float64> MapPoints;
  std::string MapSpace;
  bool IsReversed = false;
  bool IsLogarithmic = false;
  /// Unset to follow the data: over all time steps, unless it `FollowsStep`.
  std::optional<Range> FixedRange;
  bool FollowsStep = false;
  /// The number of flat colours; 0 for a smooth map.
  int Bands = 0;
  /// Whether each value has a colour of its own. Unset, labels have.
  std::optional<bool> HasCategories;
  std::map<Float64, std::string> CategoryNames;

  bool HasLegend = true;
  /// Empty for the field's own name and units.
  std::string Title;
  std::string Units;
  /// An example, such as "0.00" or "0.0e0". Anything else suits the range.
  std::string NumberFormat;
  Anchor LegendPlace = Anchor::BottomRight;

  static FieldColors Read(const pipeline::Properties& properties);
  /// Properties that the window does not know stay as they are.
  void WriteInto(pipeline::Properties& properties) const;

  /// The same look, without what has a meaning for one field only.
  FieldColors ForAnotherField() const;
  bool operator==(const FieldColors&) const = default;
};

}  // namespace vizlet::gui
