#include "Neighbours.h"

namespace vizlet::pointcloud {
namespace {

struct MeanDistance : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, Neighbours, FieldOut spacing);
  using ExecutionSignature = void(_1, ValuesAt<_1, _2>, _3);

  VIZLET_EXEC void operator()(const Vec3f_64& point, const auto& around, Float64& spacing) const {
    for (const Vec3f_64& other : around) spacing += Magnitude(other - point) / around.GetNumberOfComponents();
  }
};

}  // namespace

void AddPointSpacing(plugin::Plugin& plugin) {
  plugin.AddWorklet<MeanDistance, Vec3f_64>(
      {.Name = "point-spacing",
       .Summary =
           "Adds \"spacing\", each point's mean distance from its neighbours, by which strays stand out.",
       .ArgumentNames = {"coordinates", "neighbours", "spacing"},
       .Parameters = {NeighbourCount()}});
}

}  // namespace vizlet::pointcloud
