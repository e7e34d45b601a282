#pragma once

#include <QMainWindow>

#include "gui/engine/Engine.h"

class QLabel;
class QMenu;
class QProgressBar;

namespace vizlet::gui {

class ColorChooser;
class PipelinePanel;
class View;

/// The window. It owns the pipeline's description, and asks an engine for everything else.
class MainWindow : public QMainWindow {
public:
  /// The engine must outlive it.
  explicit MainWindow(Engine& engine);
  ~MainWindow() override;

  /// Starts again from a file, or with an empty name from a source in the first step.
  void Open(const std::string& file, std::vector<pipeline::Step> steps = {});

  /// Whether the answer to the latest change is still to come.
  bool IsBusy() const { return busy_; }
  const Answer& GetAnswer() const { return answer_; }
  View& GetView() const { return *view_; }

protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  void AddActions();
  void ChooseFile();
  void ChoosePicture();
  void AddFilter(const FilterDescription& filter);
  void RemoveSelectedStep();
  void EditStep(std::size_t step, const plugin::Settings& values);
  void Submit();
  void Receive(const Answer& answer);
  void EnableActions();
  void ShowMessages(const std::string& error, const std::vector<std::string>& notes = {});

  Engine& engine_;
  Catalog catalog_;
  Request request_;
  Answer answer_;
  bool busy_ = false;
  bool reframe_ = true;

  View* view_;
  PipelinePanel* panel_;
  ColorChooser* colors_;
  QLabel* messages_;
  QLabel* status_;
  QProgressBar* progress_;
  QMenu* filterMenu_ = nullptr;
  QAction* removeAction_ = nullptr;
};

}  // namespace vizlet::gui
