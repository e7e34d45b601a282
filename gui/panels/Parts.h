#pragma once

#include <functional>
#include <string>

#include <QWidget>

#include "gui/document/Session.h"

class QComboBox;
class QTreeWidget;
class QTreeWidgetItem;

// What several panels are made of.
namespace vizlet::gui {

/// A panel that does no work while it is out of sight.
class Panel : public QWidget {
protected:
  explicit Panel(Session& session);

  /// Called while it is visible, when the session has changed.
  virtual void Show() = 0;
  Session& GetSession() const { return session_; }
  void showEvent(QShowEvent*) override { Show(); }

private:
  Session& session_;
};

/// Puts `contents` at the top of `panel`, with margins and a scroll bar where needed.
void FillScrolling(QWidget& panel, std::initializer_list<QWidget*> contents);

/// A tree with these columns, whose header is hidden if they have no titles.
QTreeWidget* MakeTree(const QString& name, const QStringList& titles);
/// Appends a row, each of whose cells has its text as its tooltip.
QTreeWidgetItem* AddTreeRow(QTreeWidgetItem* parent, const QStringList& cells);

/// A drop-down list that calls `chosen` for the user's choices only, and does not grow with its items.
QComboBox* MakeChooser(const QString& name, const std::function<void(int index)>& chosen);
/// Leaves an open list alone if nothing differs.
void ShowChoices(QComboBox& box, const QStringList& items, int current);

/// One value of some rows, with no more digits than its column needs.
QString WriteCell(const engine::Rows& rows, std::size_t row, std::size_t column);

/// A block's path, or its number where it has no name.
QString NameBlock(const engine::DataDescription& data, std::size_t block);

}  // namespace vizlet::gui
