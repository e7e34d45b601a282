#include "gui/commands/Menus.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QDockWidget>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

#include "engine/client/Documents.h"
#include "gui/commands/Export.h"
#include "gui/commands/Files.h"
#include "gui/commands/Palette.h"
#include "gui/document/Edits.h"
#include "gui/document/Preferences.h"
#include "gui/document/Views.h"
#include "gui/form/Handles.h"
#include "gui/form/InputMenu.h"
#include "gui/look/Dialogs.h"
#include "gui/look/Icons.h"
#include "gui/look/Text.h"
#include "gui/panels/Docks.h"
#include "gui/panels/Panels.h"
#include "gui/view/Picker.h"
#include "gui/view/View.h"

namespace vizlet::gui {
namespace {

constexpr const char* MouseHelp =
    "Left drag turns the view.\nMiddle drag, or Shift and left drag, moves it.\n"
    "Ctrl and left drag rolls it.\nThe wheel, or right drag, zooms.\n\n"
    "An orange handle slides along its line, and a white one moves freely.\n"
    "Clear a parameter's box to get its default back.";

/// Lives as long as the window, whose actions refer to it.
class Menus : public QObject, Targets {
public:
  explicit Menus(const Targets& targets)
      : QObject(&targets.Window), Targets(targets), bar_(Window.addToolBar("Tools")) {
    bar_->setObjectName("Tools");
    bar_->setMovable(false);
    bar_->setIconSize({20, 20});
    AddFileMenu(*Window.menuBar()->addMenu("&File"));
    AddEditMenu(*Window.menuBar()->addMenu("&Edit"));
    AddViewMenu(*Window.menuBar()->addMenu("&View"));
    Window.menuBar()->addMenu("&Time")->addActions(TimeBar.actions());
    Window.menuBar()->addMenu("&Plugins")->addActions(Panels.GetPluginPanel().actions());
    AddWindowMenu(*Window.menuBar()->addMenu("&Window"));
    QMenu& help = *Window.menuBar()->addMenu("&Help");
    Add(help, "&Mouse", "F1", [this] { ShowMessage(&Window, "Mouse", MouseHelp); });
    Add(help, "&About Vizlet", {}, [this] {
      ShowMessage(&Window, "About",
                  "Vizlet " VIZLET_VERSION "\nVisualization filters in one short C++ file.");
    });
    QCoreApplication::instance()->installEventFilter(this);
  }

protected:
  /// A box in which nothing has been typed would still keep these shortcuts for its own text.
  bool eventFilter(QObject* target, QEvent* event) override {
    const auto* line = event->type() == QEvent::ShortcutOverride ? qobject_cast<QLineEdit*>(target) : nullptr;
    if (line == nullptr || line->isModified()) return false;
    const auto& keys = static_cast<QKeyEvent&>(*event);
    return keys.modifiers().testFlag(Qt::ControlModifier) &&
           QList<int>{Qt::Key_Z, Qt::Key_Y, Qt::Key_E}.contains(keys.key());
  }

private:
  QAction* Add(QMenu& menu, const QString& text, const QString& keys, const std::function<void()>& act) {
    QAction* action = menu.addAction(text);
    action->setShortcuts(QKeySequence::listFromString(keys));
    if (!keys.isEmpty()) action->setToolTip(action->toolTip() + "  (" + action->shortcut().toString() + ')');
    connect(action, &QAction::triggered, this, [this, act] {
      FinishTyping(Window);
      act();
    });
    return action;
  }
  QAction* EnableIf(QAction* action, const std::function<bool()>& holds) {
    Work.Watch(action, [action, holds] { action->setEnabled(holds()); });
    return action;
  }
  QAction* CheckIf(QAction* action, const std::function<bool()>& holds) {
    action->setCheckable(true);
    Work.Watch(action, [action, holds] { action->setChecked(holds()); });
    return action;
  }
  QAction* NeedsNode(QAction* action) {
    return EnableIf(action, [this] { return Work.GetSelection() != 0; });
  }
  /// With a label, the button shows that beside its symbol.
  QToolButton* PutOnBar(QAction* action, Symbol symbol, const QString& label = {}) {
    action->setIcon(MakeIcon(symbol));
    action->setIconVisibleInMenu(!action->isCheckable());
    bar_->addAction(action);
    auto* button = static_cast<QToolButton*>(bar_->widgetForAction(action));
    if (label.isEmpty()) return button;
    action->setIconText(label);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
  }

