#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "engine/client/Documents.h"
#include "gui/document/Preferences.h"
#include "gui/look/Icons.h"
#include "gui/look/Text.h"
#include "gui/panels/Panels.h"

namespace vizlet::gui {
namespace {

class Welcome : public QWidget {
public:
  Welcome(Session& session, const std::function<void(const std::string&)>& open)
      : open_(open), whole_(new QVBoxLayout(this)) {
    setObjectName("welcome");
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    whole_->setSizeConstraint(QLayout::SetNoConstraint);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    hide();
    session.Watch(this, [this, &session] {
      const bool isEmpty = session.GetGraph().Nodes.empty();
      if (isEmpty && isHidden()) Rebuild(session);
      setVisible(isEmpty);
    });
  }

private:
  void Rebuild(const Session& session) {
    delete page_;
    page_ = new QWidget;
    whole_->addWidget(page_, 0, Qt::AlignCenter);
    auto* column = new QVBoxLayout(page_);
    QLabel* title = MakePlainLabel("Vizlet");
    QFont large = font();
    large.setPointSizeF(2.4 * large.pointSizeF());
    title->setFont(large);
    column->addWidget(title);
    column->addWidget(MakePlainLabel("Drop files, a case's folder or a pipeline anywhere on this window."));
    column->addSpacing(8);
    QPushButton* choose = AddButton(*column, "Open a file…", {});
    choose->setIcon(MakeIcon(Symbol::Open));
    choose->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    column->addSpacing(12);

    auto* lists = new QHBoxLayout;
    lists->setSpacing(24);
    column->addLayout(lists);
    const auto addList = [&](const std::string& heading, const std::vector<engine::Sample>& entries) {
      if (entries.empty()) return;
      auto* list = new QVBoxLayout;
      list->setSpacing(4);
      lists->addLayout(list, 1);
      list->addWidget(MakeHeading(heading));
      for (const auto& [name, path] : entries)
        AddButton(*list, fontMetrics().elidedText(ToQt(name), Qt::ElideMiddle, 220), path);
      list->addStretch();
    };
    addList("Samples", session.GetSamples());
    std::vector<engine::Sample> recent;
    for (const QString& path : Preferences::Read().RecentFiles.mid(0, 6))
      recent.push_back({FileNameOf(FromQtPath(path)), FromQtPath(path)});
    addList("Recent", recent);
  }

  QPushButton* AddButton(QVBoxLayout& list, const QString& text, const std::string& path) {
    auto* button = new QPushButton(PlainMenuText(text));
    button->setToolTip(PlainToolTip(path));
    list.addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, path] { open_(path); });
    return button;
  }

  std::function<void(const std::string&)> open_;
  QVBoxLayout* whole_;
  QWidget* page_ = nullptr;
};

}  // namespace

QWidget* MakeWelcome(Session& session, const std::function<void(const std::string& path)>& open) {
  return new Welcome(session, open);
}

}  // namespace vizlet::gui
