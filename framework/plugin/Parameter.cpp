#include <vizlet/plugin/Parameter.h>

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/cont/Components.h>
#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::plugin {
namespace {

Parameter Shape(std::string name, ParameterKind kind, std::string help, Parameter first, Parameter second) {
  return {.Name = std::move(name),
          .Kind = kind,
          .Help = std::move(help),
          .Parts = {std::move(first), std::move(second)}};
}

bool IsMeasuredByLength(const FieldFit& fits, const cont::Field& field) {
  return fits.TakesMagnitude && (field.GetNumberOfComponents() == 2 || field.GetNumberOfComponents() == 3);
}

struct MeasureLength : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);

  VIZLET_EXEC void operator()(const AnyVec& vector, Float64& length) const {
    length = Magnitude(Vec3f_64(vector));
  }
};

}  // namespace

std::string_view GetName(ParameterKind kind) {
  constexpr std::array names{"number", "integer", "flag", "choice", "text", "vector", "list",
                             "field",  "plane",   "box",  "sphere", "line", "file",   "input"};
  return names.at(static_cast<std::size_t>(kind));
}

bool FieldFit::Accepts(const cont::Field& field) const {
  // A filter that asks for whole-data-set fields takes a table's columns as well as the others.
  return (field.IsPointField() || field.IsCellField() || Place == cont::Field::Association::WholeDataSet) &&
         cont::IsNumeric(field.GetComponentType()) &&
         (Components.empty() || std::ranges::count(Components, field.GetNumberOfComponents()) > 0 ||
          IsMeasuredByLength(*this, field));
}

cont::Field FieldFit::Measure(const cont::Field& field) const {
  if (!IsMeasuredByLength(*this, field)) return field;
  const auto lengths = cont::WriteAs<Float64>(field);
  cont::Invoker{}(MeasureLength{}, cont::ReadAs<AnyVec>(field.GetData()), lengths);
  cont::Field measured(field.GetName() + "_magnitude", field.GetAssociation(), lengths);
  measured.SetUnits(field.GetUnits());
  return measured;
}

std::string FieldFit::Describe() const {
  if (Components.empty()) return "a numeric field";
  return fmt::format("a numeric field of {}{}{} component{}{}",
                     fmt::join(Components.begin(), Components.end() - 1, ", "),
                     Components.size() > 1 ? " or " : "", Components.back(),
                     Components.back() == 1 ? "" : "s", TakesMagnitude ? ", or a vector" : "");
}

Parameter NumberParameter(std::string name, Float64 value, std::string help, const Range& limits) {
  return {std::move(name), ParameterKind::Number, std::move(help), fmt::format("{}", value), limits};
}

Parameter IntegerParameter(std::string name, Int64 value, std::string help, const Range& limits) {
  return {std::move(name), ParameterKind::Integer, std::move(help), fmt::format("{}", value), limits};
}

Parameter FlagParameter(std::string name, bool value, std::string help) {
  return {std::move(name), ParameterKind::Flag, std::move(help), value ? "true" : "false"};
}

Parameter ChoiceParameter(std::string name, std::vector<std::string> choices, std::string help) {
  std::string first = choices.empty() ? "" : choices.front();
  return {std::move(name), ParameterKind::Choice, std::move(help), std::move(first), {}, std::move(choices)};
}

Parameter TextParameter(std::string name, std::string value, std::string help) {
  return {std::move(name), ParameterKind::Text, std::move(help), std::move(value)};
}

Parameter VectorParameter(std::string name, const Vec3f_64& value, std::string help) {
  return {std::move(name), ParameterKind::Vector, std::move(help),
          fmt::format("{},{},{}", value[0], value[1], value[2])};
}

Parameter ListParameter(std::string name, const std::vector<Float64>& values, std::string help) {
  return {std::move(name), ParameterKind::List, std::move(help), fmt::format("{}", fmt::join(values, ","))};
}

