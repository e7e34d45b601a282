#include "gui/MainWindow.h"

#include <algorithm>

#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>
#include <QProgressBar>
#include <QSplitter>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

#include "gui/ColorChooser.h"
#include "gui/Picture.h"
#include "gui/PipelinePanel.h"
#include "gui/Text.h"
#include "gui/form/Form.h"
#include "gui/view/View.h"

namespace vizlet::gui {
namespace {

std::string FindDroppedFile(const QDropEvent& event) {
  const QList<QUrl> urls = event.mimeData()->urls();
  return urls.isEmpty() ? "" : QFile::encodeName(urls.front().toLocalFile()).toStdString();
}

QString DescribeResult(const Answer& answer) {
  const DataDescription* result = answer.FindInput(answer.Steps.size());
  if (result == nullptr || result->IsTable) return {};
  QString text = QString("%L1 points, %L2 cells").arg(result->Points).arg(result->Cells);
  if (!answer.Steps.empty()) {
    const pipeline::StepReport& last = answer.Steps.back().Report;
    text += QString("; %1 took %2 ms").arg(ToQt(last.Name), QString::number(last.Milliseconds, 'f', 1));
  }
  return text;
}

}  // namespace

MainWindow::MainWindow(Engine& engine)
    : engine_(engine),
      catalog_(engine.GetCatalog()),
      view_(new View),
      panel_(new PipelinePanel(catalog_, std::bind_front(&MainWindow::EditStep, this))),
      colors_(new ColorChooser([this] { view_->Draw(answer_, colors_->GetColoring()); })),
      messages_(MakePlainLabel()),
      status_(MakePlainLabel()),
      progress_(new QProgressBar) {
  messages_->setObjectName("messages");
  messages_->setWordWrap(true);
  messages_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  messages_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  messages_->hide();
  auto* right = new QWidget;
  auto* column = new QVBoxLayout(right);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(view_, 1);
  column->addWidget(messages_);
  auto* splitter = new QSplitter;
  splitter->addWidget(panel_);
  splitter->addWidget(right);
  splitter->setChildrenCollapsible(false);
  splitter->setStretchFactor(1, 1);
  splitter->setSizes({310, 970});
  setCentralWidget(splitter);

  status_->setObjectName("status");
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  progress_->setRange(0, 0);
  progress_->setFixedSize(120, fontMetrics().height());
  statusBar()->addWidget(status_, 1);
  statusBar()->addPermanentWidget(progress_);
  progress_->hide();

  AddActions();
  EnableActions();
  setAcceptDrops(true);
  setWindowTitle("Vizlet");
  resize(1280, 800);

  const auto post = [this](const auto& work) { QMetaObject::invokeMethod(this, work, Qt::QueuedConnection); };
  engine_.SetListener({[this, post](const std::string& doing) {
                         post([this, doing] { status_->setText(ToQt(doing) + "…"); });
                       },
                       [this, post](const Answer& answer) { post([this, answer] { Receive(answer); }); }});
}

MainWindow::~MainWindow() {
  engine_.SetListener({});
  // An editor that loses the focus would report its text to a window that is half gone.
  for (QObject* part : panel_->findChildren<QObject*>()) part->blockSignals(true);
}

void MainWindow::AddActions() {
  QToolBar* bar = addToolBar("Tools");
  bar->setMovable(false);
  bar->toggleViewAction()->setVisible(false);
  const auto addAction = [&](const QString& text, const QKeySequence& keys,
                             const std::function<void()>& act) {
    QAction* action = bar->addAction(text);
    action->setShortcut(keys);
    action->setToolTip(keys.toString(QKeySequence::NativeText));
    connect(action, &QAction::triggered, this, act);
    return action;
  };
  const auto addMenu = [&](const QString& text, bool sources) {
    auto* menu = new QMenu(text, this);
    menu->setToolTipsVisible(true);
    for (const FilterDescription& filter : catalog_.Filters) {
      if (filter.IsSource != sources) continue;
      QAction* action = menu->addAction(ToQt(filter.Name));
      action->setToolTip(PlainToolTip(filter.Summary));
      connect(action, &QAction::triggered, this, [this, &filter] { AddFilter(filter); });
    }
    bar->addAction(menu->menuAction());
    static_cast<QToolButton*>(bar->widgetForAction(menu->menuAction()))
        ->setPopupMode(QToolButton::InstantPopup);
    return menu;
  };
  addAction("Open…", QKeySequence::Open, [this] { ChooseFile(); });
  addMenu("Source", true);
  bar->addSeparator();
  filterMenu_ = addMenu("Add filter", false);
  removeAction_ = addAction("Remove", QKeySequence::Delete, [this] { RemoveSelectedStep(); });
  bar->addSeparator();
  bar->addWidget(colors_);
  bar->addSeparator();
  addAction("Reset view", QKeySequence("Ctrl+R"), [this] { view_->ResetCamera(); });
  addAction("Save picture…", QKeySequence::Save, [this] { ChoosePicture(); });
  auto* quit = new QAction(this);
  quit->setShortcut(QKeySequence("Ctrl+Q"));
  connect(quit, &QAction::triggered, this, &QWidget::close);
  QWidget::addAction(quit);
}

void MainWindow::Open(const std::string& file, std::vector<pipeline::Step> steps) {
  request_ = {file, std::move(steps), request_.Opening + 1};
  const QString name = file.empty() && !request_.Steps.empty() ? ToQt(request_.Steps.front().Filter)
                                                               : QFileInfo(ToQt(file)).fileName();
  setWindowTitle(name.isEmpty() ? "Vizlet" : name + " – Vizlet");
  colors_->Forget();
  Submit();
}

void MainWindow::ChooseFile() {
  QStringList patterns;
  for (const std::string& extension : catalog_.Extensions) patterns.push_back('*' + ToQt(extension));
  const QString path = QFileDialog::getOpenFileName(this, "Open", QFileInfo(ToQt(request_.File)).path(),
                                                    "Data (" + patterns.join(' ') + ");;All files (*)");
  if (!path.isEmpty()) Open(QFile::encodeName(path).toStdString());
}

void MainWindow::ChoosePicture() {
  QFileDialog dialog(this, "Save picture", {}, "Pictures (*.png)");
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("png");
  if (dialog.exec() != QDialog::Accepted) return;
  try {
    const QString path = dialog.selectedFiles().value(0);
    SavePicture(view_->TakePicture(), QFile::encodeName(path).toStdString());
    status_->setText("Saved " + path);
  } catch (const cont::Error& error) {
    ShowMessages(error.GetMessage());
  }
}

void MainWindow::AddFilter(const FilterDescription& filter) {
  pipeline::Step step{filter.Name};
  if (filter.IsSource) return Open({}, {step});
  // The command line asks for a name where several fields fit. Here the one on show is the likely one.
  const DataDescription* input = answer_.FindInput(request_.Steps.size());
  for (const plugin::Parameter& parameter : filter.Parameters) {
    if (parameter.Kind != plugin::ParameterKind::Field || input == nullptr || !parameter.Default.empty())
      continue;
    const std::vector<std::string> names = ListFittingFields(parameter, *input);
    const std::string& shown = colors_->GetColoring().Field;
    if (!names.empty())
      step.Values[parameter.Name] = std::ranges::count(names, shown) > 0 ? shown : names.front();
  }
  request_.Steps.push_back(step);
  reframe_ = true;
  Submit();
}

void MainWindow::RemoveSelectedStep() {
  const std::optional<std::size_t> step = panel_->GetSelectedStep();
  if (!step || (*step == 0 && request_.File.empty())) return Open({});
  request_.Steps.erase(request_.Steps.begin() + static_cast<std::ptrdiff_t>(*step));
  reframe_ = true;
  Submit();
}

void MainWindow::EditStep(std::size_t step, const plugin::Settings& values) {
  request_.Steps.at(step).Values = values;
  Submit();
}

void MainWindow::Submit() {
  busy_ = true;
  progress_->show();
  engine_.Submit(request_);
  panel_->Show(request_, answer_);
  EnableActions();
}

void MainWindow::Receive(const Answer& answer) {
  // An answer to an earlier value of a slider is still worth drawing; one about another file is not.
  if (answer.Asked.Opening != request_.Opening) return;
  const bool isNewData = answer.Asked.Opening != answer_.Asked.Opening;
  const bool wasEmpty = answer_.Surfaces.empty();
  answer_ = answer;
  busy_ = answer.Asked != request_;
  progress_->setVisible(busy_);
  status_->setText(DescribeResult(answer));
  ShowMessages(answer.Failed ? answer.Failed->Message : "", answer.Notes);
  panel_->Show(request_, answer);
  colors_->Show(answer);
  view_->Draw(answer, colors_->GetColoring());
  if (isNewData || ((reframe_ || wasEmpty) && !view_->IsCameraMoved())) view_->ResetCamera();
  reframe_ = reframe_ && busy_;
}

void MainWindow::EnableActions() {
  const bool hasInput = !request_.File.empty() || !request_.Steps.empty();
  filterMenu_->menuAction()->setEnabled(hasInput);
  removeAction_->setEnabled(hasInput);
}

void MainWindow::ShowMessages(const std::string& error, const std::vector<std::string>& notes) {
  QStringList lines;
  if (!error.empty()) lines.push_back("Error: " + ToQt(error));
  for (const std::string& note : notes) lines.push_back("Note: " + ToQt(note));
  messages_->setStyleSheet(error.empty() ? "padding: 8px; color: #3d3000; background: #fff3c9"
                                         : "padding: 8px; color: #5c0d0d; background: #ffdedb");
  messages_->setText(lines.join('\n'));
  messages_->setVisible(!lines.isEmpty());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!FindDroppedFile(*event).empty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  if (const std::string file = FindDroppedFile(*event); !file.empty()) Open(file);
}

}  // namespace vizlet::gui
