#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/cont/array/ArrayHandleAnyValues.h>
#include <vizlet/plugin/detail/WorkletCalls.h>
#include <vizlet/worklet/detail/ArgumentErrors.h>

namespace vizlet::plugin::detail {
namespace {

using Place = cont::Field::Association;
using Use = ArgumentSlot::Use;

/// Where the first field lies. Plain arrays count as being on the points.
Place FindPlaceOfFields(const std::vector<WorkletArgument>& given) {
  const auto field = std::ranges::find_if(
      given, [](const WorkletArgument& argument) { return argument.Place != Place::Any; });
  return field != given.end() ? field->Place : Place::Points;
}

std::string Describe(const WorkletArgument& given) {
  if (given.Mesh != nullptr) return "a data set";
  if (given.Made != nullptr) return "a new mesh";
  if (given.Cells.IsValid()) return "a cell set";
  return given.Array.IsValid() ? "an array of " + given.Array.GetValueTypeName() : "nothing";
}

bool NeedsDataSet(const ArgumentSlot& slot) {
  return slot.Role == Use::Shared || slot.Role == Use::Neighbors || slot.Role == Use::Edges;
}

std::string DescribeFit(const ArgumentSlot& slot) {
  if (slot.Role == Use::Cells) return "a cell set";
  if (slot.Role == Use::NewMesh) return "a cont::NewMesh";
  if (NeedsDataSet(slot)) return "the data set to build it from";
  if (const ValueKind& kind = slot.Compiled.front(); kind.IsFlexible()) {
    return slot.Role == Use::Read ? kind.IsMatrix ? "an array of 6 or 9 numbers" : "an array of numbers"
           : kind.IsMatrix        ? "a basic array of 9 x float32 or 9 x float64"
                                  : "a basic array of float64, or of up to 27 x float32";
  }
  std::vector<std::string> kinds;
  for (const ValueKind& kind : slot.Passing.empty() ? slot.Compiled : slot.Passing)
    kinds.push_back(cont::UnknownArrayHandle(kind.Component, kind.Count).GetValueTypeName());
  return fmt::format("{} array of {}", slot.Role == Use::Read ? "an" : "a basic", fmt::join(kinds, " or "));
}

bool FitsFlexibly(const ArgumentSlot& slot, const cont::UnknownArrayHandle& array) {
  const cont::ScalarType type = array.GetComponentType();
  const IdComponent count = array.GetNumberOfComponents();
  const bool isRead = slot.Role == Use::Read;
  if (slot.Compiled.front().IsMatrix && count != 9 && !(isRead && count == 6)) return false;
  return isRead ? cont::IsNumeric(type)
                : array.IsStorageType<cont::StorageTagBasic>() &&
                      cont::detail::ChoosePrecision(type, count) == type;
}

/// Makes an array one that the worklet was compiled for, if its tag allows and no fraction would be lost.
bool Adapt(const ArgumentSlot& slot, WorkletArgument& given) {
  cont::UnknownArrayHandle& array = given.Array;
  if (slot.Compiled.front().IsFlexible()) return FitsFlexibly(slot, array);
  const ValueKind held{array.GetComponentType(), array.GetNumberOfComponents()};
  const bool isCompiled = std::ranges::count(slot.Compiled, held) > 0;
  if (isCompiled && array.IsStorageType<cont::StorageTagBasic>()) return true;
  if (slot.Role != Use::Read || !cont::IsNumeric(held.Component)) return false;
  if (!slot.Passing.empty() && std::ranges::count(slot.Passing, held) == 0) return false;
  for (const ValueKind& kind : isCompiled ? std::span(&held, 1) : slot.Compiled) {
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

Id FindModelInput(const Worklet& worklet) {
  const auto reads = [](const ArgumentSlot& slot) {
    return slot.Role == Use::Read || slot.Role == Use::Change;
  };
  auto found = std::ranges::find_if(worklet.Slots, [&](const ArgumentSlot& slot) {
    return reads(slot) && slot.Compiled.front().IsAnyVec();
  });
  if (found == worklet.Slots.end()) found = std::ranges::find_if(worklet.Slots, reads);
  return found != worklet.Slots.end() ? found - worklet.Slots.begin() : -1;
}

cont::UnknownArrayHandle MakeOutput(const Worklet& worklet, const ArgumentSlot& slot,
                                    const std::vector<WorkletArgument>& given) {
  const Id model = FindModelInput(worklet);
  ValueKind held{cont::ScalarType::Float64, 1};
  if (model >= 0 && given.data()[model].Array.GetNumberOfComponents() > 0)
    held = {given.data()[model].Array.GetComponentType(), given.data()[model].Array.GetNumberOfComponents()};
  if (const ValueKind& kind = slot.Compiled.front(); kind.IsFlexible()) {
    const IdComponent count = kind.IsMatrix ? kind.Count : held.Count;
    return {cont::detail::ChoosePrecision(held.Component, count), count};
  }
  auto found = std::ranges::find(slot.Compiled, held);
  if (found == slot.Compiled.end()) found = std::ranges::find(slot.Compiled, held.Count, &ValueKind::Count);
  if (found == slot.Compiled.end() || model < 0) found = slot.Compiled.begin();
  return {found->Component, found->Count};
}

void CallWorklet(const Worklet& worklet, std::vector<WorkletArgument> given, const Arguments& arguments) {
  if (given.size() != worklet.Slots.size())
    throw cont::ErrorBadValue(
        fmt::format("it takes {} arguments, but was given {}", worklet.Slots.size(), given.size()));
  for (std::size_t index = 0; index < given.size(); ++index) {
    const ArgumentSlot& slot = worklet.Slots[index];
    WorkletArgument& argument = given[index];
    if (slot.Role == Use::Write && argument.Receiver != nullptr && !argument.Array.IsValid())
      argument.Array = MakeOutput(worklet, slot, given);
    if (slot.Role == Use::Neighbors && argument.Place == Place::Any)
      argument.Place = slot.Place != Place::Any ? slot.Place : FindPlaceOfFields(given);
    if (NeedsDataSet(slot)          ? argument.Mesh != nullptr
        : slot.Role == Use::NewMesh ? argument.Made != nullptr
        : slot.Role == Use::Cells   ? argument.Cells.IsValid()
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