Parameter FieldParameter(std::string name, FieldFit fits, std::string help) {
  return {.Name = std::move(name),
          .Kind = ParameterKind::Field,
          .Help = std::move(help),
          .Fits = std::move(fits)};
}

Parameter LevelParameter(std::string name, std::string field, std::string help) {
  return {.Name = std::move(name),
          .Kind = ParameterKind::Number,
          .Help = std::move(help),
          .RangeOf = std::move(field)};
}

Parameter LevelsParameter(std::string name, std::string field, std::string help) {
  return {.Name = std::move(name),
          .Kind = ParameterKind::List,
          .Help = std::move(help),
          .RangeOf = std::move(field)};
}

Parameter PlaneParameter(std::string name, std::string help, const std::string& prefix) {
  return Shape(
      std::move(name), ParameterKind::Plane, std::move(help),
      {prefix + "origin", ParameterKind::Vector, "A point on the plane; by default the middle of the data."},
      {prefix + "normal", ParameterKind::Vector, "A direction at right angles to the plane.", "1,0,0"});
}

Parameter BoxParameter(std::string name, std::string help, const std::string& prefix) {
  return Shape(
      std::move(name), ParameterKind::Box, std::move(help),
      {prefix + "low", ParameterKind::Vector, "The box's lowest corner; by default that of the data."},
      {prefix + "high", ParameterKind::Vector, "The box's highest corner; by default that of the data."});
}

Parameter SphereParameter(std::string name, std::string help, const std::string& prefix) {
  return Shape(
      std::move(name), ParameterKind::Sphere, std::move(help),
      {prefix + "center", ParameterKind::Vector, "The sphere's centre; by default the middle of the data."},
      {prefix + "radius",
       ParameterKind::Number,
       "The sphere's radius; by default a quarter of the data's diagonal.",
       {},
       {0, std::numeric_limits<Float64>::infinity()}});
}

Parameter LineParameter(std::string name, std::string help, const std::string& prefix) {
  return Shape(
      std::move(name), ParameterKind::Line, std::move(help),
      {prefix + "start", ParameterKind::Vector,
       "Where the line starts; by default the data's lowest corner."},
      {prefix + "end", ParameterKind::Vector, "Where the line ends; by default the data's highest corner."});
}

Parameter FileParameter(std::string name, std::string help) {
  return {std::move(name), ParameterKind::File, std::move(help)};
}

Parameter InputParameter(std::string name, std::string help) {
  return {std::move(name), ParameterKind::Input, std::move(help)};
}

Parameter OnlyFor(const std::string& choice, const std::vector<std::string>& values, Parameter parameter) {
  parameter.DependsOn = choice;
  parameter.UsedFor = values;
  for (Parameter& part : parameter.Parts) part = OnlyFor(choice, values, part);
  return parameter;
}

bool IsInUse(const Parameter& parameter, const Settings& settings) {
  const auto choice = settings.find(parameter.DependsOn);
  return choice == settings.end() || std::ranges::count(parameter.UsedFor, choice->second) > 0;
}

ParameterList::ParameterList() = default;
ParameterList::ParameterList(std::initializer_list<Parameter> parameters) : vector(parameters) {}
ParameterList::ParameterList(const std::vector<Parameter>& parameters) : vector(parameters) {}
ParameterList::ParameterList(const ParameterList&) = default;
ParameterList::ParameterList(ParameterList&&) noexcept = default;
ParameterList& ParameterList::operator=(const ParameterList&) = default;
ParameterList& ParameterList::operator=(ParameterList&&) noexcept = default;
ParameterList::~ParameterList() = default;

std::vector<Parameter> Flatten(const std::vector<Parameter>& parameters) {
  std::vector<Parameter> flat;
  for (const Parameter& parameter : parameters) {
    if (parameter.Parts.empty()) flat.push_back(parameter);
    flat.insert(flat.end(), parameter.Parts.begin(), parameter.Parts.end());
  }
  return flat;
}

}  // namespace vizlet::plugin
