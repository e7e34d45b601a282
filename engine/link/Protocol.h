// What the window and its engine say to each other. The window gives one order at a time, and the next once
// that one is `Finished`; only `Stop` may come in between. The window remembers all that a new engine needs.
#pragma once

#include <variant>

#include "engine/Questions.h"
#include "engine/link/Channel.h"

namespace vizlet::engine {

/// A shared object that ended an engine while it was loaded. It is left alone while it has this stamp.
struct RefusedPlugin {
  UInt64 Stamp = 0;
  std::string Problem;
};

/// Loads what is new or has changed, on the search path and then at `Paths`. The answer is a `Catalog`.
struct LoadPlugins {
  std::vector<std::string> Paths;
  std::map<std::string, RefusedPlugin> Refused;
};

/// What the window has of a node, by the serials of results, so that it is not sent again.
struct Held {
  UInt64 Described = 0;
  UInt64 Drawn = 0;
  DrawAs Kind = DrawAs::Surface;
  /// Those of its drawing.
  UInt64 Surfaces = 0;
};

/// A node that crashed or was cancelled, and is not to run.
struct Skipped {
  Status Now = Status::Cancelled;
  Failure Cause = {};
  /// That of `Working`. If there is one, the node runs again once it has another.
  std::optional<UInt64> Stamp = {};
};

/// The answer is an `Outcome` for each node, in order.
struct RunGraph {
  pipeline::Graph Graph;
  Wanted Draw;
  std::map<NodeId, Held> Holds;
  std::map<NodeId, Skipped> Skips;
  bool Refreshes = false;
  bool UsesGpu = false;
  std::vector<Spot> Spots = {};
};

/// The answer is an `Outcome` with the node's surfaces again, with normals.
struct AddNormals {
  NodeId Node = 0;
};

/// Runs a node at one of its times, and keeps nothing. The answer is `Surveyed`.
struct SurveyStep {
  NodeId Node = 0;
  Float64 Time = 0;
};

/// Cancels the order in hand.
struct Stop {};

using Order = std::variant<Stop, LoadPlugins, RunGraph, AddNormals, SurveyStep, RowsQuestion, ChartQuestion,
                           PickQuestion, PlaceQuestion, PreviewQuestion, ExportQuestion>;

/// Sent before any work that may crash or never end, so that the window knows what to blame.
struct Working {
  Activity What;
  /// The shared object that is being loaded, if any.
  std::string PluginFile = {};
  /// Changes with that file, or with the files and plugins that the node's chain uses.
  UInt64 Stamp = 0;
};

/// What has become of a node. What the window holds already is left out.
struct Outcome {
  NodeId Node = 0;
  Status Now = Status::Done;
  Failure Cause = {};
  UInt64 Serial = 0;
  pipeline::StepReport Report = {};
  std::vector<Float64> Times = {};
  std::optional<DataDescription> Data = {};
  std::optional<Drawing> Picture = {};
  std::optional<std::vector<Mark>> Marks = {};
};

/// What a picture of that step would have as its `Whole`, and the step's bounds.
struct Surveyed {
  std::vector<FieldDescription> Fields;
  Bounds Box = {};
};

/// Sent as a file is opened, before it is read.
struct Listing {
  std::string Path;
  FileOffer Offer;
};

/// Sent between orders: a series or a case has changed, and the next `RunGraph` will take its new steps.
struct FilesChanged {};

/// The end of an order, done or not.
struct Finished {
  std::optional<Failure> Failed = {};
};

using Event = std::variant<Finished, Working, cont::Progress, Catalog, Outcome, Surveyed, Rows, Chart, Picked,
                           Preview, Exported, Listing, FilesChanged>;

void Send(Channel& channel, const Order& order);
void Send(Channel& channel, const Event& event);
/// Each waits, and gives none once the channel is closed. Throws for a message that makes no sense.
std::optional<Order> ReceiveOrder(Channel& channel);
std::optional<Event> ReceiveEvent(Channel& channel);

}  // namespace vizlet::engine
