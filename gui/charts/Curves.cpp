#include "gui/charts/Curves.h"

#include <algorithm>

#include "gui/document/Coloring.h"

namespace vizlet::gui {
namespace {

/// The numeric fields of a source, in order.
std::vector<const engine::FieldDescription*> ListSourceFields(const Session& session,
                                                              const CurveSource& source) {
  std::vector<const engine::FieldDescription*> fields;
  const engine::DataDescription* data = session.FindData(source.Node);
  if (data == nullptr) return fields;
  for (const auto* list : {&data->Fields, &data->OtherFields}) {
    for (const engine::FieldDescription& field : *list) {
      if (field.Header.GetAssociation() == source.Place && !field.Ranges.empty()) fields.push_back(&field);
    }
  }
  return fields;
}

/// The colour field of the nearest mesh at or above a node.
std::string FindFieldOnShow(const Session& session, NodeId id) {
  for (const Node* node = session.GetGraph().Find(id); node != nullptr;
       node = session.GetGraph().Find(node->Parent)) {
    const engine::DataDescription* data = session.FindData(node->Id);
    if (data != nullptr && !data->IsTable) return FindColoring(session, node->Id).Field;
  }
  return {};
}

}  // namespace

CurveChoice CurveChoice::Read(const Session& session, const pipeline::Item& item) {
  using enum cont::Field::Association;
  const engine::DataDescription* data = session.FindData(item.Node);
  const auto rows = pipeline::GetProperty<std::string>(item.Display, "rows",
                                                       data != nullptr && !data->IsTable ? "points" : "");
  const Float64 block = std::clamp(pipeline::GetProperty(item.Display, "block", 0.0), 0.0, 1e9);
  CurveChoice curve{{item.Node, static_cast<std::size_t>(block),
                     rows == "points"  ? Points
                     : rows == "cells" ? Cells
                                       : WholeDataSet},
                    {},
                    {}};
  if (!item.Display.contains("x") || !item.Display.contains("y")) curve = ChooseCurve(session, curve.From);
  curve.X = pipeline::GetProperty(item.Display, "x", curve.X);
  curve.Y = pipeline::GetProperty(item.Display, "y", curve.Y);
  return curve;
}

pipeline::Item CurveChoice::MakeItem() const {
  using enum cont::Field::Association;
  pipeline::Item item{From.Node, true, {{"x", X}, {"y", Y}}};
  item.Display["rows"] = std::string(From.Place == Points  ? "points"
                                     : From.Place == Cells ? "cells"
                                                           : "table");
  if (From.Block > 0) item.Display["block"] = static_cast<Float64>(From.Block);
  return item;
}

std::vector<std::string> ListChartColumns(const Session& session, const CurveSource& source) {
  std::vector<std::string> names;
  if (source.Place == cont::Field::Association::Points && session.FindData(source.Node) != nullptr)
    names = {"x", "y", "z"};
  const auto axes = std::ssize(names);
  for (const engine::FieldDescription* field : ListSourceFields(session, source)) {
    for (const std::string& name : engine::NameColumns(field->Header)) {
      if (std::count(names.begin(), names.begin() + axes, name) == 0) names.push_back(name);
    }
  }
  return names;
}

engine::ChartsAs FindChartKind(const Session& session, const CurveSource& source) {
  const engine::DataDescription* data = session.FindData(source.Node);
  return data != nullptr && source.Block < data->Blocks.size() ? data->Blocks[source.Block].Charts
                                                               : engine::ChartsAs::Nothing;
}

bool IsCurve(const Session& session, NodeId node) {
  return FindChartKind(session, {node}) != engine::ChartsAs::Nothing && session.FindData(node)->IsTable;
}

CurveChoice ChooseCurve(const Session& session, const CurveSource& source) {
  CurveChoice curve{source, {}, {}};
  const std::vector<const engine::FieldDescription*> fields = ListSourceFields(session, source);
  const engine::ChartsAs kind = FindChartKind(session, source);
  const int axes = kind == engine::ChartsAs::Bins ? 2 : kind == engine::ChartsAs::Curve ? 1 : 0;
  if (std::ssize(fields) <= axes) return curve;
  if (axes > 0) curve.X = fields[0]->Header.GetName();
  const std::string shown = FindFieldOnShow(session, source.Node);
  const auto rate = [&](const engine::FieldDescription* field) {
    const std::string& name = field->Header.GetName();
    const bool isPlace = name == "x" || name == "y" || name == "z" || name == "valid";
    const bool varies =
        std::ranges::any_of(field->Ranges, [](const Range& range) { return range.Length() > 0; });
    return std::tuple(name == shown && varies, !isPlace, varies, !shown.empty() && name.starts_with(shown),
                      !field->Header.HoldsLabels());
  };
  curve.Y =
      engine::NameColumns((*std::ranges::max_element(fields.begin() + axes, fields.end(), {}, rate))->Header)
          .back();
  return curve;
}

bool HasNode(const pipeline::Figure& chart, NodeId node) {
  return std::ranges::count(chart.Items, node, &pipeline::Item::Node) > 0;
}

}  // namespace vizlet::gui
