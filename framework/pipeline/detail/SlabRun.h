#pragma once

#include <vizlet/pipeline/detail/NodeStates.h>
#include <vizlet/pipeline/detail/Volume.h>
#include <vizlet/plugin/detail/WholeInput.h>

namespace vizlet::pipeline::detail {

/// `RunFilterOverTime` for an input that is a part of `whole`, if that is not null.
StepResult RunFilterOnPart(const plugin::Registry& registry, const plugin::Filter& filter,
                           const plugin::Settings& settings, const cont::TimeSeries& series,
                           const InputReader& readInput, const HeldDefaults& held,
                           plugin::detail::WholeInput* whole);

/// Runs a filter on a volume that is too large to hold, together with the reader and the filters before it.
struct SlabRun {
  using Requests = std::map<const NodeState*, plugin::DataRequest>;

  /// Null unless the main input of `node`, at its `step`, is such a volume, and all on the way from its file
  /// can work in slabs. It reads nothing.
  static std::shared_ptr<SlabRun> Find(NodeState& node, std::size_t step, const Requests& requests);

  /// The node's result. `watcher` hears when the nodes before it have finished.
  StepResult Run(const plugin::Registry& registry, const InputReader& readInput,
                 const Watcher& watcher) const;

  /// The file first, and the node last.
  std::vector<NodeState*> Chain;
  std::size_t Step = 0;
  Volume Source;
};

}  // namespace vizlet::pipeline::detail
