#pragma once

#include <vizlet/plugin/Registry.h>
#include <vizlet/plugin/Settings.h>

namespace vizlet::plugin::detail {

class MeansOfBlocks;

/// Runs the filters that a filter calls.
class FilterCaller {
public:
  virtual ~FilterCaller() = default;
  virtual cont::DataTree Call(const std::string& filter, const cont::DataTree& input,
                              const Settings& settings, std::initializer_list<NamedInput> inputs) = 0;
};

using TreeStep = std::function<cont::DataTree(const cont::DataTree&)>;

/// What a filter shares with the filters, worklets and tags of other plugins that it calls.
struct RunRecord {
  const Registry& Plugins;
  std::vector<std::string> Notes = {};
  /// Those filters, worklets and tags.
  std::vector<std::shared_ptr<const void>> Used = {};
  /// The numbers of `Arguments::HoldThroughTime`.
  std::map<std::string, Float64> Held = {};
  /// Null before the filter runs.
  FilterCaller* Caller = nullptr;
  /// Set where the filter runs on the ranks' shares: see `SharedInput::RunStep`.
  std::function<cont::DataTree(const cont::DataTree& padded, const TreeStep& step)> RunOnShares = {};
};

/// The state of one run of a filter, a registered worklet or a tag, which `Arguments` is a view of.
struct FilterRun {
  RunRecord& Record;
  const std::vector<Parameter>& Parameters;
  const cont::DataTree& Input;
  const Settings& Given;
  /// How many calls by name lead here.
  int Depth = 0;
  Settings Values = CompleteSettings(Parameters, Given, Input);
  std::map<std::string, cont::DataTree> OtherInputs = {};
  std::map<std::string, Range> FieldRanges = {};
  /// Made when a cell field is first wanted at the points.
  std::shared_ptr<MeansOfBlocks> Means = {};
};

}  // namespace vizlet::plugin::detail
