#include "gui/document/Display.h"

#include <algorithm>

namespace vizlet::gui {
namespace {

using pipeline::GetProperty;
using pipeline::Properties;

constexpr std::array<std::pair<const char*, bool Scenery::*>, 5> SceneryFlags{
    {{"legend", &Scenery::HasLegend},
     {"axes", &Scenery::HasAxes},
     {"ruled-box", &Scenery::HasRuledBox},
     {"white-background", &Scenery::IsWhite},
     {"parallel-projection", &Scenery::IsParallel}}};

std::optional<Coloring> ReadColoring(const Properties& properties) {
  const auto by = GetProperty<std::string>(properties, "color-by", {});
  if (by == "plain") return Coloring();
  if (by != "points" && by != "cells") return {};
  Coloring coloring{
      GetProperty<std::string>(properties, "field", {}),
      by == "points" ? cont::Field::Association::Points : cont::Field::Association::Cells,
      static_cast<IdComponent>(std::clamp(GetProperty(properties, "component", 0.0), 0.0, 1e9))};
  const auto named = GetProperty<std::string>(properties, "component", {});
  if (named == "magnitude") coloring.Component = Coloring::Magnitude;
  if (named == "colors") coloring.Component = Coloring::Direct;
  return coloring;
}

void WriteColoring(const Coloring& coloring, Properties& properties) {
  const bool onPoints = coloring.Place == cont::Field::Association::Points;
  properties["color-by"] = std::string(coloring.IsPlain() ? "plain" : onPoints ? "points" : "cells");
  if (coloring.IsPlain()) return;
  properties["field"] = coloring.Field;
  if (coloring.Component > 0) properties["component"] = static_cast<Float64>(coloring.Component);
  if (coloring.Component < 0)
    properties["component"] = std::string(coloring.Component == Coloring::Direct ? "colors" : "magnitude");
}

}  // namespace

Display Display::Read(const Properties& properties) {
  Display display;
  const auto style = std::ranges::find(StyleNames, GetProperty<std::string>(properties, "style", {}));
  if (style != StyleNames.end()) display.Look = static_cast<Style>(style - StyleNames.begin());
  display.Opacity = std::clamp(GetProperty(properties, "opacity", 1.0), 0.0, 1.0);
  display.Thickness = std::clamp(GetProperty(properties, "thickness", 0.0), 0.0, 64.0);
  display.ColorBy = ReadColoring(properties);
  display.PlainColor = GetProperty(properties, "color", display.PlainColor);
  display.Map = GetProperty(properties, "color-map", display.Map);
  display.IsReversed = GetProperty(properties, "reversed", false);
  display.IsLogarithmic = GetProperty(properties, "logarithmic", false);
  const auto ends = GetProperty<std::vector<Float64>>(properties, "range", {});
  if (ends.size() == 2 && ends[0] <= ends[1]) display.FixedRange = Range(ends[0], ends[1]);
  for (const Float64 block : GetProperty<std::vector<Float64>>(properties, "hidden-blocks", {})) {
    if (block >= 0 && block < 1e15) display.HiddenBlocks.push_back(static_cast<std::size_t>(block));
  }
  std::ranges::sort(display.HiddenBlocks);
  return display;
}

void Display::WriteInto(Properties& properties) const {
  for (const char* name : {"style", "opacity", "thickness", "color-by", "field", "component", "color",
                           "color-map", "reversed", "logarithmic", "range", "hidden-blocks"})
    properties.erase(name);
  const Display usual;
  if (Look) properties["style"] = std::string(StyleNames.at(static_cast<std::size_t>(*Look)));
  if (Opacity != usual.Opacity) properties["opacity"] = Opacity;
  if (Thickness != usual.Thickness) properties["thickness"] = Thickness;
  if (ColorBy) WriteColoring(*ColorBy, properties);
  if (PlainColor != usual.PlainColor) properties["color"] = PlainColor;
  if (!Map.empty()) properties["color-map"] = Map;
  if (IsReversed) properties["reversed"] = true;
  if (IsLogarithmic) properties["logarithmic"] = true;
  if (FixedRange) properties["range"] = std::vector{FixedRange->Min, FixedRange->Max};
  if (!HiddenBlocks.empty())
    properties["hidden-blocks"] = std::vector<Float64>(HiddenBlocks.begin(), HiddenBlocks.end());
}

bool Display::IsBlockHidden(std::size_t block) const {
  return std::ranges::binary_search(HiddenBlocks, block);
}

Scenery Scenery::Read(const Properties& properties) {
  Scenery scenery;
  for (const auto& [name, flag] : SceneryFlags) scenery.*flag = GetProperty(properties, name, scenery.*flag);
  return scenery;
}

void Scenery::WriteInto(Properties& properties) const {
  const Scenery usual;
  for (const auto& [name, flag] : SceneryFlags) {
    properties.erase(name);
    if (this->*flag != usual.*flag) properties[name] = this->*flag;
  }
}

}  // namespace vizlet::gui
