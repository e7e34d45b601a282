// A task is one node at one of its time steps. To get a result, the evaluator lists the tasks upstream as far
// as those whose results it has kept, and runs them in order; each result is let go when its last user has
// run. A filter over time is one task, which evaluates its input at each step as it asks for it. So is a
// filter on a volume that is too large to hold, together with all that leads to it from the file.
#include <vizlet/cont/detail/UnreadNotes.h>
#include <vizlet/pipeline/GraphRunner.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include <vizlet/comm/Ranks.h>
#include <vizlet/pipeline/detail/LateFields.h>
#include <vizlet/pipeline/detail/Requests.h>
#include <vizlet/pipeline/detail/SlabRun.h>
#include <vizlet/pipeline/ranks/Shares.h>
#include <vizlet/plugin/ErrorNoField.h>
#include <vizlet/plugin/Selection.h>

namespace vizlet::pipeline {
namespace {

using detail::NodeState;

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

/// The step of `input` at the time of `user`'s `step`. Two files may give one time with different digits.
std::size_t FindInputStep(const NodeState& input, const NodeState& user, std::size_t step) {
  if (user.Times.empty()) return 0;
  const Float64 time = user.Times[step];
  const std::size_t reached = FindTimeStep(input.Times, time);
  if (reached + 1 >= input.Times.size()) return reached;
  const Float64 ahead = input.Times[reached + 1] - time;
  return ahead <= 1e-5 * std::abs(time) && ahead < 1e-3 * (time - input.Times[reached]) ? reached + 1
                                                                                        : reached;
}

/// What holds for all the tasks of one call.
struct Pass {
  Watcher Watch;
  std::shared_ptr<const std::map<const NodeState*, plugin::DataRequest>> Requests;
  /// Whether it goes through many time steps, so that it keeps no results and a field may be late.
  bool IsSeries = false;
  /// A node that is tried at other steps to see if any has its field.
  const NodeState* Tried = nullptr;
};

/// How a result was affected by a field that its time step lacks.
enum class Lack { None, Skipped, Emptied };

struct Task {
  NodeState* State = nullptr;
  std::size_t Step = 0;
  /// The main input first, unless the filter is over time or works in `Slabs`.
  std::vector<Task*> Inputs = {};
  std::shared_ptr<const detail::SlabRun> Slabs = {};
  int Users = 0;
  /// Whether a user will want the same result at its next time step.
  bool IsWantedAgain = false;
  std::shared_ptr<const NodeResult> Result = {};
  Lack Lacks = Lack::None;

  std::optional<std::size_t> GetStep() const {
    return State->Times.empty() ? std::nullopt : std::optional(Step);
  }
};

}  // namespace

class GraphRunner::Evaluator {
public:
  Evaluator(const plugin::Registry& registry, FileOpener open, std::optional<std::size_t> spareBytes)
      : States(registry, std::move(open)), registry_(registry), spareBytes_(spareBytes) {}

  Pass Begin(const NodeState& target, const Watcher& watcher, bool isSeries) const {
    using Requests = std::map<const NodeState*, plugin::DataRequest>;
    return {watcher,
            std::make_shared<const Requests>(spareBytes_ ? Requests() : detail::SendRequestsUpstream(target)),
            isSeries};
  }

