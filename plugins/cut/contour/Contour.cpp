#include "Filters.h"
#include "contour/LevelSet.h"
#include "curved/LevelField.h"

namespace vizlet::cut {
namespace {

using cont::DataSet;
using cont::Field;

/// Writes a value of the field with the digits that its type has.
std::string Written(const Field& field, Float64 value) {
  return field.GetComponentType() == cont::ScalarType::Float32 ? FormatNumber(static_cast<Float32>(value))
                                                               : FormatNumber(value);
}

DataSet Contour(const DataSet& input, const plugin::Arguments& arguments) {
  const Field field = arguments.GetField("field", input);
  if (arguments.IsGiven("values") && arguments.GetInteger("count") > 1)
    arguments.Note("count is not used, since values are given");
  DataSet mesh = arguments.GetFlag("normals") ? comm::WithOrigins(input) : input;
  const LevelField measured(field, cont::HasCurvedCells(mesh), mesh);
  const Gauge gauge = measured.GetGauge();
  const std::vector<Float64> levels = arguments.GetList("values");
  const CurvedCut curves(input, mesh, {{gauge, levels}}, [&](const DataSet& all) {
    return IsVolumeGrid(all) ? all : cont::KeepCellsNearLevels(all, gauge(all), levels);
  });
  mesh = curves.GetMesh();
  const cont::UnknownArrayHandle values = gauge(mesh);

  const bool interpolates = curves.HasCurves() || field.HoldsLabels() ||
                            std::ranges::count_if(mesh.GetFields(), &Field::IsPointField) > 1;
  const auto find = [&](Float64 level, cont::Tie tie) {
    return FindLevel(MakeJob(mesh, values, level, tie), interpolates);
  };
  std::vector<LevelSet> sets;
  for (auto level = levels.begin(); level != levels.end(); ++level) {
    if (std::find(levels.begin(), level, *level) != level) continue;
    LevelSet& set = sets.emplace_back(find(*level, cont::Tie::Above));
    if (set.Points.GetNumberOfValues() > 0) continue;
    const Range range = arguments.GetFieldRange("field");
    if (!range.IsNonEmpty()) {
      arguments.Note("\"" + field.GetName() + "\" has no finite values, so it has no contour");
    } else if (!range.Contains(set.Level) || range.Length() == 0) {
      arguments.Note("there is no contour at " + FormatNumber(*level) + ": the range of \"" +
                     field.GetName() + "\" is " + Written(field, range.Min) + " to " +
                     Written(field, range.Max));
    } else if (set.Level == range.Min) {
      // Nothing lies below the least value, so its contour is found from the other side.
      set = find(*level, cont::Tie::Below);
    }
  }

  const bool isSheet = IsSheet(input);
  std::vector<Crossings> crossings;
  for (LevelSet& set : sets) {
    if (isSheet) DirectLines(set, mesh, input);
    crossings.push_back({gauge, set.Level, set.PointSources});
  }
  DataSet output = measured.RemoveCopy(Assemble(sets, mesh, &field));
  curves.Place(crossings, 0, field.GetName(), output);
  if (!arguments.GetFlag("normals")) return output;
  const auto& shapes = output.GetCellSet().GetShapeCounts();
  if (isSheet) {
    output.AddField(JoinLineNormals(sets));
  } else if (shapes.empty() || shapes.back().Shape == CELL_SHAPE_TRIANGLE) {
    output.AddField(ComputeNormals(output));
  } else {
    arguments.Note("only the contours of solids and of faces have normals");
  }
  return output;
}

}  // namespace

plugin::Filter ContourFilter() {
  const plugin::FieldFit fit{.Place = Field::Association::Points, .Components = {1}, .TakesMagnitude = true};
  plugin::Parameter values = plugin::LevelsParameter(
      "values", "field", "The values to find; by default the middle of the field's range.");
  values.CountedBy = "count";
  return {
      .Name = "contour",
      .Summary = "Finds where a field has given values: surfaces in 3D cells, lines in 2D cells.",
      .Parameters = {plugin::FieldParameter("field", fit,
                                            "The field to contour; a vector goes by its magnitude."),
                     values,
                     plugin::IntegerParameter(
                         "count", 1,
                         "Unless values are given, this many are spaced evenly inside the field's range.",
                         {1, 1000}),
                     plugin::FlagParameter(
                         "normals", false,
                         "Adds \"normals\", or \"line-normals\" for lines, pointing towards lower values.")},
      .Run = Contour,
      .CountGhostLayers =
          [](const cont::DataTree& input, const plugin::Arguments& arguments) {
            return arguments.GetFlag("normals") ? 1 : CountCurvedLayers(input, arguments);
          },
      .Keywords = {"isosurface", "isoline", "iso-contour", "level set", "marching cubes"},
      .OnEachSlab = plugin::SlabResult::CutCells};
}

}  // namespace vizlet::cut
