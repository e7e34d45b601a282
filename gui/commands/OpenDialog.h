#pragma once

#include <string>

#include <QStringList>

class QWidget;

namespace vizlet::gui {

/// Asks for a file, a folder or a series, which is listed as one entry and given as its pattern. The path is
/// empty if the user cancels. A filter reads "Pipelines (*.json)".
std::string ChooseInput(QWidget* parent, const QStringList& filters, const QString& start);

}  // namespace vizlet::gui
