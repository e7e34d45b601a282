#pragma once

#include <vizlet/pipeline/GraphRunner.h>

#include "engine/server/FixedSurfaces.h"
#include "engine/server/Follower.h"
#include "engine/server/Plugins.h"
#include "engine/server/Table.h"

namespace vizlet::engine {

/// Carries out orders on the calling thread. It owns the plugins and the data.
class Worker {
public:
  /// All that it has to say goes to `channel`.
  explicit Worker(Channel& channel);

  /// Whatever goes wrong is in what it sends, which ends with `Finished`.
  void CarryOut(const Order& order);
  /// Between orders, says `FilesChanged` if a solver may have written more.
  void LookAtFiles();

private:
  /// A node that is done.
  struct Done {
    std::shared_ptr<const pipeline::NodeResult> Result;
    std::vector<cont::DataSet> Leaves;
    DataDescription Data;
    /// Its picture, for as long as that awaits normals.
    std::optional<Drawing> Unshaded;
    /// The order in which its rows were last asked for.
    RowOrder Sorted = {};
    /// The spots that were last asked for, and what was found at them.
    std::vector<Spot> Spots = {};
    std::vector<Mark> Marks = {};
  };

  void Do(const Stop&) {}
  void Do(const LoadPlugins& order);
  void Do(const RunGraph& order);
  void Do(const AddNormals& order);
  void Do(const SurveyStep& order);
  void Do(const RowsQuestion& question);
  void Do(const ChartQuestion& question);
  void Do(const PickQuestion& question);
  void Do(const PlaceQuestion& question);
  void Do(const PreviewQuestion& question);
  void Do(const ExportQuestion& question);

  Outcome RunNode(const RunGraph& order, const pipeline::Node& node);
  void Evaluate(const RunGraph& order, const pipeline::Node& node, Outcome& outcome);
  std::vector<Mark> FindMarks(const std::vector<Spot>& all, NodeId id);
  /// Says what is about to be done to a node, such as "Drawing".
  void Announce(const char* verb, const pipeline::Node& node);
  UInt64 GetStamp(NodeId id) const;
  std::optional<cont::DataSet> FindBlock(const BlockOf& of) const;
  /// Each throws if the node has no result now.
  Done& GetDone(NodeId id);
  cont::DataSet GetBlock(const BlockOf& of);
  Rows GetRows(const RowsQuestion& question);

  Channel& channel_;
  Plugins plugins_;
  Follower follower_;
  pipeline::GraphRunner runner_;
  pipeline::Graph graph_;
  std::map<NodeId, Done> done_;
  /// For the nodes that are drawn and change with time.
  std::map<NodeId, FixedSurfaces> surfaces_;
};

}  // namespace vizlet::engine
