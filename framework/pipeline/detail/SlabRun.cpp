// A filter never sees more than a slab, so a default that comes from the data, and the range of a field, are
// measured in a pass of their own when they are first asked for. The filters that keep the grid run on each
// slab as it is read. The last filter either reads the slabs itself, or cuts each, and the cuts are joined.
#include <vizlet/pipeline/detail/SlabRun.h>

#include <algorithm>
#include <chrono>
#include <list>

#include <vizlet/cont/Average.h>
#include <vizlet/cont/array/ArrayRange.h>
#include <vizlet/pipeline/detail/JoinedCuts.h>

namespace vizlet::pipeline::detail {
namespace {

/// One filter of the chain with its input, of which it is given parts.
class SlabStage final : public plugin::detail::WholeInput {
public:
  SlabStage(const plugin::Registry& registry, NodeState& node, Volume input, const InputReader& readInput)
      : Node(node), Input(std::move(input)), registry_(registry), readInput_(readInput) {}

  Bounds GetBounds() override {
    if (!bounds_) bounds_ = Input.GetBounds();
    return *bounds_;
  }

  Range GetRange(const plugin::FieldFit& fits, const std::string& name, bool isMoved) override {
    if (!first_) first_ = Input.Read({0, 1});
    const cont::Field* const stored = plugin::FindFittingField(fits, name, *first_);
    if (stored == nullptr) return {};
    const cont::Field::Association place = stored->GetAssociation();
    const bool moves = isMoved && fits.Place != place && fits.Place != cont::Field::Association::Any &&
                       fits.Place != cont::Field::Association::WholeDataSet;
    const auto key = std::tuple(name, place, moves);
    if (const auto known = ranges_.find(key); known != ranges_.end()) return known->second;
    Range range;
    for (const RangeId& layers : Input.List()) {
      cont::DataSet slab = Input.Read(moves ? RangeId(layers.Min - 1, layers.Max + 1) : layers);
      cont::Field field = slab.GetField(name, place);
      if (moves) {
        slab.AddField(field.IsCellField() ? worklet::AverageOntoPoints(field, slab)
                                          : plugin::Arguments::MoveToCells(field, slab));
        field = Input.Crop(slab, layers).GetField(name, fits.Place);
      }
      for (const Range& component : cont::ComputeRanges(fits.Measure(field).GetData()))
        range.Include(component);
    }
    return ranges_[key] = range;
  }

  /// Runs `filter`, which is the node's or stands for it, and holds the defaults that it takes.
  StepResult Run(const plugin::Filter& filter, const cont::DataTree& part) {
    StepResult done = RunFilterOnPart(registry_, filter, Node.Self.Values,
                                      {{}, [&](std::size_t) { return part; }}, readInput_, Held, this);
    Held = done.Report.Held;
    Node.Used.insert(done.Used.begin(), done.Used.end());
    done.Output.Unread = part.Unread;
    return done;
  }

  /// Runs `work` in the place of the filter's function, with the first layer as the input.
  StepResult RunInPlace(const decltype(plugin::Filter::RunOnTree)& work) {
    plugin::Filter standIn = *Node.Filter;
    standIn.Run = {};
    standIn.RunOnTree = work;
    standIn.Cuda = {};
    return Run(standIn, Input.ReadTree({0, 1}));
  }

