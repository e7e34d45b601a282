#include <vizlet/trials/Totals.h>

#include <algorithm>

#include <vizlet/cont/BlockSeams.h>
#include <vizlet/pipeline/RunFilter.h>
#include <vizlet/trials/Meshes.h>

namespace vizlet::trials {
namespace {

void AddColumnsToTotals(const cont::DataSet& table, Totals& totals) {
  for (const cont::Field& column : table.GetFields()) {
    const std::string& name = column.GetName();
    if (!cont::IsNumeric(column.GetComponentType()) || name == "x" || name == "y" || name == "z" ||
        name == "block-id" || name.ends_with("-position"))
      continue;
    const std::vector<Float64> numbers = NumbersOf(column);
    totals[name].resize(numbers.size());
    std::ranges::transform(numbers, totals[name], totals[name].begin(), std::plus());
  }
}

}  // namespace

Totals FindTotals(const plugin::Registry& registry, const cont::DataTree& result) {
  IdComponent dimension = 0;
  for (const cont::DataSet& leaf : result.GetLeaves())
    dimension = std::max(dimension, cont::GetHighestDimension(leaf));
  // The flux of the coordinates tells which way a surface faces.
  const plugin::Settings settings = dimension == 2 ? plugin::Settings{{"flux", "place"}} : plugin::Settings{};
  Totals totals;
  for (cont::DataSet leaf : result.GetLeaves()) {
    if (leaf.IsTable()) AddColumnsToTotals(leaf, totals);
    if (leaf.GetNumberOfCells() == 0 || cont::GetHighestDimension(leaf) < dimension) continue;
    leaf.AddPointField("place", cont::Snapshot(leaf.GetCoordinateSystem().GetPoints()));
    AddColumnsToTotals(
        pipeline::RunFilter(registry, *registry.GetFilter("integrate"), settings, leaf).Output.Leaf.value(),
        totals);
  }
  return totals;
}

}  // namespace vizlet::trials
