// Keeps the part of a mesh of tetrahedra in which a field is above a value.
#include <vizlet/vizlet.h>
using namespace vizlet;

struct ClipTetrahedra : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint values, MeshOut);
  using ExecutionSignature = void(CellShape, PointIndices, _2, _3);

  Float64 Level;

  VIZLET_EXEC void operator()(auto shape, const auto& ids, const auto& values, auto& mesh) const {
    if (shape.Id != CELL_SHAPE_TETRA)
      return RaiseError("the mesh has cells that are not tetrahedra; put triangulate first, or use clip");
    const Vec4f_64 heights(values[0] - Level, values[1] - Level, values[2] - Level, values[3] - Level);
    int above = 0;
    int below = 0;
    for (const Float64 height : heights) above += height > 0;
    for (const Float64 height : heights) below += height < 0;
    if ((above == 0 && below > 0) || !IsFinite(ReduceSum(heights))) return;
    if (below == 0) return mesh.KeepCell();

    // Sorts the corners from the highest down. An odd number of swaps would turn the cell inside out, so one
    // more follows, between two corners that are treated alike.
    IdComponent4 order(0, 1, 2, 3);
    bool isOdd = false;
    for (IdComponent i = 1; i < 4; ++i) {
      for (IdComponent j = i; j > 0 && heights[order[j]] > heights[order[j - 1]]; --j, isOdd = !isOdd)
        Swap(order[j], order[j - 1]);
    }
    if (isOdd) Swap(order[above == 1 ? 2 : 0], order[above == 1 ? 3 : 1]);

    const auto corner = [&](IdComponent i) -> Id { return ids[order[i]]; };
    // Cells that share an edge get the same point. A corner that lies on the level is its own crossing.
    const auto cut = [&](IdComponent from, IdComponent to) {
      const Float64 height = heights[order[from]];
      return mesh.AddEdgePoint(corner(from), corner(to), height / (height - heights[order[to]]));
    };
    if (above == 1) {
      mesh.AddCell(CELL_SHAPE_TETRA, {corner(0), cut(0, 1), cut(0, 2), cut(0, 3)});
    } else if (above == 3) {
      mesh.AddCell(CELL_SHAPE_WEDGE, {corner(0), corner(1), corner(2), cut(0, 3), cut(1, 3), cut(2, 3)});
    } else if (below == 2) {
      mesh.AddCell(CELL_SHAPE_WEDGE, {corner(0), cut(0, 2), cut(0, 3), corner(1), cut(1, 2), cut(1, 3)});
    } else {
      mesh.AddCell(CELL_SHAPE_PYRAMID, {corner(0), cut(0, 3), cut(1, 3), corner(1), corner(2)});
    }
  }
};

VIZLET_PLUGIN(plugin) {
  plugin.AddWorklet<ClipTetrahedra>(
      {.Name = "clip-tetrahedra",
       .Summary = "Cuts away the part of each tetrahedron in which a field is below a value.",
       .Parameters = {plugin::LevelParameter("value", "field", "What lies above it is kept.")},
       .Make = [](const plugin::Arguments& given) {
         return ClipTetrahedra{{}, given.GetNumber("value")};
       }});
}
