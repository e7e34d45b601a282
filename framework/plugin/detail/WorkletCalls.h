#pragma once

#include <optional>

#include <vizlet/plugin/Filter.h>
#include <vizlet/plugin/Worklet.h>

namespace vizlet::plugin::detail {

/// Checks the arguments against the worklet's tags, converts those that it can, and runs it.
void CallWorklet(const Worklet& worklet, std::vector<WorkletArgument> given, const Arguments& arguments);

/// An empty array for the output at `slot`, as like the inputs among `given` as its compiled types allow.
cont::UnknownArrayHandle MakeOutput(const Worklet& worklet, const ArgumentSlot& slot,
                                    const std::vector<WorkletArgument>& given);

/// The input that a flexible output takes after: the first `AnyVec`, or else the first. -1 without any.
Id FindModelInput(const Worklet& worklet);

/// The filter that a worklet is, if all its arguments are fields, a cell set, neighbours, edges or shared
/// tags.
std::optional<Filter> MakeFilter(const Worklet& worklet);

}  // namespace vizlet::plugin::detail
