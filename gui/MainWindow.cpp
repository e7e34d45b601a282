#include "gui/MainWindow.h"

#include <QDropEvent>
#include <QGridLayout>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>

#include "gui/commands/Files.h"
#include "gui/commands/Menus.h"
#include "gui/document/Preferences.h"
#include "gui/look/Icons.h"
#include "gui/look/Text.h"
#include "gui/panels/Docks.h"
#include "gui/panels/Panels.h"
#include "gui/view/View.h"

namespace vizlet::gui {
namespace {

std::vector<std::string> ListDroppedFiles(const QDropEvent& event) {
  std::vector<std::string> files;
  for (const QUrl& url : event.mimeData()->urls()) {
    if (url.isLocalFile()) files.push_back(FromQtPath(url.toLocalFile()));
  }
  return files;
}

}  // namespace

MainWindow::MainWindow(Session& session)
    : view_(new View(session)), files_(std::make_unique<Files>(session, *view_, *this)) {
  const Preferences preferences = Preferences::Read();
  ApplyTheme(preferences.Colors);
  setWindowIcon(MakeIcon(Symbol::Cube));

  QWidget* timeBar = MakeTimeBar(session);
  setCentralWidget(new QWidget);
  auto* grid = new QGridLayout(centralWidget());
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setSpacing(0);
  grid->addWidget(view_, 0, 0);
  // Over the view, which is thus ready by the time there is something to draw.
  grid->addWidget(MakeWelcome(session,
                              [this](const std::string& path) {
                                path.empty() ? files_->ChooseAndOpen() : files_->Open(path);
                              }),
                  0, 0);
  grid->addWidget(timeBar, 1, 0);
  grid->addWidget(MakeMessageStrip(session), 2, 0);
  grid->setRowStretch(0, 1);
  statusBar()->addPermanentWidget(MakeStatusLine(session));
  // With room for the frame that the desktop puts round it.
  resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(16, 48)));
  AddMenus({session, *this, *view_, *files_, *new Docks(session, *this), *timeBar});
  setAcceptDrops(true);
  restoreGeometry(preferences.Geometry);
  restoreState(preferences.Layout);

  session.Watch(this, [this, &session] {
    // Qt marks unsaved work where the title has "[*]", and takes it for text if it is doubled.
    const QString title = ToQt(files_->GetTitle()).replace("[*]", "[*][*]");
    setWindowTitle(title.isEmpty() ? "Vizlet[*]" : title + "[*] – Vizlet");
    setWindowModified(session.GetDocument().IsModified());
  });
}

MainWindow::~MainWindow() {
  // An editor that loses the focus would report its text to a window that is half gone.
  for (QObject* part : findChildren<QWidget*>()) part->blockSignals(true);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!files_->MayDiscard()) return event->ignore();
  Preferences::Change([&](Preferences& preferences) {
    preferences.Geometry = saveGeometry();
    preferences.Layout = saveState();
  });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!ListDroppedFiles(*event).empty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  // Later, since a question asked now would hold up the program that the files came from.
  const auto open = [this, files = ListDroppedFiles(*event)] { files_->OpenAll(files); };
  QMetaObject::invokeMethod(this, open, Qt::QueuedConnection);
}

}  // namespace vizlet::gui