  std::shared_ptr<const NodeResult> Evaluate(NodeState& target, std::size_t step, const Pass& pass) {
    // In this order, each task comes after its inputs.
    std::map<std::pair<UInt64, std::size_t>, Task> tasks;
    Task& last = tasks[{target.Version, step}] = {&target, step};
    for (std::vector<Task*> open{&last}; !open.empty();) {
      Task& task = *open.back();
      open.pop_back();
      if (TakeKept(task, pass)) continue;
      const NodeState& user = *task.State;
      const auto need = [&](NodeState* input) {
        const std::size_t at = FindInputStep(*input, user, task.Step);
        Task& needed = tasks.try_emplace({input->Version, at}, Task{input, at}).first->second;
        if (needed.Users++ == 0) open.push_back(&needed);
        needed.IsWantedAgain = needed.IsWantedAgain || (!user.Times.empty() && user.Times != input->Times);
        task.Inputs.push_back(&needed);
      };
      if (user.Main != nullptr && !user.IsOverTime()) {
        task.Slabs =
            detail::SlabRun::Find(*task.State, FindInputStep(*user.Main, user, task.Step), *pass.Requests);
        if (!task.Slabs) need(user.Main);
      }
      for (const auto& other : user.Others) need(other.second);
    }
    for (auto& entry : tasks) {
      Task& task = entry.second;
      if (!task.Result) RunAndKeep(task, pass);
      for (Task* input : task.Inputs) {
        if (--input->Users == 0) input->Result.reset();
      }
    }
    return last.Result;
  }

  /// A filter that refuses its settings lists the fields that would do, which a request may have left out. It
  /// is then run again on everything. Of such errors, only `ErrorNoField` is sure to reach every rank.
  std::shared_ptr<const NodeResult> EvaluateOrExplain(NodeState& target, std::size_t step, Pass pass) {
    try {
      return Evaluate(target, step, pass);
    } catch (const cont::ErrorUsage& error) {
      const auto leavesOutFields = [](const auto& entry) {
        return !entry.first->Filter && entry.second.Fields;
      };
      if (std::ranges::none_of(*pass.Requests, leavesOutFields) ||
          (comm::GetNumberOfRanks() > 1 && dynamic_cast<const plugin::ErrorNoField*>(&error) == nullptr))
        throw;
    }
    States.ForEachState([](NodeState& state) { state.Steps.clear(); });
    pass.Requests = std::make_shared<decltype(pass.Requests)::element_type>();
    pass.Watch.Finished = {};
    return Evaluate(target, step, pass);
  }

  detail::NodeStates States;
  std::optional<Float64> Time;
  std::optional<Float64> OnlyTime;

private:
  bool TakeKept(Task& task, const Pass& pass) {
    const auto kept = task.State->Steps.find(task.Step);
    if (kept == task.State->Steps.end() || (kept->second.Failure && pass.IsSeries)) return false;
    if (!pass.IsSeries) kept->second.LastUse = ++uses_;
    if (kept->second.Failure) std::rethrow_exception(kept->second.Failure);
    task.Result = kept->second.Result;
    return true;
  }

  void RunAndKeep(Task& task, const Pass& pass) {
    NodeState& state = *task.State;
    const bool keepsAll = spareBytes_ && !pass.IsSeries;
    // First, so that the new result can have the old one's memory.
    if (!spareBytes_) state.Steps.clear();
    try {
      NodeResult result = state.Filter ? Filter(task, pass) : Read(task, pass);
      result.Serial = ++serials_;
      result.Times = state.Times;
      if (pass.Watch.Finished) pass.Watch.Finished(state.Self, task.GetStep(), result.Report);
      task.Result = std::make_shared<const NodeResult>(std::move(result));
    } catch (const cont::Error&) {
      if (keepsAll) state.Steps[task.Step] = {{}, States.TakeFailure(state), 0, ++uses_};
      throw;
    }
    if ((!keepsAll && !task.IsWantedAgain) || task.Lacks != Lack::None) return;
    state.Steps[task.Step] = {task.Result, {}, EstimateBytes(task.Result->Output), ++uses_};
    if (spareBytes_ && state.Steps.size() > 1) States.Trim(*spareBytes_);
  }

  static void Announce(const Task& task, const Pass& pass) {
    if (pass.Watch.Starting) pass.Watch.Starting(task.State->Self, task.GetStep());
  }

