#pragma once

#include <vector>

#include <QObject>

#include "gui/document/Session.h"

class QDockWidget;
class QMainWindow;

namespace vizlet::gui {

/// The panels around the view. It brings one forward when it has something new to show.
class Docks : public QObject {
public:
  Docks(Session& session, QMainWindow& window);

  const std::vector<QDockWidget*>& List() const { return all_; }
  QWidget& GetPipelinePanel() const;
  QWidget& GetPluginPanel() const;
  QWidget& GetChartPanel() const;
  QWidget& GetPickPanel() const;

  /// Puts every panel where it was at first.
  void Reset();

private:
  void Show();
  void Reveal(QDockWidget& dock);

  Session& session_;
  QMainWindow& window_;
  std::vector<QDockWidget*> all_;
  QDockWidget *pipeline_, *parameters_, *display_, *information_, *blocks_, *picked_, *table_, *chart_,
      *plugins_;
  /// What was last seen of the things that bring a panel forward.
  NodeId tableNode_ = 0;
  plugin::Settings rules_;
  UInt64 opening_ = 0;
  std::shared_ptr<const Session::Pick> pick_;
  std::size_t watched_ = 0;
  std::size_t failures_ = 0;
};

}  // namespace vizlet::gui
