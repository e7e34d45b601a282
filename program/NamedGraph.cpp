#include "program/NamedGraph.h"

#include <vizlet/pipeline/SavedGraph.h>

#include "program/ReadFlags.h"

namespace vizlet::cli {
namespace {

/// Replaces the file or the source that the output is made from.
void ReplaceInput(pipeline::Graph& graph, const std::string& file) {
  if (file.empty()) throw cont::ErrorUsage("--input needs a file's name");
  const pipeline::NodeId root = graph.GetRoot(graph.Output).Id;
  pipeline::Node& node = *graph.Find(root);
  // A file keeps the options of the one that it replaces.
  node = {
      .Id = root, .Name = file, .File = file, .Values = node.File.empty() ? plugin::Settings() : node.Values};
}

}  // namespace

pipeline::Graph MakeNamedGraph(const Invocation& invocation, const std::string& path) {
  pipeline::Graph graph;
  const bool isSaved = pipeline::IsSavedGraph(path);
  if (isSaved) {
    graph = pipeline::ReadGraph(path);
    if (graph.Nodes.empty()) throw cont::ErrorFile("the pipeline " + path + " is empty");
    if (graph.Output == 0) graph.Output = graph.Nodes.back().Id;
    if (invocation.Has("--input")) ReplaceInput(graph, invocation.Get("--input"));
  } else if (invocation.Has("--input")) {
    throw cont::ErrorUsage("--input is for a saved pipeline; otherwise name the file without it");
  } else if (path.empty() && invocation.GetSteps().empty()) {
    throw cont::ErrorUsage("there is no input; name a file, or a source with -f");
  }
  graph.Output = graph.AddChain(isSaved ? "" : path, invocation.GetSteps(), graph.Output);

  pipeline::Node& root = *graph.Find(graph.GetRoot(graph.Output).Id);
  for (const auto& [name, value] : GetReadOptions(invocation)) {
    if (root.File.empty())
      throw cont::ErrorUsage("--fields, --blocks and --read are for a file, but the input is the source " +
                             root.Filter);
    root.Values[name] = value;
  }
  return graph;
}

}  // namespace vizlet::cli
