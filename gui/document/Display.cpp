#include "gui/document/Display.h"

#include <algorithm>

namespace vizlet::gui {
namespace {

using pipeline::GetProperty;
using pipeline::Properties;

constexpr std::array<std::pair<const char*, bool Scenery::*>, 6> SceneryFlags{
    {{"legend", &Scenery::HasLegend},
     {"axes", &Scenery::HasAxes},
     {"ruled-box", &Scenery::HasRuledBox},
     {"white-background", &Scenery::IsWhite},
     {"parallel-projection", &Scenery::IsParallel},
     {"time-stamp", &Scenery::HasTimeStamp}}};
constexpr std::array<std::pair<const char*, std::string Scenery::*>, 3> SceneryTexts{
    {{"background", &Scenery::Background},
     {"time-text", &Scenery::TimeText},
     {"color-map", &Scenery::DefaultMap}}};
constexpr std::array<std::pair<const char*, bool Display::*>, 3> DisplayFlags{
    {{"shaded", &Display::IsShaded},
     {"label-least", &Display::LabelsLeast},
     {"label-greatest", &Display::LabelsGreatest}}};

/// "text-top-left".
std::string NameTextKey(std::size_t anchor) {
  std::string key = std::string("text ") + AnchorNames.at(anchor);
  std::ranges::replace(key, ' ', '-');
  return key;
}

std::vector<Vec2f_64> ReadOpacityCurve(const std::vector<Float64>& numbers) {
  std::vector<Vec2f_64> curve;
  for (std::size_t i = 0; numbers.size() >= 4 && i + 1 < numbers.size(); i += 2)
    curve.emplace_back(std::clamp(numbers[i], curve.empty() ? 0 : curve.back()[0], 1.0),
                       std::clamp(numbers[i + 1], 0.0, 1.0));
  return curve;
}

/// Each is its x, y and z, its block, 1 for a cell, its index and the count.
std::vector<engine::Pin> ReadPins(const std::vector<Float64>& numbers) {
  std::vector<engine::Pin> pins;
  for (std::size_t i = 0; i + 7 <= numbers.size(); i += 7) {
    const auto whole = [&](std::size_t at) {
      return static_cast<Id>(std::clamp(numbers[i + at], 0.0, 1e15));
    };
    pins.push_back({static_cast<std::size_t>(whole(3)),
                    whole(4) != 0,
                    whole(5),
                    whole(6),
                    {numbers[i], numbers[i + 1], numbers[i + 2]}});
  }
  return pins;
}

std::vector<Float64> WritePins(const std::vector<engine::Pin>& pins) {
  std::vector<Float64> numbers;
  for (const engine::Pin& pin : pins) {
    numbers.insert(numbers.end(), {pin.Position[0], pin.Position[1], pin.Position[2],
                                   static_cast<Float64>(pin.Block), pin.IsCell ? 1.0 : 0.0,
                                   static_cast<Float64>(pin.Index), static_cast<Float64>(pin.Count)});
  }
  return numbers;
}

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
  // Version 1 had no colourings but those of nodes.
  if (GetProperty(properties, "own-colors", FieldColors::Read(properties) != FieldColors()))
    display.OwnColors = FieldColors::Read(properties);
  for (const auto& [name, flag] : DisplayFlags) display.*flag = GetProperty(properties, name, false);
  display.OpacityCurve = ReadOpacityCurve(GetProperty<std::vector<Float64>>(properties, "opacity-curve", {}));
  display.Pins = ReadPins(GetProperty<std::vector<Float64>>(properties, "label-places", {}));
  for (const Float64 block : GetProperty<std::vector<Float64>>(properties, "hidden-blocks", {})) {
    if (block >= 0 && block < 1e15) display.HiddenBlocks.push_back(static_cast<std::size_t>(block));
  }
  std::ranges::sort(display.HiddenBlocks);
  return display;
}

void Display::WriteInto(Properties& properties) const {
  for (const char* name : {"style", "opacity", "thickness", "color-by", "field", "component", "color",
                           "own-colors", "opacity-curve", "label-places", "hidden-blocks"})
    properties.erase(name);
  const Display usual;
  if (Look) properties["style"] = std::string(StyleNames.at(static_cast<std::size_t>(*Look)));
  if (Opacity != usual.Opacity) properties["opacity"] = Opacity;
  if (Thickness != usual.Thickness) properties["thickness"] = Thickness;
  if (ColorBy) WriteColoring(*ColorBy, properties);
  if (PlainColor != usual.PlainColor) properties["color"] = PlainColor;
  OwnColors.value_or(FieldColors()).WriteInto(properties);
  if (OwnColors == FieldColors()) properties["own-colors"] = true;
  for (const auto& [name, flag] : DisplayFlags) {
    properties.erase(name);
    if (this->*flag) properties[name] = true;
  }
  std::vector<Float64> curve;
  for (const Vec2f_64& point : OpacityCurve) curve.insert(curve.end(), {point[0], point[1]});
  if (!curve.empty()) properties["opacity-curve"] = curve;
  if (!Pins.empty()) properties["label-places"] = WritePins(Pins);
  if (!HiddenBlocks.empty())
    properties["hidden-blocks"] = std::vector<Float64>(HiddenBlocks.begin(), HiddenBlocks.end());
}

void Display::ChooseColoring(const Coloring& coloring) {
  ColorBy = coloring;
  if (OwnColors) OwnColors = OwnColors->ForAnotherField();
  OpacityCurve.clear();
}

bool Display::IsBlockHidden(std::size_t block) const {
  return std::ranges::binary_search(HiddenBlocks, block);
}

Scenery Scenery::Read(const Properties& properties) {
  Scenery scenery;
  for (const auto& [name, flag] : SceneryFlags) scenery.*flag = GetProperty(properties, name, scenery.*flag);
  for (const auto& [name, text] : SceneryTexts) scenery.*text = GetProperty(properties, name, scenery.*text);
  for (std::size_t anchor = 0; std::string & text : scenery.Texts)
    text = GetProperty(properties, NameTextKey(anchor++), text);
  scenery.TimePlace = ReadAnchor(properties, "time-place", scenery.TimePlace);
  scenery.TextSize = std::clamp(GetProperty(properties, "text-size", scenery.TextSize), 6.0, 72.0);
  return scenery;
}

void Scenery::WriteInto(Properties& properties) const {
  const Scenery usual;
  const auto write = [&](const std::string& name, bool differs, const pipeline::Property& value) {
    properties.erase(name);
    if (differs) properties[name] = value;
  };
  for (const auto& [name, flag] : SceneryFlags) write(name, this->*flag != usual.*flag, this->*flag);
  for (const auto& [name, text] : SceneryTexts) write(name, !(this->*text).empty(), this->*text);
  for (std::size_t anchor = 0; const std::string& text : Texts)
    write(NameTextKey(anchor++), !text.empty(), text);
  write("time-place", TimePlace != usual.TimePlace,
        std::string(AnchorNames.at(static_cast<std::size_t>(TimePlace))));
  write("text-size", TextSize != usual.TextSize, TextSize);
}

}  // namespace vizlet::gui
