#include <algorithm>

#include <QClipboard>
#include <QComboBox>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMainWindow>
#include <QStatusBar>

#include "engine/client/Documents.h"
#include "engine/client/Script.h"
#include "gui/commands/Export.h"
#include "gui/look/Dialogs.h"
#include "gui/look/Text.h"

namespace vizlet::gui {
namespace {

/// Asks for those options that the format takes, and tells whether the user went on.
bool AskForOptions(QWidget* parent, const engine::FormatDescription& format, bool hasTime,
                   engine::ExportQuestion& question) {
  OptionsDialog dialog(parent, "Export");
  const auto offer = [&](bool isTaken, const QString& label, const QStringList& choices) -> const QComboBox* {
    if (!isTaken) return nullptr;
    auto& box = dialog.Add<QComboBox>(label);
    box.addItems(choices);
    return &box;
  };
  const QComboBox* ascii = offer(format.TakesAscii, "encoding", {"binary", "ASCII"});
  const QComboBox* compression =
      offer(format.TakesCompression, "compression", {"default", "none", "zlib", "lz4", "lzma"});
  const QComboBox* version = offer(format.TakesVersion, "version", {"default", "4.2", "5.1"});
  const QComboBox* times = offer(format.HoldsTime && hasTime, "time steps", {"all", "the one that is shown"});
  if (!dialog.Ask()) return false;
  const auto chosen = [](const QComboBox* box) { return box != nullptr ? box->currentIndex() : 0; };
  question.Options.Ascii = chosen(ascii) == 1;
  if (chosen(compression) > 0)
    question.Options.Compress = static_cast<plugin::Compression>(chosen(compression) - 1);
  if (chosen(version) > 0) question.Options.Version = static_cast<plugin::LegacyVersion>(chosen(version) - 1);
  question.AllTimes = times != nullptr && chosen(times) == 0;
  return true;
}

void ReportExport(QMainWindow& window, const std::string& path,
                  const engine::Reply<engine::Exported>& reply) {
  if (reply.Failed) return ShowMessage(&window, "Export", ToQt(reply.Failed->Message));
  window.statusBar()->showMessage("Wrote " + ToQt(path), 5000);
  const plugin::Losses& losses = reply.Value.Losses;
  if (losses.empty()) return;
  constexpr std::size_t mostShown = 24;
  QString text = ToQt(FileNameOf(path)) + " was written, but not all of the data fits its format:\n";
  for (std::size_t i = 0; i < std::min(losses.size(), mostShown); ++i) text += "\n• " + ToQt(losses[i]);
  if (losses.size() > mostShown) text += QString("\n… and %1 more").arg(losses.size() - mostShown);
  ShowMessage(&window, "Export", text);
}

}  // namespace

void ExportData(Session& session, QMainWindow& window, const QString& folder) {
  const std::shared_ptr<const engine::Catalog> offers = session.GetState().Offers;
  const NodeId node = session.GetSelection();
  if (!offers || node == 0) return;
  QStringList filters;
  std::map<QString, const engine::FormatDescription*> formats;
  for (const engine::FormatDescription& format : offers->Formats) {
    for (const std::string& extension : format.CanWrite ? format.Extensions : std::vector<std::string>()) {
      filters.push_back(ToQt(format.Summary).remove('*') + ToQt(" (*" + extension + ')'));
      formats[ToQt(extension)] = &format;
    }
  }
  const std::string name = engine::NameOutput(session.FindSelected()->Name, session.FindData(node));
  engine::ExportQuestion question{
      node, ChooseFileToSave(&window, "Export the selected data", filters, folder + ToQt(name))};
  if (question.Path.empty()) return;
  // The engine says what is wrong with an extension that no format has.
  const auto format = formats.find('.' + QFileInfo(ToQt(question.Path)).suffix().toLower());
  const bool hasTime = session.GetNodeState(node).Times.size() > 1;
  if (format != formats.end() && !AskForOptions(&window, *format->second, hasTime, question)) return;
  session.UseEngine().Ask(question, [alive = QPointer(&window),
                                     path = question.Path](const engine::Reply<engine::Exported>& reply) {
    if (!alive.isNull()) ReportExport(*alive, path, reply);
  });
}

void CopyCommand(const Session& session, QMainWindow& window) {
  ShowFailure(&window, "Copy as a command", [&] {
    const QString command =
        ToQt(engine::FormatCommand(session.GetGraph(), session.GetSelection(), session.GetState()));
    QGuiApplication::clipboard()->setText(command);
    window.statusBar()->showMessage("Copied " + command, 8000);
  });
}

void CopyScript(const Session& session, QMainWindow& window) {
  ShowFailure(&window, "Copy as Python", [&] {
    QGuiApplication::clipboard()->setText(
        ToQt(engine::FormatScript(session.GetGraph(), session.GetSelection(), session.GetState())));
    window.statusBar()->showMessage("Copied a Python script that makes " + ToQt(session.FindSelected()->Name),
                                    8000);
  });
}

}  // namespace vizlet::gui
