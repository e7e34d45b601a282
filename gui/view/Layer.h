#pragma once

#include <memory>
#include <vector>

#include "gui/document/Session.h"
#include "gui/look/Ticks.h"
#include "gui/view/ColorMap.h"

namespace vizlet::gui {

/// What colours mean.
struct Legend {
  QString Title;
  /// One value for a constant field, and empty for one without a finite value.
  Scale Spread;
  ColorMap Map = {};

  bool operator==(const Legend&) const = default;
};

/// One node as it is to be drawn, with every choice made.
struct Layer {
  NodeId Node = 0;
  /// Null where only `Box` is drawn: for an outline, and for an empty result.
  std::shared_ptr<const engine::Drawing> Picture;
  Bounds Box;
  Display Shown;
  Coloring ColorBy;
  /// Without a title unless values go through the colour map.
  Legend Colors;

  bool IsVolume() const { return Picture && Picture->Kind == engine::DrawAs::Volume; }
  bool operator==(const Layer&) const = default;
};

/// A layer for each drawn node that has a mesh. Those coloured alike share one automatic range, so that a
/// colour means one value all over the view.
std::vector<Layer> PlanLayers(const Session& session);

/// Why the layers show no data; empty if they do, or soon may.
QString ExplainEmptiness(const Session& session, const std::vector<Layer>& layers);

}  // namespace vizlet::gui
