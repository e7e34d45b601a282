#pragma once

#include <QWidget>

#include "gui/view/Coloring.h"

class QComboBox;

namespace vizlet::gui {

/// The choice of field and component to colour by. Until the user makes one, or while the data lacks that
/// field, it is made from the data.
class ColorChooser : public QWidget {
public:
  /// `chosen` is called when the user changes it.
  explicit ColorChooser(const std::function<void()>& chosen);

  /// Offers the fields that an answer draws.
  void Show(const Answer& answer);
  /// Forgets the user's choice.
  void Forget() { wanted_.reset(); }

  const Coloring& GetColoring() const { return coloring_; }

private:
  void ShowColoring();

  QComboBox* fieldBox_;
  QComboBox* componentBox_;
  std::vector<FieldDescription> fields_;
  std::optional<Coloring> wanted_;
  Coloring coloring_;
};

}  // namespace vizlet::gui
