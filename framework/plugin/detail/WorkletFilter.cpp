#include <algorithm>

#include <fmt/core.h>

#include <vizlet/plugin/Settings.h>
#include <vizlet/plugin/detail/WorkletCalls.h>

namespace vizlet::plugin::detail {
namespace {

using Place = cont::Field::Association;
using Use = ArgumentSlot::Use;

constexpr const char* CoordinatesName = "coordinates";

bool Reads(const ArgumentSlot& slot) { return slot.Role == Use::Read || slot.Role == Use::Change; }
bool Writes(const ArgumentSlot& slot) { return slot.Role == Use::Write || slot.Role == Use::Change; }

/// The worklet with a name and a place for every argument. A field map's place stays `Any`, to follow its
/// first field, unless something ties it to the points.
Worklet Complete(Worklet worklet) {
  int inputs = 0;
  int outputs = 0;
  const auto numbered = [](const std::string& name, int number) {
    return number == 1 ? name : name + std::to_string(number);
  };
  for (std::size_t index = worklet.ArgumentNames.size(); index < worklet.Slots.size(); ++index) {
    const ArgumentSlot& slot = worklet.Slots[index];
    worklet.ArgumentNames.push_back(Reads(slot)    ? numbered("field", ++inputs)
                                    : Writes(slot) ? numbered(worklet.Name, ++outputs)
                                                   : "");
  }
  const bool isOnPoints = std::ranges::count(worklet.ArgumentNames, CoordinatesName) > 0 ||
                          std::ranges::any_of(worklet.Slots, [](const ArgumentSlot& slot) {
                            return slot.Role == Use::Shared || slot.Place == Place::Points;
                          });
  for (ArgumentSlot& slot : worklet.Slots)
    slot.Place = slot.Place == Place::Any && isOnPoints ? Place::Points : slot.Place;
  return worklet;
}

FieldFit FitOf(const ArgumentSlot& slot) {
  FieldFit fit{.Place = slot.Place, .Components = {}, .DefaultsToFirst = true};
  for (const ValueKind& kind : slot.Compiled) {
    if (std::ranges::count(fit.Components, kind.Count) == 0) fit.Components.push_back(kind.Count);
  }
  return fit;
}

/// The field for one input. The first decides where a field map's other fields lie.
cont::Field TakeField(const ArgumentSlot& slot, const std::string& name, const cont::DataSet& input,
                      const Arguments& arguments, Place& mapped) {
  cont::Field field = arguments.GetField(name, input);
  if (!arguments.IsGiven(name) && FindFittingFields(FitOf(slot), input).size() > 1) {
    arguments.Note(
        fmt::format(R"(the field "{}" is used; name another with {}=NAME)", field.GetName(), name));
  }
  if (slot.Place != Place::Any) return field;
  if (mapped == Place::Any) mapped = field.GetAssociation();
  if (mapped == field.GetAssociation()) return field;
  return mapped == Place::Points ? arguments.MoveToPoints(field, input)
                                 : Arguments::MoveToCells(field, input);
}

/// The type of an output that may have several: as like the first input as it can be.
ValueKind ChooseOutput(const ArgumentSlot& slot, const std::vector<WorkletArgument>& before) {
  const auto first =
      std::ranges::find_if(before, [](const WorkletArgument& argument) { return argument.Array.IsValid(); });
  if (first == before.end()) return slot.Compiled.front();
  const ValueKind held{first->Array.GetComponentType(), first->Array.GetNumberOfComponents()};
  auto found = std::ranges::find(slot.Compiled, held);
  if (found == slot.Compiled.end()) found = std::ranges::find(slot.Compiled, held.Count, &ValueKind::Count);
  return found != slot.Compiled.end() ? *found : slot.Compiled.front();
}

cont::DataSet RunAsFilter(const Worklet& worklet, const cont::DataSet& input, const Arguments& arguments) {
  std::vector<WorkletArgument> given;
  std::vector<cont::Field> fields(worklet.Slots.size());
  Place mapped = Place::Any;
  for (std::size_t index = 0; index < worklet.Slots.size(); ++index) {
    const ArgumentSlot& slot = worklet.Slots[index];
    const std::string& name = worklet.ArgumentNames[index];
    if (slot.Role == Use::Write) {
      const ValueKind kind = ChooseOutput(slot, given);
      given.emplace_back(cont::UnknownArrayHandle(kind.Component, kind.Count));
    } else if (!Reads(slot)) {
      given.emplace_back(input);
    } else if (name == CoordinatesName) {
      given.emplace_back(input.GetCoordinateSystem());
    } else {
      fields[index] = TakeField(slot, name, input, arguments, mapped);
      given.emplace_back(fields[index]);
      if (slot.Role == Use::Change)
        given.back().Array = given.back().Array.ConvertTo(ChooseOutput(slot, {given.back()}).Component);
    }
  }
  CallWorklet(worklet, given, arguments);

  cont::DataSet output = input;
  for (std::size_t index = 0; index < worklet.Slots.size(); ++index) {
    const ArgumentSlot& slot = worklet.Slots[index];
    const cont::UnknownArrayHandle& values = given[index].Array;
    if (slot.Role == Use::Change) output.AddField(fields[index].WithData(values));
    if (slot.Role != Use::Write) continue;
    cont::Field field(worklet.ArgumentNames[index], slot.Place == Place::Any ? mapped : slot.Place, values);
    field.SetRole(cont::FieldRole::Scalars, values.GetNumberOfComponents() == 1);
    output.AddField(field);
  }
  return output;
}

/// A worklet that visits a mesh reaches its neighbours, and so does the average of a second field onto the
/// place of the first.
IdComponent CountGhostLayers(const Worklet& worklet) {
  if (!worklet.IsLocal) return AllLayers;
  int reaching = 0;
  for (const ArgumentSlot& slot : worklet.Slots)
    reaching += slot.Role == Use::Cells ? 2 : Reads(slot) && slot.Place == Place::Any ? 1 : 0;
  return reaching > 1 ? 1 : 0;
}

}  // namespace

std::optional<Filter> MakeFilter(const Worklet& declared) {
  if (!declared.KeepsMesh || std::ranges::none_of(declared.Slots, Writes)) return std::nullopt;
  const Worklet worklet = Complete(declared);
  Filter filter{worklet.Name, worklet.Summary};
  for (std::size_t index = 0; index < worklet.Slots.size(); ++index) {
    const ArgumentSlot& slot = worklet.Slots[index];
    const std::string& name = worklet.ArgumentNames[index];
    if ((Reads(slot) || Writes(slot)) && (!slot.IsField || (Writes(slot) && name == CoordinatesName)))
      return std::nullopt;
    if (Reads(slot) && name != CoordinatesName &&
        std::ranges::count(filter.Parameters, name, &Parameter::Name) == 0) {
      filter.Parameters.push_back(FieldParameter(
          name, FitOf(slot), slot.Role == Use::Change ? "The field to change." : "The field to read."));
    }
  }
  filter.Parameters.insert(filter.Parameters.end(), worklet.Parameters.begin(), worklet.Parameters.end());
  filter.Run = [worklet](const cont::DataSet& input, const Arguments& arguments) {
    return RunAsFilter(worklet, input, arguments);
  };
  filter.GhostLayers = CountGhostLayers(worklet);
  return filter;
}

}  // namespace vizlet::plugin::detail
