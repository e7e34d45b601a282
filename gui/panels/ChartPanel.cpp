// The panel shows one of the document's charts, or else a draft: the default chart of one node, which joins
// the document with the user's first change to it.
#include <algorithm>
#include <future>
#include <limits>

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QFileInfo>
#include <QLabel>
#include <QMainWindow>
#include <QScopeGuard>
#include <QScreen>
#include <QSpinBox>
#include <QSplitter>
#include <QStatusBar>
#include <QToolButton>

#include "gui/charts/ChartFile.h"
#include "gui/charts/Fetch.h"
#include "gui/charts/PlotView.h"
#include "gui/look/Dialogs.h"
#include "gui/look/Icons.h"
#include "gui/look/Text.h"
#include "gui/look/Theme.h"
#include "gui/panels/ChartParts.h"
#include "gui/panels/Panels.h"
#include "gui/panels/Parts.h"
#include "gui/panels/RowSource.h"

namespace vizlet::gui {
namespace {

/// Fetches a chart afresh and writes it on another thread. It ends itself.
class ChartExport : public QObject {
public:
  ChartExport(Session& session, QWidget& panel, const pipeline::Figure& chart, const std::string& path,
              const QSize& size)
      : QObject(&panel), panel_(panel), path_(path), size_(size) {
    const auto save = [this, alive = QPointer(this)](const engine::Reply<Plot>& reply) {
      if (!alive.isNull()) Save(reply);
    };
    // A picture cannot show more rows than it has pixels, but the numbers are written in full.
    FetchPlot(session, chart, save, size.isValid() ? 4000 : std::numeric_limits<Id>::max());
  }

private:
  void Save(const engine::Reply<Plot>& reply) {
    if (reply.Failed) {
      ShowMessage(&panel_, "Export the chart", "The chart was not saved. " + ToQt(reply.Failed->Message));
      return deleteLater();
    }
    saving_ = std::async(std::launch::async, [this, plot = reply.Value] {
      const auto goOn = qScopeGuard([this] {
        QMetaObject::invokeMethod(
            this, [this] { Finish(); }, Qt::QueuedConnection);
      });
      SavePlot(plot, path_, size_);
    });
  }

  void Finish() {
    auto* window = qobject_cast<QMainWindow*>(panel_.parentWidget()->parentWidget());
    if (ShowFailure(&panel_, "Export the chart", [&] { saving_.get(); }) && window != nullptr)
      window->statusBar()->showMessage("Saved " + ToQtPath(path_), 5000);
    deleteLater();
  }

  QWidget& panel_;
  std::string path_;
  QSize size_;
  /// Its destructor waits, so closing the window loses no file.
  std::future<void> saving_;
};

class ChartPanel : public Panel {
public:
  explicit ChartPanel(Session& session)
      : Panel(session),
        charts_(MakeChooser("chart", [this](int index) { ChooseChart(static_cast<std::size_t>(index)); })),
        source_(new RowSource(session, "chart", [this] { Show(); })),
        across_(
            MakeChooser("chart axis",
                        [this](int index) { SetAcross(acrossNames_.at(static_cast<std::size_t>(index))); })),
        columns_(new CurveList(session, std::bind_front(&ChartPanel::Edit, this))),
        format_(new ChartFormat(this, std::bind_front(&ChartPanel::Edit, this))),
        note_(MakeParagraph()),
        plot_(new PlotView),
        export_(new QAction("Export the c&hart…", this)),
        remove_(new QAction(MakeIcon(Symbol::Remove), "Remove the chart", this)) {
    auto* top = new QHBoxLayout;
    // A small window would otherwise take their room from the panels at its sides.
    for (QComboBox* box : {charts_, across_}) {
      box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
      box->setMinimumWidth(3 * fontMetrics().height());
      box->setMaximumWidth(16 * fontMetrics().height());
    }
    source_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    top->addWidget(charts_, 3);
    top->addWidget(MakePlainLabel("against"));
    top->addWidget(across_, 2);
    top->addStretch();
    auto* format = new QAction("Format", this);
    format->setToolTip("Titles, ranges, logarithmic scales and the second axis");
    export_->setIconText("Export");
    for (QAction* action : {format, export_, remove_}) {
      auto* button = new QToolButton;
      button->setDefaultAction(action);
      top->addWidget(button);
    }
    auto* side = new QWidget;
    auto* lists = new QVBoxLayout(side);
    lists->setContentsMargins(0, 0, 0, 0);
    lists->setSpacing(0);
    lists->addWidget(columns_, 1);
    lists->addWidget(source_);
    auto* bottom = new QSplitter;
    bottom->addWidget(side);
    bottom->addWidget(plot_);
    bottom->setStretchFactor(1, 1);
    bottom->setCollapsible(1, false);
    bottom->setSizes({10 * fontMetrics().height(), 20 * fontMetrics().height()});
    note_->setObjectName("chart note");
    note_->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 6, 4);
    column->setSpacing(4);
    column->addLayout(top);
    column->addWidget(bottom, 1);
    column->addWidget(note_);
    addAction(export_);
    connect(format, &QAction::triggered, this, [this] { OpenFormat(); });
    connect(export_, &QAction::triggered, this, [this] { Export(); });
    connect(remove_, &QAction::triggered, this, [this] { Remove(); });
    session.Watch(export_, [this] {
      export_->setEnabled(isVisible() ? !GetChart().Items.empty()
                                      : !ListCharts(GetSession(), GetSession().GetSelection()).empty());
    });
  }

protected:
  void Show() override {
    const CurveSource selected = Follow();
    const pipeline::Figure chart = GetChart();
    ShowChooser(selected);
    ShowAcross(chart);
    columns_->Show(chart, selected);
    format_->Show(GetSession(), chart, plot_->GetPlot());
    export_->setEnabled(!chart.Items.empty());
    remove_->setEnabled(index_.has_value());
    Fetch(chart);
  }

private:
  /// All that a fetched plot depends on.
  struct Asked {
    pipeline::Figure Chart;
    std::vector<std::tuple<std::string, bool, std::shared_ptr<const engine::DataDescription>>> Nodes;

