// The half of Settings.h that looks at the data: which fields fit, and the defaults that follow from them.
#include <vizlet/plugin/Settings.h>

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Job.h>
#include <vizlet/comm/detail/Ownership.h>
#include <vizlet/cont/Components.h>
#include <vizlet/cont/array/ArrayRange.h>
#include <vizlet/core/Text.h>
#include <vizlet/plugin/ErrorNoField.h>
#include <vizlet/plugin/detail/SettingsOfShares.h>
#include <vizlet/plugin/detail/WholeInput.h>

namespace vizlet::plugin {
namespace {

using cont::Field;

/// The names of the fields that `wanted` picks, each once.
template <std::predicate<const Field&> Wanted>
std::vector<std::string> FieldNames(const cont::DataTree& input, const Wanted& wanted) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const cont::DataSet& leaf : input.GetLeaves()) {
    for (const Field& field : leaf.GetFields()) {
      if (wanted(field) && seen.insert(field.GetName()).second) names.push_back(field.GetName());
    }
  }
  return names;
}

std::string ChooseField(const Parameter& parameter, const cont::DataTree& input, const std::string& where) {
  const FieldFit& fits = parameter.Fits;
  // Two or three components ask for a vector, which colours and principal values are not.
  const bool wantsVector = fits.Components == std::vector{2, 3};
  const auto suits = [&](const Field& field) {
    return fits.Accepts(field) && (!wantsVector || cont::IsVector(field));
  };
  const std::vector<std::string> fitting =
      wantsVector ? FieldNames(input, suits) : FindFittingFields(fits, input);
  if (fits.IsOptional && (fitting.empty() || !fits.DefaultsToFirst)) return {};
  if (fitting.size() == 1) return fitting.front();
  for (const Field::Association place : {fits.Place, Field::Association::Points, Field::Association::Cells}) {
    for (const cont::FieldRole role :
         {cont::FieldRole::Scalars, cont::FieldRole::Vectors, cont::FieldRole::Tensors}) {
      const auto active = FieldNames(input, [&](const Field& field) {
        return suits(field) && field.GetAssociation() == place && field.HasRole(role);
      });
      if (!active.empty()) return active.front();
    }
  }
  if (fits.DefaultsToFirst && !fitting.empty()) {
    const Field::Association place =
        fits.Place == Field::Association::Any ? Field::Association::Points : fits.Place;
    const auto placed = FieldNames(
        input, [&](const Field& field) { return field.GetAssociation() == place && fits.Accepts(field); });
    const auto first = std::ranges::find_first_of(placed, fitting);
    return first != placed.end() ? *first : fitting.front();
  }
  if (fitting.empty())
    throw cont::ErrorFilterExecution(fmt::format(
        "{} is needed, but there is none in {}",
        wantsVector && !FindFittingFields(fits, input).empty() ? "a vector" : fits.Describe(), where));
  throw cont::ErrorUsage(fmt::format("several fields in {} fit, so name one with {}=NAME; {}", where,
                                     parameter.Name, SuggestNames("", fitting, "choices")));
}

/// A field parameter as its default is chosen under `settings`.
Parameter Narrowed(Parameter parameter, const std::vector<Parameter>& parameters, const Settings& settings,
                   const cont::DataTree& input) {
  const bool wantsVector = std::ranges::any_of(parameters, [&](const Parameter& flag) {
    if (std::ranges::count(parameter.Fits.VectorFor, flag.Name) == 0) return false;
    const auto given = settings.find(flag.Name);
    return ParseFlag(flag, given != settings.end() && !given->second.empty() ? given->second : flag.Default);
  });
  if (wantsVector && !FindFittingFields({.Components = {2, 3}}, input).empty())
    parameter.Fits.Components = {2, 3};
  if (parameter.Fits.TakesMagnitude && !FindFittingFields({.Components = {1}}, input).empty())
    parameter.Fits.TakesMagnitude = false;
  return parameter;
}

void CheckField(const Parameter& parameter, const std::string& name, const cont::DataTree& input,
                const std::string& where) {
  std::string held;
  for (const cont::DataSet& leaf : input.GetLeaves()) {
    if (FindFittingField(parameter.Fits, name, leaf) != nullptr) return;
    if (const Field* field = leaf.FindField(name)) {
      held = field->IsWholeDataSetField() ? "is on neither points nor cells"
                                          : "holds " + field->GetData().GetValueTypeName();
    }
  }
  const std::vector<std::string> fitting = FindFittingFields(parameter.Fits, input);
  if (held.empty())
    throw ErrorNoField(fmt::format(R"(no field "{}" in {}; {})", name, where,
                                   SuggestNames(name, fitting, "fields that fit")));
  throw cont::ErrorUsage(fmt::format(R"(the field "{}" in {} {}, but {} is needed; {})", name, where, held,
                                     parameter.Fits.Describe(),
                                     SuggestNames("", fitting, "fields that fit")));
}

std::string Written(const Vec3f_64& vector) {
  return fmt::format("{},{},{}", vector[0], vector[1], vector[2]);
}

