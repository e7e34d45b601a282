#include <algorithm>
#include <limits>

#include <QAbstractTableModel>
#include <QApplication>
#include <QGridLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>

#include "gui/look/Text.h"
#include "gui/panels/Panels.h"
#include "gui/panels/Parts.h"
#include "gui/panels/RowSource.h"

namespace vizlet::gui {
namespace {

/// The rows that are in sight.
class PageModel : public QAbstractTableModel {
public:
  using QAbstractTableModel::QAbstractTableModel;

  const engine::Rows& Get() const { return page_; }
  void Set(const engine::Rows& page) {
    const bool keepsShape = page.Columns == page_.Columns && page.Values.size() == page_.Values.size();
    if (!keepsShape) beginResetModel();
    page_ = page;
    if (!keepsShape) return endResetModel();
    if (page_.Values.empty()) return;
    Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    Q_EMIT headerDataChanged(Qt::Vertical, 0, rowCount({}) - 1);
  }

  int rowCount(const QModelIndex&) const override { return static_cast<int>(page_.Values.size()); }
  int columnCount(const QModelIndex&) const override { return static_cast<int>(page_.Columns.size()); }
  QVariant data(const QModelIndex& cell, int role) const override {
    if (role == Qt::TextAlignmentRole) return int{Qt::AlignRight} | int{Qt::AlignVCenter};
    if (role != Qt::DisplayRole) return {};
    return ToQt(
        page_.Values.at(static_cast<std::size_t>(cell.row())).at(static_cast<std::size_t>(cell.column())));
  }
  QVariant headerData(int section, Qt::Orientation side, int role) const override {
    if (role != Qt::DisplayRole) return {};
    if (side == Qt::Vertical) return QString::number(page_.First + section);
    // A header is painted with mnemonics.
    return PlainMenuText(ToQt(page_.Columns.at(static_cast<std::size_t>(section))));
  }

private:
  engine::Rows page_;
};

/// Qt's table keeps something for each row, so this one holds a page and has a scroll bar of its own.
class TablePanel : public Panel {
public:
  explicit TablePanel(Session& session)
      : Panel(session),
        source_(new RowSource(session, "table", [this] { Show(); })),
        count_(MakePlainLabel()),
        model_(new PageModel(this)),
        table_(new QTableView),
        bar_(new QScrollBar) {
    auto* goTo = new QLineEdit;
    goTo->setObjectName("table row");
    goTo->setPlaceholderText("Go to row");
    goTo->setMaximumWidth(120);
    count_->setObjectName("table count");
    count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    table_->setObjectName("table");
    table_->setModel(model_);
    table_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setAlternatingRowColors(true);
    table_->setWordWrap(false);
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->verticalHeader()->setHighlightSections(false);
    table_->installEventFilter(this);
    table_->viewport()->installEventFilter(this);
    bar_->setObjectName("table scroll");

    auto* top = new QHBoxLayout;
    top->addWidget(source_);
    top->addWidget(count_, 1);
    top->addWidget(goTo);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(6, 4, 6, 4);
    grid->setHorizontalSpacing(0);
    top->setSpacing(8);
    grid->addLayout(top, 0, 0, 1, 2);
    grid->addWidget(table_, 1, 0);
    grid->addWidget(bar_, 1, 1);

    connect(bar_, &QScrollBar::valueChanged, this, [this] { Fetch(); });
    connect(goTo, &QLineEdit::returnPressed, this,
            [this, goTo] { GoTo(goTo->text().remove(',').toLongLong()); });
    connect(table_, &QTableView::clicked, this,
            [this](const QModelIndex& cell) { marked_ = model_->Get().First + cell.row(); });
  }

protected:
  void Show() override {
    const std::shared_ptr<const Session::Pick>& pick = GetSession().GetPick();
    const bool followsPick =
        std::exchange(pick_, pick) != pick && pick && pick->Found.Of.Node == GetSession().GetSelection();
    if (followsPick) source_->Choose(pick->Found.Of.Block, pick->Place);
    if (const RowSource::Choice choice = source_->Show(); std::exchange(choice_, choice) != choice)
      marked_ = -1;
    const QSignalBlocker quiet(bar_);
    bar_->setRange(0, static_cast<int>((std::max<Id>(choice_.Rows - CountWholeRows(), 0) + GetStride() - 1) /
                                       GetStride()));
    bar_->setPageStep(CountWholeRows());
    if (followsPick) GoTo(pick->Found.Index);
    Fetch();
  }

