// The pages of the Display panel, and what their rows are made of.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "gui/document/Coloring.h"
#include "gui/view/Layer.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;

namespace vizlet::gui {

/// Some rows of a form, which change the session and show the selected node in the active view.
class DisplayRows {
public:
  DisplayRows() = default;
  DisplayRows(const DisplayRows&) = delete;
  DisplayRows& operator=(const DisplayRows&) = delete;
  virtual ~DisplayRows() = default;

  virtual void Show(const NodeColors& colors, const Layer& layer) = 0;
};

/// The field, its component, the map, the range and the bands.
std::unique_ptr<DisplayRows> AddColorRows(Session& session, QFormLayout& rows);
/// The legend's title, units, numbers and place, and the names of categories.
std::unique_ptr<DisplayRows> AddLegendRows(Session& session, QFormLayout& rows);
/// The node's labels, and the view's time stamp and texts.
std::unique_ptr<DisplayRows> AddLabelRows(Session& session, QFormLayout& rows);
/// A volume's shading and opacity curve.
std::unique_ptr<DisplayRows> AddVolumeRows(Session& session, QFormLayout& rows);

/// A line of text that calls `typed` when the user has changed it and presses Enter or leaves.
QLineEdit* MakeDisplayLine(const QString& name, const std::function<void(const std::string& text)>& typed);
/// Leaves alone what the user is typing.
void ShowDisplayLine(QLineEdit& line, const QString& text, const QString& placeholder = {});
/// A box that is named after its text, and calls `ticked` for the user's clicks only.
QCheckBox* MakeDisplayTick(const QString& text, const QString& help, const std::function<void(bool)>& ticked);
QComboBox* MakeAnchorChooser(const QString& name, const std::function<void(Anchor)>& chosen);
/// Appends a row of widgets side by side, and gives what holds them.
QWidget* AddDisplayRow(QFormLayout& rows, const std::string& label, std::initializer_list<QWidget*> widgets);

}  // namespace vizlet::gui
