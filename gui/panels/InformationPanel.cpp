#include <QBoxLayout>
#include <QHeaderView>
#include <QScrollBar>
#include <QSet>
#include <QTreeWidget>

#include "gui/document/Coloring.h"
#include "gui/look/Text.h"
#include "gui/panels/Panels.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {
namespace {

/// Names and values under headings.
class FactPanel : public Panel {
protected:
  FactPanel(Session& session, const QString& name) : Panel(session), tree_(MakeTree(name, {"", ""})) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(tree_);
    tree_->setRootIsDecorated(false);
    tree_->setIndentation(10);
  }

  void Clear() {
    scrolled_ = tree_->verticalScrollBar()->value();
    tree_->clear();
  }
  QTreeWidgetItem* AddGroup(const QString& title) {
    QTreeWidgetItem* group = AddTreeRow(tree_->invisibleRootItem(), {title});
    QFont bold = font();
    bold.setBold(true);
    group->setFont(0, bold);
    group->setFirstColumnSpanned(true);
    group->setExpanded(true);
    return group;
  }
  /// The same part of the list stays in sight while a slider moves.
  void Finish() {
    FitNames();
    tree_->doItemsLayout();
    tree_->verticalScrollBar()->setValue(scrolled_);
  }
  void resizeEvent(QResizeEvent*) override { FitNames(); }
  QTreeWidget& GetTree() const { return *tree_; }

private:
  void FitNames() {
    tree_->resizeColumnToContents(0);
    tree_->setColumnWidth(0, std::min(tree_->columnWidth(0) + 8, width() * 2 / 5));
  }

  QTreeWidget* tree_;
  int scrolled_ = 0;
};

class InformationPanel : public FactPanel {
public:
  explicit InformationPanel(Session& session) : FactPanel(session, "information") {
    connect(&GetTree(), &QTreeWidget::itemExpanded, this,
            [this](const QTreeWidgetItem* item) { opened_.insert(item->text(0)); });
    connect(&GetTree(), &QTreeWidget::itemCollapsed, this,
            [this](const QTreeWidgetItem* item) { opened_.remove(item->text(0)); });
  }

protected:
  void Show() override {
    const engine::NodeState& state = GetSession().GetNodeState(GetSession().GetSelection());
    if (shown_ == state.Data && times_ == state.Times) return;
    shown_ = state.Data;
    times_ = state.Times;
    Clear();
    if (!shown_) return;
    AddSize(*shown_, state.Times);
    using enum cont::Field::Association;
    AddFields("Point fields", Points);
    AddFields("Cell fields", Cells);
    AddFields(shown_->IsTable ? "Columns" : "Other fields", WholeDataSet);
    Finish();
  }

private:
  void AddSize(const engine::DataDescription& data, const std::vector<Float64>& times) {
    const QString kind =
        data.Blocks.size() == 1 ? ToQt(data.Blocks[0].Kind) : WriteCount(std::ssize(data.Blocks), "block");
    QTreeWidgetItem* group = AddGroup(kind.left(1).toUpper() + kind.mid(1));
    if (data.Blocks.size() == 1 && data.Blocks[0].Dimensions[0] > 0) {
      const Id3 sides = data.Blocks[0].Dimensions;
      AddTreeRow(group, {"size", QString("%1 × %2 × %3").arg(sides[0]).arg(sides[1]).arg(sides[2])});
    }
    if (data.IsTable) {
      Id rows = 0;
      for (const engine::BlockDescription& block : data.Blocks) rows += block.Rows;
      AddTreeRow(group, {"rows", WriteCount(rows)});
    } else {
      const QString ghosts = data.HasGhosts ? ", with ghosts" : "";
      AddTreeRow(group, {"points", WriteCount(data.Points)});
      QTreeWidgetItem* cells = AddTreeRow(group, {"cells", WriteCount(data.Cells) + ghosts});
      for (const engine::CellCount& type : data.CellTypes)
        AddTreeRow(cells, {ToQt(type.Type), WriteCount(type.Count)});
      cells->setExpanded(true);
    }
    if (!times.empty()) {
      AddTreeRow(group, {"time steps", WriteCount(std::ssize(times))});
      AddTreeRow(group, {"times", WriteRange({times.front(), times.back()})});
    }
    if (!data.Box.IsNonEmpty()) return;
    QTreeWidgetItem* bounds = AddGroup("Bounds");
    AddTreeRow(bounds, {"x", WriteRange(data.Box.X)});
    AddTreeRow(bounds, {"y", WriteRange(data.Box.Y)});
    AddTreeRow(bounds, {"z", WriteRange(data.Box.Z)});
  }

