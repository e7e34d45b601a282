#include <algorithm>

#include <fmt/core.h>

#include <vizlet/comm/Layers.h>
#include <vizlet/cont/Components.h>
#include <vizlet/cont/Winding.h>
#include <vizlet/mesh/NewMesh.h>
#include <vizlet/mesh/Results.h>
#include <vizlet/plugin/JoiningBlocks.h>
#include <vizlet/plugin/Settings.h>
#include <vizlet/plugin/detail/WorkletCalls.h>

namespace vizlet::plugin::detail {
namespace {

using Place = cont::Field::Association;
using Use = ArgumentSlot::Use;

constexpr const char* CoordinatesName = "coordinates";

bool Reads(const ArgumentSlot& slot) { return slot.Role == Use::Read || slot.Role == Use::Change; }
bool Writes(const ArgumentSlot& slot) { return slot.Role == Use::Write || slot.Role == Use::Change; }

bool LooksAround(const ArgumentSlot& slot) { return slot.Role == Use::Neighbors || slot.Role == Use::Edges; }

/// Gives every argument its place. A field map's stays `Any`, to follow its first field, unless something
/// ties it to the points or the cells.
void SettlePlaces(Worklet& worklet) {
  std::vector<ArgumentSlot>& slots = worklet.Slots;
  // What the ids at which an array is read are ids of.
  const auto placeOfIds = [&](const ArgumentSlot& slot) {
    const ArgumentSlot& ids = slots.data()[slot.ReadAt - 1];
    return ids.Role == Use::Edges ? Place::Points : ids.Place;
  };
  const auto neighbors = std::ranges::find(slots, Use::Neighbors, &ArgumentSlot::Role);
  const bool hasPointIds = std::ranges::any_of(
      slots, [](const ArgumentSlot& slot) { return slot.Role == Use::Cells || slot.Role == Use::Edges; });
  for (ArgumentSlot& slot : slots) {
    if (slot.ReadsAround && slot.ReadAt > 0) slot.Place = placeOfIds(slot);
    if (slot.ReadsAround && slot.ReadAt == 0 && neighbors != slots.end() && !hasPointIds)
      slot.Place = neighbors->Place;
  }

  const auto tied = std::ranges::find_if(
      slots, [](const ArgumentSlot& slot) { return LooksAround(slot) && slot.Place != Place::Any; });
  const bool isOnPoints = std::ranges::count(worklet.ArgumentNames, CoordinatesName) > 0 ||
                          std::ranges::any_of(slots, [](const ArgumentSlot& slot) {
                            return slot.Role == Use::Shared || slot.Place == Place::Points;
                          });
  const Place mapped = tied != slots.end() ? tied->Place : isOnPoints ? Place::Points : Place::Any;
  for (ArgumentSlot& slot : slots) slot.Place = slot.Place == Place::Any ? mapped : slot.Place;

  for (std::size_t index = 0; index < slots.size(); ++index) {
    if (slots[index].ReadAt == 0 || slots[index].Place == placeOfIds(slots[index])) continue;
    const bool isOnCells = slots[index].Place == Place::Cells;
    throw cont::ErrorPlugin(fmt::format(
        R"(the worklet "{}": ValuesAt reads argument {}, which is on the {}, at the ids of {}; make it a WholeArrayIn)",
        worklet.Name, index + 1, isOnCells ? "cells" : "points", isOnCells ? "points" : "cells"));
  }
}

/// Names the arguments, unless the plugin has. An array that is read around, and one of the same type and
/// place that is not, are two ways to read one field, and share a name.
void NameArguments(Worklet& worklet) {
  if (!worklet.ArgumentNames.empty()) return;
  int inputs = 0;
  int outputs = 0;
  const auto numbered = [](const std::string& name, int number) {
    return number == 1 ? name : name + std::to_string(number);
  };
  std::vector<std::string>& names = worklet.ArgumentNames;
  for (const ArgumentSlot& slot : worklet.Slots) {
    const auto isOtherWay = [&](std::size_t index) {
      const ArgumentSlot& other = worklet.Slots[index];
      return Reads(slot) && Reads(other) && other.ReadsAround != slot.ReadsAround &&
             other.Place == slot.Place && std::ranges::equal(other.Compiled, slot.Compiled) &&
             std::ranges::count(names, names[index]) == 1;
    };
    std::size_t twin = 0;
    while (twin < names.size() && !isOtherWay(twin)) ++twin;
    names.push_back(twin < names.size() ? names[twin]
                    : Reads(slot)       ? numbered("field", ++inputs)
                    : Writes(slot)      ? numbered(worklet.Name, ++outputs)
                                        : "");
  }
}

FieldFit FitOf(const ArgumentSlot& slot) {
  FieldFit fit{.Place = slot.Place, .Components = {}, .DefaultsToFirst = true};
  for (const ValueKind& kind : slot.Compiled) {
    if (kind.IsMatrix && slot.Role == Use::Read) fit.Components.push_back(6);
    if (!kind.IsAnyVec() && std::ranges::count(fit.Components, kind.Count) == 0)
      fit.Components.push_back(kind.Count);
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

/// What the worklet gets of a field: a tensor that is read as a matrix has its components put in order.
cont::UnknownArrayHandle ArrangeField(const ArgumentSlot& slot, const cont::Field& field,
                                      const cont::DataSet& mesh) {
  const ValueKind& first = slot.Compiled.front();
  cont::UnknownArrayHandle values =
      first.IsMatrix ? cont::detail::ArrangeForReading(field, mesh, first.Count, true) : field.GetData();
  if (slot.Role != Use::Change) return values;
  const ValueKind held{values.GetComponentType(), values.GetNumberOfComponents()};
  if (first.IsFlexible()) return values.ConvertTo(cont::detail::ChoosePrecision(held.Component, held.Count));
  if (std::ranges::count(slot.Compiled, held) > 0) return values;
  return values.ConvertTo(std::ranges::find(slot.Compiled, held.Count, &ValueKind::Count)->Component);
}

/// Arithmetic between fields of unlike widths would quietly fill one up with zeros.
void CheckWidths(const Worklet& worklet, const std::vector<cont::Field>& fields, const cont::Field& model) {
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const cont::Field& field = fields[index];
    if (field.GetName().empty() || !worklet.Slots[index].Compiled.front().IsAnyVec() ||
        field.GetNumberOfComponents() == model.GetNumberOfComponents())
      continue;
    throw cont::ErrorUsage(
        fmt::format(R"("{}" has {} components, but "{}" has {}; name one with as many in {}=NAME)",
                    field.GetName(), field.GetNumberOfComponents(), model.GetName(),
                    model.GetNumberOfComponents(), worklet.ArgumentNames[index]));
  }
}

/// The result of a worklet that has a `MeshOut`, which is `made`. `given` has the fields that it reads.
cont::DataSet MakeNewMesh(const Worklet& worklet, const ArgumentSlot& made, Place inputs, cont::DataSet mesh,
                          std::vector<WorkletArgument> given, const Arguments& arguments) {
  if (made.Place == Place::Cells) {
    // Cells that are made from a grid's corners have the grid's winding.
    // Those that are turned are no longer a rank's share, for which a `NewMesh` could ask for the whole.
    if (cont::IsLeftHandedGrid(mesh)) comm::AskForWhole(mesh);
    mesh = cont::WithVertices(mesh);
    mesh.SetCellSet(cont::TurnUpright(mesh.GetCellSet(), mesh));
  }
  const cont::NewMesh result(mesh, {.Inputs = inputs});
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (given[index].Mesh != nullptr) given[index].Cells = (given[index].Mesh = &mesh)->GetCellSet();
    if (&worklet.Slots[index] == &made) given[index] = result;
  }
  if (mesh.GetNumberOfPoints() > 0) CallWorklet(worklet, given, arguments);
  return result.Finish();
}

cont::DataSet RunAsFilter(const Worklet& worklet, const cont::DataSet& input, const Arguments& arguments) {
  const std::size_t count = worklet.Slots.size();
  std::vector<WorkletArgument> given(count, input);
  std::vector<cont::Field> fields(count);
  Place mapped = Place::Any;
  for (std::size_t index = 0; index < count; ++index) {
    const ArgumentSlot& slot = worklet.Slots[index];
    const std::string& name = worklet.ArgumentNames[index];
    if (!Reads(slot)) continue;
    if (name == CoordinatesName) {
      const cont::Field points = cont::make_FieldPoint(name, input.GetCoordinateSystem().GetData());
      given[index] = slot.Place == Place::Cells ? Arguments::MoveToCells(points, input) : points;
      if (slot.Role == Use::Change) given[index] = ArrangeField(slot, points, input);
    } else {
      fields[index] = TakeField(slot, name, input, arguments, mapped);
      given[index] = ArrangeField(slot, fields[index], input);
    }
  }
  const Id modelIndex = FindModelInput(worklet);
  const cont::Field model = modelIndex >= 0 ? fields.data()[modelIndex] : cont::Field();
  if (!model.GetName().empty()) CheckWidths(worklet, fields, model);
  const auto placeOf = [&](const ArgumentSlot& slot) {
    return slot.Place != Place::Any ? slot.Place : mapped != Place::Any ? mapped : Place::Points;
  };
  for (std::size_t index = 0; index < count; ++index) {
    const ArgumentSlot& slot = worklet.Slots[index];
    if (slot.Role == Use::Neighbors) given[index].Place = placeOf(slot);
    if (slot.Role != Use::Write) continue;
    const cont::UnknownArrayHandle empty = MakeOutput(worklet, slot, given);
    given[index] = empty;
  }
  if (const auto made = std::ranges::find(worklet.Slots, Use::NewMesh, &ArgumentSlot::Role);
      made != worklet.Slots.end())
    return MakeNewMesh(worklet, *made, placeOf(*made), input, std::move(given), arguments);
  CallWorklet(worklet, given, arguments);

  cont::DataSet output = input;
  for (std::size_t index = 0; index < count; ++index) {
    const ArgumentSlot& slot = worklet.Slots[index];
    if (!Writes(slot)) continue;
    cont::UnknownArrayHandle values = given[index].Array;
    if (worklet.ArgumentNames[index] == CoordinatesName) {
      output.AddCoordinateSystem(input.GetCoordinateSystem().GetName(), values);
      output.SetCellSet(cont::WithoutBoxShapes(input.GetCellSet()));
      continue;
    }
    // Values that are too wide for an `AnyVecOut` were written as doubles.
    const cont::Field& source = slot.Role == Use::Change ? fields[index] : model;
    if (slot.Compiled.front().IsAnyVec() && source.GetComponentType() == cont::ScalarType::Float32)
      values = values.ConvertTo(cont::ScalarType::Float32);
    if (slot.Role == Use::Change) {
      cont::Field changed = fields[index].WithData(values);
      if (slot.Compiled.front().IsMatrix) changed.SetComponentNames({});
      output.AddField(changed);
    }
    if (slot.Role != Use::Write) continue;
    cont::Field field(worklet.ArgumentNames[index], placeOf(slot), values);
    field.SetRole(cont::FieldRole::Scalars, values.GetNumberOfComponents() == 1);
    if (slot.Compiled.front().IsAnyVec()) field.SetComponentNames(model.GetComponentNames());
    output.AddField(field);
  }
  return output;
}

/// A worklet that visits a mesh reaches its neighbours, and so does the average of a second field onto the
/// place of the first.
IdComponent CountGhostLayers(const Worklet& worklet) {
  if (!worklet.IsLocal) return AllLayers;
  const auto has = [&](Use role) { return std::ranges::count(worklet.Slots, role, &ArgumentSlot::Role) > 0; };
  const bool averages = std::ranges::count_if(worklet.Slots, [](const ArgumentSlot& slot) {
                          return Reads(slot) && slot.Place == Place::Any;
                        }) > 1;
  return (has(Use::Cells) || has(Use::Neighbors) ? 1 : 0) + (averages ? 1 : 0);
}

}  // namespace

std::optional<Filter> MakeFilter(const Worklet& declared) {
  // It gives fields of the same mesh, or else one new mesh.
  const auto newMeshes = std::ranges::count(declared.Slots, Use::NewMesh, &ArgumentSlot::Role);
  if (std::ranges::any_of(declared.Slots, Writes) ? !declared.KeepsMesh || newMeshes > 0 : newMeshes != 1)
    return std::nullopt;
  Worklet worklet = declared;
  SettlePlaces(worklet);
  NameArguments(worklet);
  Filter filter{worklet.Name, worklet.Summary};
  for (std::size_t index = 0; index < worklet.Slots.size(); ++index) {
    const ArgumentSlot& slot = worklet.Slots[index];
    const std::string& name = worklet.ArgumentNames[index];
    if ((Reads(slot) || Writes(slot)) && !slot.IsField) return std::nullopt;
    if (Writes(slot) && name == CoordinatesName && slot.Place != Place::Points) return std::nullopt;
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
  const bool crossesSeams = std::ranges::count(worklet.Slots, Use::Neighbors, &ArgumentSlot::Role) > 0;
  return crossesSeams && newMeshes == 0 ? JoiningBlocks(filter) : filter;
}

}  // namespace vizlet::plugin::detail
