#include <vizlet/cont/Invoker.h>
#include <vizlet/worklet/WorkletMapTopology.h>

#include "contour/CaseTable.h"
#include "contour/CutCells.h"
#include "contour/CutSolid.h"

namespace vizlet::cut {
namespace {

/// Whether a cell is the mirror image of its model. Files have cells of both windings, even side by side.
VIZLET_EXEC bool IsMirrored(const ShapeCases& shape, IdComponent corners, const auto& ids,
                            const auto& coordinates) {
  const Vec3f_64 origin = coordinates.Get(ids[0]);
  if (corners == 4)
    return TripleProduct(coordinates.Get(ids[1]) - origin, coordinates.Get(ids[2]) - origin,
                         coordinates.Get(ids[3]) - origin) < 0;
  // The images of the model's axes under the linear map that best takes it to the cell, but for their
  // lengths.
  Vec<Vec3f_64, 3> axes{};
  for (IdComponent corner = 1; corner < corners; ++corner) {
    const Vec3f_64 point = coordinates.Get(ids[corner]) - origin;
    for (IdComponent axis = 0; axis < 3; ++axis) axes[axis] += point * shape.Model[corner][axis];
  }
  return TripleProduct(axes[0], axes[1], axes[2]) < 0;
}

struct CutByTable : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, WholeArrayIn sides, WholeArrayIn coordinates, ExecObject table,
                                EmitOut triangles, EmitOut sources);
  using ExecutionSignature = void(InputIndex, CellShape, PointIndices, _2, _3, _4, _5, _6);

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

    const bool isMirrored = !triangles.IsCounting && IsMirrored(shape, corners, ids, coordinates);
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

struct CutByFaces : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, ExecObject faces, WholeArrayIn sides, WholeArrayIn values,
                                WholeArrayIn coordinates, EmitOut triangles, EmitOut sources);
  using ExecutionSignature = void(InputIndex, PointIndices, _2, _3, _4, _5, _6, _7);
  static constexpr bool HasVectorVariants = false;

  Float64 Level;
  bool KeepsSources;

  void operator()(Id cell, const auto& ids, const exec::PolyhedronFaces& polyhedra, const auto& sides,
                  const auto& values, const auto& coordinates, auto& triangles, auto& sources) const {
    IdComponent above = 0;
    for (IdComponent i = 0; i < ids.GetNumberOfComponents(); ++i) above += sides.Get(ids[i]) ? 1 : 0;
    if (above == 0 || above == ids.GetNumberOfComponents() || polyhedra.GetNumberOfFaces(cell) == 0) return;
    for (const Triangle& triangle : Cut(cell, polyhedra, sides, values, coordinates)) {
      triangles(triangle);
      if (KeepsSources) sources(cell);
    }
  }

  __attribute__((noinline)) std::vector<Triangle> Cut(Id cell, const exec::PolyhedronFaces& polyhedra,
                                                      const auto& sides, const auto& values,
                                                      const auto& coordinates) const {
    Faces faces;
    for (IdComponent index = 0; index < polyhedra.GetNumberOfFaces(cell); ++index) {
      const auto face = polyhedra.GetFace(cell, index);
      faces.emplace_back();
      for (IdComponent i = 0; i < face.GetNumberOfComponents(); ++i) faces.back().push_back(face[i]);
    }
    OrientFaces(faces, [&](Id point) { return coordinates.Get(point); });
    return CutSolid(
        faces, [&](Id point) { return sides.Get(point); },
        [&](cont::EdgeKey edge) {
          return Between(coordinates.Get(edge.From), coordinates.Get(edge.To),
                         CrossingWeight(values.Get(edge.From), values.Get(edge.To), Level));
        });
  }
};

cont::ArrayHandle<cont::EdgeKey> Flatten(const cont::ArrayHandle<Triangle>& triangles) {
  return cont::make_ArrayHandleOver<cont::EdgeKey>(triangles.GetStorage().GetBuffer());
}

}  // namespace

Soup CutSolids(const Job& job, const cont::ArrayHandle<bool>& isAbove) {
  std::vector<UInt8> shapes;
  for (const cont::ShapeCount& count : job.Mesh.GetCellSet().GetShapeCounts()) {
    if (HasCaseTable(count.Shape)) shapes.push_back(count.Shape);
  }
  if (shapes.empty()) return {};
  using CellSets = List<cont::CellSetTetrahedra, cont::CellSetHexahedra, cont::CellSetSingleType<>,
                        cont::CellSetExplicit<>>;
  cont::ArrayHandle<Triangle> triangles;
  cont::ArrayHandle<Id> sources;
  cont::Invoker{}(CutByTable{{}, job.KeepsCellSources}, job.Mesh.GetCellSet().ResetCellSetList<CellSets>(),
                  isAbove, job.Mesh.GetCoordinateSystem().GetPoints(), CaseTable(shapes), triangles, sources);
  return {Flatten(triangles), sources};
}

Soup CutPolyhedra(const Job& job, const cont::ArrayHandle<bool>& isAbove) {
  const cont::UnknownCellSet& cells = job.Mesh.GetCellSet();
  if (cells.GetPolyhedronFaces().IsEmpty()) return {};
  cont::ArrayHandle<Triangle> triangles;
  cont::ArrayHandle<Id> sources;
  cont::Invoker{}(CutByFaces{{}, job.Sides.Level, job.KeepsCellSources},
                  cells.AsCellSet<cont::CellSetExplicit<>>(), cells.GetPolyhedronFaces(), isAbove, job.Values,
                  job.Mesh.GetCoordinateSystem().GetPoints(), triangles, sources);
  return {Flatten(triangles), sources};
}

}  // namespace vizlet::cut