  NodeState& Node;
  Volume Input;
  HeldDefaults Held = Node.Held;
  /// Of all the slabs so far.
  StepReport Report;

private:
  const plugin::Registry& registry_;
  const InputReader& readInput_;
  std::optional<Bounds> bounds_;
  /// The first layer, which tells where the fields lie.
  std::optional<cont::DataSet> first_;
  std::map<std::tuple<std::string, cont::Field::Association, bool>, Range> ranges_;
};

StepResult CutEachSlab(SlabStage& stage) {
  // The settings are checked, and the fields chosen, before the slabs get a field of their own.
  StepResult whole = stage.RunInPlace([](const cont::DataTree& first, const auto&) { return first; });
  const plugin::Filter& filter = *stage.Node.Filter;
  // A cell field that is averaged onto the points is wrong in the outermost layer.
  const Id margin =
      std::ranges::any_of(whole.Output.GetLeaves().front().GetFields(), &cont::Field::IsCellField) ? 2 : 1;
  const bool cutsByMeshAlone =
      std::ranges::count(filter.Parameters, plugin::ParameterKind::Field, &plugin::Parameter::Kind) == 0;
  JoinedCuts cuts;
  for (const RangeId& own : stage.Input.List()) {
    const auto cut = [&](const cont::DataSet& slab) {
      StepResult done = stage.Run(filter, {slab, whole.Output.Name});
      // That nothing is cut, say, is true of the whole only if it is of every slab.
      if (own.Min == 0) whole.Report = done.Report;
      std::erase_if(whole.Report.Notes, [&](const std::string& note) {
        return std::ranges::count(done.Report.Notes, note) == 0;
      });
      return done.Output.GetLeaves().at(0);
    };
    const RangeId wide = stage.Input.Clamp({own.Min - margin, own.Max + margin});
    if (cutsByMeshAlone && own.Min > 0 && cut(stage.Input.ReadMesh(wide)).GetNumberOfCells() == 0) continue;
    const cont::DataSet part =
        cut(JoinedCuts::Mark(stage.Input.Read(wide), {own.Min - wide.Min, own.Max - wide.Min}));
    const cont::ScopedHost here;
    try {
      cuts.Add(part);
    } catch (cont::Error& error) {
      error.AddContext(filter.Name);
      throw;
    }
  }
  whole.Output.Leaf = cuts.Finish();
  whole.Report.Points = whole.Output.GetNumberOfPoints();
  whole.Report.Cells = whole.Output.GetNumberOfCells();
  whole.Report.Held = stage.Held;
  return whole;
}

}  // namespace

std::shared_ptr<SlabRun> SlabRun::Find(NodeState& node, std::size_t step, const Requests& requests) {
  if (!node.Filter->RunOnSlabs && node.Filter->OnEachSlab != plugin::SlabResult::CutCells) return nullptr;
  std::vector<NodeState*> chain{&node};
  do {
    const NodeState& input = *chain.emplace_back(chain.back()->Main);
    if (input.Steps.contains(step) ||
        (input.Filter && (input.Filter->OnEachSlab != plugin::SlabResult::SameGrid || input.Main == nullptr ||
                          !input.Others.empty())))
      return nullptr;
  } while (chain.back()->Filter);
  std::ranges::reverse(chain);

  const auto asked = requests.find(chain.front());
  const plugin::DataRequest request = asked != requests.end() ? asked->second : plugin::DataRequest();
  const std::optional<Volume> volume = Volume::Open(chain.front()->File, step, request);
  return volume ? std::make_shared<SlabRun>(SlabRun{std::move(chain), step, *volume}) : nullptr;
}

StepResult SlabRun::Run(const plugin::Registry& registry, const InputReader& readInput,
                        const Watcher& watcher) const {
  const auto start = std::chrono::steady_clock::now();
  StepReport reading{"read", cont::UsesCuda() ? "threads" : GetCurrentDeviceName()};
  Volume volume = Source.Timed(reading.Milliseconds).WithAlikeSlabs();
  std::list<SlabStage> stages;
  for (NodeState* const node : std::span(Chain).subspan(1, Chain.size() - 2)) {
    SlabStage& stage = stages.emplace_back(registry, *node, volume, readInput);
    volume = volume.Then(node->Filter->GhostLayers.value_or(2), [&stage](const cont::DataTree& slab) {
      StepResult done = stage.Run(*stage.Node.Filter, slab);
      const StepReport earlier = std::exchange(stage.Report, done.Report);
      stage.Report.Milliseconds += earlier.Milliseconds;
      for (const std::string& note : earlier.Notes) {
        if (std::ranges::count(stage.Report.Notes, note) == 0) stage.Report.Notes.push_back(note);
      }
      return std::move(done.Output);
    });
  }

  SlabStage last(registry, *Chain.back(), volume, readInput);
  const auto& runOnSlabs = last.Node.Filter->RunOnSlabs;
  StepResult result = runOnSlabs
                          ? last.RunInPlace([&](const cont::DataTree&, const plugin::Arguments& arguments) {
                              return runOnSlabs(volume, arguments);
                            })
                          : CutEachSlab(last);

  result.Report.Milliseconds =
      std::chrono::duration<Float64, std::milli>(std::chrono::steady_clock::now() - start).count();
  const auto finish = [&, grid = cont::UnknownCellSet(Source.GetExtent())](const NodeState& node,
                                                                           StepReport report) {
    result.Report.Milliseconds -= report.Milliseconds;
    report.Points = grid.GetNumberOfPoints();
    report.Cells = grid.GetNumberOfCells();
    if (watcher.Finished)
      watcher.Finished(node.Self, node.Times.empty() ? std::nullopt : std::optional(Step), report);
  };
  finish(*Chain.front(), reading);
  for (const SlabStage& stage : stages) {
    stage.Node.Held = stage.Held;
    finish(stage.Node, stage.Report);
  }
  return result;
}

}  // namespace vizlet::pipeline::detail
