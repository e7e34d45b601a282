#include "Meshes.h"
#include "Reshape.h"
#include "merge/Merge.h"

namespace vizlet::reshape {

cont::DataSet MergePoints(const cont::DataSet& mesh, Float64 tolerance) {
  const cont::DataSet visible = WithoutGhosts(mesh);
  if (visible.GetNumberOfPoints() == 0) return visible;
  return MergeInto(visible, FindNearPoints(visible.GetCoordinateSystem(), tolerance));
}

plugin::Filter MergePointsFilter() {
  return {.Name = "merge-points",
          .Summary = "Makes one point of those at the same place, and removes the cells that collapse.",
          .Parameters = {plugin::NumberParameter(
              "tolerance", 0, "The greatest distance between points that are merged.", {0, Infinity64()})},
          .Run =
              [](const cont::DataSet& input, const plugin::Arguments& arguments) {
                return MergePoints(input, arguments.GetNumber("tolerance"));
              },
          .GhostLayers = plugin::AllLayers,
          .Keywords = {"clean", "weld", "clean to grid"}};
}

}  // namespace vizlet::reshape
