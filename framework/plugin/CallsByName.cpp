// The part of Arguments.h that reaches the filters, worklets and tags of other plugins.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <vizlet/plugin/detail/FilterRun.h>
#include <vizlet/plugin/detail/WorkletCalls.h>

namespace vizlet::plugin {
namespace {

using detail::FilterRun;

const char* NameOf(TagLayout layout) {
  return std::array{"an array", "lists of indices", "a struct"}.at(static_cast<std::size_t>(layout));
}

/// Calls `body` with the arguments of a registered worklet or tag, and names it in any error.
template <typename Entry, std::invocable<const Arguments&> Body>
void Enter(FilterRun& caller, const char* kind, const std::shared_ptr<const Entry>& entry,
           const cont::DataTree& input, const Settings& settings, const Body& body) {
  caller.RequireTurn();
  if (caller.Depth >= 16) throw cont::ErrorPlugin("worklets and tags call each other without end");
  if (std::ranges::count(caller.Record.Used, entry.get(), [](const auto& used) { return used.get(); }) == 0)
    caller.Record.Used.push_back(entry);
  try {
    FilterRun run{caller.Record, entry->Parameters, input, settings, caller.Depth + 1};
    body(Arguments(run));
  } catch (cont::Error& error) {
    error.AddContext(fmt::format(R"(the {} "{}")", kind, entry->Name));
    throw;
  }
}

void CheckLists(const IndexLists& lists) {
  const Id offsets = lists.Offsets.GetNumberOfValues();
  const Id last = offsets > 0 ? lists.Offsets.ReadPortal().Get(offsets - 1) : 0;
  if (last != lists.Indices.GetNumberOfValues())
    throw cont::ErrorPlugin(
        fmt::format("its last offset is {}, but it has {} indices", last, lists.Indices.GetNumberOfValues()));
}

}  // namespace

cont::DataTree Arguments::RunFilterOnTree(const std::string& filter, const cont::DataTree& input,
                                          const Settings& settings,
                                          std::initializer_list<NamedInput> inputs) const {
  run_->RequireTurn();
  if (run_->Record.Caller == nullptr)
    throw cont::ErrorPlugin(
        fmt::format("it calls {} while counting its ghost layers; leave those of {} out", filter, filter));
  return run_->Record.Caller->Call(filter, input, settings, inputs);
}

cont::DataSet Arguments::RunFilter(const std::string& filter, const cont::DataSet& input,
                                   const Settings& settings, std::initializer_list<NamedInput> inputs) const {
  const std::vector<cont::DataSet> leaves = RunFilterOnTree(filter, input, settings, inputs).GetLeaves();
  if (leaves.size() != 1)
    throw cont::ErrorPlugin(
        fmt::format("{} gives {} blocks where one is wanted; call it with a DataTree to get them all", filter,
                    leaves.size()));
  return leaves.front();
}

void Arguments::Invoke(const std::string& name, std::vector<WorkletArgument> given,
                       const Settings& settings) const {
  const auto worklet = run_->Record.Plugins.GetWorklet(name);
  Enter(*run_, "worklet", worklet, run_->Input, settings,
        [&](const Arguments& own) { detail::CallWorklet(*worklet, std::move(given), own); });
}

void Arguments::BuildTag(const TagName& name, TagLayout layout, const cont::DataSet& input,
                         const Settings& settings, const std::function<void(const TagValue&)>& take) const {
  const auto tag = run_->Record.Plugins.GetTag(name);
  Settings passed = settings;
  for (const Parameter& parameter : Flatten(tag->Parameters)) {
    if (const auto own = run_->Values.find(parameter.Name); own != run_->Values.end()) passed.insert(*own);
  }
  Enter(*run_, "tag", tag, input, passed, [&](const Arguments& own) {
    if (tag->Layout != layout)
      throw cont::ErrorPlugin(fmt::format("it is {}, but {} is wanted", NameOf(tag->Layout), NameOf(layout)));
    const TagValue value = tag->Build(input, own);
    if (value.Layout != layout)
      throw cont::ErrorPlugin(
          fmt::format("it is declared as {}, but builds {}", NameOf(layout), NameOf(value.Layout)));
    CheckLists(value.Lists);
    take(value);
  });
}

}  // namespace vizlet::plugin