  void AddFields(const QString& title, cont::Field::Association place) {
    QTreeWidgetItem* group = nullptr;
    for (const auto* fields : {&shown_->Fields, &shown_->OtherFields}) {
      for (const auto& [field, ranges, magnitudes, categories] : *fields) {
        if (field.GetAssociation() != place) continue;
        if (group == nullptr) group = AddGroup(title);
        const std::string type = field.GetData().GetValueTypeName();
        // Those of normals differ by rounding.
        const bool isOneLength = magnitudes.IsNonEmpty() && magnitudes.Length() < 1e-6 * magnitudes.Max;
        const QString values =
            ranges.empty() ? ToQt(type)
            : ranges.size() == 1
                ? WriteRange(ranges[0])
                : WriteRange(isOneLength ? Range(magnitudes.Max, magnitudes.Max) : magnitudes);
        const QString name = ranges.size() > 1 ? '|' + ToQt(field.GetName()) + '|' : ToQt(field.GetName());
        QTreeWidgetItem* item = AddTreeRow(group, {name, values});
        item->setToolTip(0, PlainToolTip(field.GetName() + ": " + type));
        if (ranges.size() < 2) continue;
        item->setExpanded(opened_.contains(name));
        for (std::size_t part = 0; part < std::min<std::size_t>(ranges.size(), 27); ++part)
          AddTreeRow(item,
                     {ToQt(NameComponent(field, static_cast<IdComponent>(part))), WriteRange(ranges[part])});
      }
    }
  }

  std::shared_ptr<const engine::DataDescription> shown_;
  /// A series gains steps while the result on show stays the same.
  std::vector<Float64> times_;
  /// The rows that list their components.
  QSet<QString> opened_;
};

class PickPanel : public FactPanel {
public:
  explicit PickPanel(Session& session) : FactPanel(session, "picked") {
    QWidget* bar = MakeSelectionBar(session);
    static_cast<QBoxLayout*>(layout())->insertWidget(0, bar);
    addActions(bar->actions());
    ShowHint();
  }

protected:
  void Show() override {
    if (std::exchange(shown_, GetSession().GetPick()) == GetSession().GetPick()) return;
    Clear();
    if (!shown_) return ShowHint();
    const engine::Picked& found = shown_->Found;
    QTreeWidgetItem* group = AddGroup((shown_->Place == cont::Field::Association::Points  ? "Point "
                                       : shown_->Place == cont::Field::Association::Cells ? "Cell "
                                                                                          : "Row ") +
                                      QString::number(found.Index));
    AddTreeRow(group, {"of", ToQt(GetSession().GetGraph().Find(found.Of.Node)->Name)});
    if (shown_->Data->Blocks.size() > 1)
      AddTreeRow(group, {"block", NameBlock(*shown_->Data, found.Of.Block)});
    for (const std::vector<std::string>& row : found.Row.Values) {
      for (std::size_t column = 0; column < row.size(); ++column)
        AddTreeRow(group, {ToQt(found.Row.Columns.at(column)), WriteCell(found.Row, 0, column)})
            ->setToolTip(1, PlainToolTip(row[column]));
    }
    Finish();
  }

private:
  void ShowHint() {
    QTreeWidgetItem* group = AddGroup("Nothing is picked");
    for (const char* line :
         {"Choose a tool in the Select menu,", "then click in the view.", "Shift adds to the selection."})
      AddTreeRow(group, {line})->setFirstColumnSpanned(true);
    Finish();
  }

  std::shared_ptr<const Session::Pick> shown_;
};

}  // namespace

QWidget* MakeInformationPanel(Session& session) { return new InformationPanel(session); }

QWidget* MakePickPanel(Session& session) { return new PickPanel(session); }

}  // namespace vizlet::gui
