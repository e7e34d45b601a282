#include "gui/view/Layer.h"

#include <algorithm>

#include "gui/document/Coloring.h"
#include "gui/look/Text.h"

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

Layer PlanLayer(const Session& session, NodeId node) {
  Layer layer;
  layer.Node = node;
  layer.Shown = session.GetDisplay(node);
  layer.Box = FindLastBox(session, node);
  const std::shared_ptr<const engine::Drawing>& picture = session.GetNodeState(node).Picture;
  if (layer.Shown.Look == Style::Outline || !picture || picture->Blocks.empty()) return layer;
  layer.Picture = picture;
  layer.Box = picture->Drawn.Box;
  layer.ColorBy = FindColoring(session, node);
  layer.Colors.Map = FindColorMap(layer.Shown.Map, layer.Shown.IsReversed);
  const Coloring& by = layer.ColorBy;
  if (by.IsPlain() || by.Component == Coloring::Direct) return layer;
  const cont::Field& field = picture->Drawn.FindField(by.Field, by.Place)->Header;
  layer.Colors.Title = by.Field.empty() ? "(no name)" : ToQt(by.Field);
  if (field.GetNumberOfComponents() > 1)
    layer.Colors.Title += ", " + ToQt(NameComponent(field, by.Component));
  layer.Colors.Spread = {layer.Shown.FixedRange.value_or(FindValueRange(session, node, by)),
                         layer.Shown.IsLogarithmic};
  return layer;
}

bool SharesRange(const Layer& a, const Layer& b) {
  return a.Colors.Title == b.Colors.Title && a.Colors.Map == b.Colors.Map && !a.Shown.FixedRange &&
         !b.Shown.FixedRange && a.Shown.IsLogarithmic == b.Shown.IsLogarithmic;
}

/// Makes a logarithmic scale positive, and puts zero in the middle of a diverging map.
void SettleScale(Layer& layer) {
  auto& [range, isLogarithmic] = layer.Colors.Spread;
  isLogarithmic = isLogarithmic && range.Max > 0;
  if (isLogarithmic && range.Min <= 0) range.Min = range.Max * 1e-4;
  if (layer.Colors.Map.IsDiverging && !layer.Shown.FixedRange && range.Min < 0 && range.Max > 0)
    range.Include(Range(-range.Max, -range.Min));
}

}  // namespace

std::vector<Layer> PlanLayers(const Session& session) {
  std::vector<Layer> layers;
  for (const NodeId node : session.ListDrawn()) {
    if (!session.FindData(node)->IsTable) layers.push_back(PlanLayer(session, node));
  }
  for (Layer& layer : layers) {
    for (const Layer& other : layers) {
      if (SharesRange(layer, other)) layer.Colors.Spread.Values.Include(other.Colors.Spread.Values);
    }
  }
  std::ranges::for_each(layers, SettleScale);
  return layers;
}

QString ExplainEmptiness(const Session& session, const std::vector<Layer>& layers) {
  const auto shows = [](const Layer& layer) { return layer.Picture || layer.Shown.Look == Style::Outline; };
  const std::vector<Node>& nodes = session.GetGraph().Nodes;
  if (nodes.empty() || std::ranges::any_of(layers, shows)) return {};
  if (std::ranges::none_of(session.GetView().Items, &pipeline::Item::IsVisible))
    return "Everything is hidden. Click an eye in the pipeline.";
  if (layers.empty())
    return session.ListDrawn().empty() ? "" : "This is a table, so there is no mesh to draw.";
  const NodeId last = layers.back().Node;
  if (session.FindData(last)->Cells > 0) return "There is nothing to draw.";
  return session.GetGraph().Find(last)->File.empty() ? "The result is empty." : "The file is empty.";
}

}  // namespace vizlet::gui
