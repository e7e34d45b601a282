#include <algorithm>

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

#include "gui/look/Text.h"
#include "gui/look/Theme.h"
#include "gui/panels/Panels.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {
namespace {

/// What went wrong with the engine and the builds.
QStringList ListTroubles(const engine::State& state) {
  QStringList lines;
  if (!state.Fatal.empty()) lines.push_back("Error: " + ToQt(state.Fatal));
  for (const engine::WatchedFolder& watched : state.Watched) {
    const auto error = std::ranges::find_if(watched.Diagnostics, &engine::Diagnostic::IsError);
    if (watched.Last != engine::WatchedFolder::Build::Failed || error == watched.Diagnostics.end()) continue;
    lines.push_back(ToQt("Error: " + FileNameOf(watched.Folder) + " did not build: " + WritePlace(*error) +
                         ": " + error->Text));
  }
  if (!state.Offers) return lines;
  for (const engine::PluginDescription& plugin : state.Offers->Plugins) {
    // Such a plugin has no build that could fail.
    if (plugin.Path.ends_with(".py") && !plugin.Problem.empty())
      lines.push_back("Error: " + ToQt(plugin.Problem));
  }
  return lines;
}

class MessageStrip : public QWidget {
public:
  explicit MessageStrip(Session& session)
      : session_(session), label_(MakeParagraph()), retry_(new QPushButton("Run again")) {
    label_->setObjectName("messages");
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    retry_->setObjectName("retry");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 6, 6, 6);
    row->addWidget(label_, 1);
    row->addWidget(retry_, 0, Qt::AlignTop);
    connect(retry_, &QPushButton::clicked, this, [this] { session_.UseEngine().Retry(); });
    session.Watch(this, [this] { Show(); });
    hide();
  }

protected:
  void paintEvent(QPaintEvent*) override {
    QPainter(this).fillRect(rect(), IsThemeDark() ? QColor(hasError_ ? 0x55282a : 0x433d28)
                                                  : QColor(hasError_ ? 0xffdedb : 0xfff3c9));
  }

private:
  void Show() {
    const engine::State& state = session_.GetState();
    QStringList lines = ListTroubles(state);
    bool canRetry = !state.Fatal.empty();
    bool isPending = false;
    const bool isBuilding = std::ranges::count(state.Watched, engine::WatchedFolder::Build::Running,
                                               &engine::WatchedFolder::Last) > 0;
    QStringList notes;
    for (const Node& node : session_.GetGraph().Nodes) {
      const engine::NodeState& known = session_.GetNodeState(node.Id);
      isPending = isPending || known.Now == engine::Status::Waiting || known.Now == engine::Status::Running;
      canRetry = canRetry || known.Now == engine::Status::Cancelled ||
                 (known.Now == engine::Status::Failed && !known.Cause.IsUsage);
      if (known.Now == engine::Status::Failed) {
        const bool lacksFilter = node.File.empty() && session_.FindFilter(node) == nullptr;
        if (lacksFilter && isBuilding) {
          notes.push_back("Note: " + ToQt(node.Name) + " waits for a plugin to be built.");
        } else {
          lines.push_back("Error: " + (lacksFilter
                                           ? "no plugin that is loaded has the filter \"" +
                                                 ToQt(node.Filter) + "\"; load it from the Plugins menu"
                                           : ToQt(known.Cause.Message)));
        }
      }
      if (known.Now == engine::Status::Cancelled) notes.push_back("Cancelled: " + ToQt(node.Name));
      if (known.Now != engine::Status::Done ||
          (!session_.IsVisible(node.Id) && node.Id != session_.GetSelection()))
        continue;
      for (const std::string& note : ListNotes(session_, node)) notes.push_back("Note: " + ToQt(note));
    }
    // Otherwise the strip would come and go, and the view change its size, with each step of a slider.
    if (isPending && lines.isEmpty()) return;
    hasError_ = !lines.isEmpty();
    lines += notes;
    constexpr int mostLines = 4;
    const QString whole = lines.join('\n');
    if (lines.size() > mostLines)
      lines = lines.mid(0, mostLines - 1) << QString("… and %1 more").arg(lines.size() - mostLines + 1);
    for (QString& line : lines) line = line.size() > 400 ? line.left(400) + "…" : line;
    if (label_->text() != lines.join('\n')) update();
    label_->setText(lines.join('\n'));
    label_->setToolTip(whole != label_->text() ? PlainToolTip(whole.left(5000).toStdString()) : "");
    retry_->setVisible(canRetry);
    setVisible(!lines.isEmpty());
  }

  Session& session_;
  QLabel* label_;
  QPushButton* retry_;
  bool hasError_ = false;
};

}  // namespace

std::vector<std::string> ListNotes(const Session& session, const Node& node) {
  const engine::NodeState& state = session.GetNodeState(node.Id);
  std::vector<std::string> notes = state.Report.Notes;
  if (state.Picture) notes.insert(notes.end(), state.Picture->Notes.begin(), state.Picture->Notes.end());
  for (std::string& note : notes) note.insert(0, node.Name + ": ");
  return notes;
}

QWidget* MakeMessageStrip(Session& session) { return new MessageStrip(session); }

}  // namespace vizlet::gui