  /// Readers fill arrays in the host's memory, wherever the filters run.
  static NodeResult Read(const Task& task, const Pass& pass) {
    Announce(task, pass);
    const cont::ScopedHost here;
    const auto start = std::chrono::steady_clock::now();
    const auto found = pass.Requests->find(task.State);
    plugin::DataRequest request = found != pass.Requests->end() ? found->second : plugin::DataRequest();
    request.Share = {comm::GetRank(), comm::GetNumberOfRanks()};
    cont::DataTree data = task.State->File.Read(task.Step, request);
    const cont::Piece whole = CountWhole(data);
    const std::chrono::duration<Float64, std::milli> time = std::chrono::steady_clock::now() - start;
    const Float64 longest = comm::AllReduce(time.count() + std::exchange(task.State->MillisecondsToOpen, 0),
                                            [](Float64 a, Float64 b) { return std::max(a, b); });
    return {0, std::move(data), {"read", GetCurrentDeviceName(), longest, whole.Points, whole.Cells}, {}};
  }

  NodeResult Filter(Task& task, const Pass& pass) {
    NodeState& state = *task.State;
    const Task* const main =
        state.Main != nullptr && !state.IsOverTime() && !task.Slabs ? task.Inputs.front() : nullptr;
    for (const Task* input : task.Inputs)
      task.Lacks = std::max(task.Lacks, std::min(input->Lacks, Lack::Skipped));
    if (main != nullptr && main->Lacks == Lack::Emptied)
      return StandIn(task, *main->Result, Lack::Emptied, {});

    // A filter sees all of another input, on every rank.
    std::map<std::string, cont::DataTree> others;
    for (auto input = task.Inputs.begin() + (main != nullptr ? 1 : 0); const auto& other : state.Others) {
      const cont::DataTree& shares = (*input++)->Result->Output;
      others[other.first] = comm::GetNumberOfRanks() > 1 ? comm::Broadcast(GatherWhole(shares)) : shares;
    }
    const cont::TimeSeries series =
        state.IsOverTime() ? GetSeries(task, pass) : cont::TimeSeries{{}, [main](std::size_t) {
                                                                        return main != nullptr
                                                                                   ? main->Result->Output
                                                                                   : cont::DataTree();
                                                                      }};
    Announce(task, pass);
    try {
      const InputReader getOther = [&](const std::string& text) { return others.at(text); };
      const auto run = [&](const plugin::Filter& filter) {
        return task.Slabs
                   ? task.Slabs->Run(registry_, getOther, pass.Watch)
                   : RunFilterOverTime(registry_, filter, state.Self.Values, series, getOther, state.Held);
      };
      StepResult done = state.IsOverTime()
                            ? detail::RunWithLateFields(*state.Filter, state.Self.Values, series, run)
                            : run(*state.Filter);
      const bool keepsCells = main != nullptr && main->Result->Report.Points == done.Report.Points &&
                              main->Result->Report.Cells == done.Report.Cells;
      // What the reader could not take is missing from all that is made of the file and could have held it.
      if (main != nullptr) done.Output.Unread = main->Result->Output.Unread;
      std::erase_if(done.Output.Unread, [&](const std::string& note) {
        return !keepsCells && note.ends_with(cont::detail::OfOriginalMesh);
      });
      state.Used.insert(done.Used.begin(), done.Used.end());
      if (!state.KeepsCells) state.KeepsCells = keepsCells;
      if (pass.Tried == nullptr) state.Held = done.Report.Held;
      return {0, std::move(done.Output), std::move(done.Report), {}};
    } catch (const plugin::ErrorNoField&) {
      if (!pass.IsSeries || (main == nullptr && !task.Slabs) || &state == pass.Tried ||
          !RunsAtAnotherStep(task, pass))
        throw;
      const NodeResult input = main != nullptr ? *main->Result : NodeResult{0, cont::DataSet(), {}, {}};
      return *state.KeepsCells ? StandIn(task, input, Lack::Skipped,
                                         {"time steps that lack its field are left as they are"})
                               : StandIn(task, input, Lack::Emptied,
                                         {"time steps that lack its field give an empty result"});
    }
  }

