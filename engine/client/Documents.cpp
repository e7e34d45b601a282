#include "engine/client/Documents.h"

#include <algorithm>
#include <filesystem>
#include <locale>

#include "engine/client/Child.h"
#include "engine/client/Script.h"
#include "program/WholeFile.h"

namespace vizlet::engine {

std::string NameOutput(const std::string& node, const DataDescription* data) {
  std::string name;
  for (const char letter : node) {
    const bool isKept = std::isalnum(letter, std::locale::classic());
    if (isKept || (!name.empty() && name.back() != '-')) name += isKept ? letter : '-';
  }
  name += name.empty() || name.back() == '-' ? "result" : "-result";
  if (data == nullptr || data->Blocks.empty()) return name + ".vtu";
  if (data->Blocks.size() > 1 || !data->Blocks[0].Path.empty()) return name + ".vtm";
  const std::map<std::string, std::string> extensions{{"table", ".csv"},
                                                      {"polygonal data", ".vtp"},
                                                      {"uniform grid", ".vti"},
                                                      {"rectilinear grid", ".vtr"},
                                                      {"structured grid", ".vts"}};
  const auto found = extensions.find(data->Blocks[0].Kind);
  return name + (found == extensions.end() ? ".vtu" : found->second);
}

void SaveGraph(const pipeline::Graph& graph, const std::string& path, const State& state) {
  pipeline::Declarations declarations;
  if (state.Offers) {
    for (const FilterDescription& filter : state.Offers->Filters)
      declarations[filter.Name] = filter.Parameters;
  }
  cli::WriteWholeFile(path, pipeline::FormatGraph(graph, path, declarations));
}

std::string FormatCommand(const pipeline::Graph& graph, NodeId node, const State& state) {
  const std::vector<pipeline::Node> chain = graph.ListUpstream(node);
  const NodeState known = state.Nodes.contains(node) ? state.Nodes.at(node) : NodeState();
  pipeline::CommandOptions options{NameOutput(chain.back().Name, known.Data.get())};
  if (known.Times.size() > 1) options.TimeStep = pipeline::FindTimeStep(known.Times, graph.Time);
  if (state.Offers) {
    for (const PluginDescription* plugin : state.Offers->ListPluginsOf(chain)) {
      if (!plugin->IsOnSearchPath) options.Plugins.push_back(plugin->Path);
    }
  }
  return pipeline::FormatCommand(WithHeldDefaults(graph, state), node, options);
}

std::vector<Sample> ListSamples(const std::string& programFolder) {
  namespace fs = std::filesystem;
  const fs::path folder = FindProgram(programFolder, VIZLET_BIN_TO_DATA "/vizlet/samples");
  std::vector<Sample> samples;
  std::error_code ignored;
  for (const fs::directory_entry& file : fs::directory_iterator(folder.lexically_normal(), ignored)) {
    if (!pipeline::IsSavedGraph(file.path())) continue;
    std::string title = file.path().stem();
    std::ranges::replace(title, '-', ' ');
    title[0] = std::toupper(title[0], std::locale::classic());
    samples.push_back({title, file.path()});
  }
  std::ranges::sort(samples, {}, &Sample::Title);
  return samples;
}

}  // namespace vizlet::engine
