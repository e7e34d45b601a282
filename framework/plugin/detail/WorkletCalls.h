#pragma once

#include <optional>

#include <vizlet/plugin/Filter.h>
#include <vizlet/plugin/Worklet.h>

namespace vizlet::plugin::detail {

/// Checks the arguments against the worklet's tags, converts those that it can, and runs it.
void CallWorklet(const Worklet& worklet, std::vector<WorkletArgument> given, const Arguments& arguments);

/// The filter that a worklet is, if all its arguments are fields, a cell set or shared tags.
std::optional<Filter> MakeFilter(const Worklet& worklet);

}  // namespace vizlet::plugin::detail
