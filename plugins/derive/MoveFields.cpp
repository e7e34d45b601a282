// cell-to-point and point-to-cell.
#include <vizlet/vizlet.h>
#include <vizlet/worklet/WorkletSumOntoPoints.h>

#include "Derive.h"
#include "FieldPatterns.h"

namespace vizlet::derive {
namespace {

using cont::Field;
using Place = Field::Association;

/// An element with no neighbour takes the label of the first of all.
struct FirstPoint : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldOutCell);
  using ExecutionSignature = _2(PointIndices);
  static constexpr bool HasVectorVariants = false;

  VIZLET_EXEC Id operator()(const auto& points) const {
    return points.GetNumberOfComponents() > 0 ? points[0] : 0;
  }
};

struct LastCell : worklet::WorkletSumOntoPoints {
  using ControlSignature = void(PointSharesIn, WholeCellSetIn<>, WholeArrayOut lasts);
  using Sum = Id;
  static constexpr bool HasVectorVariants = false;

  VIZLET_EXEC void Add(Id cell, const auto& sums, const auto& cells, const auto&) const {
    const auto points = cells.GetIndices(cell);
    for (IdComponent i = 0; i < points.GetNumberOfComponents(); ++i) sums[points[i]] = cell;
  }
  VIZLET_EXEC void Finish(Id point, Id cell, const auto&, const auto& lasts) const { lasts.Set(point, cell); }
};

cont::ArrayHandle<Id> PickSources(const cont::DataSet& mesh, Place to) {
  auto sources =
      cont::AllocateArrayHandle<Id>(to == Place::Cells ? mesh.GetNumberOfCells() : mesh.GetNumberOfPoints());
  if (to == Place::Cells) {
    cont::Invoker{}(FirstPoint{}, mesh.GetCellSet(), sources);
  } else {
    cont::Invoker{}(LastCell{}, cont::PointShares(mesh), mesh.GetCellSet(), sources);
  }
  return sources;
}

/// The ids of points are not those of cells, so neither takes the other's role or replaces it.
bool CanMove(const Field& field, const cont::DataSet& mesh, Place to) {
  if (DescribesMesh(field) || field.HasRole(cont::FieldRole::GlobalIds) ||
      field.HasRole(cont::FieldRole::PedigreeIds))
    return false;
  return !field.HoldsLabels() || !mesh.HasField(field.GetName(), to);
}

cont::DataTree Move(const cont::DataTree& input, const plugin::Arguments& arguments, Place from, Place to) {
  const std::vector<cont::DataSet> leaves = input.GetLeaves();
  if (!leaves.empty() && std::ranges::all_of(leaves, &cont::DataSet::IsTable))
    throw cont::ErrorFilterExecution("a mesh is needed, but the input is a table");
  std::vector<Field> known = CollectFields(input);
  std::erase_if(known, [&](const Field& field) { return field.GetAssociation() != from; });
  const FieldPatterns listed(arguments.GetText("fields"), known);
  return input.MapLeaves([&](const cont::DataSet& mesh) {
    if (mesh.IsTable()) return mesh;
    if (mesh.GetNumberOfCells() == 0 && mesh.GetNumberOfPoints() > 0) {
      arguments.Note("points without cells keep their fields as they are");
      return mesh;
    }
    cont::DataSet output = mesh;
    std::optional<cont::ArrayHandle<Id>> sources;
    for (const Field& field : mesh.GetFields()) {
      if (field.GetAssociation() != from || !listed.Matches(field.GetName()) || !CanMove(field, mesh, to))
        continue;
      if (!arguments.GetFlag("keep")) output.RemoveField(field.GetName(), from);
      if (field.HoldsLabels()) {
        if (!sources) sources = PickSources(mesh, to);
        output.AddField(field.WithData(cont::Gather(field.GetData(), *sources), to));
      } else {
        output.AddField(to == Place::Points ? worklet::AverageOntoPoints(field, mesh)
                                            : worklet::AverageOntoCells(field, mesh));
      }
    }
    return output;
  });
}

plugin::Filter Declare(std::string name, std::string summary, Place from, Place to) {
  return {.Name = std::move(name),
          .Summary = std::move(summary),
          .Parameters = {plugin::TextParameter("fields", "*",
                                               "Names with commas between them; * and ? are wildcards."),
                         plugin::FlagParameter("keep", false, "Keeps each field where it was, too.")},
          .RunOnTree = [from, to](
                           const cont::DataTree& input,
                           const plugin::Arguments& arguments) { return Move(input, arguments, from, to); },
          .GhostLayers = to == Place::Points ? 1 : 0};
}

}  // namespace

plugin::Filter CellToPointFilter() {
  return Declare("cell-to-point",
                 "Moves cell fields to the points: each gets the mean of the cells around it.", Place::Cells,
                 Place::Points);
}

plugin::Filter PointToCellFilter() {
  return Declare("point-to-cell", "Moves point fields to the cells: each gets the mean of its points.",
                 Place::Points, Place::Cells);
}

}  // namespace vizlet::derive
