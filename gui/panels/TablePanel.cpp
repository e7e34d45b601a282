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

#include "gui/document/Marking.h"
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
    const auto row = static_cast<std::size_t>(cell.row());
    const auto column = static_cast<std::size_t>(cell.column());
    if (role == Qt::ToolTipRole) return PlainToolTip(page_.Values.at(row).at(column));
    return role == Qt::DisplayRole ? WriteCell(page_, row, column) : QVariant();
  }
  QVariant headerData(int section, Qt::Orientation side, int role) const override {
    if (role != Qt::DisplayRole) return {};
    if (side == Qt::Vertical) return QString::number(page_.Ids.at(static_cast<std::size_t>(section)));
    return ToQt(page_.Columns.at(static_cast<std::size_t>(section))).replace('\n', ' ');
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
    table_->horizontalHeader()->setSortIndicatorShown(true);
    table_->horizontalHeader()->setToolTip(
        "Click to sort, again to reverse, and once more for the data's own order");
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
    connect(table_, &QTableView::clicked, this, [this](const QModelIndex& cell) { PickRow(cell.row()); });
    connect(table_->verticalHeader(), &QHeaderView::sectionClicked, this, [this](int row) { PickRow(row); });
    connect(table_->horizontalHeader(), &QHeaderView::sectionClicked, this,
            [this](int column) { SortBy(column); });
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
  /// The column that the rows are sorted by. The order lasts while it has this name.
  struct Order {
    int Column = -1;
    std::string Name = {};
    bool Descends = false;

    bool operator==(const Order&) const = default;
  };

  int CountWholeRows() const {
    return std::max(1, table_->viewport()->height() / table_->verticalHeader()->defaultSectionSize());
  }
  /// The rows to one step of the scroll bar, which counts in `int`.
  Id GetStride() const { return 1 + choice_.Rows / (std::numeric_limits<int>::max() / 2); }

  /// The engine knows where a row is in the sorted table.
  void GoTo(Id row) {
    around_ = marked_ = std::clamp<Id>(row, 0, std::max<Id>(choice_.Rows - 1, 0));
    Fetch();
  }

  void SortBy(int column) {
    const std::string& name = model_->Get().Columns.at(static_cast<std::size_t>(column));
    order_ = order_.Column != column ? Order{column, name}
             : !order_.Descends      ? Order{column, name, true}
                                     : Order();
    const QSignalBlocker quiet(bar_);
    bar_->setValue(0);
    Fetch();
  }

  /// Makes a row in sight the session's pick, which the view marks.
  void PickRow(int row) {
    marked_ = model_->Get().Ids.at(static_cast<std::size_t>(row));
    const auto mark = [this, alive = QPointer(this),
                       place = choice_.Place](const engine::Reply<engine::Picked>& reply) {
      if (alive.isNull() || reply.Failed || GetSession().FindData(reply.Value.Of.Node) == nullptr) return;
      // It is known here already, so the table does not scroll to it.
      pick_ = std::make_shared<Session::Pick>(
          Session::Pick{reply.Value, place, GetSession().GetNodeState(reply.Value.Of.Node).Data});
      GetSession().SetPick(pick_);
      if (place != cont::Field::Association::WholeDataSet) Mark(GetSession(), MakeStroke(*pick_));
    };
    GetSession().UseEngine().Ask(engine::PlaceQuestion{choice_.Of, choice_.Place, marked_}, mark);
  }

  void ShowMark() {
    const std::vector<Id>& ids = model_->Get().Ids;
    table_->clearSelection();
    if (const auto row = std::ranges::find(ids, marked_); row != ids.end()) {
      table_->selectionModel()->select(model_->index(static_cast<int>(row - ids.begin()), 0),
                                       QItemSelectionModel::Select | QItemSelectionModel::Rows);
    }
  }

  /// One question is open at a time, so that the newest place wins.
  void Fetch() {
    const std::tuple wanted{choice_, bar_->value() * GetStride(), CountWholeRows(), order_};
    if (isAsking_ || (std::exchange(asked_, wanted) == wanted && around_ < 0)) return;
    count_->setText(choice_.Data ? WriteCount(choice_.Rows, "row") : "");
    if (choice_.Rows == 0) return model_->Set({});
    isAsking_ = true;
    const engine::RowsQuestion question{
        choice_.Of,    choice_.Place,   std::get<1>(wanted),       CountWholeRows(),
        order_.Column, order_.Descends, std::exchange(around_, -1)};
    GetSession().UseEngine().Ask(
        question, [this, question, alive = QPointer(this)](const engine::Reply<engine::Rows>& reply) {
          if (alive.isNull()) return;
          if (question.Around >= 0 && !reply.Failed)
            bar_->setValue(static_cast<int>(reply.Value.First / GetStride()));
          Receive(reply);
        });
  }

  void Receive(const engine::Reply<engine::Rows>& reply) {
    isAsking_ = false;
    const std::vector<std::string>& names = reply.Value.Columns;
    if (order_.Column >= 0 &&
        (order_.Column >= std::ssize(names) || names[static_cast<std::size_t>(order_.Column)] != order_.Name))
      order_ = {};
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
    table_->horizontalHeader()->setSortIndicator(order_.Column,
                                                 order_.Descends ? Qt::DescendingOrder : Qt::AscendingOrder);
    ShowMark();
  }

  RowSource* source_;
  QLabel* count_;
  PageModel* model_;
  QTableView* table_;
  QScrollBar* bar_;
  RowSource::Choice choice_;
  std::tuple<RowSource::Choice, Id, int, Order> asked_;
  Order order_;
  bool isAsking_ = false;
  /// Rows of the data: the one that is highlighted, and one that is yet to be scrolled to.
  Id marked_ = -1;
  Id around_ = -1;
  std::shared_ptr<const Session::Pick> pick_;
};

}  // namespace

QWidget* MakeTablePanel(Session& session) { return new TablePanel(session); }

}  // namespace vizlet::gui
