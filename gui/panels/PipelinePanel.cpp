#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QMouseEvent>
#include <QTreeWidget>

#include "gui/document/Edits.h"
#include "gui/look/Icons.h"
#include "gui/look/Text.h"
#include "gui/panels/Panels.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {
namespace {

class PipelinePanel : public Panel {
public:
  explicit PipelinePanel(Session& session) : Panel(session), tree_(MakeTree("pipeline", {"", "", ""})) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(tree_);
    tree_->setItemsExpandable(false);
    tree_->setRootIsDecorated(false);
    tree_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    tree_->setTextElideMode(Qt::ElideMiddle);
    tree_->setIconSize({18, 18});
    QHeaderView& header = *tree_->header();
    header.setStretchLastSection(false);
    header.setMinimumSectionSize(0);
    header.setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    header.resizeSection(EyeColumn, 28);
    header.resizeSection(StateColumn, 26);
    header.moveSection(EyeColumn, 0);
    tree_->viewport()->installEventFilter(this);
    setFocusProxy(tree_);
    setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(tree_, &QTreeWidget::currentItemChanged, this,
            [this](QTreeWidgetItem* item) { GetSession().Select(NodeOf(item)); });
    connect(tree_, &QTreeWidget::itemDoubleClicked, this,
            [this](QTreeWidgetItem* item) { tree_->editItem(item, NameColumn); });
    connect(tree_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) { Rename(*item); });
  }

protected:
  void Show() override {
    const QSignalBlocker quiet(tree_);
    const std::vector<Node>& nodes = GetSession().GetGraph().Nodes;
    std::vector<std::pair<NodeId, NodeId>> links(nodes.size());
    std::ranges::transform(nodes, links.begin(),
                           [](const Node& node) { return std::pair(node.Id, node.Parent); });
    // By id, since the graph's own order changes with its inputs.
    std::ranges::sort(links);
    if (std::exchange(links_, links) != links) Rebuild();
    for (const Node& node : nodes) ShowNode(node, *items_.at(node.Id));
    const auto selected = items_.find(GetSession().GetSelection());
    if (selected != items_.end() && selected->second != tree_->currentItem())
      tree_->setCurrentItem(selected->second);
  }

  /// A click on an eye leaves the selection alone.
  bool eventFilter(QObject*, QEvent* event) override {
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick)
      return false;
    const auto& mouse = static_cast<QMouseEvent&>(*event);
    if (mouse.button() != Qt::LeftButton || tree_->columnAt(mouse.pos().x()) != EyeColumn) return false;
    ToggleVisible(GetSession(), NodeOf(tree_->itemAt(mouse.pos())));
    return true;
  }

private:
  enum Column { NameColumn, EyeColumn, StateColumn };

  static NodeId NodeOf(const QTreeWidgetItem* item) {
    return item != nullptr ? item->data(NameColumn, Qt::UserRole).toUInt() : 0;
  }

  void Rebuild() {
    tree_->clear();
    items_ = {{0, tree_->invisibleRootItem()}};
    for (const auto& link : links_) items_[link.first] = new QTreeWidgetItem;
    for (const auto& [node, parent] : links_) {
      QTreeWidgetItem* item = items_.at(node);
      item->setData(NameColumn, Qt::UserRole, node);
      item->setFlags(item->flags() | Qt::ItemIsEditable);
      item->setSizeHint(NameColumn, {0, fontMetrics().height() + 10});
      items_.at(parent)->addChild(item);
    }
    items_.erase(0);
    tree_->expandAll();
  }

  void ShowNode(const Node& node, QTreeWidgetItem& item) {
    const engine::NodeState& state = GetSession().GetNodeState(node.Id);
    const bool isVisible = GetSession().IsVisible(node.Id);
    std::string about = node.File + node.Filter;
    for (const auto& [name, input] : node.Inputs)
      about += ", with " + name + " from " + GetSession().GetGraph().Find(input)->Name;
    const bool isOutput = GetSession().GetGraph().Output == node.Id;
    // Any change to an item would reset a name that is being typed.
    const QString key =
        QString("%1 %2 %3 ").arg(int{isVisible}).arg(int{isOutput}).arg(static_cast<int>(state.Now)) +
        ToQt(node.Name + '\n' + about + state.Cause.Message);
    if (item.data(StateColumn, Qt::UserRole) == key && item.text(NameColumn) == ToQt(node.Name)) return;
    item.setData(StateColumn, Qt::UserRole, key);
    item.setText(NameColumn, ToQt(node.Name));
    QFont letters = font();
    letters.setBold(isOutput);
    item.setFont(NameColumn, letters);
    item.setIcon(EyeColumn, MakeIcon(isVisible ? Symbol::Shown : Symbol::Hidden));
    item.setToolTip(EyeColumn, isVisible ? "Hide" : "Show");

    const auto mark = [&](const QIcon& icon, const std::string& meaning) {
      item.setIcon(StateColumn, icon);
      item.setToolTip(StateColumn, PlainToolTip(meaning));
      item.setToolTip(NameColumn, PlainToolTip(meaning.empty() ? about : meaning));
    };
    switch (state.Now) {
      case engine::Status::Failed:
        return mark(MakeIcon(Symbol::Failed), state.Cause.Message);
      case engine::Status::Cancelled:
        return mark(MakeIcon(Symbol::Pause), "Cancelled");
      case engine::Status::Blocked:
        return mark(MakeIcon(Symbol::Pause), "An input failed or was cancelled");
      case engine::Status::Running:
        return mark(MakeIcon(Symbol::Waiting), "Running");
      default:
        return mark({}, {});
    }
  }

  void Rename(const QTreeWidgetItem& item) {
    const std::string name = item.text(NameColumn).trimmed().toStdString();
    if (name.empty()) return Show();
    EditNode(GetSession(), NodeOf(&item), "Rename", [&](Node& node) { node.Name = name; });
  }

  QTreeWidget* tree_;
  /// Each node with its parent.
  std::vector<std::pair<NodeId, NodeId>> links_;
  std::map<NodeId, QTreeWidgetItem*> items_;
};

}  // namespace

QWidget* MakePipelinePanel(Session& session) { return new PipelinePanel(session); }

void StartRenaming(QWidget& pipelinePanel) {
  auto* tree = pipelinePanel.findChild<QTreeWidget*>();
  if (tree->currentItem() != nullptr) tree->editItem(tree->currentItem(), 0);
}

}  // namespace vizlet::gui
