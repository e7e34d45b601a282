#include "gui/document/Document.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonDocument>
#include <QJsonValue>
#include <QKeyEvent>

#include <vizlet/pipeline/SavedGraph.h>

#include "gui/look/Text.h"

namespace vizlet::gui {

void KeepColorsOfVersion(const std::string& path, Graph& graph) {
  QFile file(ToQtPath(path));
  if (file.open(QFile::ReadOnly) && QJsonDocument::fromJson(file.readAll())["vizlet-pipeline"].toInt() == 1)
    graph.Views.front().Options.emplace("color-map", std::string("violet to yellow"));
}

Graph ReadDocument(const std::string& path) {
  Graph graph = pipeline::ReadGraph(path);
  KeepColorsOfVersion(path, graph);
  return graph;
}

/// A graph is small, so a step keeps the whole of it.
class Document::Step : public QUndoCommand {
public:
  Step(Document& document, const QString& what, Graph after, Joins joins)
      : QUndoCommand(PlainMenuText(what)),
        document_(document),
        before_(document.graph_),
        after_(std::move(after)),
        joins_(joins),
        gesture_(document.gesture_) {}

  void undo() override { document_.graph_ = before_; }
  void redo() override { document_.graph_ = after_; }
  int id() const override { return 1; }

  bool mergeWith(const QUndoCommand* command) override {
    const auto& next = static_cast<const Step&>(*command);
    const bool continues = next.joins_ == Joins::WithinGesture && joins_ == Joins::WithinGesture &&
                           next.gesture_ == gesture_ && next.text() == text();
    if (!continues && next.joins_ != Joins::Always) return false;
    after_ = next.after_;
    setObsolete(after_ == before_);
    return true;
  }

private:
  Document& document_;
  Graph before_;
  Graph after_;
  Joins joins_;
  UInt64 gesture_;
};

Document::Document(std::function<void()> changed) : changed_(std::move(changed)) {
  connect(&history_, &QUndoStack::indexChanged, this, changed_);
  QCoreApplication::instance()->installEventFilter(this);
}

Document::~Document() { history_.disconnect(); }

void Document::Edit(const QString& what, const Change& change) { Push(what, change, Joins::Never); }

void Document::Adjust(const QString& what, const Change& change) { Push(what, change, Joins::WithinGesture); }

void Document::Amend(const Change& change) { Push("Change", change, Joins::Always); }

void Document::Push(const QString& what, const Change& change, Joins joins) {
  Graph after = graph_;
  change(after);
  if (after != graph_) history_.push(new Step(*this, what, std::move(after), joins));
}

void Document::Reset(Graph graph, const std::string& path) {
  // An empty graph in between keeps a new node from being taken for an old one with its id.
  graph_ = {};
  history_.clear();
  changed_();
  graph_ = std::move(graph);
  ++opening_;
  MarkSaved(path);
}

void Document::MarkSaved(const std::string& path) {
  path_ = path;
  history_.setClean();
  changed_();
}

bool Document::eventFilter(QObject*, QEvent* event) {
  if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick ||
      (event->type() == QEvent::KeyPress && !static_cast<QKeyEvent*>(event)->isAutoRepeat()))
    ++gesture_;
  return false;
}

}  // namespace vizlet::gui
