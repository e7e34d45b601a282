#include "gui/view/Layer.h"

#include <algorithm>

#include <vizlet/core/Text.h>

#include "gui/document/Coloring.h"
#include "gui/look/Text.h"

// A layer is planned from the session alone, and `Scene` compares it with the last one to see what must be
// made again. The nodes of all views that go through a map are listed first, since a legend's range covers
// all that share it. The legend then gets its scale, its categories or its map, and last its rounded ends.
namespace vizlet::gui {
namespace {

/// The box of the last data that had any points, which shows where an empty result would have been.
Bounds FindLastBox(const Session& session, NodeId id) {
  const Graph& graph = session.GetGraph();
  for (const Node* node = graph.Find(id); node != nullptr; node = graph.Find(node->Parent)) {
    const engine::DataDescription* data = session.FindData(node->Id);
    if (data != nullptr && data->Box.IsNonEmpty()) return data->Box;
  }
  return {};
}

/// Those of the nodes of all views whose values go through a map.
std::vector<NodeColors> ListMapped(const Session& session) {
  std::vector<NodeColors> all;
  for (std::size_t view = 0; view < session.GetGraph().Views.size(); ++view) {
    for (const NodeId node : session.ListDrawn(view)) {
      NodeColors colors = FindColors(session, view, node);
      if (colors.Field != nullptr && session.GetDisplay(view, node).Look != Style::Outline)
        all.push_back(std::move(colors));
    }
  }
  return all;
}

bool SharesLegend(const NodeColors& a, const NodeColors& b) {
  return a.Key == b.Key && a.IsOwn == b.IsOwn && (!a.IsOwn || (a.View == b.View && a.Colors == b.Colors));
}

/// An overshoot past zero makes no signed field.
bool IsSigned(const Range& range) { return -range.Min > range.Max / 20 && range.Max > -range.Min / 20; }

/// A value's colour goes by its rank in all the nodes, so that a part of a mesh keeps the colours of the
/// whole.
std::vector<Category> ListShownCategories(const Session& session, const NodeColors& own,
                                          const std::map<Float64, std::string>& shown) {
  std::map<Float64, std::string> all = shown;
  for (const Node& node : session.GetGraph().Nodes) {
    const engine::DataDescription* data = session.FindData(node.Id);
    const engine::FieldDescription* field = data != nullptr ? data->FindField(own.By.Field) : nullptr;
    if (field == nullptr || !field->Categories) continue;
    for (const auto& [value, name] : *field->Categories) {
      if (std::string& known = all[value]; known.empty()) known = name;
    }
  }
  std::vector<Category> categories;
  for (std::size_t rank = 0; const auto& [value, name] : all) {
    const auto given = own.Colors.CategoryNames.find(value);
    const std::string text = given != own.Colors.CategoryNames.end() ? given->second : name;
    if (shown.contains(value))
      categories.push_back({value, ToQt(text.empty() ? FormatNumber(value) : text), GetCategoryColor(rank)});
    ++rank;
  }
  return categories;
}

Legend PlanLegend(const Session& session, const NodeColors& own, const std::vector<NodeColors>& mapped) {
  const FieldColors& colors = own.Colors;
  const cont::Field& field = own.Field->Header;
  FieldValues values = FindValues(session, own);
  for (const NodeColors& other : mapped) {
    if (SharesLegend(own, other)) values.Include(FindValues(session, other));
  }
  Legend legend{colors.Title.empty() ? ToQt(NameColoring(field, own.By.Component)) : ToQt(colors.Title),
                {colors.FixedRange.value_or(values.Spread), colors.IsLogarithmic}};
  legend.Units = ToQt(colors.Units.empty() ? field.GetUnits() : colors.Units).trimmed();
  legend.NumberFormat = colors.NumberFormat;
  legend.Place = colors.LegendPlace;
  legend.IsShown = colors.HasLegend;

  auto& [range, isLogarithmic] = legend.Spread;
  isLogarithmic = isLogarithmic && range.Max > 0;
  if (isLogarithmic && range.Min <= 0) range.Min = range.Max * 1e-4;
  std::string usual = Scenery::Read(session.GetGraph().Views[own.View].Options).DefaultMap;
  const bool isUnchosen = usual.empty() && colors.Map.empty() && !colors.FixedRange && colors.Bands == 0;
  if (values.Categories && !session.IsVolume(own.Node) &&
      colors.HasCategories.value_or(isUnchosen && field.HoldsLabels()))
    legend.Categories = ListShownCategories(session, own, *values.Categories);
  // The air in a scan's integers is below zero.
  if (usual.empty() && IsSigned(range) && IsFloatingPoint(field.GetComponentType()))
    usual = DefaultDivergingMap;
  legend.Map = MakeColorMap(colors, usual);
  if (!colors.FixedRange) {
    if (legend.Map.IsDiverging && range.Min < 0 && range.Max > 0)
      range.Include(Range(-range.Max, -range.Min));
    range = RoundOutwards(legend.Spread, colors.Bands);
  }
  // Not over time, or a movie's legend would flicker: the steps are surveyed only for an automatic range.
  const bool isSteady = session.GetNodeState(own.Node).Times.size() < 2;
  legend.IsCutBelow = isSteady && values.Spread.Min < range.Min - 1e-4 * range.Length() && range.Length() > 0;
  legend.IsCutAbove = isSteady && values.Spread.Max > range.Max + 1e-4 * range.Length() && range.Length() > 0;
  return legend;
}

/// Lines stand out from the background, and what lies on a coloured surface from that.
QColor ChoosePlainColor(const Session& session, const NodeColors& own,
                        const std::vector<NodeColors>& mapped) {
  if (QColor chosen(ToQt(session.GetDisplay(own.View, own.Node).PlainColor)); chosen.isValid()) return chosen;
  const Graph& graph = session.GetGraph();
  const Scenery scenery = Scenery::Read(graph.Views[own.View].Options);
  const engine::DataDescription* data = session.FindData(own.Node);
  if (!scenery.DefaultMap.empty() || (!own.LiesOnInput && (data == nullptr || data->Dimension != 1)))
    return {0xb3, 0xba, 0xc7};
  bool isOnLight = IsLight(GetBackground(scenery));
  if (own.LiesOnInput) {
    const NodeColors below = FindColors(session, own.View, graph.Find(own.Node)->Parent);
    isOnLight =
        isOnLight || below.Field == nullptr || IsLight(PlanLegend(session, below, mapped).Map.ColorAt(0.5));
  }
  return isOnLight ? QColor(0x20, 0x24, 0x2c) : QColor(0xf4, 0xf5, 0xf7);
}

Layer PlanAmong(const Session& session, std::size_t view, NodeId node,
                const std::vector<NodeColors>& mapped) {
  const NodeColors own = FindColors(session, view, node);
  Layer layer;
  layer.Node = node;
  layer.Shown = session.GetDisplay(view, node);
  layer.Box = FindLastBox(session, node);
  layer.ColorBy = own.By;
  layer.IsOverlay = own.LiesOnInput;
  layer.Plain = ChoosePlainColor(session, own, mapped);
  if (own.Field != nullptr) layer.Colors = PlanLegend(session, own, mapped);
  const std::shared_ptr<const engine::Drawing>& picture = session.GetNodeState(node).Picture;
  if (layer.Shown.Look == Style::Outline || !picture || picture->Blocks.empty()) return layer;
  layer.Missing = own.Missing;
  layer.Box = picture->Drawn.Box;
  if (picture->Kind != engine::DrawAs::Volume || own.Field != nullptr) layer.Picture = picture;
  return layer;
}

}  // namespace

std::vector<Layer> PlanLayers(const Session& session, std::size_t view) {
  const std::vector<NodeColors> mapped = ListMapped(session);
  std::vector<Layer> layers;
  for (const NodeId node : session.ListDrawn(view)) {
    if (session.FindData(node)->IsTable) continue;
    Layer& layer = layers.emplace_back(PlanAmong(session, view, node, mapped));
    if (!layer.Picture) layer.Colors = {};
  }
  return layers;
}

Layer PlanLayer(const Session& session, std::size_t view, NodeId node) {
  return PlanAmong(session, view, node, ListMapped(session));
}

QString ExplainEmptiness(const Session& session, std::size_t view, const std::vector<Layer>& layers) {
  const auto shows = [](const Layer& layer) {
    if (!layer.Picture) return layer.Shown.Look == Style::Outline;
    const auto isHidden = [&](const engine::DrawnBlock& block) {
      return layer.Shown.IsBlockHidden(block.Block);
    };
    return layer.IsVolume() || !std::ranges::all_of(layer.Picture->Blocks, isHidden);
  };
  const Graph& graph = session.GetGraph();
  if (graph.Nodes.empty() || std::ranges::any_of(layers, shows)) return {};
  if (std::ranges::none_of(graph.Views[view].Items, &pipeline::Item::IsVisible))
    return "Everything is hidden. Click an eye in the pipeline.";
  if (layers.empty())
    return session.ListDrawn(view).empty() ? "" : "This is a table, so there is no mesh to draw.";
  if (std::ranges::any_of(layers, [](const Layer& layer) { return layer.Picture != nullptr; }))
    return "All blocks are hidden. Tick one in the Blocks panel.";
  const NodeId last = layers.back().Node;
  if (session.FindData(last)->Cells > 0) return "There is nothing to draw.";
  return graph.Find(last)->File.empty() ? "The result is empty." : "The file is empty.";
}

QColor GetBackground(const Scenery& scenery) {
  const QColor chosen(ToQt(scenery.Background));
  return scenery.IsWhite ? QColor(Qt::white) : chosen.isValid() ? chosen : QColor(30, 32, 38);
}

bool IsLight(const QColor& color) { return qGray(color.rgb()) > 140; }

}  // namespace vizlet::gui
