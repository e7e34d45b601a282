#pragma once

#include <QWidget>

#include "gui/engine/Engine.h"

class QListWidget;
class QScrollArea;

namespace vizlet::gui {

class Form;

/// The list of the file and its steps, above the form of the one that is selected.
class PipelinePanel : public QWidget {
public:
  using Edited = std::function<void(std::size_t step, const plugin::Settings& values)>;

  /// The catalog must outlive it.
  PipelinePanel(const Catalog& catalog, Edited edited);

  /// Shows what is asked for, with what the latest answer knows of it. A step that is new is selected.
  void Show(const Request& request, const Answer& answer);

  /// Unset while the file is selected.
  std::optional<std::size_t> GetSelectedStep() const;

private:
  void MakeForm();
  void UpdateForm();

  const Catalog& catalog_;
  Edited edited_;
  Request request_;
  Answer answer_;
  QListWidget* list_;
  QScrollArea* scroller_;
  Form* form_ = nullptr;
};

}  // namespace vizlet::gui
