#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/plugin/AddWorklet.h>
#include <vizlet/worklet/WorkletMapField.h>

#include "Neighbours.h"

namespace vizlet::pointcloud {
namespace {

struct MeanDistance : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, Neighbours, WholeArrayIn points, FieldOut spacing);

  VIZLET_EXEC void operator()(const Vec3f_64& point, const auto& neighbours, const auto& points,
                              Float64& spacing) const {
    const IdComponent count = neighbours.GetNumberOfComponents();
    for (IdComponent i = 0; i < count; ++i) spacing += Magnitude(points.Get(neighbours[i]) - point) / count;
  }
};

}  // namespace

void AddPointSpacing(plugin::Plugin& plugin) {
  plugin.AddWorklet<MeanDistance, Vec3f_64, void, Vec3f_64>(
      {.Name = "point-spacing",
       .Summary =
           "Adds \"spacing\", each point's mean distance from its neighbours, by which strays stand out.",
       .ArgumentNames = {"coordinates", "neighbours", "coordinates", "spacing"},
       .Parameters = {NeighbourCount()}});
}

}  // namespace vizlet::pointcloud
