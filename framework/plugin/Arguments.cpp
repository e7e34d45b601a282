#include <vizlet/plugin/Arguments.h>

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <vizlet/comm/Layers.h>
#include <vizlet/cont/Average.h>
#include <vizlet/cont/Labels.h>
#include <vizlet/cont/array/ArrayRange.h>
#include <vizlet/plugin/detail/FilterRun.h>
#include <vizlet/plugin/detail/MeansOfBlocks.h>
#include <vizlet/plugin/detail/WholeInput.h>

namespace vizlet::plugin {
namespace {

using detail::FilterRun;

const Parameter& Find(const FilterRun& run, const std::string& name) {
  for (const Parameter& parameter : run.Parameters) {
    if (parameter.Name == name) return parameter;
    for (const Parameter& part : parameter.Parts) {
      if (part.Name == name) return part;
    }
  }
  throw cont::ErrorBadValue(
      fmt::format(R"(the filter asks for "{}", which is not among its parameters)", name));
}

const Parameter& Find(const FilterRun& run, const std::string& name, ParameterKind kind) {
  const Parameter& parameter = Find(run, name);
  if (parameter.Kind != kind) {
    throw cont::ErrorBadValue(fmt::format(R"(the filter asks for the {} "{}", but declares it as {})",
                                          GetName(kind), name, GetName(parameter.Kind)));
  }
  return parameter;
}

std::vector<Float64> Numbers(const FilterRun& run, const std::string& name, ParameterKind kind) {
  const Parameter& parameter = Find(run, name, kind);
  return ParseNumbers(parameter, run.Values.at(name));
}

const std::string& PartName(const FilterRun& run, const std::string& name, ParameterKind kind,
                            std::size_t part) {
  return Find(run, name, kind).Parts.at(part).Name;
}

cont::Field AverageOverBlocks(FilterRun& run, const cont::Field& cellField, const cont::DataSet& input) {
  if (run.InTurn != nullptr) {
    const std::lock_guard lock(*run.TurnMutex);
    return AverageOverBlocks(*run.InTurn, cellField, input);
  }
  comm::AskForTouchingBlocks();
  if (!run.Means) run.Means = std::make_shared<detail::MeansOfBlocks>(run.Input.GetLeaves());
  return run.Means->Get(cellField, input);
}

}  // namespace

bool Arguments::IsGiven(const std::string& name) const {
  const auto given = run_->Given.find(name);
  return std::ranges::any_of(Find(*run_, name).Parts,
                             [this](const Parameter& part) { return IsGiven(part.Name); }) ||
         (given != run_->Given.end() && !given->second.empty());
}

Float64 Arguments::GetNumber(const std::string& name) const {
  return Numbers(*run_, name, ParameterKind::Number)[0];
}

Int64 Arguments::GetInteger(const std::string& name) const {
  return ParseInteger(Find(*run_, name, ParameterKind::Integer), GetText(name));
}

bool Arguments::GetFlag(const std::string& name) const {
  return ParseFlag(Find(*run_, name, ParameterKind::Flag), GetText(name));
}

const std::string& Arguments::GetText(const std::string& name) const {
  return run_->Values[Find(*run_, name).Name];
}

Vec3f_64 Arguments::GetVector(const std::string& name) const {
  const std::vector<Float64> numbers = Numbers(*run_, name, ParameterKind::Vector);
  return {numbers[0], numbers[1], numbers[2]};
}

std::vector<Float64> Arguments::GetList(const std::string& name) const {
  return Numbers(*run_, name, ParameterKind::List);
}

Plane Arguments::GetPlane(const std::string& name) const {
  return {GetVector(PartName(*run_, name, ParameterKind::Plane, 0)),
          GetVector(PartName(*run_, name, ParameterKind::Plane, 1))};
}

Bounds Arguments::GetBox(const std::string& name) const {
  Bounds box;
  for (const Parameter& corner : Find(*run_, name, ParameterKind::Box).Parts)
    box.Include(GetVector(corner.Name));
  return box;
}

Sphere Arguments::GetSphere(const std::string& name) const {
  return {GetVector(PartName(*run_, name, ParameterKind::Sphere, 0)),
          GetNumber(PartName(*run_, name, ParameterKind::Sphere, 1))};
}

Line Arguments::GetLine(const std::string& name) const {
  return {GetVector(PartName(*run_, name, ParameterKind::Line, 0)),
          GetVector(PartName(*run_, name, ParameterKind::Line, 1))};
}

const cont::DataTree& Arguments::GetInput(const std::string& name) const {
  if (run_->InTurn != nullptr) return Arguments(*run_->InTurn).GetInput(name);
  const auto found = run_->OtherInputs.find(Find(*run_, name, ParameterKind::Input).Name);
  if (found == run_->OtherInputs.end())
    throw cont::ErrorUsage(fmt::format("a second input is needed; name its file with {}=FILE", name));
  return found->second;
}

cont::Field Arguments::GetField(const std::string& name, const cont::DataSet& input) const {
  const FieldFit& fits = Find(*run_, name, ParameterKind::Field).Fits;
  const cont::Field* field = FindFittingField(fits, GetText(name), input);
  if (field == nullptr)
    throw cont::ErrorBadValue(fmt::format(R"(no field "{}" that is {})", GetText(name), fits.Describe()));
  if (fits.Place == cont::Field::Association::Any || fits.Place == field->GetAssociation())
    return fits.Measure(*field);
  if (field->IsPointField()) return fits.Measure(MoveToCells(*field, input));
  // Labels are averaged too: the filter has asked for numbers, as to find the level between two materials.
  return fits.Measure(AverageOverBlocks(*run_, *field, input));
}

cont::Field Arguments::MoveToPoints(const cont::Field& cellField, const cont::DataSet& input) const {
  return cellField.HoldsLabels() ? cont::PickLabelsOntoPoints(cellField, input)
                                 : AverageOverBlocks(*run_, cellField, input);
}

cont::Field Arguments::MoveToCells(const cont::Field& pointField, const cont::DataSet& input) {
  return pointField.HoldsLabels() ? cont::PickLabelsOntoCells(pointField, input)
                                  : worklet::AverageOntoCells(pointField, input);
}

Range Arguments::GetFieldRange(const std::string& name) const {
  const FieldFit& fits = Find(*run_, name, ParameterKind::Field).Fits;
  if (run_->Whole != nullptr) return run_->Whole->GetRange(fits, GetText(name), true);
  if (run_->InTurn != nullptr) {
    const std::lock_guard lock(*run_->TurnMutex);
    return Arguments(*run_->InTurn).GetFieldRange(name);
  }
  if (!run_->FieldRanges.contains(name)) {
    Range range;
    for (const cont::DataSet& leaf : run_->Input.GetLeaves()) {
      if (FindFittingField(fits, GetText(name), leaf) == nullptr) continue;
      for (const Range& component : cont::ComputeRanges(GetField(name, leaf).GetData()))
        range.Include(component);
    }
    run_->FieldRanges[name] = range;
  }
  return run_->FieldRanges[name];
}

Float64 Arguments::HoldThroughTime(const std::string& name, Float64 value) const {
  if (!run_->Record.Held.contains(name)) run_->RequireTurn();
  // A step that has nothing to go by, such as a flow at rest, leaves the choice to a later one.
  if (std::isnan(value) && !run_->Record.Held.contains(name)) return value;
  return run_->Record.Held.try_emplace(name, value).first->second;
}

void Arguments::ReportField(const std::string& name, const std::string& field) const {
  std::string& value = run_->Values[Find(*run_, name, ParameterKind::Field).Name];
  if (value != field) run_->RequireTurn();
  value = field;
}

const Registry& Arguments::GetRegistry() const { return run_->Record.Plugins; }

void Arguments::Note(const std::string& text) const {
  if (std::ranges::count(run_->Record.Notes, text) == 0) run_->Record.Notes.push_back(text);
}

}  // namespace vizlet::plugin
