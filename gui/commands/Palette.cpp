#include "gui/commands/Palette.h"

#include <algorithm>

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

#include "gui/commands/FilterSearch.h"
#include "gui/document/Coloring.h"
#include "gui/document/Edits.h"
#include "gui/look/Text.h"
#include "gui/look/Theme.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {
namespace {

class Palette : public QDialog {
public:
  Palette(Session& session, QWidget* parent)
      : QDialog(parent),
        session_(session),
        search_(new QLineEdit),
        list_(MakeTree("filters", {"", ""})),
        about_(MakeParagraph()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Add a filter");
    search_->setObjectName("filter search");
    const Node* input = session.FindSelected();
    search_->setPlaceholderText(input != nullptr
                                    ? "Search for a filter of " + ToQt(input->Name) + ", or a source"
                                    : "Search for a source");
    search_->installEventFilter(this);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setFrameShape(QFrame::StyledPanel);
    about_->setObjectName("filter about");
    about_->setAlignment(Qt::AlignTop);
    about_->setFixedHeight(4 * fontMetrics().lineSpacing());
    auto* column = new QVBoxLayout(this);
    column->addWidget(search_);
    column->addWidget(list_, 1);
    column->addWidget(about_);
    resize(48 * fontMetrics().height(), 32 * fontMetrics().height());

    connect(search_, &QLineEdit::textChanged, this, [this] { Fill(); });
    connect(search_, &QLineEdit::returnPressed, this, [this] { Choose(list_->currentItem()); });
    connect(list_, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) { Choose(item); });
    connect(list_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
      about_->setText(item != nullptr ? item->data(0, AboutRole).toString() : "No filter matches.");
    });
    session.Watch(this, [this] {
      const std::pair now(session_.GetState().Offers, session_.GetNodeState(session_.GetSelection()).Data);
      if (std::exchange(listed_, now) != now) Fill();
    });
  }

protected:
  bool eventFilter(QObject*, QEvent* event) override {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (!QList<int>{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}.contains(key)) return false;
    QCoreApplication::sendEvent(list_, event);
    return true;
  }

private:
  enum Role { FitsRole = Qt::UserRole, AboutRole };

  std::string ExplainMisfit(const engine::FilterDescription& filter) const {
    // An input that is still being made may well fit.
    if (session_.GetSelection() != 0 && !listed_.second) return {};
    return engine::ExplainMisfit(filter, listed_.second.get());
  }

  void Fill() {
    list_->clear();
    if (!listed_.first) return;
    std::multimap<std::tuple<bool, bool, bool, int, bool>,
                  std::pair<const engine::FilterDescription*, QString>>
        ranked;
    for (const engine::FilterDescription& filter : listed_.first->Filters) {
      const std::optional<FilterMatch> match = MatchFilter(filter, search_->text());
      if (!match) continue;
      // What is named outright comes first even if it does not fit, so that Enter never adds another.
      const bool isNamed = match->Rank <= FilterMatch::Keyword;
      ranked.emplace(std::tuple(match->Rank != FilterMatch::Name, !isNamed, !ExplainMisfit(filter).empty(),
                                match->Rank, filter.IsSource),
                     std::pair(&filter, match->Reason));
    }
    QFont bold = font();
    bold.setBold(true);
    for (const auto& [rank, found] : ranked) {
      const auto& [filter, reason] = found;
      const QString misfit = ToQt(ExplainMisfit(*filter));
      const QString summary = (filter->IsSource ? "Source: " : "") + ToQt(filter->Summary);
      auto* item = new QTreeWidgetItem(list_, {ToQt(filter->Name), misfit.isEmpty() ? summary : misfit});
      item->setData(0, FitsRole, misfit.isEmpty());
      item->setData(
          0, AboutRole,
          (misfit.isEmpty() ? summary : "It does not fit: it " + misfit + ". " + summary) + '\n' + reason);
      item->setSizeHint(0, {0, fontMetrics().height() + 8});
      if (misfit.isEmpty()) item->setFont(0, bold);
      for (int column = 0; !misfit.isEmpty() && column < 2; ++column)
        item->setForeground(column, GetFaintColor());
    }
    list_->setColumnWidth(0, 10 * fontMetrics().height());
    list_->setCurrentItem(list_->topLevelItem(0));
  }

  void Choose(const QTreeWidgetItem* item) {
    if (item == nullptr || !item->data(0, FitsRole).toBool()) return;
    AddFilter(session_, *listed_.first->FindFilter(item->text(0).toStdString()),
              FindColoring(session_, session_.GetSelection()).Field);
    accept();
  }

  Session& session_;
  QLineEdit* search_;
  QTreeWidget* list_;
  QLabel* about_;
  std::pair<std::shared_ptr<const engine::Catalog>, std::shared_ptr<const engine::DataDescription>> listed_;
};

}  // namespace

void OpenPalette(Session& session, QWidget* parent) { (new Palette(session, parent))->open(); }

}  // namespace vizlet::gui
