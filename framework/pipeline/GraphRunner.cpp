#include <vizlet/pipeline/GraphRunner.h>

#include <algorithm>
#include <chrono>
#include <set>

#include <vizlet/cont/Progress.h>
#include <vizlet/core/FileStamp.h>
#include <vizlet/pipeline/OverTime.h>
#include <vizlet/pipeline/Paths.h>
#include <vizlet/pipeline/SeriesRunner.h>

namespace vizlet::pipeline {
namespace {

using Result = std::shared_ptr<const NodeResult>;

/// All that a result depends on and that is known before it is made.
struct Recipe {
  /// The serial of the input, or of the opened file.
  UInt64 Input = 0;
  std::string File = {};
  std::vector<Step> Steps = {};
  std::vector<UInt64> FileStamps = {};
  std::vector<std::shared_ptr<const void>> Code = {};

  bool operator==(const Recipe&) const = default;
};

/// Arrays that a result shares with its input are counted again, so it errs on the high side.
std::size_t EstimateBytes(const cont::DataTree& tree) {
  Id bytes = 4096;
  for (const cont::DataSet& leaf : tree.GetLeaves()) {
    if (leaf.GetCellSet().GetKind() != cont::CellSetKind::Structured) bytes += 32 * leaf.GetNumberOfCells();
    if (leaf.GetNumberOfPoints() > 0 &&
        leaf.GetCoordinateSystem().GetKind() == cont::CoordinatesKind::Explicit)
      bytes += 24 * leaf.GetNumberOfPoints();
    for (const cont::Field& field : leaf.GetFields()) {
      const std::size_t each = IsNumeric(field.GetComponentType()) ? GetSize(field.GetComponentType()) : 32;
      bytes += field.GetNumberOfValues() * field.GetNumberOfComponents() * static_cast<Id>(each);
    }
  }
  return static_cast<std::size_t>(bytes);
}

bool MayHaveParts(const NodeResult& file) {
  return !file.Times.empty() || !file.Output.Leaf || !file.Output.Leaf->GetPieces().empty();
}

}  // namespace

class GraphRunner::Cache {
public:
  Cache(const plugin::Registry& registry, FileOpener open, std::size_t spareBytes)
      : registry_(registry), open_(std::move(open)), spareBytes_(spareBytes) {}

  Result Run(const Graph& graph, NodeId id, const Starting& starting) {
    const std::vector<Node> chain = graph.GetChain(id);
    KeepOnly(graph);
    Result result;
    for (const Node& node : chain) result = RunOne(graph, node, result, starting);
    Trim();
    return result;
  }

  Result RunAfter(const Graph& graph, const Node& node, const Result& input, const Starting& starting) {
    Result result = RunOne(graph, node, input, starting);
    // Only a node that has results at several times can have made one spare.
    if (std::next(slots_.lower_bound({node.Id, 0})) != slots_.lower_bound({node.Id, Opened})) Trim();
    return result;
  }

  cont::TimeSeries RunAllTimes(const Graph& graph, NodeId id) {
    const Result shown = Run(graph, id, {});
    if (shown->Times.empty()) return {{}, [shown](std::size_t) { return shown->Output; }};
    const std::vector<Node> chain = graph.GetChain(id);
    const auto runner = std::make_shared<SeriesRunner>(registry_, ListSteps(chain),
                                                       Open(chain.front(), {}).Series, GetInputReader());
    return {shown->Times, [runner](std::size_t step) { return runner->Run(step).Output; }};
  }

  void KeepOnly(const Graph& graph) {
    std::set<NodeId> ids;
    for (const Node& node : graph.Nodes) ids.insert(node.Id);
    std::erase_if(slots_, [&](const auto& slot) { return !ids.contains(slot.first.first); });
  }

  void Refresh() {
    std::set<NodeId> stale;
    for (const auto& [key, slot] : slots_) {
      if (slot.Failure || (slots_.contains({key.first, Opened}) && MayHaveParts(*slot.Made)))
        stale.insert(key.first);
    }
    std::erase_if(slots_, [&](const auto& slot) { return stale.contains(slot.first.first); });
  }

private:
  /// In place of a time step: the opened file itself, whose result has only a serial and times.
  static constexpr std::size_t Opened = ~std::size_t{0};

