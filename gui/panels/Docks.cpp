#include "gui/panels/Docks.h"

#include <algorithm>

#include <QAction>
#include <QDockWidget>
#include <QMainWindow>

#include "gui/charts/Curves.h"
#include "gui/charts/Fetch.h"
#include "gui/panels/Panels.h"

namespace vizlet::gui {

Docks::Docks(Session& session, QMainWindow& window) : QObject(&window), session_(session), window_(window) {
  const auto add = [&](const QString& title, QWidget* panel) {
    auto* dock = new QDockWidget(title, &window);
    // A saved layout finds it by this name.
    dock->setObjectName(title);
    dock->setWidget(panel);
    return all_.emplace_back(dock);
  };
  pipeline_ = add("Pipeline", MakePipelinePanel(session));
  parameters_ = add("Parameters", MakeParameterPanel(session));
  display_ = add("Display", MakeDisplayPanel(session));
  information_ = add("Information", MakeInformationPanel(session));
  blocks_ = add("Blocks", MakeBlockPanel(session));
  picked_ = add("Picked", MakePickPanel(session));
  table_ = add("Table", MakeTablePanel(session));
  chart_ = add("Chart", MakeChartPanel(session));
  plugins_ = add("Plugins", MakePluginPanel(session));
  window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
  Reset();
  for (QDockWidget* dock : all_)
    connect(dock->toggleViewAction(), &QAction::triggered, dock, [this, dock](bool isShown) {
      if (isShown) Reveal(*dock);
    });
  session.Watch(this, [this] { Show(); });
}

QWidget& Docks::GetPipelinePanel() const { return *pipeline_->widget(); }

QWidget& Docks::GetPluginPanel() const { return *plugins_->widget(); }

QWidget& Docks::GetChartPanel() const { return *chart_->widget(); }

QWidget& Docks::GetPickPanel() const { return *picked_->widget(); }

void Docks::Reset() {
  const auto place = [&](Qt::DockWidgetArea area, std::initializer_list<QDockWidget*> docks) {
    for (QDockWidget* dock : docks) {
      dock->setFloating(false);
      window_.addDockWidget(area, dock);
      dock->setVisible(area != Qt::BottomDockWidgetArea && dock != picked_);
    }
  };
  place(Qt::LeftDockWidgetArea, {pipeline_, parameters_});
  place(Qt::RightDockWidgetArea, {display_, information_, blocks_, picked_});
  place(Qt::BottomDockWidgetArea, {table_, chart_, plugins_});
  window_.tabifyDockWidget(information_, blocks_);
  window_.tabifyDockWidget(blocks_, picked_);
  information_->raise();
  window_.tabifyDockWidget(table_, chart_);
  window_.tabifyDockWidget(chart_, plugins_);
  const int line = window_.fontMetrics().height();
  window_.resizeDocks({pipeline_, display_}, {20 * line, 19 * line}, Qt::Horizontal);
  window_.resizeDocks({pipeline_, parameters_, display_, information_},
                      {15 * line, 35 * line, 27 * line, 23 * line}, Qt::Vertical);
}

void Docks::Reveal(QDockWidget& dock) {
  const auto isBelow = [&](QDockWidget* one) {
    return window_.dockWidgetArea(one) == Qt::BottomDockWidgetArea;
  };
  const bool opensArea = isBelow(&dock) && std::ranges::none_of(all_, [&](QDockWidget* other) {
                           return other != &dock && isBelow(other) && !other->isHidden();
                         });
  dock.show();
  dock.raise();
  if (opensArea && dock.height() < window_.height() / (&dock == chart_ ? 3 : 4))
    window_.resizeDocks({&dock}, {window_.height() * (&dock == chart_ ? 38 : 30) / 100}, Qt::Vertical);
}

void Docks::Show() {
  const NodeId selected = session_.GetSelection();
  if (const engine::DataDescription* data = session_.FindData(selected)) {
    const NodeId table = data->IsTable ? selected : 0;
    if (std::exchange(tableNode_, table) != table && table != 0)
      Reveal(IsCurve(session_, table) ? *chart_ : *table_);
  }
  if (const UInt64 opening = session_.GetDocument().GetOpening();
      std::exchange(opening_, opening) != opening) {
    const bool hasCharts = !ListCharts(session_).empty();
    if (hasCharts) Reveal(*chart_);
    tableNode_ = hasCharts ? selected : 0;
  }
  if (std::exchange(pick_, session_.GetPick()) != session_.GetPick() && pick_) Reveal(*picked_);
  if (const plugin::Settings& rules = session_.GetMarking().Rules;
      std::exchange(rules_, rules) != rules && !rules.empty())
    Reveal(*picked_);

  const engine::State& state = session_.GetState();
  auto failures = static_cast<std::size_t>(
      std::ranges::count(state.Watched, engine::WatchedFolder::Build::Failed, &engine::WatchedFolder::Last));
  if (state.Offers) {
    for (const engine::PluginDescription& plugin : state.Offers->Plugins)
      failures += plugin.Problem.empty() ? 0 : 1;
  }
  if (failures > failures_ || state.Watched.size() > watched_) Reveal(*plugins_);
  failures_ = failures;
  watched_ = state.Watched.size();
}

}  // namespace vizlet::gui
