#pragma once

#include <functional>
#include <string>

#include <QUndoStack>

#include <vizlet/pipeline/Graph.h>

namespace vizlet::gui {

using pipeline::Graph;
using pipeline::Node;
using pipeline::NodeId;

/// If the file at `path` is of version 1, gives its `graph` the colour map that was then every field's, so
/// that it keeps its picture.
void KeepColorsOfVersion(const std::string& path, Graph& graph);
/// Reads a saved pipeline, which keeps the colours of its version.
Graph ReadDocument(const std::string& path);

/// The pipeline that is being edited, with its history and its file. Every change goes through it, so every
/// change can be undone.
class Document : public QObject {
public:
  using Change = std::function<void(Graph&)>;

  /// `changed` is called after each change, also of the path or of whether it is saved.
  explicit Document(std::function<void()> changed);
  ~Document() override;

  const Graph& Get() const { return graph_; }
  /// Empty until it has been saved.
  const std::string& GetPath() const { return path_; }
  bool IsModified() const { return !history_.isClean(); }
  QUndoStack& GetHistory() { return history_; }

  /// One step of the history, unless nothing changes. `what` follows "Undo" in the menu.
  void Edit(const QString& what, const Change& change);
  /// An edit that joins the last step if that has the same name and no key or button has been pressed since.
  /// So a drag is one step, whatever is dragged.
  void Adjust(const QString& what, const Change& change);
  /// Makes a change part of the last step.
  void Amend(const Change& change);

  /// Starts again, without history and unmodified.
  void Reset(Graph graph, const std::string& path);
  /// Counts the calls of `Reset`.
  UInt64 GetOpening() const { return opening_; }
  void MarkSaved(const std::string& path);

protected:
  bool eventFilter(QObject* target, QEvent* event) override;

private:
  enum class Joins { Never, WithinGesture, Always };
  class Step;

  void Push(const QString& what, const Change& change, Joins joins);

  std::function<void()> changed_;
  Graph graph_;
  std::string path_;
  QUndoStack history_;
  UInt64 opening_ = 0;
  /// Counts presses of keys and buttons.
  UInt64 gesture_ = 0;
};

}  // namespace vizlet::gui
