#include "contour/Contour.h"

#include <algorithm>

#include <vizlet/core/CellTypes.h>
#include <vizlet/core/Text.h>

#include "contour/LevelSet.h"

namespace vizlet::cut {
namespace {

using cont::DataSet;
using cont::Field;

void CheckShapes(const DataSet& mesh) {
  for (const auto& [shape, count] : mesh.GetCellSet().GetShapeCounts()) {
    if (shape <= CELL_SHAPE_HEXAGONAL_PRISM || shape == CELL_SHAPE_POLYHEDRON) continue;
    const char* name = GetCellTypeInfo(shape).Name;
    throw cont::ErrorFilterExecution("the mesh has " + std::to_string(count) + " cells of type " +
                                     std::to_string(shape) + " (" + (name != nullptr ? name : "unknown") +
                                     "), but only linear cells can be contoured; put -f triangulate first");
  }
}

LevelSet FindLevel(const DataSet& mesh, const Field& field, Float64 level, cont::Tie tie) {
  const cont::UnknownCellSet& cells = mesh.GetCellSet();
  const bool isGrid = cells.GetGridDimension() == 3 && cells.GetNumberOfCells() > 0;
  const Id rowLength = isGrid ? cells.GetExtent().PointDimensions[0] : field.GetNumberOfValues();
  Job job{mesh, cont::ArrayHandleAnyNumbers(field.GetData()),
          cont::Classify(field.GetData(), level, rowLength, tie)};

  const bool isIrregular = job.Sides.HasNanOrTie || mesh.HasField(cont::GhostFieldName);
  job.KeepsPointSources =
      isIrregular || field.HoldsLabels() || std::ranges::count_if(mesh.GetFields(), &Field::IsPointField) > 1;
  job.KeepsCellSources = isIrregular || std::ranges::any_of(mesh.GetFields(), &Field::IsCellField);
  const LevelSet set = isGrid ? CutGrid(job) : CutCells(job);
  return isIrregular || set.HasCollapsed ? Tidy(set, job) : set;
}

/// Writes a value of the field with the digits that its type has.
std::string Written(const Field& field, Float64 value) {
  return field.GetComponentType() == cont::ScalarType::Float32 ? FormatNumber(static_cast<Float32>(value))
                                                               : FormatNumber(value);
}

DataSet Contour(const DataSet& input, const plugin::Arguments& arguments) {
  CheckShapes(input);
  const Field field = arguments.GetField("field", input);
  DataSet mesh = input;
  mesh.AddField(field);

  std::vector<LevelSet> sets;
  const std::vector<Float64> levels = arguments.GetList("values");
  for (auto level = levels.begin(); level != levels.end(); ++level) {
    if (std::find(levels.begin(), level, *level) != level) continue;
    LevelSet& set = sets.emplace_back(FindLevel(mesh, field, *level, cont::Tie::Above));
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
      set = FindLevel(mesh, field, *level, cont::Tie::Below);
    }
  }

  DataSet output = Assemble(sets, mesh, field);
  if (arguments.GetFlag("normals")) {
    const auto& shapes = output.GetCellSet().GetShapeCounts();
    if (shapes.empty() || shapes.back().Shape == CELL_SHAPE_TRIANGLE) {
      output.AddField(ComputeNormals(output));
    } else {
      arguments.Note(
          "only surfaces have normals, and the contour of cells below three dimensions is not one");
    }
  }
  return output;
}

}  // namespace

plugin::Filter ContourFilter() {
  return {
      .Name = "contour",
      .Summary = "Finds where a field has given values: surfaces in 3D cells, lines in 2D cells.",
      .Parameters =
          {plugin::FieldParameter("field", plugin::FieldFit::PointScalar(), "The field to contour."),
           plugin::LevelsParameter("values", "field",
                                   "The values to find; by default the middle of the field's range."),
           plugin::FlagParameter("normals", false,
                                 "Adds the point field \"normals\", which points towards higher values.")},
      .Run = Contour};
}

}  // namespace vizlet::cut
