#pragma once

#include <QTreeWidget>

#include "gui/document/Session.h"

namespace vizlet::gui {

/// The blocks of the selected node, each with a box that hides it.
class BlockTree : public QTreeWidget {
public:
  explicit BlockTree(Session& session);

  void Show();

private:
  void Rebuild(const engine::DataDescription& data);
  void Commit();

  Session& session_;
  std::vector<std::vector<std::string>> paths_;
  /// By block number.
  std::vector<QTreeWidgetItem*> leaves_;
  bool isCommitDue_ = false;
};

}  // namespace vizlet::gui
