#pragma once

#include <memory>
#include <optional>

#include <QLockFile>
#include <QTimer>

#include "gui/document/Session.h"

namespace vizlet::gui {

/// Keeps a copy of unsaved work on disk until the window closes in good order, and finds the copies of
/// windows that did not. A lock beside each copy tells whether its window still runs.
class Recovery : public QObject {
public:
  /// `describe` gives the graph as it would be saved.
  Recovery(Session& session, std::function<Graph()> describe);
  ~Recovery() override;

  /// The work of a window that was killed. No other window is offered it while this lives.
  struct Orphan {
    Graph Work;
    /// Where it was last saved; empty if never.
    std::string Path;
    QString Copy;
    std::unique_ptr<QLockFile> Lock;
  };
  /// The newest that can be read.
  std::optional<Orphan> FindOrphan() const;
  /// Makes it this window's document, still unsaved.
  void Adopt(const Orphan& orphan);
  /// Whether its copy is gone.
  static bool Discard(const Orphan& orphan);

private:
  /// Whether the disk is up to date afterwards.
  bool WriteCopy();

  Session& session_;
  std::function<Graph()> describe_;
  QString folder_;
  QString copy_;
  QLockFile lock_;
  QTimer delay_;
  std::optional<Graph> written_;
};

}  // namespace vizlet::gui