/// The default of each part of a shape that spans the data.
std::string SpanningValue(ParameterKind shape, std::size_t part, Bounds bounds) {
  if (!bounds.IsNonEmpty()) bounds = {0, 1, 0, 1, 0, 1};
  if (shape == ParameterKind::Box || shape == ParameterKind::Line)
    return Written(part == 0 ? bounds.MinCorner() : bounds.MaxCorner());
  if (part == 0) return Written(bounds.Center());
  return FormatNumber(std::hypot(bounds.X.Length(), bounds.Y.Length(), bounds.Z.Length()) / 4);
}

/// The finite range of a field as it is stored, over all the blocks and through all its components.
Range ComputeFieldRange(const FieldFit& fits, const std::string& name, const cont::DataTree& input) {
  Range range;
  for (const cont::DataSet& leaf : input.GetLeaves()) {
    if (const Field* field = FindFittingField(fits, name, leaf)) {
      for (const Range& component : cont::ComputeRanges(fits.Measure(*field).GetData()))
        range.Include(component);
    }
  }
  return comm::AllReduce(range, std::plus());
}

/// `count` values that cut a field's range into equal parts. Vortices are where the Q-criterion is positive,
/// so its one value is just above zero.
std::string SpreadLevels(const std::string& field, Range range, Int64 count) {
  if (!range.IsNonEmpty()) return "0";
  const std::string name = Lowered(field);
  const bool isQ =
      name == "q-criterion" || name == "q_criterion" || name == "q criterion" || name == "qcriterion";
  if (count == 1)
    return FormatNumber(isQ && range.Min < 0 && range.Max > 0 ? range.Max / 50 : range.Center());
  std::string levels;
  for (Int64 level = 1; level <= count; ++level) {
    const Float64 share = static_cast<Float64>(level) / static_cast<Float64>(count + 1);
    if (level > 1) levels += ',';
    levels += FormatNumber(std::lerp(range.Min, range.Max, share));
  }
  return levels;
}

detail::Completed Complete(const std::vector<Parameter>& parameters, const Settings& settings,
                           const cont::DataTree& input, detail::WholeInput* whole) {
  CheckSettings(parameters, settings);
  const std::string where = input.Name.empty() ? "the input" : input.Name;
  Settings complete = SettleChoices(parameters, settings);
  for (const Parameter& parameter : Flatten(parameters)) {
    std::string& value = complete.try_emplace(parameter.Name, parameter.Default).first->second;
    if (parameter.Kind != ParameterKind::Field || !IsInUse(parameter, complete)) continue;
    if (value.empty()) value = ChooseField(Narrowed(parameter, parameters, settings, input), input, where);
    if (!value.empty() || !parameter.Fits.IsOptional) CheckField(parameter, value, input, where);
  }
  std::map<std::string, Range> ranges;
  for (const Parameter& parameter : parameters) {
    if (!IsInUse(parameter, complete)) continue;
    for (std::size_t part = 0; part < parameter.Parts.size(); ++part) {
      if (std::string& value = complete[parameter.Parts[part].Name]; value.empty())
        value = SpanningValue(
            parameter.Kind, part,
            whole != nullptr ? whole->GetBounds() : comm::AllReduce(input.GetBounds(), std::plus()));
    }
    const auto field = std::ranges::find(parameters, parameter.RangeOf, &Parameter::Name);
    if (field != parameters.end() && complete[parameter.Name].empty()) {
      const std::string& name = complete[field->Name];
      if (!ranges.contains(field->Name)) {
        ranges[field->Name] = whole != nullptr ? whole->GetRange(field->Fits, name, false)
                                               : ComputeFieldRange(field->Fits, name, input);
      }
      const auto count = std::ranges::find(parameters, parameter.CountedBy, &Parameter::Name);
      complete[parameter.Name] =
          SpreadLevels(name, ranges[field->Name],
                       count != parameters.end() ? ParseInteger(*count, complete[count->Name]) : 1);
    }
  }
  return {std::move(complete), std::move(ranges)};
}

}  // namespace

std::vector<std::string> FindFittingFields(const FieldFit& fits, const cont::DataTree& input) {
  return FieldNames(input, [&](const Field& field) {
    return fits.Accepts(field) && field.GetName() != cont::GhostFieldName &&
           !comm::detail::IsNumbering(field);
  });
}

const Field* FindFittingField(const FieldFit& fits, const std::string& name, const cont::DataSet& input) {
  for (const Field::Association place : {fits.Place, Field::Association::Points, Field::Association::Cells}) {
    const Field* field = input.FindField(name, place);
    if (field != nullptr && fits.Accepts(*field)) return field;
  }
  return nullptr;
}

Settings CompleteSettings(const std::vector<Parameter>& parameters, const Settings& settings,
                          const cont::DataTree& input) {
  return detail::CompleteAndMeasure(parameters, settings, input, nullptr).Values;
}

detail::Completed detail::CompleteAndMeasure(const std::vector<Parameter>& parameters,
                                             const Settings& settings, const cont::DataTree& input,
                                             WholeInput* whole) {
  const comm::detail::ScopedJob alone;
  return Complete(parameters, settings, input, whole);
}

Settings detail::CompleteSettingsOfShares(const std::vector<Parameter>& parameters, const Settings& settings,
                                          const cont::DataTree& input) {
  return Complete(parameters, settings, input, nullptr).Values;
}

}  // namespace vizlet::plugin
