#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <vizlet/pipeline/Pipeline.h>

#include "gui/engine/Catalog.h"

namespace vizlet::gui {

using engine::DataDescription;
using engine::FieldDescription;

/// A filter without its code.
struct FilterDescription {
  std::string Name;
  std::string Summary;
  std::vector<plugin::Parameter> Parameters;
  bool IsSource = false;
};

/// What an engine can do.
struct Catalog {
  std::vector<FilterDescription> Filters;
  /// Those of the files that it can read, with the dot.
  std::vector<std::string> Extensions;
};

/// The whole of what the window wants to show.
struct Request {
  /// Empty when the first step is a source.
  std::string File;
  std::vector<pipeline::Step> Steps;
  /// The file is read again when this changes.
  UInt64 Opening = 0;

  bool operator==(const Request&) const = default;
};

/// What a step that ran did, and made.
struct StepOutcome {
  pipeline::StepReport Report;
  DataDescription Output;
};

struct Failure {
  std::string Message;
  /// Whether the request itself was wrong, as with a misspelt field.
  bool IsUsage = false;
};

/// The outcome of a request. After a failure, it holds all that came before the failing step.
struct Answer {
  Request Asked;
  /// Unset if there is no file, or it could not be read.
  std::optional<DataDescription> File;
  std::vector<StepOutcome> Steps;
  std::optional<Failure> Failed;
  std::vector<std::string> Notes;
  /// The last result as polygonal data with normals, without ghosts or empty blocks, and its description.
  std::vector<cont::DataSet> Surfaces;
  DataDescription Drawn;

  /// What the step with this index gets, which for the number of steps is the last result. Null if unknown.
  const DataDescription* FindInput(std::size_t step) const {
    if (step == 0) return File ? &*File : nullptr;
    return step <= Steps.size() ? &Steps[step - 1].Output : nullptr;
  }
};

/// Owns the data and runs the filters. Only plain data passes between it and the window, and no call waits
/// for work, so it may be in another process.
class Engine {
public:
  /// Called on any thread.
  struct Listener {
    /// Given text such as "Reading wing.vtu".
    std::function<void(const std::string& doing)> Progressed;
    std::function<void(const Answer& answer)> Answered;
  };

  virtual ~Engine() = default;

  virtual Catalog GetCatalog() const = 0;
  /// Once this returns, the earlier listener is not called again.
  virtual void SetListener(Listener listener) = 0;
  /// Takes the place of any request that has not been started.
  virtual void Submit(Request request) = 0;
};

}  // namespace vizlet::gui
