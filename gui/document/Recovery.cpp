#include "gui/document/Recovery.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "engine/client/Documents.h"
#include "gui/look/Text.h"
#include "program/Console.h"

namespace vizlet::gui {
namespace {

constexpr const char* SavedAsProperty = "saved-as";

}  // namespace

Recovery::Recovery(Session& session, std::function<Graph()> describe)
    : session_(session),
      describe_(std::move(describe)),
      folder_(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/vizlet/unsaved"),
      copy_(folder_ + '/' + QUuid::createUuid().toString(QUuid::Id128) + ".json"),
      lock_(copy_ + ".lock") {
  delay_.setSingleShot(true);
  delay_.setInterval(500);
  connect(&delay_, &QTimer::timeout, this, [this] { WriteCopy(); });
  session.Watch(this, [this] {
    const bool isCurrent = session_.GetDocument().IsModified() ? written_ == session_.GetGraph() : !written_;
    if (!isCurrent && !delay_.isActive()) delay_.start();
  });
}

Recovery::~Recovery() { QFile::remove(copy_); }

bool Recovery::WriteCopy() {
  if (!session_.GetDocument().IsModified()) {
    written_.reset();
    return QFile::remove(copy_);
  }
  written_ = session_.GetGraph();
  Graph graph = describe_();
  graph.Views.front().Options[SavedAsProperty] = session_.GetDocument().GetPath();
  QDir().mkpath(folder_);
  if (!lock_.isLocked()) lock_.tryLock();
  try {
    engine::SaveGraph(graph, FromQtPath(copy_), session_.GetState());
    return true;
  } catch (const cont::Error& error) {
    cli::Tell("warning", "unsaved work would be lost in a crash: " + error.GetMessage());
    return false;
  }
}

std::optional<Recovery::Orphan> Recovery::FindOrphan() const {
  for (const QFileInfo& file : QDir(folder_).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
    auto lock = std::make_unique<QLockFile>(file.filePath() + ".lock");
    // Only the end of its process makes a lock stale, not its age.
    lock->setStaleLockTime(0);
    if (!lock->tryLock()) continue;
    try {
      Graph work = pipeline::ReadGraph(FromQtPath(file.filePath()));
      std::string path = pipeline::GetProperty<std::string>(work.Views.front().Options, SavedAsProperty, {});
      work.Views.front().Options.erase(SavedAsProperty);
      return Orphan{std::move(work), std::move(path), file.filePath(), std::move(lock)};
    } catch (const cont::Error& error) {
      // It is left alone, since a newer Vizlet may have written it.
      cli::Tell("warning", "unsaved work is not offered: " + error.GetMessage());
    }
  }
  return {};
}

void Recovery::Adopt(const Orphan& orphan) {
  session_.GetDocument().Reset(orphan.Work, orphan.Path);
  session_.GetDocument().GetHistory().resetClean();
  if (WriteCopy()) Discard(orphan);
}

bool Recovery::Discard(const Orphan& orphan) { return QFile::remove(orphan.Copy); }

}  // namespace vizlet::gui
