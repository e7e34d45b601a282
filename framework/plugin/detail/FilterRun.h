#pragma once

#include <vizlet/plugin/Filter.h>
#include <vizlet/plugin/Settings.h>

namespace vizlet::plugin::detail {

/// The state of one run of a filter, which `Arguments` is a view of.
struct FilterRun {
  const Filter& Running;
  const cont::DataTree& Input;
  const Settings& Given;
  Settings Values;
  std::map<std::string, cont::DataTree> OtherInputs = {};
  std::map<std::string, Range> FieldRanges = {};
  std::vector<std::string> Notes = {};
};

}  // namespace vizlet::plugin::detail