  struct Slot {
    Recipe MadeBy;
    Result Made = {};
    std::exception_ptr Failure = {};
    cont::TimeSeries Series = {};
    /// What the filter called by name. After a failure that is unknown, so it is every plugin.
    std::vector<std::shared_ptr<const void>> Used = {};
    std::size_t Bytes = 0;
    UInt64 LastUse = 0;
  };

  Result RunOne(const Graph& graph, const Node& node, const Result& input, const Starting& starting) {
    if (!node.File.empty()) {
      const Slot& file = Open(node, starting);
      return Read(node, file, FindTimeStep(file.Series.Times, graph.Time), starting);
    }
    if (!input || input->Times.empty()) return Filter(node, input, 0, starting);
    if (!registry_.GetFilter(node.Filter)->RunOverTime)
      return Filter(node, input, FindTimeStep(input->Times, graph.Time), starting);
    const std::vector<Node> chain = graph.GetChain(node.Id);
    return Reduce(node, Open(chain.front(), starting), ListSteps(chain), starting);
  }

  std::vector<std::shared_ptr<const void>> ListPlugins() const {
    const auto plugins = registry_.GetPlugins();
    return {plugins.begin(), plugins.end()};
  }

  bool IsCurrent(const Slot& slot) const {
    if (slot.Failure) return slot.Used == ListPlugins();
    return std::ranges::all_of(slot.Used, [&](const auto& used) { return registry_.IsCurrent(used.get()); });
  }

  /// The slot of a node at a step, which `make` fills unless it holds what `recipe` gives.
  const Slot& Obtain(const Node& node, std::size_t step, const Recipe& recipe, const Starting& starting,
                     const std::function<void(NodeResult&, Slot&)>& make) {
    const std::pair key{node.Id, step};
    if (const auto kept = slots_.find(key);
        kept == slots_.end() || kept->second.MadeBy != recipe || !IsCurrent(kept->second)) {
      // First, so that the new result can have the old one's memory.
      slots_.erase(key);
      if (starting) starting(node);
      Slot slot{recipe};
      try {
        NodeResult result;
        result.Serial = ++serials_;
        make(result, slot);
        slot.Bytes = EstimateBytes(result.Output);
        slot.Made = std::make_shared<const NodeResult>(std::move(result));
      } catch (const cont::Error&) {
        // A reader or a filter may have told the cancellation in words of its own.
        if (const cont::Monitor* monitor = cont::GetMonitor()) monitor->ThrowIfCancelled();
        slot.Failure = std::current_exception();
        slot.Used = ListPlugins();
      }
      slots_.emplace(key, std::move(slot));
    }
    Slot& slot = slots_.at(key);
    slot.LastUse = ++uses_;
    if (slot.Failure) std::rethrow_exception(slot.Failure);
    return slot;
  }

  void AddFile(const std::string& path, Recipe& recipe) const {
    recipe.FileStamps.push_back(vizlet::detail::GetFileStamp(path));
    for (const auto& format : registry_.GetFormats()) {
      if (format->Open && detail::HasExtension(path, format->Extensions)) recipe.Code.push_back(format);
    }
  }

  Recipe MakeRecipe(UInt64 input, const std::vector<Step>& steps) const {
    Recipe recipe{input, {}, steps};
    for (const Step& step : steps) {
      const auto filter = registry_.GetFilter(step.Filter);
      recipe.Code.push_back(filter);
      for (const std::string& path : detail::ListPaths(filter->Parameters, step.Values))
        AddFile(path, recipe);
    }
    return recipe;
  }

  InputReader GetInputReader() const {
    return [this](const std::string& path) { return open_(path).Read(0); };
  }

  /// Readers fill arrays in the host's memory, wherever the filters run.
  cont::TimeSeries OpenOnHost(const std::string& path) const {
    const cont::ScopedHost here;
    const cont::TimeSeries file = open_(path);
    return {file.Times, [file](std::size_t step) {
              const cont::ScopedHost hereToo;
              return file.Read(step);
            }};
  }

