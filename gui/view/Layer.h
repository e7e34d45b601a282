#pragma once

#include <memory>
#include <vector>

#include "gui/document/Session.h"
#include "gui/view/Legend.h"

namespace vizlet::gui {

/// One node as it is to be drawn, with every choice made.
struct Layer {
  NodeId Node = 0;
  /// Null where only `Box` is drawn: for an outline, and for an empty result.
  std::shared_ptr<const engine::Drawing> Picture;
  Bounds Box;
  Display Shown;
  Coloring ColorBy;
  /// Of what no field colours.
  QColor Plain;
  /// Whether it lies on another layer, and so is not framed. A flat one then stays flat.
  bool IsOverlay = false;
  /// The field that the user chose, if the node lacks it. No other takes its place.
  std::string Missing;
  /// Without a title unless values go through the colour map.
  Legend Colors;

  bool IsVolume() const { return Picture && Picture->Kind == engine::DrawAs::Volume; }
  bool operator==(const Layer&) const = default;
};

/// A layer for each node with a mesh that a view draws. A field's automatic range covers all the nodes that
/// share its colouring, in all views, so that a colour means one value everywhere.
std::vector<Layer> PlanLayers(const Session& session, std::size_t view);

/// The layer that a node has in a view, or would have if it were visible.
Layer PlanLayer(const Session& session, std::size_t view, NodeId node);

/// Why the layers of a view show no data; empty if they do, or soon may.
QString ExplainEmptiness(const Session& session, std::size_t view, const std::vector<Layer>& layers);

/// The colour behind a view's data, and whether it is so light that text on it must be dark.
QColor GetBackground(const Scenery& scenery);
bool IsLight(const QColor& color);

}  // namespace vizlet::gui