  void AddFileMenu(QMenu& menu) {
    Add(menu, "&New", "Ctrl+N", [this] { Filing.New(); });
    PutOnBar(Add(menu, "&Open…", "Ctrl+O", [this] { Filing.ChooseAndOpen(); }), Symbol::Open);
    QMenu* recent = menu.addMenu("Open &recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
      recent->clear();
      for (const QString& path : Preferences::Read().RecentFiles)
        Add(*recent, PlainMenuText(path), {}, [this, path] { Filing.Open(FromQtPath(path)); });
      if (recent->isEmpty()) recent->addAction("None yet")->setEnabled(false);
    });
    QMenu* samples = menu.addMenu("Open a sa&mple");
    for (const engine::Sample& sample : Work.GetSamples())
      Add(*samples, PlainMenuText(ToQt(sample.Title)), {}, [this, sample] { Filing.Open(sample.Path); });
    Add(menu, "Re&load changed files and run again", "F5", [this] { Work.UseEngine().Retry(); });
    menu.addSeparator();
    PutOnBar(NeedsNode(Add(menu, "&Save", "Ctrl+S", [this] { Filing.Save(); })), Symbol::Save);
    NeedsNode(Add(menu, "Save &as…", "Ctrl+Shift+S", [this] { Filing.SaveAs(); }));
    menu.addSeparator();
    NeedsNode(Add(menu, "&Export data…", "Ctrl+E", [this] { ExportData(Work, Window, Filing.GetFolder()); }));
    PutOnBar(NeedsNode(Add(menu, "Save a &picture…", "Ctrl+Shift+P",
                           [this] { ExportPicture(Work, Picture, Window, Filing.GetFolder()); })),
             Symbol::Camera);
    menu.addActions(Panels.GetChartPanel().actions());
    const auto hasSteps = [this] { return Work.GetState().Times.size() > 1; };
    EnableIf(
        Add(menu, "Save a mo&vie…", {}, [this] { ExportMovie(Work, Picture, Window, Filing.GetFolder()); }),
        hasSteps);
    EnableIf(Add(menu, "Save animation &frames…", {},
                 [this] { ExportFrames(Work, Picture, Window, Filing.GetFolder()); }),
             hasSteps);
    menu.addSeparator();
    Add(menu, "&Quit", "Ctrl+Q; Ctrl+W", [this] { Window.close(); });
    bar_->addSeparator();
  }