  bool eventFilter(QObject* target, QEvent* event) override {
    if (event->type() == QEvent::Resize && target != table_ && isVisible())
      QMetaObject::invokeMethod(
          this, [this] { Show(); }, Qt::QueuedConnection);
    const bool isWheel =
        event->type() == QEvent::Wheel && static_cast<QWheelEvent*>(event)->angleDelta().y() != 0;
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool scrolls =
        QList<int>{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Home, Qt::Key_End}
            .contains(key);
    if (!isWheel && !scrolls) return false;
    static_cast<QObject*>(bar_)->event(event);
    return true;
  }

private:
  int CountWholeRows() const {
    return std::max(1, table_->viewport()->height() / table_->verticalHeader()->defaultSectionSize());
  }
  /// The rows to one step of the scroll bar, which counts in `int`.
  Id GetStride() const { return 1 + choice_.Rows / (std::numeric_limits<int>::max() / 2); }

  void GoTo(Id row) {
    marked_ = std::clamp<Id>(row, 0, std::max<Id>(choice_.Rows - 1, 0));
    bar_->setValue(static_cast<int>((marked_ - CountWholeRows() / 2) / GetStride()));
    ShowMark();
  }

  void ShowMark() {
    const Id row = marked_ - model_->Get().First;
    table_->clearSelection();
    if (row >= 0 && row < model_->rowCount({}))
      table_->selectionModel()->select(model_->index(static_cast<int>(row), 0),
                                       QItemSelectionModel::Select | QItemSelectionModel::Rows);
  }

  /// One question is open at a time, so that the newest place wins.
  void Fetch() {
    const std::tuple wanted{choice_, bar_->value() * GetStride(), CountWholeRows()};
    if (isAsking_ || std::exchange(asked_, wanted) == wanted) return;
    count_->setText(choice_.Data ? WriteCount(choice_.Rows, "row") : "");
    if (choice_.Rows == 0) return model_->Set({});
    isAsking_ = true;
    const engine::RowsQuestion question{choice_.Of, choice_.Place, std::get<1>(wanted), CountWholeRows()};
    GetSession().UseEngine().Ask(question,
                                 [this, alive = QPointer(this)](const engine::Reply<engine::Rows>& reply) {
                                   if (!alive.isNull()) Receive(reply);
                                 });
  }

  void Receive(const engine::Reply<engine::Rows>& reply) {
    isAsking_ = false;
    if (reply.Failed) count_->setText(ToQt(reply.Failed->Message));
    const bool keepsColumns = reply.Value.Columns == model_->Get().Columns;
    model_->Set(reply.Value);
    // Columns only grow while scrolling, so that they do not jitter.
    for (int column = 0; column < model_->columnCount({}); ++column) {
      const int needed = std::max(static_cast<QAbstractItemView*>(table_)->sizeHintForColumn(column),
                                  table_->horizontalHeader()->sectionSizeHint(column));
      table_->setColumnWidth(
          column, std::max(std::min(needed + 12, 400), keepsColumns ? table_->columnWidth(column) : 70));
    }
    ShowMark();
  }

  RowSource* source_;
  QLabel* count_;
  PageModel* model_;
  QTableView* table_;
  QScrollBar* bar_;
  RowSource::Choice choice_;
  std::tuple<RowSource::Choice, Id, int> asked_;
  bool isAsking_ = false;
  Id marked_ = -1;
  std::shared_ptr<const Session::Pick> pick_;
};

}  // namespace

QWidget* MakeTablePanel(Session& session) { return new TablePanel(session); }

}  // namespace vizlet::gui
