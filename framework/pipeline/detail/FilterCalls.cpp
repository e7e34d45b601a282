// A filter that is called must see what it would see as a step of the pipeline: the blocks that touch, and on
// ranks its own ghost layers. But its caller works on one block of one rank. So the caller's function is left
// at the call, and the same is done for the other blocks and on the other ranks. The called filter then runs
// once, on all that they gave it, and each function is started again and finds its answer waiting.
//
// With one block in one process, and for data that is not the caller's own, a call is simply made.
#include <vizlet/pipeline/detail/FilterCalls.h>

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Job.h>
#include <vizlet/pipeline/ranks/Census.h>

namespace vizlet::pipeline::detail {
namespace {

/// Not an error, so that a filter which handles errors lets it pass.
struct LeftAtCall {};

/// The filters that wait on this thread for one that they have called, the outermost first.
thread_local std::vector<std::string> waitingFilters;

struct ScopedWaiting {
  explicit ScopedWaiting(const std::string& filter) { waitingFilters.push_back(filter); }
  ScopedWaiting(const ScopedWaiting&) = delete;
  ScopedWaiting& operator=(const ScopedWaiting&) = delete;
  ~ScopedWaiting() { waitingFilters.pop_back(); }
};

cont::DataSet MakeEmptyBlock() { return {cont::CellSetExplicit<>(), {}}; }

/// The setting that stands for a second input which the caller has made.
std::string NameNewInput(const plugin::NamedInput& input) {
  return fmt::format("(the data for {})", input.Name);
}

bool ShareCells(const cont::DataSet& a, const cont::DataSet& b) {
  return a.IsTable() ? b.IsTable() : a.GetCellSet().IsCopyOf(b.GetCellSet());
}

/// The entries whose names start with `prefix`, without it.
template <typename Map>
Map TakeUnder(const Map& all, const std::string& prefix) {
  Map own;
  for (auto entry = all.lower_bound(prefix); entry != all.end() && entry->first.starts_with(prefix); ++entry)
    own.emplace(entry->first.substr(prefix.size()), entry->second);
  return own;
}

}  // namespace

FilterCalls::FilterCalls(const plugin::Filter& filter, plugin::detail::FilterRun& run,
                         plugin::Settings& heldValues)
    : filter_(filter), run_(run), heldValues_(heldValues) {
  run_.Record.Caller = this;
}

FilterCalls::~FilterCalls() { run_.Record.Caller = nullptr; }

cont::DataTree FilterCalls::RunForEachBlock(const plugin::detail::BlockWork& work) {
  const std::function<std::size_t(const cont::DataTree&)> countLeaves = [&](const cont::DataTree& tree) {
    std::size_t count = tree.Leaf ? 1 : 0;
    for (const cont::DataTree& block : tree.Blocks) count += countLeaves(block);
    return count;
  };
  tasks_.resize(countLeaves(run_.Input));
  plugin::detail::BlocksAtOnce blocks(run_, run_.Input, work, filter_.IsThreadSafe);
  while (true) {
    std::size_t next = 0;
    cont::DataTree output = run_.Input.MapLeaves([&](const cont::DataSet& block) {
      Task& task = tasks_[current_ = next++];
      if (task.Result) return *task.Result;
      block_ = &block;
      task.Asked = 0;
      try {
        task.Result = blocks.Get(current_, block);
      } catch (const LeftAtCall&) {
        return cont::DataSet();
      }
      task.Answers.clear();
      task.Derived.clear();
      task.Given.clear();
      return *task.Result;
    });
    if (!(IsOnShares() ? AnswerShares() : AnswerBlocks())) return output;
  }
}

cont::DataTree FilterCalls::RunOnce(const std::function<cont::DataTree()>& work) {
  tasks_.resize(1);
  cont::DataTree output;
  do {
    tasks_[0].Asked = 0;
    try {
      output = work();
    } catch (const LeftAtCall&) {
      continue;
    }
  } while (IsOnShares() && AnswerShares());
  return output;
}

/// Whether `input` has the cells of what the current task was given, or of an answer for that.
bool FilterCalls::IsOwn(const cont::DataTree& input) const {
  if (block_ == nullptr)
    return !filter_.RunOverTime && std::ranges::equal(input.GetLeaves(), run_.Input.GetLeaves(), ShareCells);
  if (!input.Leaf || input.Leaf->IsTable()) return false;
  return ShareCells(*input.Leaf, *block_) ||
         std::ranges::any_of(tasks_[current_].Derived, std::bind_front(ShareCells, *input.Leaf));
}

cont::DataTree FilterCalls::Call(const std::string& filter, const cont::DataTree& input,
                                 const plugin::Settings& settings,
                                 std::initializer_list<plugin::NamedInput> inputs) {
  Task& task = tasks_[current_];
  const std::size_t number = task.Asked++;
  if (number < task.Answers.size()) return task.Answers[number];

  Request request{filter, settings};
  bool hasNewInput = false;
  for (const plugin::NamedInput& other : inputs) {
    const auto own =
        std::ranges::find(run_.OtherInputs, &other.Data, [](const auto& entry) { return &entry.second; });
    const bool isNew = own == run_.OtherInputs.end();
    request.second[other.Name] = isNew ? NameNewInput(other) : run_.Values.at(own->first);
    hasNewInput = hasNewInput || isNew;
  }
  const bool isSource = run_.Record.Plugins.GetFilter(filter)->IsSource();
  const bool mayRestart = IsOnShares() || tasks_.size() > 1;
  if (mayRestart && (!isSource || hasNewInput)) {
    const bool isJoint = !isSource && !hasNewInput && IsOwn(input);
    if (isJoint || IsOnShares()) {
      task.Waiting = std::move(request);
      task.Given = input.GetLeaves();
      task.NeedsWhole = !isJoint;
      throw LeftAtCall();
    }
  }
  const comm::detail::ScopedJob alone;
  cont::DataTree answer =
      Run(request, fmt::format("{}.{}", current_, number), isSource ? cont::DataTree() : input, inputs);
  if (mayRestart) task.Answers.push_back(answer);
  return answer;
}

/// The caller's tree with what the tasks that wait for `request` have given, and no other meshes.
cont::DataTree FilterCalls::Assemble(const Request& request) const {
  std::size_t next = 0;
  return run_.Input.MapLeaves([&](const cont::DataSet& block) {
    const Task& task = tasks_[filter_.Run ? next : 0];
    const std::size_t leaf = next++;
    if (task.Waiting == request) return task.Given[filter_.Run ? 0 : leaf];
    return block.IsTable() && IsOnShares() ? block : MakeEmptyBlock();
  });
}

bool FilterCalls::AnswerBlocks() {
  bool wasWaiting = false;
  for (std::size_t first = 0; first < tasks_.size(); ++first) {
    if (!tasks_[first].Waiting) continue;
    // The first call of a round has one name, whichever blocks are empty at this time step.
    const bool isFirst = !std::exchange(wasWaiting, true);
    const Request request = *tasks_[first].Waiting;
    const std::vector<cont::DataSet> made =
        Run(request, fmt::format("{}.{}", isFirst ? 0 : first, tasks_[first].Answers.size()),
            Assemble(request))
            .GetLeaves();
    const bool isTable = made.size() == 1 && made[0].IsTable();
    if (!isTable && made.size() != tasks_.size()) {
      throw cont::ErrorPlugin(fmt::format(
          "{} makes one result of all the blocks, so it cannot be called for each; call it from RunOnTree",
          request.first));
    }
    for (std::size_t block = first; block < tasks_.size(); ++block) {
      Task& task = tasks_[block];
      if (task.Waiting != request) continue;
      task.Answers.emplace_back(task.Derived.emplace_back(made[isTable ? 0 : block]));
      task.Waiting.reset();
    }
  }
  return wasWaiting;
}

bool FilterCalls::AnswerShares() {
  const auto waiting =
      std::ranges::find_if(tasks_, [](const Task& task) { return task.Waiting.has_value(); });
  if (!comm::AllReduce(waiting != tasks_.end(), std::logical_or())) return false;

  // All that have a share must be at the same call.
  const std::vector<Request> requests =
      comm::AllGather(waiting != tasks_.end() ? *waiting->Waiting : Request());
  const Request request = *std::ranges::max_element(requests);
  const std::vector<cont::DataSet> blocks = run_.Input.GetLeaves();
  bool agrees = true;
  for (std::size_t index = 0; const Task& task : tasks_) {
    const bool hasShare = !filter_.Run || blocks[index++].GetNumberOfPoints() > 0;
    agrees = agrees && (task.Waiting ? task.Waiting == request && !task.NeedsWhole : !hasShare);
  }
  if (!comm::AllReduce(agrees, std::logical_and())) throw ErrorUnlikeShares("a call needs the whole input");

  const std::string place = fmt::format("0.{}", rounds_++);
  const cont::DataTree made = run_.Record.RunOnShares(
      Assemble(request), [&](const cont::DataTree& shares) { return Run(request, place, shares); });
  const std::vector<cont::DataSet> leaves = made.GetLeaves();
  for (std::size_t index = 0; index < tasks_.size(); ++index) {
    if (std::exchange(tasks_[index].Waiting, std::nullopt))
      tasks_[index].Answers.push_back(filter_.Run ? leaves[index] : made);
  }
  return true;
}

/// `place` tells this call from the caller's others, and is the same at every time step.
cont::DataTree FilterCalls::Run(const Request& request, const std::string& place, const cont::DataTree& input,
                                std::initializer_list<plugin::NamedInput> inputs) {
  const std::string& name = request.first;
  const ScopedWaiting waiting(filter_.Name);
  if (std::ranges::count(waitingFilters, name) > 0)
    throw cont::ErrorPlugin(fmt::format("filters call each other in a circle: {} calls {}",
                                        fmt::join(waitingFilters, " calls "), name));
  plugin::detail::RunRecord& record = run_.Record;
  const std::shared_ptr<const plugin::Filter> filter = record.Plugins.GetFilter(name);
  record.Used.push_back(filter);

  const auto findInput = [&](const std::string& text) {
    for (const plugin::NamedInput& other : inputs) {
      if (text == NameNewInput(other)) return other.Data;
    }
    for (const auto& [parameter, data] : run_.OtherInputs) {
      if (text == run_.Values.at(parameter)) return data;
    }
    throw cont::ErrorPlugin(
        fmt::format(R"("{}" is not an input of {}; give the data after the settings)", text, filter_.Name));
  };
  const auto read = [&](std::size_t) {
    cont::DataTree named = input;
    if (named.Name.empty()) named.Name = run_.Input.Name;
    return named;
  };
  const std::string prefix = fmt::format("{} {}/", name, place);
  StepResult result = RunFilterOverTime(record.Plugins, *filter, request.second, {{}, read}, findInput,
                                        {TakeUnder(heldValues_, prefix), TakeUnder(record.Held, prefix)});
  for (const auto& [key, value] : result.Report.Held.Values) heldValues_[prefix + key] = value;
  for (const auto& [key, number] : result.Report.Held.Numbers) record.Held[prefix + key] = number;
  record.Used.insert(record.Used.end(), result.Used.begin(), result.Used.end());
  for (const std::string& note : result.Report.Notes)
    plugin::Arguments(run_).Note(fmt::format("{}: {}", name, note));
  return std::move(result.Output);
}

}  // namespace vizlet::pipeline::detail
