#include "gui/document/FieldColors.h"

#include <algorithm>
#include <cmath>

#include <QString>

#include <vizlet/core/Text.h>

namespace vizlet::gui {
namespace {

constexpr std::array<std::pair<const char*, bool FieldColors::*>, 4> FieldColorFlags{
    {{"reversed", &FieldColors::IsReversed},
     {"logarithmic", &FieldColors::IsLogarithmic},
     {"range-of-step", &FieldColors::FollowsStep},
     {"legend", &FieldColors::HasLegend}}};
constexpr std::array<std::pair<const char*, std::string FieldColors::*>, 5> FieldColorTexts{
    {{"color-map", &FieldColors::Map},
     {"map-space", &FieldColors::MapSpace},
     {"title", &FieldColors::Title},
     {"units", &FieldColors::Units},
     {"number-format", &FieldColors::NumberFormat}}};

/// The value that a key such as "category 3" names.
std::optional<Float64> ReadCategoryKey(const std::string& key) {
  bool isNumber = false;
  const Float64 value =
      key.starts_with("category ") ? QString::fromStdString(key).mid(9).toDouble(&isNumber) : 0;
  return isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

Anchor ReadAnchor(const pipeline::Properties& properties, const std::string& name, Anchor fallback) {
  const auto found = std::ranges::find(AnchorNames, pipeline::GetProperty<std::string>(properties, name, {}));
  return found == AnchorNames.end() ? fallback : static_cast<Anchor>(found - AnchorNames.begin());
}

FieldColors FieldColors::Read(const pipeline::Properties& properties) {
  using pipeline::GetProperty;
  FieldColors colors;
  for (const auto& [name, flag] : FieldColorFlags) colors.*flag = GetProperty(properties, name, colors.*flag);
  for (const auto& [name, text] : FieldColorTexts) colors.*text = GetProperty(properties, name, colors.*text);
  colors.MapPoints = GetProperty(properties, "map-points", colors.MapPoints);
  if (colors.MapPoints.size() % 4 != 0) colors.MapPoints.clear();
  const auto ends = GetProperty<std::vector<Float64>>(properties, "range", {});
  if (ends.size() == 2 && ends[0] <= ends[1]) colors.FixedRange = Range(ends[0], ends[1]);
  const Float64 bands = GetProperty(properties, "bands", 0.0);
  colors.Bands = bands < 2 ? 0 : static_cast<int>(std::min<Float64>(bands, MostBands));
  if (properties.contains("categories")) colors.HasCategories = GetProperty(properties, "categories", true);
  for (const auto& [key, value] : properties) {
    const std::string* name = std::get_if<std::string>(&value);
    if (const std::optional<Float64> category = ReadCategoryKey(key); category && name != nullptr)
      colors.CategoryNames[*category] = *name;
  }
  colors.LegendPlace = ReadAnchor(properties, "legend-place", colors.LegendPlace);
  return colors;
}

void FieldColors::WriteInto(pipeline::Properties& properties) const {
  const FieldColors usual;
  const auto write = [&](const char* name, bool differs, const pipeline::Property& value) {
    properties.erase(name);
    if (differs) properties[name] = value;
  };
  for (const auto& [name, flag] : FieldColorFlags) write(name, this->*flag != usual.*flag, this->*flag);
  for (const auto& [name, text] : FieldColorTexts) write(name, !(this->*text).empty(), this->*text);
  write("map-points", !MapPoints.empty(), MapPoints);
  const Range range = FixedRange.value_or(Range());
  write("range", FixedRange.has_value(), std::vector{range.Min, range.Max});
  write("bands", Bands > 0, static_cast<Float64>(Bands));
  write("categories", HasCategories.has_value(), HasCategories.value_or(true));
  write("legend-place", LegendPlace != usual.LegendPlace,
        std::string(AnchorNames.at(static_cast<std::size_t>(LegendPlace))));
  std::erase_if(properties, [](const auto& one) { return ReadCategoryKey(one.first).has_value(); });
  for (const auto& [value, name] : CategoryNames) {
    if (!name.empty()) properties["category " + FormatNumber(value)] = name;
  }
}

FieldColors FieldColors::ForAnotherField() const {
  FieldColors other = *this;
  other.FixedRange.reset();
  other.HasCategories.reset();
  other.CategoryNames.clear();
  other.Title.clear();
  other.Units.clear();
  other.NumberFormat.clear();
  return other;
}

}  // namespace vizlet::gui
