#include "gui/view/ColorFlags.h"

#include <algorithm>
#include <cmath>

#include <vizlet/core/Text.h>

#include "gui/document/Coloring.h"
#include "gui/look/Text.h"
#include "gui/view/ColorMap.h"

namespace vizlet::gui {
namespace {

/// What `typed` names among these fields. The names that it might have meant are added to `known`.
std::optional<Coloring> MatchTypedField(const std::string& typed, const engine::DataDescription& data,
                                        std::vector<std::string>& known) {
  if (const engine::FieldDescription* whole = data.FindField(typed))
    return Coloring{typed, whole->Header.GetAssociation(), ListComponents(whole->Header).front()};
  const auto offer = [&](const std::string& name) {
    if (std::ranges::count(known, name) == 0) known.push_back(name);
  };
  for (const engine::FieldDescription& one : data.Fields) {
    const cont::Field& field = one.Header;
    const std::string start = field.GetName() + ':';
    if (!typed.starts_with(start) || field.GetNumberOfComponents() == 1) {
      offer(field.GetName());
      continue;
    }
    for (const IdComponent component : ListComponents(field)) {
      const std::string name = start + NameComponent(field, component);
      if (Lowered(typed) == Lowered(name) || (component >= 0 && typed == start + std::to_string(component)))
        return Coloring{field.GetName(), field.GetAssociation(), component};
      offer(name);
    }
  }
  return {};
}

/// The nodes that the flags are about, with the field that they then have.
std::vector<NodeColors> ApplyFieldFlag(const Session& session, const std::string& typed, std::size_t view,
                                       Graph& graph) {
  std::vector<NodeColors> nodes;
  std::vector<std::string> known;
  for (const NodeId node : session.ListDrawn(view)) {
    if (typed.empty() || MatchTypedField(typed, *FindColorable(session, node), known))
      nodes.push_back(FindColors(session, view, node));
  }
  if (typed.empty()) return nodes;
  if (nodes.empty())
    throw cont::ErrorUsage("--color: what is drawn has no field \"" + typed + "\"; " +
                           SuggestNames(typed, known, "fields"));
  // Edges or arrows in one colour stay so over what is coloured.
  const auto isPlain = [](const NodeColors& colors) { return colors.By.IsPlain() && colors.Missing.empty(); };
  if (!std::ranges::all_of(nodes, isPlain)) std::erase_if(nodes, isPlain);
  for (NodeColors& before : nodes) {
    const NodeId node = before.Node;
    std::optional<Coloring> coloring = MatchTypedField(typed, *FindColorable(session, node), known);
    if (before.By.Field == coloring->Field && !before.By.IsPlain()) coloring->Place = before.By.Place;
    if (session.IsVolume(node) && coloring->Component == Coloring::Direct)
      coloring->Component = Coloring::Magnitude;
    pipeline::Properties& properties = graph.Views[view].Edit(node).Display;
    Display display = Display::Read(properties);
    if (*coloring != before.By) display.ChooseColoring(*coloring);
    display.ColorBy = coloring;
    display.WriteInto(properties);
    before = WithColoring(session, before, *coloring);
  }
  return nodes;
}

void ApplyMapFlag(const std::string& typed, FieldColors& colors) {
  if (Lowered(typed).ends_with(".json")) return ImportColorMap(typed, colors);
  const std::optional<std::string> name = FindMapName(typed);
  if (!name) {
    std::vector<std::string> known(ListColorMaps().size());
    std::ranges::transform(ListColorMaps(), known.begin(), &ColorMap::Name);
    throw cont::ErrorUsage("--map: there is no colour map \"" + typed + "\"; " +
                           SuggestNames(typed, known, "maps"));
  }
  colors.Map = *name;
  colors.MapPoints.clear();
  colors.MapSpace.clear();
}

Range ParseRangeFlag(const std::string& typed) {
  const std::vector<std::string> ends = SplitList(typed);
  std::array<bool, 2> areNumbers{};
  const Range range(ToQt(ends.front()).toDouble(areNumbers.data()),
                    ToQt(ends.back()).toDouble(&areNumbers[1]));
  if (ends.size() != 2 || !areNumbers[0] || !areNumbers[1] || !std::isfinite(range.Min) ||
      !std::isfinite(range.Max) || range.Min >= range.Max)
    throw cont::ErrorUsage("--range needs two numbers, the lesser first, such as 0,100, and not \"" + typed +
                           '"');
  return range;
}

int ParseBandsFlag(const std::string& typed) {
  const Id bands = ParseIndex(typed).value_or(1);
  if (bands == 1 || bands > FieldColors::MostBands) {
    throw cont::ErrorUsage("--bands needs a number from 2 to " + std::to_string(FieldColors::MostBands) +
                           ", or 0 for a smooth map, and not \"" + typed + '"');
  }
  return static_cast<int>(bands);
}

}  // namespace

void ApplyColorFlags(const Session& session, const ColorFlags& flags, std::size_t view, Graph& graph) {
  std::vector<NodeColors> nodes = ApplyFieldFlag(session, flags.Field, view, graph);
  std::erase_if(nodes, [](const NodeColors& colors) { return colors.Field == nullptr; });
  if (flags.Map.empty() && flags.Range.empty() && flags.Bands.empty()) return;
  if (nodes.empty())
    throw cont::ErrorUsage(
        "--map, --range and --bands need something that is coloured by a field; name one with --color");
  for (const NodeColors& node : nodes) {
    if (!flags.Range.empty() && node.Key != nodes.front().Key) {
      throw cont::ErrorUsage("--range: the picture shows both \"" + nodes.front().Key + "\" and \"" +
                             node.Key + "\"; say which is meant with --color");
    }
    ChangeColors(graph, node, [&](FieldColors& colors) {
      if (!flags.Map.empty()) ApplyMapFlag(flags.Map, colors);
      if (!flags.Range.empty()) colors.FixedRange = ParseRangeFlag(flags.Range);
      if (!flags.Bands.empty()) colors.Bands = ParseBandsFlag(flags.Bands);
      colors.HasCategories.reset();
    });
  }
}

}  // namespace vizlet::gui
