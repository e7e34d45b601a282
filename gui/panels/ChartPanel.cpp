#include <algorithm>
#include <cmath>
#include <numeric>

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>

#include "gui/document/Coloring.h"
#include "gui/form/Values.h"
#include "gui/look/Text.h"
#include "gui/panels/Panels.h"
#include "gui/panels/Parts.h"
#include "gui/panels/Plot.h"
#include "gui/panels/RowSource.h"

namespace vizlet::gui {
namespace {

/// Whether each row is a bin from `low` to `high`, and starts where the one before it ends.
bool AreBins(const engine::ChartColumn& low, const engine::ChartColumn& high) {
  return low.Values.size() > 1 && low.Values[0] < high.Values[0] &&
         std::equal(low.Values.begin() + 1, low.Values.end(), high.Values.begin());
}

/// The field that a filter was given; empty for none.
QString FindSubject(const Session& session, const Node& node) {
  const engine::FilterDescription* filter = session.FindFilter(node);
  if (filter == nullptr) return {};
  const auto field =
      std::ranges::find(filter->Parameters, plugin::ParameterKind::Field, &plugin::Parameter::Kind);
  return field != filter->Parameters.end() ? ToQt(FindValues(session, node)[field->Name]) : QString();
}

class ChartPanel : public Panel {
public:
  explicit ChartPanel(Session& session)
      : Panel(session),
        source_(new RowSource(session, "chart", [this] { Show(); })),
        across_(MakeChooser("chart axis", [this](int) { Draw(); })),
        columns_(new QListWidget),
        logarithmic_(new QCheckBox("logarithmic")),
        thinned_(MakePlainLabel()),
        plot_(new Plot) {
    columns_->setObjectName("chart columns");
    columns_->setFixedWidth(11 * fontMetrics().height());
    columns_->setSelectionMode(QAbstractItemView::NoSelection);
    across_->setMinimumContentsLength(12);
    thinned_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* top = new QHBoxLayout;
    for (QWidget* part :
         std::initializer_list<QWidget*>{source_, MakePlainLabel("against"), across_, logarithmic_})
      top->addWidget(part);
    top->addWidget(thinned_, 1);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(columns_);
    bottom->addWidget(plot_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 6, 4);
    column->addLayout(top);
    column->addLayout(bottom, 1);
    connect(columns_, &QListWidget::itemChanged, this, [this] { Draw(); });
    connect(logarithmic_, &QCheckBox::clicked, this, [this] { Draw(); });
    Draw();
  }

protected:
  void Show() override {
    const RowSource::Choice choice = source_->Show();
    if (isAsking_ || std::exchange(asked_, choice) == choice) return;
    if (choice.Rows == 0) return Receive({});
    isAsking_ = true;
    const engine::ChartQuestion question{choice.Of, choice.Place, 5000};
    GetSession().UseEngine().Ask(question,
                                 [this, alive = QPointer(this)](const engine::Reply<engine::Chart>& reply) {
                                   if (!alive.isNull()) Receive(reply);
                                 });
  }

private:
  void Receive(const engine::Reply<engine::Chart>& reply) {
    isAsking_ = false;
    // What the user ticked stays while a slider moves.
    const auto nameOf = &engine::ChartColumn::Name;
    const bool keepsColumns = std::ranges::equal(chart_.Columns, reply.Value.Columns, {}, nameOf, nameOf);
    chart_ = reply.Value;
    if (!keepsColumns) ListColumns();
    const Id shown = chart_.Columns.empty() ? 0 : std::ssize(chart_.Columns[0].Values);
    thinned_->setText(reply.Failed           ? ToQt(reply.Failed->Message)
                      : shown < chart_.Total ? WriteCount(shown) + " of " + WriteCount(chart_.Total, "row")
                                             : "");
    Draw();
  }

  void ListColumns() {
    const QSignalBlocker quiet(columns_);
    const std::vector<engine::ChartColumn>& columns = chart_.Columns;
    const bool rises = columns.size() > 1 && std::ranges::is_sorted(columns[0].Values);
    const Node* node = GetSession().GetGraph().Find(asked_.Of.Node);
    const std::string colored =
        node == nullptr ? ""
                        : FindColoring(GetSession(), asked_.Data->IsTable ? node->Parent : node->Id).Field;
    const int axes = !rises ? 0 : columns.size() > 2 && AreBins(columns[0], columns[1]) ? 2 : 1;
    // The field on show, or else a column that is more than the first one over again.
    const auto best = std::ranges::max_element(
        columns.begin() + axes, columns.end(), {}, [&](const engine::ChartColumn& column) {
          return std::pair(column.Name == colored || column.Name == colored + " magnitude",
                           !HasEvenSteps(column.Values));
        });
    QStringList names{"row"};
    columns_->clear();
    for (auto column = columns.begin(); column != columns.end(); ++column) {
      names.push_back(ToQt(column->Name));
      (new QListWidgetItem(names.back(), columns_))
          ->setCheckState(column == best ? Qt::Checked : Qt::Unchecked);
    }
    columns_->scrollToItem(columns_->item(static_cast<int>(best - columns.begin())));
    ShowChoices(*across_, names, rises ? 1 : 0);
  }

  void Draw() {
    std::vector<Plot::Series> series;
    for (int row = 0; row < columns_->count(); ++row) {
      if (columns_->item(row)->checkState() != Qt::Checked) continue;
      series.push_back({columns_->item(row)->text(), chart_.Columns.at(static_cast<std::size_t>(row)).Values,
                        Plot::GetColor(static_cast<int>(series.size()))});
    }
    Plot::Series across{across_->currentText(), {}};
    const Node* node = GetSession().GetGraph().Find(asked_.Of.Node);
    if (across_->currentIndex() == 1 && chart_.Columns.size() > 2 &&
        AreBins(chart_.Columns[0], chart_.Columns[1])) {
      const QString subject = node != nullptr ? FindSubject(GetSession(), *node) : QString();
      across.Name = subject.isEmpty() ? across.Name + " to " + ToQt(chart_.Columns[1].Name) : subject;
      std::ranges::transform(chart_.Columns[0].Values, chart_.Columns[1].Values,
                             std::back_inserter(across.Values),
                             [](Float64 low, Float64 high) { return std::midpoint(low, high); });
    } else if (across_->currentIndex() > 0) {
      across.Values = chart_.Columns.at(static_cast<std::size_t>(across_->currentIndex() - 1)).Values;
    } else if (!series.empty()) {
      across.Values.resize(series[0].Values.size());
      const Float64 stride = static_cast<Float64>(chart_.Total) / static_cast<Float64>(across.Values.size());
      for (std::size_t row = 0; row < across.Values.size(); ++row)
        across.Values[row] = std::floor(static_cast<Float64>(row) * stride);
    }
    plot_->Show(std::move(across), std::move(series), logarithmic_->isChecked(),
                chart_.Columns.empty() ? "The selected node has no numbers to draw." : "Tick a column.");
  }

  RowSource* source_;
  QComboBox* across_;
  QListWidget* columns_;
  QCheckBox* logarithmic_;
  QLabel* thinned_;
  Plot* plot_;
  RowSource::Choice asked_;
  bool isAsking_ = false;
  engine::Chart chart_;
};

}  // namespace

QWidget* MakeChartPanel(Session& session) { return new ChartPanel(session); }

}  // namespace vizlet::gui