    bool operator==(const Asked&) const = default;
  };

  const std::vector<pipeline::Figure>& GetSaved() const { return GetSession().GetGraph().Charts; }

  pipeline::Figure GetChart() const {
    if (index_ && *index_ < GetSaved().size()) return GetSaved()[*index_];
    const CurveChoice curve = ChooseCurve(GetSession(), draft_);
    return curve.Y.empty() ? pipeline::Figure() : pipeline::Figure{{curve.MakeItem()}};
  }

  /// Chooses the chart, and gives the selected rows. A chart stays while a node that it is made from is
  /// edited.
  CurveSource Follow() {
    const Session& session = GetSession();
    const RowSource::Choice rows = source_->Show();
    const CurveSource selected{session.GetSelection(), rows.Of.Block, rows.Place};
    const std::vector<pipeline::Figure>& saved = GetSaved();
    if (const UInt64 opening = session.GetDocument().GetOpening();
        std::exchange(opening_, opening) != opening) {
      index_ = 0;
      draft_ = {};
      followed_ = saved.empty() ? 0 : selected.Node;
    } else if (saved.size() > count_) {
      index_ = saved.size() - 1;
    }
    count_ = saved.size();
    if (index_ >= count_) index_.reset();
    const bool isNew = rows.Data && std::exchange(followed_, selected.Node) != selected.Node;
    if (isNew && !(index_ && HasNode(saved[*index_], selected.Node))) {
      const auto found =
          std::ranges::find_if(saved, [&](const auto& chart) { return HasNode(chart, selected.Node); });
      if (found != saved.end()) {
        index_ = static_cast<std::size_t>(found - saved.begin());
      } else if (IsCurve(session, selected.Node)) {
        index_.reset();
        draft_ = selected;
      } else if (!IsCurve(session, draft_.Node)) {
        draft_ = selected;
      }
    }
    if (draft_.Node == selected.Node || session.GetGraph().Find(draft_.Node) == nullptr) draft_ = selected;
    return selected;
  }

  void ShowChooser(const CurveSource& selected) {
    QStringList names;
    for (const pipeline::Figure& chart : GetSaved()) {
      const auto title = pipeline::GetProperty<std::string>(chart.Options, "title", {});
      names.push_back(title.empty() ? "Chart " + QString::number(names.size() + 1) : ToQt(title));
    }
    const auto offer = [&](NodeId id) {
      if (const Node* node = GetSession().GetGraph().Find(id))
        names.push_back("New chart of " + ToQt(node->Name));
    };
    const bool hasOtherDraft = !index_ && draft_.Node != selected.Node;
    offer(selected.Node);
    if (hasOtherDraft) offer(draft_.Node);
    ShowChoices(*charts_, names, index_ ? static_cast<int>(*index_) : static_cast<int>(names.size()) - 1);
  }

  void ChooseChart(std::size_t index) {
    index_ = index;
    if (index == count_) draft_ = {};
    Show();
  }

  void ShowAcross(const pipeline::Figure& chart) {
    const CurveChoice first =
        chart.Items.empty() ? CurveChoice() : CurveChoice::Read(GetSession(), chart.Items[0]);
    acrossNames_ = ListChartColumns(GetSession(), first.From);
    acrossNames_.insert(acrossNames_.begin(), "");
    const auto current = std::ranges::find(acrossNames_, first.X) - acrossNames_.begin();
    if (current == std::ssize(acrossNames_)) acrossNames_.push_back(first.X);
    QStringList names;
    for (const std::string& name : acrossNames_) names.push_back(names.isEmpty() ? "row" : ToQt(name));
    ShowChoices(*across_, names, static_cast<int>(current));
  }

