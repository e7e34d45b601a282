#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <vizlet/cont/data/Field.h>
#include <vizlet/pipeline/Graph.h>

#include "engine/Studies.h"
#include "gui/document/FieldColors.h"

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
  /// Empty to suit the data.
  std::string PlainColor;
  /// Unset to share the field's colouring with all other nodes.
  std::optional<FieldColors> OwnColors;
  /// Of a volume: whether it is lit, and its opacity at rising places from 0 to 1 along the legend. The curve
  /// is empty to suit the map.
  bool IsShaded = false;
  std::vector<Vec2f_64> OpacityCurve;
  /// Where the value of the colouring is written.
  bool LabelsLeast = false;
  bool LabelsGreatest = false;
  std::vector<engine::Pin> Pins;
  /// Rising.
  std::vector<std::size_t> HiddenBlocks;

  static Display Read(const pipeline::Properties& properties);
  /// Properties that the window does not know stay as they are.
  void WriteInto(pipeline::Properties& properties) const;

  /// Sets `ColorBy`, and drops what had a meaning only for the field before.
  void ChooseColoring(const Coloring& coloring);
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
  /// A colour's name or "#rrggbb", unless it `IsWhite`; empty for dark grey.
  std::string Background;
  bool IsParallel = false;
  /// What is written at each anchor. `{time}` and `{step}` stand for those that are shown.
  std::array<std::string, AnchorNames.size()> Texts;
  bool HasTimeStamp = false;
  /// Empty for "time {time}".
  std::string TimeText;
  Anchor TimePlace = Anchor::TopLeft;
  /// Of the letters of legends and labels, in pixels.
  Float64 TextSize = 13;
  /// If a view names the map of the fields that have none, nothing about their colours is chosen to suit the
  /// data. A pipeline of version 1 keeps its picture so.
  std::string DefaultMap;

  static Scenery Read(const pipeline::Properties& properties);
  void WriteInto(pipeline::Properties& properties) const;

  bool operator==(const Scenery&) const = default;
};

}  // namespace vizlet::gui
