#include "converters/modules/hdf/vtkhdf/Block.h"

#include <algorithm>
#include <cmath>

#include <vizlet/plugin/Selection.h>

#include "converters/build/Unread.h"

namespace vizlet::converters::detail::vtkhdf {
namespace {

Id CountSteps(const h5::Group& steps) {
  const Id count =
      steps.HasAttribute("NSteps") ? steps.GetIntegers("NSteps", 1)[0] : steps.GetArray("Values").GetRows();
  if (count < 1) Fail("{} has {} time steps", Quoted(steps.GetPath()), count);
  return count;
}

struct NamedArray {
  std::string Name;
  Field Form;
  h5::Array Values;
};

std::vector<NamedArray> ListArrays(const h5::Group& block, Place place) {
  const std::optional<h5::Group> group = block.FindGroup(PlaceNames[place]);
  if (!group) return {};
  // A role is an attribute of the group, which names the array, or from version 2.6 on of the array.
  std::array<std::string, std::size(XmlRoleNames)> active;
  std::ranges::transform(XmlRoleNames, active.begin(),
                         [&](const char* role) { return group->GetText(role); });
  std::vector<NamedArray> arrays;
  for (const std::string& name : group->List()) {
    if (std::ssize(arrays) >= MostFields) Fail("it has more than the limit of {} fields", MostFields);
    const std::optional<h5::Array> array = group->FindArray(name);
    if (!array || array->GetType() == ScalarType::Other) {
      LeaveUnread(
          fmt::format("{} in {}, which holds neither numbers nor text", Quoted(name), PlaceNames[place]));
      continue;
    }
    Field form(array->HasAttribute(own::Name) ? array->GetText(own::Name) : name, GetAssociation(place),
               UnknownArrayHandle(ScalarType::Float64, 1));
    form.SetUnits(array->GetText(own::Units));
    form.SetIdType(array->HasAttribute(own::HasIdType));
    const std::string attribute = array->GetText("Attribute");
    for (std::size_t role = 0; role < std::size(XmlRoleNames); ++role)
      form.SetRole(static_cast<FieldRole>(role),
                   active[role] == name || SameWord(attribute, XmlRoleNames[role]));
    arrays.push_back({name, form, *array});
  }
  return arrays;
}

void AddStoredFields(const Block& block, Place place, const DataRequest& request,
                     std::vector<StoredField>& fields) {
  for (const auto& [name, form, array] : ListArrays(block.Group, place)) {
    const std::optional<int> type = FindStepCode(array, own::Types, block.Step);
    if (type == own::Missing || !plugin::WantsField(request, form)) continue;
    StoredField field{form, array, {}, {}, {}};
    if (type && array.GetType() != ScalarType::String) {
      if (*type < 0 || *type > static_cast<int>(ScalarType::Bit))
        Fail("the type of {} is damaged", Describe(field.Form));
      field.Type = static_cast<ScalarType>(*type);
    }
    field.Offset = block.FindOffset(fmt::format("{}Offsets/{}", PlaceNames[place], name));
    // Version 2.2 spells the offsets of levels so.
    if (!field.Offset) field.Offset = block.FindOffset(fmt::format("{}Offset/{}", PlaceNames[place], name));
    if (place == FieldData) field.Size = block.FindRow("FieldDataSizes/" + name, 2);
    fields.push_back(std::move(field));
  }
}

UnknownArrayHandle ReadWholeField(const Block& block, const StoredField& field) {
  const h5::Array& array = field.Values;
  if (!field.Size) {
    if (field.Offset) return array.ReadRows(*field.Offset, 1);
    const bool hasRowPerStep = block.StepCount > 1 && array.GetRows() == block.StepCount;
    return hasRowPerStep ? array.ReadRows(block.Step, 1) : array.ReadRows(0, array.GetRows());
  }
  const Id components = (*field.Size)[0];
  const Id count = (*field.Size)[1];
  if (components < 1 || components > MostComponents)
    Fail("{} has {} components", Describe(field.Form), components);
  const Id first = field.Offset.value_or(0);
  return Regroup(array.Read(array.GetShape().size() == 1 ? h5::Slab{{first}, {1}, {count * components}}
                                                         : h5::Slab{{first, 0}, {1, 1}, {count, components}}),
                 components);
}

}  // namespace

std::vector<Id> ReadCounts(const h5::Array& array, Id first, Id count) {
  // Scripts make the one count of an absent kind of cell, and leave it at HDF5's 0.
  if (first == 0 && count == 1 && array.GetShape() == h5::Shape{1} && array.IsUnwritten()) return {0};
  const auto counts = array.ReadRows(first, count, ScalarType::Int64).GetComponents<Id>();
  for (const Id value : counts.ReadSpan()) {
    if (value < 0 || value > MostItems)
      Fail("the array {} has {}, but must have counts from 0 to {}", Quoted(array.GetPath()), value,
           MostItems);
  }
  return {counts.ReadSpan().begin(), counts.ReadSpan().end()};
}

std::vector<Float64> ReadTimes(const h5::Group& block) {
  const std::optional<h5::Group> steps = block.FindGroup("Steps");
  if (!steps) return {};
  const Id count = CountSteps(*steps);
  const auto times =
      steps->GetArray("Values").ReadRows(0, count, ScalarType::Float64).GetComponents<Float64>();
  if (times.GetNumberOfValues() != count ||
      !std::ranges::all_of(times.ReadSpan(), [](Float64 time) { return std::isfinite(time); }))
    Fail("the times in {} must be one finite number for each step", Quoted(steps->GetPath()));
  return {times.ReadSpan().begin(), times.ReadSpan().end()};
}

std::optional<int> FindStepCode(const h5::Object& object, const char* name, Id step) {
  if (!object.HasAttribute(name)) return {};
  const std::vector<Int32> codes = object.GetIntegers(name, 0);
  if (step >= std::ssize(codes))
    Fail("the attribute {} of {} has too few values", name, Quoted(object.GetPath()));
  return codes[AsSize(step)];
}

Block::Block(const h5::Group& group, Id step) : Group(group), Steps(group.FindGroup("Steps")) {
  if (!Steps) return;
  StepCount = CountSteps(*Steps);
  Step = step;
  if (step >= StepCount) Fail("{} has only {} time steps", Quoted(group.GetPath()), StepCount);
}

std::optional<std::vector<Id>> Block::FindRow(const std::string& name, Id width) const {
  const std::optional<h5::Array> array = Steps ? Steps->FindArray(name) : std::nullopt;
  if (!array) return {};
  if (array->GetWidth() != width)
    Fail("the array {} has {} numbers for each step, but needs {}", Quoted(array->GetPath()),
         array->GetWidth(), width);
  return ReadCounts(*array, Step, 1);
}

std::optional<Id> Block::FindOffset(const std::string& name) const {
  const std::optional<std::vector<Id>> row = FindRow(name, 1);
  return row ? std::optional((*row)[0]) : std::nullopt;
}

Field StoredField::With(const UnknownArrayHandle& values) const {
  Field field = Form.WithData(Type ? values.ConvertTo(*Type) : values);
  field.SetIdType(Form.HasIdType() && field.GetComponentType() == ScalarType::Int64);
  std::vector<std::string> names = Values.GetTexts(own::ComponentNames);
  if (std::ssize(names) == field.GetNumberOfComponents()) field.SetComponentNames(std::move(names));
  return field;
}

std::vector<StoredField> OpenFields(const Block& block, Place place, const DataRequest& request) {
  std::vector<StoredField> fields;
  AddStoredFields(block, place, request, fields);
  if (const std::string aside = block.Group.GetText(own::Aside); !aside.empty())
    AddStoredFields({block.Group.GetGroup(aside), block.Step}, place, request, fields);
  return fields;
}

std::vector<Field> ListFields(const h5::Group& block) {
  const std::string aside = block.GetText(own::Aside);
  std::vector<Field> fields;
  for (const h5::Group& home :
       aside.empty() ? std::vector{block} : std::vector{block, block.GetGroup(aside)}) {
    for (const Place place : Places) {
      for (const auto& [name, form, array] : ListArrays(home, place)) fields.push_back(form);
    }
  }
  return fields;
}

void ReadFieldData(const Block& block, DataSet& data) {
  for (const StoredField& field : OpenFields(block, FieldData, {}))
    AddFileField(data, field.With(ReadWholeField(block, field)));
}

}  // namespace vizlet::converters::detail::vtkhdf
