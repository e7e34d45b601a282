// What a saved chart means. Each of its items is a curve, and `docs/window/charts.md` lists the properties.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gui/document/Session.h"

namespace vizlet::gui {

/// The rows that a curve runs through: a block's points, cells or own fields.
struct CurveSource {
  NodeId Node = 0;
  std::size_t Block = 0;
  cont::Field::Association Place = cont::Field::Association::WholeDataSet;

  bool operator==(const CurveSource&) const = default;
};

/// An item of a chart, with the defaults filled in as far as its node's result tells them.
struct CurveChoice {
  CurveSource From;
  /// The names of columns. An empty `X` is the row's number.
  std::string X;
  std::string Y;

  static CurveChoice Read(const Session& session, const pipeline::Item& item);
  pipeline::Item MakeItem() const;
};

/// The names of the numeric columns; none while the node has no result.
std::vector<std::string> ListChartColumns(const Session& session, const CurveSource& source);

/// What the source is in a chart, and whether a node's result is a table that is better seen as a chart.
engine::ChartsAs FindChartKind(const Session& session, const CurveSource& source);
bool IsCurve(const Session& session, NodeId node);

/// The field that the source's input is coloured by, or else its first column that varies and is no
/// coordinate, against the first column of a curve, or else the row.
CurveChoice ChooseCurve(const Session& session, const CurveSource& source);

/// Whether an item of the chart shows the node.
bool HasNode(const pipeline::Figure& chart, NodeId node);

}  // namespace vizlet::gui
