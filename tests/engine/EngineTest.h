#pragma once

#include <thread>

#include "cli/Program.h"
#include "support/EngineDriver.h"
#include "support/MarkedPlugin.h"

namespace vizlet::test {

using namespace std::chrono_literals;
using engine::DrawAs;
using engine::NodeId;
using engine::Status;
using Place = cont::Field::Association;

/// A test with a real engine, which has the plugins of probes and hazards, and a pipeline to give it.
class EngineTest : public ProgramTest {
protected:
  NodeId AddFile(const std::string& name) { return Graph.Add({.File = PathOf(name)}); }
  NodeId Add(NodeId parent, const std::string& filter, const plugin::Settings& values = {}) {
    return Graph.Add({.Parent = parent, .Filter = filter, .Values = values});
  }
  /// A hazard, whose runs `CountRuns` counts.
  NodeId AddHazard(NodeId parent, const std::string& how) {
    return Add(parent, "hazard", {{"how", how}, {"diary", PathOf("diary")}});
  }
  std::size_t CountRuns() const { return Read("diary").size(); }

  void Submit() {
    engine::Wanted wanted;
    for (const pipeline::Node& node : Graph.Nodes) {
      if (Graph.Views[0].Get(node.Id).IsVisible) wanted[node.Id] = Kind;
    }
    Engine->Submit(Graph, wanted);
  }
  void Run() {
    Submit();
    Engine.Settle();
  }

  /// Updates the client until something outside it holds.
  bool Eventually(const std::function<bool()>& holds) {
    for (int round = 0; round < 6000; ++round) {
      if (Engine.Await(holds, 10ms)) return true;
    }
    return false;
  }

  /// Writes a version of the plugin of hazards, and gives its path.
  std::string WriteHazards(const std::string& mood) {
    return PluginFiles.Write(MarkedPlugin::Bytes("mood:wild", "mood:" + mood), "hazards.so");
  }
  const engine::PluginDescription& FindPlugin(const std::string& path) const {
    const std::vector<engine::PluginDescription>& plugins = Engine.GetState().Offers->Plugins;
    return plugins.at(static_cast<std::size_t>(
        std::ranges::find(plugins, path, &engine::PluginDescription::Path) - plugins.begin()));
  }

  /// Whether a process has ended, even if nobody has waited for it.
  static bool HasEnded(int process) {
    std::string status;
    std::getline(std::ifstream("/proc/" + std::to_string(process) + "/stat"), status);
    return status.empty() || status.find(") Z ") != std::string::npos;
  }

  MarkedPlugin PluginFiles;
  std::string Hazards = WriteHazards("wild");
  EngineDriver Engine{{VIZLET_PROBES, Hazards}};
  pipeline::Graph Graph;
  DrawAs Kind = DrawAs::Surface;
};

}  // namespace vizlet::test
