#include "gui/panels/BlockTree.h"

#include <algorithm>

#include "gui/document/Edits.h"
#include "gui/look/Text.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {

BlockTree::BlockTree(Session& session) : session_(session) {
  setObjectName("blocks");
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setIndentation(14);
  // A click on a group changes each of its blocks, which make one edit together.
  connect(this, &QTreeWidget::itemChanged, this, [this] {
    if (!std::exchange(isCommitDue_, true))
      QMetaObject::invokeMethod(
          this, [this] { Commit(); }, Qt::QueuedConnection);
  });
}

void BlockTree::Show() {
  const engine::DataDescription* data = session_.FindData(session_.GetSelection());
  if (data == nullptr || isCommitDue_) return;
  const QSignalBlocker quiet(this);
  if (!std::ranges::equal(paths_, data->Blocks, {}, {}, &engine::BlockDescription::Path)) Rebuild(*data);
  const Display display = Display::Read(session_.FindSelected()->Display);
  for (std::size_t block = 0; block < leaves_.size(); ++block)
    leaves_[block]->setCheckState(0, display.IsBlockHidden(block) ? Qt::Unchecked : Qt::Checked);
}

void BlockTree::Rebuild(const engine::DataDescription& data) {
  clear();
  leaves_.clear();
  paths_.clear();
  const auto addGroup = [](QTreeWidgetItem* parent, const QString& name) {
    QTreeWidgetItem* group = AddTreeRow(parent, {name});
    group->setFlags(group->flags() | Qt::ItemIsAutoTristate);
    group->setCheckState(0, Qt::Checked);
    return group;
  };
  // The groups above the last leaf, which the next shares as far as their names agree.
  std::vector<QTreeWidgetItem*> groups{addGroup(invisibleRootItem(), "all")};
  for (const engine::BlockDescription& block : data.Blocks) {
    const std::vector<std::string>& path = block.Path;
    std::size_t shared = 0;
    while (shared + 1 < std::min(groups.size(), path.size()) && path[shared] == paths_.back()[shared])
      ++shared;
    groups.resize(shared + 1);
    for (; shared + 1 < path.size(); ++shared)
      groups.push_back(addGroup(groups.back(), path[shared].empty() ? "group" : ToQt(path[shared])));
    const bool isNamed = !path.empty() && !path.back().empty();
    leaves_.push_back(AddTreeRow(groups.back(),
                                 {isNamed ? ToQt(path.back()) : "block " + QString::number(leaves_.size())}));
    paths_.push_back(path);
  }
  expandAll();
}

void BlockTree::Commit() {
  isCommitDue_ = false;
  EditDisplay(session_, session_.GetSelection(), [&](Display& display) {
    display.HiddenBlocks.clear();
    for (std::size_t block = 0; block < leaves_.size(); ++block) {
      if (leaves_[block]->checkState(0) == Qt::Unchecked) display.HiddenBlocks.push_back(block);
    }
  });
}

}  // namespace vizlet::gui
