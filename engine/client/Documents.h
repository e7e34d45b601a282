#pragma once

#include <string>
#include <vector>

#include <vizlet/pipeline/SavedGraph.h>

#include "engine/State.h"

namespace vizlet::engine {

/// Saves a pipeline, which `pipeline::ReadGraph` reads back. A failure throws `ErrorFile` and leaves an
/// earlier file as it was.
void SaveGraph(const pipeline::Graph& graph, const std::string& path, const State& state);

/// A file name for a node's result, in a format that holds `data`, which may be null. It differs from the
/// name of any file that the node is named after.
std::string NameOutput(const std::string& node, const DataDescription* data);

/// The `vizlet run` command for a node as it is shown, with its time step, the plugins that it needs, and an
/// output named after it in a format that holds it. Throws `ErrorUsage` if no command can say it.
std::string FormatCommand(const pipeline::Graph& graph, NodeId node, const State& state);

/// A saved pipeline that comes with Vizlet and needs no data file.
struct Sample {
  std::string Title;
  std::string Path;
};

/// By title. `programFolder` is as in `Client::Options`.
std::vector<Sample> ListSamples(const std::string& programFolder = {});

}  // namespace vizlet::engine
