// Moves the points of each cell towards its middle, so that the cells stand apart.
#include <vizlet/vizlet.h>
using namespace vizlet;

struct Shrink : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint places, MeshOut);
  using ExecutionSignature = void(PointIndices, _2, _3);

  Float64 Factor;

  VIZLET_EXEC void operator()(const auto& ids, const auto& places, auto& mesh) const {
    Vec3f_64 middle(0);
    for (const Vec3f_64& place : places) middle += place / places.GetNumberOfComponents();
    // The copy has the cell's shape and faces. Each new point has the fields of the old one.
    mesh.CopyCell([&](IdComponent i) { return mesh.AddPoint(Lerp(middle, places[i], Factor), ids[i]); });
  }
};

VIZLET_PLUGIN(plugin) {
  plugin.AddWorklet<Shrink, void, Vec3f_64>(
      {.Name = "shrink",
       .Summary = "Shrinks each cell towards its middle.",
       .ArgumentNames = {"cells", "coordinates", "mesh"},
       .Parameters = {plugin::NumberParameter("factor", 0.8, "The size that is left.", {0, 1})},
       .Make = [](const plugin::Arguments& given) {
         return Shrink{{}, given.GetNumber("factor")};
       }});
}
