#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/plugin/detail/WorkletCalls.h>
#include <vizlet/worklet/detail/ArgumentErrors.h>

namespace vizlet::plugin::detail {
namespace {

using Use = ArgumentSlot::Use;

std::string Describe(const WorkletArgument& given) {
  if (given.Mesh != nullptr) return "a data set";
  if (given.Cells.IsValid()) return "a cell set";
  return given.Array.IsValid() ? "an array of " + given.Array.GetValueTypeName() : "nothing";
}

std::string DescribeFit(const ArgumentSlot& slot) {
  if (slot.Role == Use::Cells) return "a cell set";
  if (slot.Role == Use::Shared) return "the data set to build it from";
  std::vector<std::string> kinds;
  for (const ValueKind& kind : slot.Passing.empty() ? slot.Compiled : slot.Passing)
    kinds.push_back(cont::UnknownArrayHandle(kind.Component, kind.Count).GetValueTypeName());
  return fmt::format("{} array of {}", slot.Role == Use::Read ? "an" : "a basic", fmt::join(kinds, " or "));
}

/// Makes an array one that the worklet was compiled for, if its tag allows and no fraction would be lost.
bool Adapt(const ArgumentSlot& slot, WorkletArgument& given) {
  cont::UnknownArrayHandle& array = given.Array;
  if (slot.Role == Use::Write && given.Receiver != nullptr && !array.IsValid())
    array = {slot.Compiled.front().Component, slot.Compiled.front().Count};
  const ValueKind held{array.GetComponentType(), array.GetNumberOfComponents()};
  const bool isCompiled = std::ranges::count(slot.Compiled, held) > 0;
  if (isCompiled && array.IsStorageType<cont::StorageTagBasic>()) return true;
  if (slot.Role != Use::Read || !cont::IsNumeric(held.Component)) return false;
  if (!slot.Passing.empty() && std::ranges::count(slot.Passing, held) == 0) return false;
  for (const ValueKind& kind : isCompiled ? std::vector{held} : slot.Compiled) {
    const bool holdsAll =
        cont::IsFloatingPoint(kind.Component) || kind == held ||
        (!cont::IsFloatingPoint(held.Component) && kind.Component == cont::ScalarType::Int64);
    if (kind.Count != held.Count || !holdsAll) continue;
    array = array.ConvertTo(kind.Component);
    return true;
  }
  return false;
}

}  // namespace

void CallWorklet(const Worklet& worklet, std::vector<WorkletArgument> given, const Arguments& arguments) {
  if (given.size() != worklet.Slots.size())
    throw cont::ErrorBadValue(
        fmt::format("it takes {} arguments, but was given {}", worklet.Slots.size(), given.size()));
  for (std::size_t index = 0; index < given.size(); ++index) {
    const ArgumentSlot& slot = worklet.Slots[index];
    WorkletArgument& argument = given[index];
    if (slot.Role == Use::Shared  ? argument.Mesh != nullptr
        : slot.Role == Use::Cells ? argument.Cells.IsValid()
                                  : Adapt(slot, argument))
      continue;
    throw cont::ErrorBadType(fmt::format("{}: it is {}; what fits is {}",
                                         worklet::detail::NameArgument(index + 1, *slot.ControlTag),
                                         Describe(argument), DescribeFit(slot)));
  }
  worklet.Run(given, arguments);
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (worklet.Slots[index].Role == Use::Write && given[index].Receiver != nullptr)
      *given[index].Receiver = given[index].Array;
  }
}

}  // namespace vizlet::plugin::detail
