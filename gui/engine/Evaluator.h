#pragma once

#include "gui/engine/Engine.h"

namespace vizlet::gui {

/// An engine's work, done on the calling thread. It keeps the file and each step's result, so that a request
/// costs only what lies downstream of the change.
class Evaluator {
public:
  using Progress = std::function<void(const std::string& doing)>;

  explicit Evaluator(const plugin::Registry& registry);

  /// Whatever goes wrong is in the answer.
  Answer Evaluate(const Request& request, const Progress& progress);

private:
  void Open(const Request& request, const Progress& progress);
  /// Leaves the last good result in `result`, also when it throws.
  void RunSteps(Answer& answer, cont::DataTree& result, const Progress& progress);

  const plugin::Registry& registry_;
  pipeline::Pipeline pipeline_;
  std::optional<Request> opened_;
  std::optional<DataDescription> file_;
  std::size_t timeSteps_ = 0;
  std::vector<DataDescription> outputs_;
};

/// The filters and readable formats of a registry.
Catalog MakeCatalog(const plugin::Registry& registry);

}  // namespace vizlet::gui
