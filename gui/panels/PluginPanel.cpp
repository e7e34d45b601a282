#include <QBoxLayout>
#include <QDesktopServices>
#include <QDir>
#include <QFontDatabase>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QToolBar>
#include <QTreeWidget>

#include "gui/look/Dialogs.h"
#include "gui/look/Icons.h"
#include "gui/look/Text.h"
#include "gui/panels/Panels.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {
namespace {

QString ListOffers(const engine::PluginDescription& plugin) {
  QStringList groups;
  for (const auto& [title, names] : {std::pair("", &plugin.Filters),
                                     {"formats: ", &plugin.Formats},
                                     {"worklets: ", &plugin.Worklets},
                                     {"tags: ", &plugin.Tags}}) {
    QStringList group;
    for (const std::string& name : *names) group.push_back(ToQt(name));
    if (!group.isEmpty()) groups.push_back(title + group.join(", "));
  }
  return groups.join("; ");
}

class PluginPanel : public Panel {
public:
  explicit PluginPanel(Session& session)
      : Panel(session), tree_(MakeTree("plugins", {"", ""})), details_(new QPlainTextEdit) {
    auto* bar = new QToolBar;
    const auto add = [&](const QString& text, const QString& help, void (PluginPanel::*act)()) {
      QAction* action = bar->addAction(text);
      action->setToolTip(help);
      connect(action, &QAction::triggered, this, act);
      addAction(action);
      return action;
    };
    add("&New plugin…", "Write a working plugin into a new folder, and watch it", &PluginPanel::MakeNew);
    add("New &Python plugin…", "Write a working filter into a new Python file, and load it",
        &PluginPanel::MakeNewInPython);
    add("&Watch a source folder…", "Build and load it now, and whenever one of its files is saved",
        &PluginPanel::Watch);
    unwatch_ = add("&Stop watching", "The selected folder's plugin stays loaded", &PluginPanel::Unwatch);
    add("&Load a plugin…", "Load a shared object or a Python file", &PluginPanel::Load);
    add("&Reload plugins", "Load each plugin whose file has changed", &PluginPanel::Reload);
    unwatch_->setEnabled(false);

    details_->setObjectName("plugin details");
    details_->setReadOnly(true);
    details_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    details_->setLineWrapMode(QPlainTextEdit::NoWrap);
    details_->setFrameShape(QFrame::NoFrame);
    details_->hide();
    tree_->setRootIsDecorated(false);
    tree_->setItemsExpandable(false);
    auto* halves = new QSplitter;
    halves->addWidget(tree_);
    halves->addWidget(details_);
    halves->setSizes({3000, 2000});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 0, 6, 4);
    column->setSpacing(0);
    column->addWidget(bar);
    column->addWidget(halves, 1);

    connect(tree_, &QTreeWidget::currentItemChanged, this, [this] { ShowDetails(); });
    connect(tree_, &QTreeWidget::itemActivated, this, [](const QTreeWidgetItem* item) {
      const QString path = item->data(0, OpenRole).toString();
      if (!path.isEmpty()) QDesktopServices::openUrl(QUrl::fromLocalFile(path));
    });
  }

protected:
  void Show() override {
    const engine::State& state = GetSession().GetState();
    std::string builds;
    for (const engine::WatchedFolder& watched : state.Watched)
      builds +=
          watched.Folder + std::to_string(static_cast<int>(watched.Last)) + std::to_string(watched.Seconds);
    if (const std::pair now(state.Offers, builds); std::exchange(shown_, now) == now) return;
    tree_->clear();
    for (const engine::WatchedFolder& watched : state.Watched) AddWatched(watched);
    if (state.Offers) AddLoaded(*state.Offers);
    tree_->expandAll();
    tree_->resizeColumnToContents(0);
    tree_->setColumnWidth(0, std::clamp(tree_->columnWidth(0) + 16, 0, 260));
    if (tree_->currentItem() == nullptr && !state.Watched.empty())
      tree_->setCurrentItem(tree_->topLevelItem(0));
    ShowDetails();
  }

private:
  enum Role { FolderRole = Qt::UserRole, OpenRole, DetailsRole };

