#include "gui/document/Preferences.h"

#include <algorithm>

#include <QSettings>
#include <QStandardPaths>

namespace vizlet::gui {
namespace {

/// In the order of `Theme`.
QStringList ListThemeNames() { return {"system", "light", "dark"}; }

}  // namespace

QString Preferences::GetPath() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/vizlet/window.ini";
}

Preferences Preferences::Read() {
  const QSettings file(GetPath(), QSettings::IniFormat);
  if (file.value("version").toInt() != Version) return {};
  const auto theme = ListThemeNames().indexOf(file.value("theme").toString());
  return {theme < 0 ? Theme::System : static_cast<Theme>(theme), file.value("recent").toStringList(),
          QByteArray::fromBase64(file.value("geometry").toByteArray()),
          QByteArray::fromBase64(file.value("layout").toByteArray()),
          file.value("device").toString() == "cuda"};
}

void Preferences::Change(const std::function<void(Preferences&)>& change) {
  Preferences preferences = Read();
  change(preferences);
  QSettings file(GetPath(), QSettings::IniFormat);
  if (file.value("version").toInt() > Version) return;
  file.setValue("version", Version);
  file.setValue("theme", ListThemeNames().at(static_cast<int>(preferences.Colors)));
  file.setValue("device", preferences.UsesGpu ? "cuda" : "threads");
  file.setValue("recent", preferences.RecentFiles);
  file.setValue("geometry", QString(preferences.Geometry.toBase64()));
  file.setValue("layout", QString(preferences.Layout.toBase64()));
}

}  // namespace vizlet::gui