  void AddEditMenu(QMenu& menu) {
    QAction* undo = Work.GetDocument().GetHistory().createUndoAction(this, "&Undo");
    QAction* redo = Work.GetDocument().GetHistory().createRedoAction(this, "&Redo");
    undo->setShortcut(QKeySequence("Ctrl+Z"));
    redo->setShortcuts(QKeySequence::listFromString("Ctrl+Shift+Z; Ctrl+Y"));
    // Otherwise the tooltip would be the text, with a node's name in it.
    undo->setToolTip("Undo  (Ctrl+Z)");
    redo->setToolTip("Redo  (Ctrl+Shift+Z)");
    menu.addActions({undo, redo});
    PutOnBar(undo, Symbol::Undo);
    PutOnBar(redo, Symbol::Redo);
    menu.addSeparator();
    bar_->addSeparator();

    QAction* add = Add(menu, "&Add a filter…", "Ctrl+F; Ctrl+Space", [this] { OpenPalette(Work, &Window); });
    PutOnBar(add, Symbol::Add, "Add filter");
    QAction* remove =
        NeedsNode(Add(menu, "Re&move", "Del", [this] { RemoveNode(Work, Work.GetSelection()); }));
    PutOnBar(remove, Symbol::Remove);
    QAction* duplicate =
        NeedsNode(Add(menu, "&Duplicate", "Ctrl+D", [this] { DuplicateNode(Work, Work.GetSelection()); }));
    QMenu* inputs = menu.addMenu("Change the &input");
    connect(inputs, &QMenu::aboutToShow, this,
            [this, inputs] { FillInputMenu(*inputs, Work, Work.GetSelection(), {}); });
    EnableIf(inputs->menuAction(),
             [this] { return Work.FindSelected() != nullptr && Work.FindSelected()->Parent != 0; });
    QAction* rename =
        NeedsNode(Add(menu, "Re&name", "F2", [this] { StartRenaming(Panels.GetPipelinePanel()); }));
    QAction* hide =
        NeedsNode(Add(menu, "Show or &hide", "Ctrl+H", [this] { ToggleVisible(Work, Work.GetSelection()); }));
    const auto isOutput = [this] {
      return Work.GetSelection() != 0 && Work.GetGraph().Output == Work.GetSelection();
    };
    QAction* output = NeedsNode(Add(menu, "&Output of vizlet run", {}, [this, isOutput] {
      Work.GetDocument().Edit("Choose the output",
                              [&](Graph& graph) { graph.Output = isOutput() ? 0 : Work.GetSelection(); });
    }));
    menu.addSeparator();
    QAction* copy =
        NeedsNode(Add(menu, "&Copy as a command", "Ctrl+Shift+C", [this] { CopyCommand(Work, Window); }));
    QAction* script = NeedsNode(Add(menu, "Copy as P&ython", {}, [this] { CopyScript(Work, Window); }));
    NeedsNode(Add(menu, "Copy the &picture", {}, [this] { CopyPicture(Work, Picture, Window); }));
    Panels.GetPipelinePanel().addActions({add, duplicate, inputs->menuAction(), rename, hide, remove,
                                          CheckIf(output, isOutput), copy, script});
    menu.addSeparator();
    EnableIf(Add(menu, "Cance&l the work", "Esc", [this] { Work.UseEngine().Cancel(); }),
             [this] { return Work.GetState().IsBusy; });
    QAction* gpu = Add(menu, "Run filters on the &GPU", {}, [] {});
    gpu->setCheckable(true);
    gpu->setChecked(Preferences::Read().UsesGpu);
    Work.UseEngine().SetUsesGpu(gpu->isChecked());
    connect(gpu, &QAction::toggled, this, [this](bool isOn) {
      Preferences::Change([&](Preferences& preferences) { preferences.UsesGpu = isOn; });
      Work.UseEngine().SetUsesGpu(isOn);
    });
    bar_->addSeparator();
  }

  void AddViewMenu(QMenu& menu) {
    PutOnBar(Add(menu, "&Frame the data", "Ctrl+R", [this] { Picture.Frame(); }), Symbol::Frame);
    QMenu* sides = menu.addMenu("&Look from");
    for (IdComponent side = 0; side < 6; ++side) {
      Vec3f_64 toCamera(0);
      toCamera[side / 2] = side % 2 == 0 ? 1 : -1;
      Add(*sides, QString(side % 2 == 0 ? "+" : "−") + "xyz"[side / 2], "Ctrl+" + QString::number(side + 1),
          [this, toCamera] { Picture.Frame(toCamera); });
    }
    Add(*sides, "A corner", "Ctrl+7", [this] { Picture.Frame(CornerSide); });
    PutOnBar(sides->menuAction(), Symbol::Cube)->setPopupMode(QToolButton::InstantPopup);
    Add(menu, "&Previous camera", "Alt+Left", [this] { Picture.GoBack(); });
    menu.addSeparator();
    AddViewCommands(menu);
    menu.addSeparator();
    AddSceneryFlag(menu, "L&egend", "Ctrl+L", &Scenery::HasLegend);
    AddSceneryFlag(menu, "&Axes", {}, &Scenery::HasAxes);
    AddSceneryFlag(menu, "Ruled &box", "Ctrl+B", &Scenery::HasRuledBox);
    AddSceneryFlag(menu, "&White background", {}, &Scenery::IsWhite);
    AddSceneryFlag(menu, "Parallel pro&jection", {}, &Scenery::IsParallel);
    menu.addSeparator();
    bar_->addSeparator();
    AddTools(menu);
  }