  const Slot& Open(const Node& node, const Starting& starting) {
    Recipe recipe{0, node.File};
    AddFile(node.File, recipe);
    return Obtain(node, Opened, recipe, starting, [&](NodeResult& result, Slot& slot) {
      slot.Series = OpenOnHost(node.File);
      result.Times = slot.Series.Times;
      result.Output = cont::DataSet();
    });
  }

  Result Read(const Node& node, const Slot& file, std::size_t step, const Starting& starting) {
    const auto read = [&](NodeResult& result, Slot&) {
      const cont::ScopedHost here;
      const auto start = std::chrono::steady_clock::now();
      result.Output = file.Series.Read(step);
      result.Times = file.Series.Times;
      const std::chrono::duration<Float64, std::milli> time = std::chrono::steady_clock::now() - start;
      result.Report = {"read", GetCurrentDeviceName(), time.count(), result.Output.GetNumberOfPoints(),
                       result.Output.GetNumberOfCells()};
    };
    return Obtain(node, step, {file.Made->Serial}, starting, read).Made;
  }

  Result Filter(const Node& node, const Result& input, std::size_t step, const Starting& starting) {
    const std::vector<Step> steps{{node.Filter, node.Values}};
    const auto run = [&](NodeResult& result, Slot& slot) {
      CheckSteps(registry_, steps, input != nullptr);
      Take(RunOverTime(registry_, steps,
                       {{}, [&](std::size_t) { return input ? input->Output : cont::DataTree(); }},
                       GetInputReader()),
           result, slot);
      if (input) result.Times = input->Times;
    };
    return Obtain(node, step, MakeRecipe(input ? input->Serial : 0, steps), starting, run).Made;
  }

  /// Runs the last of `steps` over all the times of the file, and so the others for each.
  Result Reduce(const Node& node, const Slot& file, const std::vector<Step>& steps,
                const Starting& starting) {
    const auto run = [&](NodeResult& result, Slot& slot) {
      CheckSteps(registry_, steps, true);
      Take(RunOverTime(registry_, steps, file.Series, GetInputReader()), result, slot);
    };
    return Obtain(node, 0, MakeRecipe(file.Made->Serial, steps), starting, run).Made;
  }

  static void Take(PipelineResult done, NodeResult& result, Slot& slot) {
    result.Output = std::move(done.Output);
    result.Report = std::move(done.Reports.back());
    slot.Used = std::move(done.Used);
  }

  /// Keeps each node's most recent result, and then others as far as they fit.
  void Trim() {
    std::vector<std::pair<UInt64, std::pair<NodeId, std::size_t>>> byUse;
    for (const auto& [key, slot] : slots_) {
      if (key.second != Opened) byUse.emplace_back(slot.LastUse, key);
    }
    std::ranges::sort(byUse, std::greater());
    std::set<NodeId> seen;
    std::size_t spare = 0;
    for (const auto& [use, key] : byUse) {
      if (seen.insert(key.first).second) continue;
      if (spare += slots_.at(key).Bytes; spare > spareBytes_) slots_.erase(key);
    }
  }

  const plugin::Registry& registry_;
  FileOpener open_;
  std::size_t spareBytes_;
  /// By node and time step.
  std::map<std::pair<NodeId, std::size_t>, Slot> slots_;
  UInt64 serials_ = 0;
  UInt64 uses_ = 0;
};

GraphRunner::GraphRunner(const plugin::Registry& registry, FileOpener open, std::size_t spareBytes)
    : cache_(std::make_unique<Cache>(registry, std::move(open), spareBytes)) {}

GraphRunner::~GraphRunner() = default;

Result GraphRunner::Run(const Graph& graph, NodeId id, const Starting& starting) {
  return cache_->Run(graph, id, starting);
}

Result GraphRunner::RunAfter(const Graph& graph, const Node& node, const Result& input,
                             const Starting& starting) {
  return cache_->RunAfter(graph, node, input, starting);
}

cont::TimeSeries GraphRunner::RunAllTimes(const Graph& graph, NodeId id) {
  return cache_->RunAllTimes(graph, id);
}

void GraphRunner::KeepOnly(const Graph& graph) { cache_->KeepOnly(graph); }

void GraphRunner::Refresh() { cache_->Refresh(); }

}  // namespace vizlet::pipeline
