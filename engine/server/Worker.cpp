#include "engine/server/Worker.h"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include <vizlet/core/detail/FileStamp.h>

#include "converters/Files.h"
#include "engine/server/Counted.h"
#include "engine/server/Draw.h"
#include "engine/server/Pick.h"

namespace vizlet::engine {
namespace {

/// Why `work` failed, if it did.
std::optional<Failure> Attempt(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const std::bad_alloc&) {
    return Failure{"out of memory"};
  } catch (const std::exception& error) {
    return Failure{error.what(), dynamic_cast<const cont::ErrorUsage*>(&error) != nullptr};
  }
}

auto RunOnDevice(bool wantsGpu, const std::invocable auto& work) {
  try {
    const cont::DeviceAdapterId device =
        wantsGpu ? cont::RuntimeDeviceTracker().Resolve(cont::DeviceAdapterTagCuda{})
                 : cont::DeviceAdapterTagTBB{};
    const cont::ScopedRuntimeDeviceTracker there(device);
    return work();
  } catch (const cont::ErrorBadDevice& error) {
    if (!wantsGpu) throw;
    // That starts a new engine, which a GPU that has failed serves again.
    throw cont::ErrorBadDevice(error.GetMessage() + ". Turn off Edit > Run filters on the GPU");
  }
}

void ThrowIfCancelled() {
  if (const cont::Monitor* monitor = cont::GetMonitor()) monitor->ThrowIfCancelled();
}

}  // namespace

Worker::Worker(Channel& channel)
    : channel_(channel),
      follower_(plugins_.GetRegistry(), [this](const Listing& listing) { Send(channel_, listing); }),
      runner_(plugins_.GetRegistry(), std::bind_front(&Follower::Open, &follower_)) {}

void Worker::LookAtFiles() {
  if (follower_.Look()) Send(channel_, FilesChanged{});
}

void Worker::CarryOut(const Order& order) {
  Finished finished{Attempt([&] { std::visit([this](const auto& one) { Do(one); }, order); })};
  Send(channel_, std::move(finished));
}

void Worker::Do(const LoadPlugins& order) {
  plugins_.Load(order, [this](const Working& working) { Send(channel_, working); });
  Send(channel_, plugins_.GetCatalog());
}

void Worker::Do(const RunGraph& order) {
  graph_ = order.Graph;
  runner_.SetGraph(graph_);
  follower_.KeepOnly(graph_);
  if (order.Refreshes) follower_.ForgetReaders();
  if (follower_.CatchUp() || order.Refreshes) runner_.Refresh();
  std::erase_if(done_, [&](const auto& done) { return graph_.Find(done.first) == nullptr; });
  std::erase_if(surfaces_, [&](const auto& kept) { return !order.Draw.contains(kept.first); });
  for (const pipeline::Node& node : graph_.Nodes) {
    const std::optional<Failure> unsent = Attempt([&] { Send(channel_, RunNode(order, node)); });
    ThrowIfCancelled();
    if (unsent) Send(channel_, Outcome{node.Id, Status::Failed, *unsent});
  }
}

Outcome Worker::RunNode(const RunGraph& order, const pipeline::Node& node) {
  Outcome outcome{node.Id};
  const auto skipped = order.Skips.find(node.Id);
  if (std::ranges::any_of(node.ListInputs(), [&](NodeId input) { return !done_.contains(input); })) {
    outcome.Now = Status::Blocked;
  } else if (skipped != order.Skips.end() &&
             (!skipped->second.Stamp || skipped->second.Stamp == GetStamp(node.Id))) {
    outcome = {node.Id, skipped->second.Now, skipped->second.Cause};
  } else if (const std::optional<Failure> failure = Attempt([&] { Evaluate(order, node, outcome); })) {
    ThrowIfCancelled();
    outcome.Now = Status::Failed;
    outcome.Cause = *failure;
  }
  if (outcome.Serial == 0) done_.erase(node.Id);
  return outcome;
}

