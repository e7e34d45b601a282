#include <algorithm>

#include "gui/look/Text.h"
#include "gui/panels/ChartParts.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {

CurveList::CurveList(const Session& session, EditChart edit) : session_(session), edit_(std::move(edit)) {
  setObjectName("chart columns");
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setIndentation(12);
  setSelectionMode(NoSelection);
  setTextElideMode(Qt::ElideMiddle);
  connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
    const Group& group = groups_.at(static_cast<std::size_t>(indexOfTopLevelItem(item->parent())));
    Toggle(group.From, group.Columns.at(static_cast<std::size_t>(item->parent()->indexOfChild(item))),
           item->checkState(0) == Qt::Checked);
  });
}

std::vector<CurveList::Group> CurveList::ListGroups(const std::vector<CurveChoice>& curves,
                                                    const CurveSource& selected) const {
  std::vector<Group> groups;
  const auto add = [&](const CurveSource& source) -> Group& {
    if (const auto known = std::ranges::find(groups, source, &Group::From); known != groups.end())
      return *known;
    const engine::DataDescription* data = session_.FindData(source.Node);
    QString name = ToQt(session_.GetGraph().Find(source.Node)->Name);
    if (data != nullptr && data->Blocks.size() > 1 && source.Block < data->Blocks.size())
      name += ", " + NameBlock(*data, source.Block);
    if (source.Place == cont::Field::Association::Cells) name += ", cells";
    return groups.emplace_back(Group{source, name, ListChartColumns(session_, source)});
  };
  // In the pipeline's order, so that a tick moves nothing.
  for (const Node& node : session_.GetGraph().Nodes) {
    const engine::DataDescription* data = session_.FindData(node.Id);
    if (data != nullptr && data->IsTable && data->Blocks[0].Rows > 1) add({node.Id});
  }
  for (const CurveChoice& curve : curves) {
    // A column that has gone stays, so that its tick can be taken away.
    std::vector<std::string>& columns = add(curve.From).Columns;
    if (std::ranges::count(columns, curve.Y) == 0) columns.push_back(curve.Y);
  }
  if (session_.FindData(selected.Node) != nullptr) add(selected);
  return groups;
}

void CurveList::Show(const pipeline::Figure& chart, const CurveSource& selected) {
  const QSignalBlocker quiet(this);
  std::vector<CurveChoice> curves;
  for (const pipeline::Item& item : chart.Items) {
    if (item.IsVisible) curves.push_back(CurveChoice::Read(session_, item));
  }
  const std::vector<Group> groups = ListGroups(curves, selected);
  const bool isNew = groups != groups_;
  if (isNew) {
    groups_ = groups;
    clear();
    for (const Group& group : groups) {
      QTreeWidgetItem* heading = AddTreeRow(invisibleRootItem(), {group.Name});
      QFont bold = font();
      bold.setBold(true);
      heading->setFont(0, bold);
      for (const std::string& column : group.Columns) AddTreeRow(heading, {ToQt(column)});
    }
  }
  for (int index = 0; const Group& group : groups) {
    QTreeWidgetItem* heading = topLevelItem(index++);
    for (int row = 0; const std::string& column : group.Columns) {
      const bool isOn = std::ranges::any_of(
          curves, [&](const CurveChoice& curve) { return curve.From == group.From && curve.Y == column; });
      QTreeWidgetItem* item = heading->child(row++);
      const bool wasOn = item->checkState(0) == Qt::Checked;
      item->setCheckState(0, isOn ? Qt::Checked : Qt::Unchecked);
      if (!isOn || wasOn) continue;
      heading->setExpanded(true);
      scrollToItem(item);
    }
  }
}

void CurveList::Toggle(const CurveSource& source, const std::string& column, bool isOn) {
  edit_(isOn ? "Add a curve" : "Remove a curve", [&](pipeline::Figure& chart) {
    std::erase_if(chart.Items, [&](const pipeline::Item& item) {
      const CurveChoice curve = CurveChoice::Read(session_, item);
      return curve.From == source && curve.Y == column;
    });
    if (!isOn) return;
    CurveChoice added = ChooseCurve(session_, source);
    added.Y = column;
    if (!chart.Items.empty()) {
      const CurveChoice first = CurveChoice::Read(session_, chart.Items[0]);
      const std::vector<std::string> columns = ListChartColumns(session_, source);
      if (first.From == source || std::ranges::count(columns, first.X) > 0) added.X = first.X;
    }
    chart.Items.push_back(added.MakeItem());
  });
}

}  // namespace vizlet::gui
