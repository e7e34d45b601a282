#pragma once

#include <memory>

#include <QMainWindow>

#include "gui/document/Session.h"

namespace vizlet::gui {

class Files;
class View;

/// Puts the view, the panels and the menus together around a session, which must outlive it.
class MainWindow : public QMainWindow {
public:
  explicit MainWindow(Session& session);
  ~MainWindow() override;

  View& GetView() const { return *view_; }
  Files& GetFiles() const { return *files_; }

protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  View* view_;
  std::unique_ptr<Files> files_;
};

}  // namespace vizlet::gui