  /// For each curve whose node has the column.
  void SetAcross(const std::string& column) {
    Edit("Change the chart's axis", [&](pipeline::Figure& chart) {
      for (pipeline::Item& item : chart.Items) {
        const std::vector<std::string> columns =
            ListChartColumns(GetSession(), CurveChoice::Read(GetSession(), item).From);
        if (column.empty() || std::ranges::count(columns, column) > 0) item.Display["x"] = column;
      }
    });
  }

  void Edit(const QString& what, const std::function<void(pipeline::Figure&)>& change) {
    pipeline::Figure chart = GetChart();
    change(chart);
    const std::size_t index = index_.value_or(GetSaved().size());
    GetSession().GetDocument().Edit(what, [&](Graph& graph) {
      graph.Charts.resize(std::max(graph.Charts.size(), index + 1));
      graph.Charts[index] = chart;
    });
    index_ = index;
  }

  void Remove() {
    if (!index_) return;
    const auto index = static_cast<std::ptrdiff_t>(*index_);
    GetSession().GetDocument().Edit("Remove the chart",
                                    [&](Graph& graph) { graph.Charts.erase(graph.Charts.begin() + index); });
    index_ = 0;
  }

  /// Above the panel, so that the chart stays in sight as it changes.
  void OpenFormat() {
    format_->adjustSize();
    const QPoint corner = mapToGlobal(QPoint(width() - format_->width(), -format_->height()));
    const QRect room = screen()->availableGeometry();
    format_->move(std::max(corner.x(), room.left()), std::max(corner.y(), room.top()));
    format_->show();
  }

  /// One question is open at a time, so that the newest chart wins.
  void Fetch(const pipeline::Figure& chart) {
    Asked wanted{chart, {}};
    for (const pipeline::Item& item : chart.Items) {
      wanted.Nodes.emplace_back(GetSession().GetGraph().Find(item.Node)->Name,
                                GetSession().IsStale(item.Node), GetSession().GetNodeState(item.Node).Data);
    }
    if (isAsking_ || std::exchange(asked_, wanted) == wanted) return;
    isAsking_ = true;
    FetchPlot(GetSession(), chart, [this, alive = QPointer(this)](const engine::Reply<Plot>& reply) {
      if (!alive.isNull()) Receive(reply);
    });
  }

  void Receive(const engine::Reply<Plot>& reply) {
    isAsking_ = false;
    plot_->Show(reply.Value, reply.Failed                        ? ""
                             : columns_->topLevelItemCount() > 0 ? "Tick a column."
                                                                 : "No node has numbers to draw.");
    const Id lost = CountNotPositive(reply.Value);
    note_->setText(reply.Failed ? ToQt(reply.Failed->Message)
                   : lost > 0   ? "Values of zero or less are left out, since the axis is logarithmic."
                                : "");
    QPalette colors;
    colors.setColor(QPalette::WindowText, reply.Failed ? GetErrorColor() : GetFaintColor());
    note_->setPalette(colors);
    note_->setVisible(!note_->text().isEmpty());
    if (isVisible()) Show();
  }

  void Export() {
    Follow();
    const pipeline::Figure chart = GetChart();
    const std::string& document = GetSession().GetDocument().GetPath();
    const QString folder = document.empty() ? "" : QFileInfo(ToQtPath(document)).path() + '/';
    const std::string path =
        ChooseFileToSave(this, "Export the chart", {"Pictures (*.png)", "Drawings (*.svg)", "Tables (*.csv)"},
                         folder + "chart.png");
    if (path.empty()) return;
    QSize size;
    if (const QString kind = QFileInfo(ToQtPath(path)).suffix().toLower(); kind == "png" || kind == "svg") {
      OptionsDialog dialog(this, "Export the chart");
      const auto addSide = [&](const char* name, int pixels) {
        auto& box = dialog.Add<QSpinBox>(name);
        box.setRange(200, 8192);
        box.setSuffix(" pixels");
        box.setValue(kind == "png" ? 2 * pixels : pixels);
        return &box;
      };
      const QSpinBox* across = addSide("width", 800);
      const QSpinBox* down = addSide("height", 500);
      if (!dialog.Ask()) return;
      size = {across->value(), down->value()};
    }
    new ChartExport(GetSession(), *this, chart, path, size);
  }

  QComboBox* charts_;
  RowSource* source_;
  QComboBox* across_;
  CurveList* columns_;
  ChartFormat* format_;
  QLabel* note_;
  PlotView* plot_;
  QAction* export_;
  QAction* remove_;
  std::vector<std::string> acrossNames_;
  /// The place in `Graph::Charts` of the chart on show; unset for the draft.
  std::optional<std::size_t> index_;
  CurveSource draft_;
  /// The selected node, the document and its number of charts, when they were last looked at.
  NodeId followed_ = 0;
  UInt64 opening_ = 0;
  std::size_t count_ = 0;
  std::optional<Asked> asked_;
  bool isAsking_ = false;
};

}  // namespace

QWidget* MakeChartPanel(Session& session) { return new ChartPanel(session); }

}  // namespace vizlet::gui
