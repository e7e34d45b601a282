// cell-to-point and point-to-cell.
#include "Derive.h"

namespace vizlet::derive {
namespace {

using cont::Field;
using Place = Field::Association;

/// The ids of points are not those of cells, so neither takes the other's role.
bool CanMove(const Field& field) {
  return !DescribesMesh(field) && !field.HasRole(cont::FieldRole::GlobalIds) &&
         !field.HasRole(cont::FieldRole::PedigreeIds);
}

cont::DataTree Move(const cont::DataTree& input, const plugin::Arguments& arguments, Place from, Place to) {
  std::vector<Field> known = plugin::CollectFields(input);
  std::erase_if(known, [&](const Field& field) { return field.GetAssociation() != from; });
  const plugin::FieldPatterns listed(arguments.GetText("fields"), known);
  return arguments.MapBlocks(input, [&](const cont::DataSet& mesh, const plugin::Arguments& own) {
    if (mesh.IsTable()) return mesh;
    if (mesh.GetNumberOfCells() == 0 && mesh.GetNumberOfPoints() > 0) {
      own.Note("points without cells keep their fields as they are");
      return mesh;
    }
    const auto moves = [&](const Field& field) {
      if (field.GetAssociation() != from || !listed.Matches(field.GetName()) || !CanMove(field)) return false;
      // What the solver wrote there is better than a mean, so only a field's full name replaces it.
      return !mesh.HasField(field.GetName(), to) || (listed.Names(field.GetName()) && !field.HoldsLabels());
    };
    cont::DataSet output = mesh;
    if (!own.GetFlag("keep")) output.RemoveFields(moves);
    for (const Field& field : mesh.GetFields()) {
      if (moves(field)) output.AddField(MoveField(field, mesh, own));
    }
    return output;
  });
}

/// A field that is named is needed, since a name that none has is an error.
plugin::DataRequest NeedsMovedFields(const plugin::DataRequest& wanted, const plugin::Settings& given) {
  plugin::DataRequest needs{.Fields = wanted.Fields};
  if (needs.Fields && given.contains("fields")) {
    const plugin::FieldPatterns listed(given.at("fields"));
    needs.Fields->insert(needs.Fields->end(), listed.GetNames().begin(), listed.GetNames().end());
  }
  return needs;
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
          .GhostLayers = to == Place::Points ? 1 : 0,
          .NeedsMesh = true,
          .Needs = NeedsMovedFields,
          .OnEachSlab = plugin::SlabResult::SameGrid};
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
