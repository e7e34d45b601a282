#include "contour/CaseTable.h"
#include "contour/CutCells.h"
#include "contour/CutSolid.h"

namespace vizlet::cut {
namespace {

struct CutByTable : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, WholeArrayIn sides, WholeArrayIn coordinates, ExecObject table,
                                EmitOut triangles, EmitOut sources);
  using ExecutionSignature = void(InputIndex, CellShape, PointIndices, _2, _3, _4, _5, _6);
  static constexpr bool HasVectorVariants = true;

  bool KeepsSources;

  template <typename Ids>
  VIZLET_EXEC void operator()(Id cell, auto shapeTag, const Ids& ids, const auto& sides,
                              const auto& coordinates, const CaseTable::OnDevice& table, auto& triangles,
                              auto& sources) const {
    const ShapeCases& shape = table.Shapes[shapeTag.Id];
    const IdComponent corners = StaticVecLike<Ids> ? ids.GetNumberOfComponents() : shape.Corners;
    Int32 above = 0;
    for (IdComponent corner = 0; corner < corners; ++corner) above |= Int32{sides.Get(ids[corner])} << corner;
    // A shape without a table has no corners, and so comes to the first case of all, which is empty.
    const Case found = table.Cases[shape.FirstCase + above];

    const bool isMirrored = !triangles.IsCounting && IsMirrored(shape.Model, corners, ids, coordinates);
    triangles(Int32{found.Count}, [&](Int32 i) {
      const CaseTriangle& triangle = table.Triangles[found.First + i][isMirrored];
      const auto key = [&](IdComponent point) {
        return cont::EdgeKey(ids[triangle[point][0]], ids[triangle[point][1]]);
      };
      return Triangle(key(0), key(1), key(2));
    });
    if (KeepsSources) sources(Int32{found.Count}, [cell](Int32) { return cell; });
  }
};

}  // namespace

Soup CutSolids(const Job& job, const cont::ArrayHandle<bool>& isAbove) {
  std::vector<UInt8> shapes;
  for (const cont::ShapeCount& count : job.Mesh.GetCellSet().GetShapeCounts()) {
    if (IsFixedSolid(count.Shape)) shapes.push_back(count.Shape);
  }
  if (shapes.empty()) return {};
  using CellSets = List<cont::CellSetTetrahedra, cont::CellSetHexahedra, cont::CellSetSingleType<>,
                        cont::CellSetExplicit<>>;
  cont::ArrayHandle<Triangle> triangles;
  cont::ArrayHandle<Id> sources;
  cont::Invoker{}(CutByTable{{}, job.KeepsCellSources}, job.Mesh.GetCellSet().ResetCellSetList<CellSets>(),
                  isAbove, job.Mesh.GetCoordinateSystem().GetPoints(), CaseTable(shapes), triangles, sources);
  return {cont::make_ArrayHandleOver<cont::EdgeKey>(triangles.GetStorage().GetBuffer()), sources};
}

}  // namespace vizlet::cut