  void AddViewCommands(QMenu& menu) {
    const auto areSeveral = [this] { return Work.GetGraph().Views.size() > 1; };
    PutOnBar(
        EnableIf(Add(menu, "A&dd a view", "Ctrl+T", [this] { AddView(Work, Picture.size()); }),
                 [this] { return Work.GetSelection() != 0 && Work.GetGraph().Views.size() < MostViews; }),
        Symbol::Split);
    EnableIf(Add(menu, "Cl&ose the view", "Ctrl+Shift+T", [this] { RemoveView(Work); }), areSeveral);
    EnableIf(Add(menu, "&Next view", "Ctrl+Tab",
                 [this] { Work.ActivateView((Work.GetViewIndex() + 1) % Work.GetGraph().Views.size()); }),
             areSeveral);
    CheckIf(EnableIf(Add(menu, "Lin&k the camera", {}, [this] { ToggleCameraLink(Work); }), areSeveral),
            [this] { return IsCameraLinked(Work); });
    CheckIf(EnableIf(Add(menu, "&Stack the views", {}, [this] { ToggleStacking(Work); }), areSeveral),
            [this] { return AreViewsStacked(Work.GetGraph()); });
  }

  void AddSceneryFlag(QMenu& menu, const QString& text, const QString& keys, bool Scenery::*flag) {
    const auto toggle = [this, text, flag] {
      EditScenery(Work, QString(text).remove('&'),
                  [&](Scenery& scenery) { scenery.*flag = !(scenery.*flag); });
    };
    CheckIf(Add(menu, text, keys, toggle),
            [this, flag] { return Scenery::Read(Work.GetView().Options).*flag; });
  }

  void AddTools(QMenu& menu) {
    auto* picker = new Picker(Work, Picture);
    // Made last, so that it is the first to be offered a click.
    auto* handles = new Handles(Work, Picture);
    QAction* showHandles = Add(menu, "&Handles", "Ctrl+Shift+H", [] {});
    showHandles->setCheckable(true);
    showHandles->setChecked(true);
    connect(showHandles, &QAction::toggled, handles, &Handles::SetShown);

    QMenu& select = *Window.menuBar()->addMenu("&Select");
    auto* modes = new QActionGroup(this);
    modes->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (const auto& [text, keys, take, symbol] :
         {std::tuple("Pick po&ints", "Ctrl+I", "points", Symbol::Pick),
          {"Pick &cells", "Ctrl+Shift+I", "cells", Symbol::PickCell},
          {"Pick &faces", "Ctrl+Shift+G", "faces", Symbol::PickFace}}) {
      QAction* mode = modes->addAction(Add(select, text, keys, [] {}));
      mode->setCheckable(true);
      PutOnBar(mode, symbol, QString(take).replace(0, 1, QChar::fromLatin1(*take).toUpper()));
      connect(mode, &QAction::triggered, picker,
              [picker, take = take](bool isOn) { picker->SetTake(isOn ? take : ""); });
    }
    QAction* box = Add(select, "Drag a &box", "Ctrl+G", [] {});
    box->setCheckable(true);
    PutOnBar(box, Symbol::Box, "Box");
    connect(box, &QAction::toggled, picker, &Picker::SetDrawsBox);
    select.addSeparator();
    select.addActions(Panels.GetPickPanel().actions());
  }

  void AddWindowMenu(QMenu& menu) {
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar_->addWidget(gap);
    int number = 0;
    for (QDockWidget* dock : Panels.List()) {
      dock->toggleViewAction()->setShortcut(QKeySequence("Alt+" + QString::number(++number)));
      menu.addAction(dock->toggleViewAction());
      if (Window.dockWidgetArea(dock) == Qt::BottomDockWidgetArea) bar_->addAction(dock->toggleViewAction());
    }
    menu.addAction(bar_->toggleViewAction());
    Add(menu, "&Restore the layout", {}, [this] { Panels.Reset(); });
    Add(menu, "&Full screen", "F11",
        [this] { Window.setWindowState(Window.windowState() ^ Qt::WindowFullScreen); });
    menu.addSeparator();
    auto* themes = new QActionGroup(this);
    for (const auto& [text, theme] : {std::pair("The des&ktop's theme", Theme::System),
                                      {"&Light theme", Theme::Light},
                                      {"&Dark theme", Theme::Dark}}) {
      QAction* action = themes->addAction(Add(menu, text, {}, [theme = theme] {
        ApplyTheme(theme);
        Preferences::Change([&](Preferences& preferences) { preferences.Colors = theme; });
      }));
      action->setCheckable(true);
      action->setChecked(Preferences::Read().Colors == theme);
    }
  }

  QToolBar* bar_;
};

}  // namespace

void AddMenus(const Targets& targets) { new Menus(targets); }

}  // namespace vizlet::gui