void Worker::Evaluate(const RunGraph& order, const pipeline::Node& node, Outcome& outcome) {
  const auto starting = [&](const pipeline::Node& started, std::optional<std::size_t>) {
    // The old result's memory can then be the new one's.
    done_.erase(node.Id);
    pipeline::Node blamed = started;
    blamed.Id = node.Id;
    Announce(started.File.empty() ? "Running" : "Reading", blamed);
  };
  const auto result =
      RunOnDevice(order.UsesGpu && node.File.empty(), [&] { return runner_.Run(node.Id, {starting}); });
  if (!done_.contains(node.Id) || done_[node.Id].Result != result) {
    Announce("Examining", node);
    done_[node.Id] = {result, result->Output.GetLeaves(), Describe(result->Output), {}};
  }
  Done& done = done_[node.Id];
  const Held held = order.Holds.contains(node.Id) ? order.Holds.at(node.Id) : Held();
  outcome.Serial = result->Serial;
  if (held.Described != result->Serial) {
    outcome.Report = result->Report;
    outcome.Times = result->Times;
    outcome.Data = done.Data;
  }
  outcome.Marks = FindMarks(order.Spots, node.Id);
  const auto wanted = order.Draw.find(node.Id);
  if (wanted != order.Draw.end() && held.Drawn == result->Serial && held.Kind == wanted->second) return;
  done.Unshaded.reset();
  if (wanted == order.Draw.end()) return;
  Announce("Drawing", node);
  FixedSurfaces* const fixed = result->Times.size() > 1 ? &surfaces_[node.Id] : nullptr;
  outcome.Picture = Draw(plugins_.GetRegistry(), result->Output, done.Data, wanted->second, fixed);
  if (fixed != nullptr && held.Surfaces > 0 && held.Surfaces == outcome.Picture->Surfaces)
    fixed->LeaveOnlyFields(*outcome.Picture);
  if (outcome.Picture->AwaitsNormals) done.Unshaded = outcome.Picture;
}

std::vector<Mark> Worker::FindMarks(const std::vector<Spot>& all, NodeId id) {
  std::vector<Spot> spots = all;
  std::erase_if(spots, [&](const Spot& spot) { return spot.Node != id; });
  Done& done = GetDone(id);
  if (spots == done.Spots) return done.Marks;
  std::vector<Mark> marks;
  for (const Spot& spot : spots) {
    if (const std::optional<Mark> mark = FindMark(done.Leaves, spot)) marks.push_back(*mark);
  }
  done.Spots = std::move(spots);
  return done.Marks = marks;
}

void Worker::Do(const SurveyStep& order) {
  const cont::TimeSeries series = runner_.RunAllTimes(order.Node);
  const std::size_t step = pipeline::FindTimeStep(series.Times, order.Time);
  Send(channel_, Working{{fmt::format("Finding the colour range at step {}", step), 0, {}}});
  Send(channel_, RunOnDevice(false, [&] {
         const std::vector<cont::DataSet> leaves = series.Read(step).GetLeaves();
         Surveyed surveyed{DescribeCounted(leaves)};
         for (const cont::DataSet& leaf : leaves) {
           if (leaf.GetNumberOfCoordinateSystems() > 0)
             surveyed.Box.Include(leaf.GetCoordinateSystem().GetBounds());
         }
         return surveyed;
       }));
}

void Worker::Do(const AddNormals& order) {
  Done& done = GetDone(order.Node);
  if (!done.Unshaded) return;
  Announce("Shading", *graph_.Find(order.Node));
  Outcome outcome{order.Node, Status::Done, {}, done.Result->Serial};
  outcome.Picture = done.Unshaded;
  Shade(plugins_.GetRegistry(), *outcome.Picture);
  Send(channel_, std::move(outcome));
  done.Unshaded.reset();
}

void Worker::Do(const RowsQuestion& question) { Send(channel_, GetRows(question)); }

