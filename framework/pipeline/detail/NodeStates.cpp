#include <vizlet/pipeline/detail/NodeStates.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include <fmt/core.h>

#include <vizlet/cont/device/Progress.h>
#include <vizlet/core/detail/FileStamp.h>
#include <vizlet/pipeline/Paths.h>

namespace vizlet::pipeline::detail {
namespace {

/// Whether a node does what it did, to an input that has only gained later time steps.
bool HasOnlyGrown(const NodeState& before, const NodeState& now) {
  Recipe recipe = before.MadeBy;
  recipe.FileStamps = now.MadeBy.FileStamps;
  return recipe == now.MadeBy && !before.Times.empty() && before.Times.size() < now.Times.size() &&
         std::equal(before.Times.begin(), before.Times.end(), now.Times.begin());
}

}  // namespace

void NodeStates::ForEachState(const std::function<void(NodeState&)>& visit) {
  for (auto& entry : states_) visit(entry.second);
  for (auto& entry : files_) visit(entry.second);
}

void NodeStates::SetGraph(const Graph& graph) {
  nodes_ = graph.Nodes;
  positions_.clear();
  std::set<std::string> texts;
  for (std::size_t position = 0; position < nodes_.size(); ++position) {
    positions_[nodes_[position].Id] = position;
    for (const auto& setting : nodes_[position].Values) texts.insert(setting.second);
  }
  std::erase_if(states_, [&](const auto& entry) { return !positions_.contains(entry.first); });
  std::erase_if(files_, [&](const auto& entry) { return !texts.contains(entry.first); });
  ForEachState([](NodeState& state) { state.IsChecked = false; });
}

void NodeStates::Refresh() {
  ForEachState([](NodeState& state) {
    const auto mayHaveParts = [](const auto& step) {
      const NodeResult* const file = step.second.Result.get();
      return file != nullptr && (!file->Output.Leaf || !file->Output.Leaf->GetPieces().empty());
    };
    if (state.PluginsAtFailure) {
      state = {};
    } else if (!state.Filter && (!state.Times.empty() || std::ranges::any_of(state.Steps, mayHaveParts))) {
      // Without its stamp the file counts as changed.
      state.MadeBy.FileStamps.clear();
      state.Steps.clear();
    }
    state.IsChecked = false;
  });
}

NodeState& NodeStates::Get(NodeId id, const Watcher& watcher) {
  std::set<std::size_t> unchecked;
  for (std::vector<NodeId> open{id}; !open.empty();) {
    const auto found = positions_.find(open.back());
    if (found == positions_.end())
      throw cont::ErrorBadValue(fmt::format("the pipeline has no node {}", open.back()));
    open.pop_back();
    const NodeState& state = states_[found->first];
    if ((state.IsChecked && !state.FailureToOpen) || !unchecked.insert(found->second).second) continue;
    for (const NodeId input : nodes_[found->second].ListInputs()) {
      if (positions_.contains(input) && positions_[input] >= found->second)
        throw cont::ErrorBadValue(
            fmt::format("node {} of the pipeline comes before its input {}", found->first, input));
      open.push_back(input);
    }
  }
  for (const std::size_t position : unchecked) Check(nodes_[position], states_[nodes_[position].Id], watcher);
  return states_[id];
}

void NodeStates::Check(const Node& node, NodeState& state, const Watcher& watcher) {
  NodeState now{node, {node.GetStep(), node.File}};
  now.Self.Values = now.MadeBy.Does.Values;
  if (node.File.empty()) {
    CheckSteps(registry_, {now.MadeBy.Does}, node.Parent != 0);
    now.Filter = registry_.GetFilter(node.Filter);
    now.MadeBy.Code.push_back(now.Filter);
    if (node.Parent != 0) now.Main = &states_.at(node.Parent);
    for (const plugin::Parameter& parameter : now.Filter->Parameters) {
      const auto given = now.Self.Values.find(parameter.Name);
      if (given == now.Self.Values.end() || given->second.empty()) continue;
      const std::string& text = given->second;
      const bool isInput = parameter.Kind == plugin::ParameterKind::Input;
      if (const auto input = node.Inputs.find(parameter.Name); input != node.Inputs.end()) {
        if (!isInput)
          throw cont::ErrorUsage(
              fmt::format("{}: {} takes a value, not a node", node.Filter, parameter.Name));
        now.Others[text] = &states_.at(input->second);
      } else if (TakesPath(parameter)) {
        if (std::error_code ignored; !std::filesystem::exists(text, ignored) &&
                                     !(isInput && text.find_first_of("*?[{") != std::string::npos))
          throw cont::ErrorFile(
              fmt::format("{}: {}={}: there is no such file", node.Filter, parameter.Name, text));
        isInput ? void(now.Others[text] = &GetFile(text, node.Id, watcher)) : AddFile(text, now.MadeBy);
      }
    }
  } else {
    AddFile(node.File, now.MadeBy);
  }
  const auto follow = [&](const NodeState& input) {
    now.MadeBy.Inputs.push_back(input.Version);
    // An input that has only grown keeps its version, so its length serves as a stamp.
    now.MadeBy.FileStamps.push_back(input.Times.size());
    if (now.Times.empty() && !now.IsOverTime()) now.Times = input.Times;
  };
  if (now.Main != nullptr) follow(*now.Main);
  for (const auto& other : now.Others) follow(*other.second);

  if (state.Version == 0 || state.MadeBy != now.MadeBy || !IsCurrent(state)) {
    state.File = {};
    state.Steps.clear();
    const NodeState before = std::exchange(state, std::move(now));
    if (!node.File.empty()) Open(state, watcher);
    // A running solver's new step must not move a default that was taken from the data.
    const bool goesOn = HasOnlyGrown(before, state) && IsCurrent(before);
    state.Version = goesOn ? before.Version : ++versions_;
    if (goesOn) state.Held = before.Held;
  } else {
    state.Self = std::move(now.Self);
  }
  state.IsChecked = true;
  if (state.FailureToOpen) std::rethrow_exception(state.FailureToOpen);
}

NodeState& NodeStates::GetFile(const std::string& path, NodeId reader, const Watcher& watcher) {
  const auto same = std::ranges::find_if(nodes_, [&](const Node& node) {
    std::error_code ignored;
    return !node.File.empty() && node.Values.empty() && std::filesystem::equivalent(node.File, path, ignored);
  });
  if (same != nodes_.end()) return Get(same->Id, watcher);
  Check({.Id = reader, .File = path}, files_[path], watcher);
  return files_[path];
}

void NodeStates::AddFile(const std::string& path, Recipe& recipe) const {
  recipe.FileStamps.push_back(vizlet::detail::GetFileStamp(path));
  for (const auto& format : registry_.GetFormats()) {
    if (format->CanRead() && (format->Recognizes || HasExtension(path, format->Extensions)))
      recipe.Code.push_back(format);
  }
}

bool NodeStates::IsCurrent(const NodeState& state) const {
  if (state.PluginsAtFailure) return *state.PluginsAtFailure == registry_.GetPlugins();
  return std::ranges::all_of(state.Used, [&](const auto& used) { return registry_.IsCurrent(used.get()); });
}

void NodeStates::Open(NodeState& state, const Watcher& watcher) {
  if (watcher.Starting) watcher.Starting(state.Self, std::nullopt);
  const cont::ScopedHost here;
  const auto start = std::chrono::steady_clock::now();
  try {
    state.File = open_(state.Self.File, state.Self.Values);
  } catch (const cont::Error&) {
    state.FailureToOpen = TakeFailure(state);
  }
  state.Times = state.File.Times;
  state.MillisecondsToOpen =
      std::chrono::duration<Float64, std::milli>(std::chrono::steady_clock::now() - start).count();
}

std::exception_ptr NodeStates::TakeFailure(NodeState& state) const {
  // A reader or a filter may have told the cancellation in words of its own.
  if (const cont::Monitor* monitor = cont::GetMonitor()) monitor->ThrowIfCancelled();
  state.PluginsAtFailure = registry_.GetPlugins();
  return std::current_exception();
}

void NodeStates::Trim(std::size_t spareBytes) {
  std::vector<std::tuple<UInt64, NodeState*, std::size_t>> byUse;
  ForEachState([&](NodeState& state) {
    for (const auto& [step, kept] : state.Steps) byUse.emplace_back(kept.LastUse, &state, step);
  });
  std::ranges::sort(byUse, std::greater());
  std::set<const NodeState*> seen;
  std::size_t spare = 0;
  for (const auto& [use, state, step] : byUse) {
    if (seen.insert(state).second) continue;
    if (spare += state->Steps.at(step).Bytes; spare > spareBytes) state->Steps.erase(step);
  }
}

}  // namespace vizlet::pipeline::detail
