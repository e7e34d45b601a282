#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <vizlet/cont/data/Field.h>
#include <vizlet/pipeline/Graph.h>

namespace vizlet::gui {

enum class Style { Surface, Edges, Wireframe, Points, Outline, Volume };
/// As they are saved, in the same order.
inline constexpr std::array<const char*, 6> StyleNames{"surface", "edges",   "wireframe",
                                                       "points",  "outline", "volume"};

/// What something is coloured by.
struct Coloring {
  /// Beside a component's index: the length of the values, and bytes that are colours themselves.
  static constexpr IdComponent Magnitude = -1;
  static constexpr IdComponent Direct = -2;

  std::string Field;
  /// `Any` for one plain colour.
  cont::Field::Association Place = cont::Field::Association::Any;
  IdComponent Component = 0;

  bool IsPlain() const { return Place == cont::Field::Association::Any; }
  bool operator==(const Coloring&) const = default;
};

/// How a node is drawn. What a file gives wrongly has its default, and only what differs from that is saved.
struct Display {
  /// Unset to suit the data.
  std::optional<Style> Look;
  Float64 Opacity = 1;
  /// Of points and lines, in pixels; 0 to suit the data.
  Float64 Thickness = 0;
  /// Unset to let the window choose.
  std::optional<Coloring> ColorBy;
  std::string PlainColor = "#b3bac7";
  /// Empty for the default.
  std::string Map;
  bool IsReversed = false;
  bool IsLogarithmic = false;
  /// Unset to follow the data.
  std::optional<Range> FixedRange;
  /// Rising.
  std::vector<std::size_t> HiddenBlocks;

  static Display Read(const pipeline::Properties& properties);
  /// Properties that the window does not know stay as they are.
  void WriteInto(pipeline::Properties& properties) const;

  bool IsBlockHidden(std::size_t block) const;
  bool operator==(const Display&) const = default;
};

/// What the view shows besides the nodes, and how. It shares the view's `Options` with the camera.
struct Scenery {
  bool HasLegend = true;
  /// The three arrows in the corner.
  bool HasAxes = true;
  /// A box around the data, with coordinates along its edges.
  bool HasRuledBox = false;
  bool IsWhite = false;
  bool IsParallel = false;

  static Scenery Read(const pipeline::Properties& properties);
  void WriteInto(pipeline::Properties& properties) const;

  bool operator==(const Scenery&) const = default;
};

}  // namespace vizlet::gui
