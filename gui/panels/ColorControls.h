#pragma once

#include <array>
#include <vector>

#include "gui/document/Session.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QPushButton;

namespace vizlet::gui {

/// The rows that choose the selected node's field, component, colour map and range.
class ColorControls {
public:
  ColorControls(Session& session, QFormLayout& rows);

  void Show();

private:
  void Edit(const std::function<void(Display&)>& change);
  void ChooseColoring(const Coloring& coloring);
  void ChoosePlainColor();
  void FixRange();
  /// What the legend shows, or would if the node were visible.
  Range FindShownRange() const;
  void ShowFields(const Coloring& coloring);

  Session& session_;
  /// What each item of the first two lists stands for.
  std::vector<Coloring> fields_;
  std::vector<Coloring> components_;
  QComboBox* field_;
  QComboBox* component_;
  QPushButton* plain_;
  QComboBox* map_;
  QComboBox* rangeKind_;
  std::array<QLineEdit*, 2> ends_{};
  QWidget* endRow_;
  QCheckBox* logarithmic_;
  QCheckBox* reversed_;
};

}  // namespace vizlet::gui
