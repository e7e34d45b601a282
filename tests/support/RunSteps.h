#pragma once

#include <vizlet/pipeline/GraphRunner.h>

namespace vizlet::test {

/// An opener for which every file holds `series`.
inline pipeline::FileOpener Giving(const cont::TimeSeries& series) {
  return [series](const std::string&, const plugin::Settings&) -> plugin::FileReader {
    return {series.Times,
            [series](std::size_t step, const plugin::DataRequest&) { return series.Read(step); }};
  };
}

/// Filters in a row, as the command line runs them. Without an input, the first is a source.
class Chain {
public:
  Chain(const plugin::Registry& registry, const std::vector<pipeline::Step>& steps,
        const cont::TimeSeries& input = {},
        std::optional<std::size_t> spareBytes = pipeline::GraphRunner::KeepNothing)
      : runner_(registry, Giving(input), spareBytes),
        last_(graph_.AddChain(input.Read ? "input" : "", steps)) {}

  /// The result at the first time step.
  cont::DataTree Run() {
    runner_.SetGraph(graph_);
    return runner_.Run(last_, watcher_)->Output;
  }
  cont::TimeSeries RunAllTimes() {
    runner_.SetGraph(graph_);
    return runner_.RunAllTimes(last_, watcher_);
  }

  /// Of each filter that has run.
  std::vector<pipeline::StepReport> Reports;

private:
  pipeline::GraphRunner runner_;
  pipeline::Graph graph_;
  pipeline::NodeId last_;
  pipeline::Watcher watcher_{{},
                             [this](const pipeline::Node& node, auto, const pipeline::StepReport& report) {
                               if (node.File.empty()) Reports.push_back(report);
                             }};
};

/// Data without time.
inline cont::TimeSeries Still(const cont::DataTree& data) {
  return {{}, [data](std::size_t) { return data; }};
}

}  // namespace vizlet::test