  void AddWatched(const engine::WatchedFolder& watched) {
    using Build = engine::WatchedFolder::Build;
    const QString outcome = watched.Last == Build::Running ? "building…"
                            : watched.Last == Build::Failed
                                ? "the build failed"
                                : QString("built in %1 s").arg(watched.Seconds, 0, 'f', 1);
    QTreeWidgetItem* folder =
        AddTreeRow(tree_->invisibleRootItem(),
                   {ToQt(FileNameOf(watched.Folder)), outcome + " – watching " + ToQt(watched.Folder)});
    const auto link = [&](QTreeWidgetItem& item, const std::string& path) {
      item.setData(0, FolderRole, ToQtPath(watched.Folder));
      item.setData(0, OpenRole, ToQtPath(path));
      if (!watched.Diagnostics.empty()) item.setData(0, DetailsRole, ToQt(watched.Log));
    };
    link(*folder, watched.Folder);
    QFont bold = font();
    bold.setBold(true);
    folder->setFont(0, bold);
    for (const engine::Diagnostic& said : watched.Diagnostics) {
      QTreeWidgetItem* item = AddTreeRow(folder, {ToQt(WritePlace(said)), ToQt(said.Text)});
      link(*item, said.File);
      if (said.IsError) item->setIcon(0, MakeIcon(Symbol::Failed));
    }
    if (watched.Last == Build::Failed) tree_->setCurrentItem(folder);
  }

  void AddLoaded(const engine::Catalog& catalog) {
    for (const bool builtIn : {false, true}) {
      for (const engine::PluginDescription& plugin : catalog.Plugins) {
        if (plugin.IsBuiltIn != builtIn) continue;
        QTreeWidgetItem* item = AddTreeRow(
            tree_->invisibleRootItem(), {ToQt(plugin.Name + ' ' + plugin.Version),
                                         plugin.Problem.empty() ? ListOffers(plugin) : ToQt(plugin.Problem)});
        item->setToolTip(0, PlainToolTip(plugin.Path));
        if (!plugin.Problem.empty()) item->setIcon(0, MakeIcon(Symbol::Failed));
      }
    }
    for (const std::string& warning : catalog.Warnings)
      AddTreeRow(tree_->invisibleRootItem(), {"warning", ToQt(warning)});
  }

  QString ReadSelected(Role role) const {
    return tree_->currentItem() != nullptr ? tree_->currentItem()->data(0, role).toString() : QString();
  }
  void ShowDetails() {
    unwatch_->setEnabled(!ReadSelected(FolderRole).isEmpty());
    details_->setPlainText(ReadSelected(DetailsRole).left(50000));
    details_->setVisible(!ReadSelected(DetailsRole).isEmpty());
  }

  void MakeNew() {
    Make(ChooseFileToSave(this, "Folder for the new plugin, which names its filter", {}, "my-filter"),
         "Its filter can be added as soon as it is built.");
  }
  void MakeNewInPython() {
    const std::string path = ChooseFileToSave(this, "File for the new plugin, which names its filter",
                                              {"Python (*.py)"}, "my-filter.py");
    Make(path.empty() || path.ends_with(".py") ? path : path + ".py", "Its filter can be added now.");
  }
  void Make(const std::string& path, const QString& readiness) {
    if (path.empty()) return;
    GetSession().UseEngine().NewPlugin(
        path, [alive = QPointer(this), readiness](const engine::Reply<std::string>& reply) {
          if (alive.isNull()) return;
          if (reply.Failed) return ShowMessage(alive, "New plugin", ToQt(reply.Failed->Message));
          ShowMessage(alive, "New plugin",
                      readiness + " Edit " + ToQt(reply.Value) + " in any editor: each save reruns it.");
        });
  }
  void Watch() {
    if (const std::string folder = ChooseFolder(this, "Watch a plugin's source folder"); !folder.empty())
      GetSession().UseEngine().WatchPlugin(folder);
  }
  void Unwatch() { GetSession().UseEngine().UnwatchPlugin(FromQtPath(ReadSelected(FolderRole))); }
  void Load() {
    if (const std::string path = ChooseFileToOpen(this, "Load a plugin", {"Plugins (*.so *.py)"});
        !path.empty())
      GetSession().UseEngine().LoadPlugin(path);
  }
  void Reload() { GetSession().UseEngine().ReloadPlugins(); }

  QTreeWidget* tree_;
  QPlainTextEdit* details_;
  QAction* unwatch_;
  std::pair<std::shared_ptr<const engine::Catalog>, std::string> shown_;
};

}  // namespace

std::string WritePlace(const engine::Diagnostic& diagnostic) {
  return FileNameOf(diagnostic.File) + (diagnostic.Line > 0 ? ':' + std::to_string(diagnostic.Line) : "");
}

QWidget* MakePluginPanel(Session& session) { return new PluginPanel(session); }

}  // namespace vizlet::gui
