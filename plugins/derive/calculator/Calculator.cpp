#include "Derive.h"
#include "calculator/Expression.h"

namespace vizlet::derive {
namespace {

using cont::Field;
using Place = Field::Association;

/// The fields that names may mean, those at `place` first. A mesh's own field counts if it is a single value,
/// such as the time.
std::vector<Field> ListReadable(const cont::DataSet& data, Place place) {
  std::vector<Field> fields = data.GetFields();
  std::erase_if(fields, [&](const Field& field) {
    return !data.IsTable() && field.IsWholeDataSetField() && field.GetNumberOfValues() != 1;
  });
  std::stable_partition(fields.begin(), fields.end(),
                        [&](const Field& field) { return field.GetAssociation() == place; });
  return fields;
}

/// The cells if they have every field of the program and the points do not.
Place ChoosePlace(const Program& program, const cont::DataSet& mesh) {
  const auto hasAll = [&](Place place) {
    return std::ranges::all_of(program.Inputs, [&](const Field& field) {
      return field.IsWholeDataSetField() || mesh.HasField(field.GetName(), place);
    });
  };
  return !hasAll(Place::Points) && hasAll(Place::Cells) ? Place::Cells : Place::Points;
}

Id CountRows(const Program& program, const cont::DataSet& table) {
  Id rows = 0;
  for (const Field& column : program.Inputs.empty() ? table.GetFields() : program.Inputs)
    rows = std::max(rows, column.GetNumberOfValues());
  for (const Field& column : program.Inputs) {
    if (column.GetNumberOfValues() == rows || column.GetNumberOfValues() == 1) continue;
    throw cont::ErrorFilterExecution("the column \"" + column.GetName() + "\" has " +
                                     std::to_string(column.GetNumberOfValues()) + " rows, but another has " +
                                     std::to_string(rows));
  }
  return rows;
}

/// Single precision where all that is read has it.
cont::ScalarType ChooseType(const Program& program, const cont::CoordinateSystem& points) {
  const auto isSingle = [](const auto& data) { return data.GetComponentType() == cont::ScalarType::Float32; };
  const bool staysSingle = std::ranges::all_of(program.Inputs, isSingle) &&
                           (program.UsesCoordinates ? isSingle(points) : !program.Inputs.empty());
  return staysSingle ? cont::ScalarType::Float32 : cont::ScalarType::Float64;
}

cont::DataSet Calculate(const cont::DataSet& data, const Expression& expression,
                        const plugin::Arguments& arguments) {
  const std::string& wanted = arguments.GetText("on");
  Place place = data.IsTable() ? Place::WholeDataSet : wanted == "cells" ? Place::Cells : Place::Points;
  Program program;
  try {
    program = Compile(expression, ListReadable(data, place), data);
    if (place == Place::Points && wanted == "auto" && (place = ChoosePlace(program, data)) == Place::Cells)
      program = Compile(expression, ListReadable(data, place), data);
  } catch (const cont::ErrorUsage&) {
    if (data.IsTable() || data.GetNumberOfPoints() > 0)
      arguments.Note("blocks that lack a field of the expression are left as they are");
    return data;
  }

  for (Field& field : program.Inputs) {
    if (field.IsWholeDataSetField() || field.GetAssociation() == place) continue;
    arguments.Note("\"" + field.GetName() +
                   (field.HoldsLabels() ? "\" is moved onto the " : "\" is averaged onto the ") +
                   (field.IsCellField() ? "points" : "cells"));
    field = MoveField(field, data, arguments);
  }
  cont::CoordinateSystem points =
      program.UsesCoordinates ? data.GetCoordinateSystem() : cont::CoordinateSystem();
  if (program.UsesCoordinates && place == Place::Cells)
    points = {"centers",
              worklet::AverageOntoCells(cont::make_FieldPoint("", points.GetData()), data).GetData()};
  const Id count = place == Place::Points  ? data.GetNumberOfPoints()
                   : place == Place::Cells ? data.GetNumberOfCells()
                                           : CountRows(program, data);
  const cont::ArrayHandleAnyFloats results(ChooseType(program, points), count,
                                           static_cast<IdComponent>(program.Results.size()));
  Evaluate(program, points, results);
  Field result(GetResultName(arguments), place, results.GetData());
  result.SetComponentNames(program.ComponentNames);
  cont::DataSet output = data;
  output.AddField(result);
  return output;
}

cont::DataTree CalculateAll(const cont::DataTree& input, const plugin::Arguments& arguments) {
  GetResultName(arguments);
  const Expression expression = Parse(arguments.GetText("expression"));
  std::vector<Field> fields;
  const std::vector<cont::DataSet> leaves = input.GetLeaves();
  for (const cont::DataSet& leaf : leaves)
    std::ranges::move(ListReadable(leaf, Place::Points), std::back_inserter(fields));
  // What no block could work out is refused before any does.
  const bool hasMesh = leaves.empty() || !std::ranges::all_of(leaves, &cont::DataSet::IsTable);
  Compile(expression, fields, hasMesh ? cont::DataSet(cont::CellSetExplicit<>(), {}) : cont::DataSet());
  return arguments.MapBlocks(input, [&](const cont::DataSet& leaf, const plugin::Arguments& own) {
    return Calculate(leaf, expression, own);
  });
}

/// A name in the expression is a field's, or a field's and then a component's.
plugin::DataRequest NeedsNamesInExpression(const plugin::DataRequest& wanted,
                                           const plugin::Settings& given) try {
  if (!wanted.Fields || !given.contains("expression")) return {};
  std::vector<std::string> names = *wanted.Fields;
  for (const Term& term : Parse(given.at("expression")).Terms) {
    if (term.Is == Term::Kind::Name)
      names.insert(names.end(), {term.Text, term.Text.substr(0, term.Text.find_last_of("._"))});
  }
  return {.Fields = std::move(names)};
} catch (const cont::ErrorUsage&) {
  return {};  // The filter tells of it when it runs.
}

}  // namespace

plugin::Filter CalculatorFilter() {
  return {
      .Name = "calculator",
      .Summary = "Adds a field, or a table's column, that an expression gives.",
      .Parameters = {plugin::TextParameter(
                         "expression", "mag(coords)",
                         "Such as p+0.5*mag(U)^2, cross(U,vec(0,0,1)) or if(x>0,U.x,'wall temp')."),
                     NameParameter("result"),
                     plugin::ChoiceParameter("on", {"auto", "points", "cells"},
                                             "Where it is worked out; by default, where its fields are.")},
      .RunOnTree = CalculateAll,
      .GhostLayers = 1,
      .Needs = NeedsNamesInExpression,
      .Keywords = {"expression", "formula", "equation"},
      .OnEachSlab = plugin::SlabResult::SameGrid};
}

}  // namespace vizlet::derive
