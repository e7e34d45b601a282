#include <algorithm>

#include <QBoxLayout>
#include <QLabel>
#include <QTreeWidget>

#include "gui/document/Edits.h"
#include "gui/look/Text.h"
#include "gui/panels/Panels.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {
namespace {

class BlockPanel : public Panel {
public:
  explicit BlockPanel(Session& session)
      : Panel(session),
        tree_(MakeTree("blocks", {""})),
        hint_(MakeHint("The selected data is not in several blocks.")) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(tree_);
    column->addWidget(hint_);
    hint_->setAlignment(Qt::AlignCenter);
    // A click on a group changes each of its blocks, which make one edit together.
    connect(tree_, &QTreeWidget::itemChanged, this, [this] {
      if (!std::exchange(isCommitDue_, true))
        QMetaObject::invokeMethod(
            this, [this] { Commit(); }, Qt::QueuedConnection);
    });
  }

protected:
  void Show() override {
    const engine::DataDescription* data = GetSession().FindData(GetSession().GetSelection());
    const Display display = GetSession().GetDisplay(GetSession().GetSelection());
    // The only block may have been hidden while there were more.
    const bool hasBlocks = data != nullptr && data->Blocks.size() > (display.IsBlockHidden(0) ? 0U : 1U);
    tree_->setVisible(hasBlocks);
    hint_->setVisible(!hasBlocks);
    if (!hasBlocks || isCommitDue_) return;
    const QSignalBlocker quiet(tree_);
    if (!std::ranges::equal(paths_, data->Blocks, {}, {}, &engine::BlockDescription::Path)) Rebuild(*data);
    // A group that follows its blocks would look at all of them after each change of one.
    const auto setGroupsFollow = [this](bool follow) {
      for (QTreeWidgetItem* group : groups_)
        group->setFlags(group->flags().setFlag(Qt::ItemIsAutoTristate, follow));
    };
    setGroupsFollow(false);
    for (std::size_t block = 0; block < leaves_.size(); ++block)
      leaves_[block]->setCheckState(0, display.IsBlockHidden(block) ? Qt::Unchecked : Qt::Checked);
    setGroupsFollow(true);
  }

private:
  void Rebuild(const engine::DataDescription& data) {
    tree_->clear();
    leaves_.clear();
    paths_.clear();
    groups_.clear();
    const auto addGroup = [this](QTreeWidgetItem* parent, const QString& name) {
      QTreeWidgetItem* group = AddTreeRow(parent, {name});
      group->setCheckState(0, Qt::Checked);
      return groups_.emplace_back(group);
    };
    // The groups above the last leaf, which the next shares as far as their names agree.
    std::vector<QTreeWidgetItem*> groups{addGroup(tree_->invisibleRootItem(), "all")};
    for (const engine::BlockDescription& block : data.Blocks) {
      const std::vector<std::string>& path = block.Path;
      std::size_t shared = 0;
      while (shared + 1 < std::min(groups.size(), path.size()) && path[shared] == paths_.back()[shared])
        ++shared;
      groups.resize(shared + 1);
      for (; shared + 1 < path.size(); ++shared)
        groups.push_back(addGroup(groups.back(), path[shared].empty() ? "group" : ToQt(path[shared])));
      const bool isNamed = !path.empty() && !path.back().empty();
      leaves_.push_back(AddTreeRow(
          groups.back(), {isNamed ? ToQt(path.back()) : "block " + QString::number(leaves_.size())}));
      paths_.push_back(path);
    }
    tree_->expandAll();
  }

  void Commit() {
    isCommitDue_ = false;
    EditDisplay(GetSession(), GetSession().GetSelection(), [&](Display& display) {
      display.HiddenBlocks.clear();
      for (std::size_t block = 0; block < leaves_.size(); ++block) {
        if (leaves_[block]->checkState(0) == Qt::Unchecked) display.HiddenBlocks.push_back(block);
      }
    });
  }

  QTreeWidget* tree_;
  QLabel* hint_;
  std::vector<std::vector<std::string>> paths_;
  /// By block number.
  std::vector<QTreeWidgetItem*> leaves_;
  std::vector<QTreeWidgetItem*> groups_;
  bool isCommitDue_ = false;
};

}  // namespace

QWidget* MakeBlockPanel(Session& session) { return new BlockPanel(session); }

}  // namespace vizlet::gui
