#include "gui/commands/Files.h"

#include <algorithm>

#include <QDateTime>
#include <QFileInfo>
#include <QMainWindow>
#include <QStatusBar>

#include "converters/Series.h"
#include "engine/client/Documents.h"
#include "gui/commands/OpenDialog.h"
#include "gui/document/Edits.h"
#include "gui/document/Preferences.h"
#include "gui/look/Dialogs.h"
#include "gui/look/Text.h"
#include "gui/view/View.h"
#include "program/WholeFile.h"

namespace vizlet::gui {
namespace {

constexpr const char* PipelineFilter = "Pipelines (*.json)";

QString MakeAbsolute(const std::string& path) { return QFileInfo(ToQtPath(path)).absoluteFilePath(); }

}  // namespace

void RememberFile(const std::string& path) {
  Preferences::Change([&](Preferences& preferences) {
    preferences.RecentFiles.removeAll(MakeAbsolute(path));
    preferences.RecentFiles = QStringList(MakeAbsolute(path)) + preferences.RecentFiles.mid(0, 11);
  });
}

std::string GetSavePath(const Session& session, const std::string& path) {
  const auto isThis = [&](const engine::Sample& sample) {
    return cli::ResolvePath(sample.Path) == cli::ResolvePath(path);
  };
  return std::ranges::any_of(session.GetSamples(), isThis) ? "" : FromQtPath(MakeAbsolute(path));
}

Files::Files(Session& session, View& view, QMainWindow& window)
    : session_(session),
      view_(view),
      window_(window),
      recovery_(session, [&view] { return view.DescribeGraph(); }) {}

void Files::Open(const std::string& path) {
  Document& document = session_.GetDocument();
  if (pipeline::IsSavedGraph(path)) {
    const auto read = [&] { return ReadDocument(path); };
    // Read again after the question, whose answer may be to save to this very file.
    if (!ShowFailure(&window_, "Open", read) || !MayDiscard()) return;
    ShowFailure(&window_, "Open", [&] { document.Reset(read(), GetSavePath(session_, path)); });
    if (document.GetPath().empty()) return;
  } else {
    // A file that is only looked at is no work to save.
    const bool wasBlank =
        session_.GetGraph().Nodes.empty() && !document.IsModified() && document.GetPath().empty();
    document.Edit("Open " + ToQt(FileNameOf(path)),
                  [&](Graph& graph) { AppendChain(graph, path, {}, session_.GetViewIndex()); });
    if (wasBlank) document.MarkSaved({});
  }
  RememberFile(path);
}

void Files::OpenAll(const std::vector<std::string>& paths) {
  std::vector<std::string> data;
  for (const std::string& path : paths)
    pipeline::IsSavedGraph(path) || QFileInfo(ToQtPath(path)).isDir() ? Open(path) : data.push_back(path);
  for (const converters::FileGroup& group : converters::GroupFiles(data))
    ShowFailure(&window_, "Open", [&] { Open(converters::NameSeries(group.Files)); });
}

void Files::ChooseAndOpen() {
  QStringList all{"*.json"};
  QStringList filters;
  if (const auto& offers = session_.GetState().Offers) {
    for (const engine::FormatDescription& format : offers->Formats) {
      if (!format.CanRead || format.Extensions.empty()) continue;
      QStringList patterns;
      // A spread set's members end in two numbers, as a.exo.4.0 does.
      const bool maySpread = std::ranges::count(format.Extensions, ".exo") > 0;
      for (const std::string& extension : format.Extensions) {
        patterns.push_back('*' + ToQt(extension));
        if (maySpread) patterns.push_back(patterns.back() + ".*.*");
      }
      all += patterns;
      filters.push_back(ToQt(format.Summary).remove('(').remove(')') + " (" + patterns.join(' ') + ')');
    }
    filters.sort(Qt::CaseInsensitive);
    filters = QStringList{"Data and pipelines (" + all.join(' ') + ')', PipelineFilter} + filters;
  }
  if (const std::string path = ChooseInput(&window_, filters, GetFolder()); !path.empty()) Open(path);
}

void Files::New() {
  if (MayDiscard()) session_.GetDocument().Reset({}, {});
}

bool Files::Save() {
  const std::string path = session_.GetDocument().GetPath();
  return path.empty() ? SaveAs() : SaveTo(path);
}

bool Files::SaveAs() {
  const QString name = QFileInfo(ToQt(GetTitle())).completeBaseName().remove('*');
  const std::string path = ChooseFileToSave(&window_, "Save the pipeline", {PipelineFilter},
                                            GetFolder() + (name.isEmpty() ? "pipeline" : name) + ".json");
  return !path.empty() && SaveTo(path);
}

bool Files::SaveTo(const std::string& path) {
  return ShowFailure(&window_, "Save", [&] {
    if (!pipeline::IsSavedGraph(path))
      throw cont::ErrorUsage("cannot save " + path +
                             ": a pipeline's name must end in .json; to write data, use Export");
    engine::SaveGraph(view_.DescribeGraph(), path, session_.GetState());
    session_.GetDocument().MarkSaved(path);
    RememberFile(path);
    window_.statusBar()->showMessage("Saved " + ToQt(path), 5000);
  });
}

bool Files::MayDiscard() {
  FinishTyping(window_);
  if (!session_.GetDocument().IsModified() || session_.GetGraph().Nodes.empty()) return true;
  const Answer answer = AskYesOrDiscard(
      &window_, "The pipeline of " + ToQt(GetTitle()) + " has changes that are not saved.", "Save", "Cancel");
  return answer == Answer::Discard || (answer == Answer::Yes && Save());
}

void Files::OfferRecovery() {
  while (const std::optional<Recovery::Orphan> orphan = recovery_.FindOrphan()) {
    QStringList names;
    for (const Node& node : orphan->Work.Nodes) names.push_back(ToQt(node.Name));
    const QString when = QFileInfo(orphan->Copy).lastModified().toString("yyyy-MM-dd hh:mm");
    const Answer answer = AskYesOrDiscard(&window_,
                                          "Vizlet ended with work that was not saved, last changed " + when +
                                              ":\n\n" + names.mid(0, 8).join(", "),
                                          "Restore", "Later");
    if (answer == Answer::Yes && MayDiscard()) recovery_.Adopt(*orphan);
    if (answer != Answer::Discard || !Recovery::Discard(*orphan)) return;
  }
}

std::string Files::GetTitle() const {
  const std::string& path = session_.GetDocument().GetPath();
  return !path.empty() || session_.GetGraph().Nodes.empty() ? FileNameOf(path)
                                                            : session_.GetGraph().Nodes.front().Name;
}

QString Files::GetFolder() const {
  std::string path = session_.GetDocument().GetPath();
  for (const Node& node : session_.GetGraph().Nodes) path = path.empty() ? node.File : path;
  return path.empty() ? "" : QFileInfo(ToQtPath(path)).absolutePath() + '/';
}

}  // namespace vizlet::gui