void Worker::Do(const ChartQuestion& question) { Send(channel_, ReadChart(GetBlock(question.Of), question)); }

void Worker::Do(const PickQuestion& question) {
  Send(channel_, Working{{"Picking", 0, {}}});
  Picked picked = Pick(plugins_.GetRegistry(), question, [this](const BlockOf& of) { return FindBlock(of); });
  if (picked.Of.Node != 0) picked.Row = GetRows({picked.Of, question.Place, picked.Index, 1});
  Send(channel_, std::move(picked));
}

void Worker::Do(const PlaceQuestion& question) {
  Picked picked = Locate(plugins_.GetRegistry(), GetBlock(question.Of), question);
  picked.Row = GetRows({question.Of, question.Place, question.Index, 1});
  Send(channel_, std::move(picked));
}

void Worker::Do(const PreviewQuestion& question) {
  const auto result = GetDone(question.Node).Result;
  Send(channel_, Working{{"Selecting", 0, {}}});
  Send(channel_, MakePreview(plugins_.GetRegistry(), result->Output, question));
}

Rows Worker::GetRows(const RowsQuestion& question) {
  const cont::DataSet block = GetBlock(question.Of);
  Done& done = GetDone(question.Of.Node);
  if (question.SortColumn >= 0 && !done.Sorted.Serves(question)) {
    Send(channel_, Working{{"Sorting", 0, {}}});
    done.Sorted = SortRows(block, question);
  }
  return ReadRows(block, done.Data, question, done.Sorted);
}

void Worker::Do(const ExportQuestion& question) {
  const auto result = GetDone(question.Node).Result;
  Send(channel_, Working{{"Writing " + std::filesystem::path(question.Path).filename().string(), 0, {}}});
  cont::TimeSeries series{{}, [&](std::size_t) { return result->Output; }};
  if (question.AllTimes) {
    series = runner_.RunAllTimes(question.Node);
  } else if (!result->Times.empty()) {
    series.Times = {result->Times[pipeline::FindTimeStep(result->Times, graph_.Time)]};
  }
  const plugin::Registry& registry = plugins_.GetRegistry();
  const converters::Inputs inputs = converters::ListInputs(registry, graph_, question.Node);
  Send(channel_, Exported{converters::WriteFile(registry, series, question.Path, question.Options, inputs)});
}

void Worker::Announce(const char* verb, const pipeline::Node& node) {
  const std::string what =
      node.File.empty() ? node.Filter : std::filesystem::path(node.File).filename().string();
  Send(channel_, Working{{fmt::format("{} {}", verb, what), node.Id, {}}, {}, GetStamp(node.Id)});
}

UInt64 Worker::GetStamp(NodeId id) const {
  const std::vector<pipeline::Node> chain = graph_.ListUpstream(id);
  UInt64 stamp = 0;
  for (const std::string& file : plugins_.GetCatalog().ListFilesOf(chain))
    stamp += vizlet::detail::GetFileStamp(file);
  for (const PluginDescription* plugin : plugins_.GetCatalog().ListPluginsOf(chain)) stamp += plugin->Stamp;
  return stamp;
}

std::optional<cont::DataSet> Worker::FindBlock(const BlockOf& of) const {
  const auto done = done_.find(of.Node);
  if (done == done_.end() || of.Block >= done->second.Leaves.size()) return {};
  return done->second.Leaves[of.Block];
}

Worker::Done& Worker::GetDone(NodeId id) {
  if (!done_.contains(id)) throw cont::ErrorBadValue("this step of the pipeline has no result");
  return done_[id];
}

cont::DataSet Worker::GetBlock(const BlockOf& of) {
  const std::size_t count = GetDone(of.Node).Data.Blocks.size();
  if (const std::optional<cont::DataSet> block = FindBlock(of)) return *block;
  throw cont::ErrorBadValue(fmt::format("there is no block {} among {}", of.Block, count));
}

}  // namespace vizlet::engine
