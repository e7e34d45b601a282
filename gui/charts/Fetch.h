#pragma once

#include <functional>

#include "gui/charts/Plot.h"
#include "gui/document/Session.h"

namespace vizlet::gui {

/// The saved charts that have a curve. If there is none and `fallback` is a node whose result is a curve, as
/// a line's samples or a histogram are, it is that node's default chart.
std::vector<pipeline::Figure> ListCharts(const Session& session, NodeId fallback = 0);

/// Asks the engine for a chart's numbers, and calls `done` once. The reply has failed, and lacks that curve,
/// if a node has no result now or a column is missing. A curve is thinned to about `mostRows`, with its
/// peaks.
void FetchPlot(Session& session, const pipeline::Figure& chart,
               std::function<void(const engine::Reply<Plot>&)> done, Id mostRows = 4000);

}  // namespace vizlet::gui
