#pragma once

#include <string>

#include "engine/State.h"

namespace vizlet::engine {

/// A Python script that makes a node's result as it is shown, with its time step and the plugins that it
/// needs, and writes it to a file that is named after the node.
std::string FormatScript(const pipeline::Graph& graph, NodeId node, const State& state);

/// The graph with the levels and shapes written out that its nodes hold through time. They were taken from
/// the first step that was shown, so another run of another step would not find them by itself.
pipeline::Graph WithHeldDefaults(pipeline::Graph graph, const State& state);

}  // namespace vizlet::engine