  /// The time steps of the main input, for a filter over time.
  cont::TimeSeries GetSeries(const Task& task, Pass pass) {
    NodeState& input = *task.State->Main;
    std::vector<Float64> times = input.Times;
    const std::size_t first = FindTimeStep(times, OnlyTime);
    if (OnlyTime && !times.empty()) times = {times[first]};
    pass.IsSeries = pass.IsSeries || times.size() > 1;
    return {times, [this, &task, &input, first, pass](std::size_t step) {
              cont::DataTree data = Evaluate(input, first + step, pass)->Output;
              Announce(task, pass);
              return data;
            }};
  }

  bool RunsAtAnotherStep(const Task& lacking, Pass pass) {
    NodeState& state = *lacking.State;
    pass.Tried = &state;
    pass.Watch.Finished = {};
    // From the end, since a field more often starts late than ends early.
    for (std::size_t step = state.Times.size(); !state.KeepsCells && step-- > 0;) {
      try {
        if (step != lacking.Step) Evaluate(state, step, pass);
      } catch (const plugin::ErrorNoField&) {
        continue;
      }
    }
    return state.KeepsCells.has_value();
  }

  /// What takes the place of a filter's result at a time step that lacks a field.
  static NodeResult StandIn(Task& task, const NodeResult& input, Lack lack, std::vector<std::string> notes) {
    task.Lacks = lack;
    NodeResult result{0, input.Output, {task.State->Filter->Name, GetCurrentDeviceName()}, {}};
    result.Report.Notes = std::move(notes);
    if (lack == Lack::Emptied) {
      result.Output = input.Output.MapLeaves(
          [](const cont::DataSet&) { return cont::DataSet(cont::CellSetExplicit<>(), {}); });
    } else {
      // A reader may have left out what the filter does not need, so that goes in any case.
      const NodeState& state = *task.State;
      const auto needed =
          state.Filter->Needs ? state.Filter->Needs({}, state.Self.Values) : plugin::DataRequest();
      result.Output = input.Output.MapLeaves([&](cont::DataSet leaf) {
        leaf.RemoveFields([&](const cont::Field& field) { return !plugin::WantsField(needed, field); });
        return leaf;
      });
      result.Report.Points = input.Report.Points;
      result.Report.Cells = input.Report.Cells;
    }
    return result;
  }

  const plugin::Registry& registry_;
  std::optional<std::size_t> spareBytes_;
  UInt64 serials_ = 0;
  UInt64 uses_ = 0;
};

GraphRunner::GraphRunner(const plugin::Registry& registry, FileOpener open,
                         std::optional<std::size_t> spareBytes)
    : evaluator_(std::make_unique<Evaluator>(registry, std::move(open), spareBytes)) {}

GraphRunner::~GraphRunner() = default;

void GraphRunner::SetGraph(const Graph& graph) {
  evaluator_->Time = graph.Time;
  evaluator_->States.SetGraph(graph);
}

void GraphRunner::Refresh() { evaluator_->States.Refresh(); }

void GraphRunner::UseOnlyTime(Float64 time) { evaluator_->OnlyTime = time; }

std::vector<Float64> GraphRunner::GetTimes(NodeId id, const Watcher& watcher) {
  return evaluator_->States.Get(id, watcher).Times;
}

std::shared_ptr<const NodeResult> GraphRunner::Run(NodeId id, const Watcher& watcher) {
  NodeState& state = evaluator_->States.Get(id, watcher);
  const std::size_t step =
      FindTimeStep(state.Times, evaluator_->OnlyTime ? evaluator_->OnlyTime : evaluator_->Time);
  return evaluator_->EvaluateOrExplain(state, step, evaluator_->Begin(state, watcher, false));
}

cont::TimeSeries GraphRunner::RunAllTimes(NodeId id, const Watcher& watcher) {
  NodeState& state = evaluator_->States.Get(id, watcher);
  return {state.Times, [this, &state, pass = evaluator_->Begin(state, watcher, true)](std::size_t step) {
            return evaluator_->EvaluateOrExplain(state, step, pass)->Output;
          }};
}

}  // namespace vizlet::pipeline
