#include "contour/LevelSet.h"

namespace vizlet::cut {
namespace {

/// As long as twice the triangle's area, and zero for a line or a vertex.
struct AreaVector : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint corners, FieldOutCell areas);
  using ExecutionSignature = _3(_2);

  VIZLET_EXEC Vec3f_64 operator()(const auto& corners) const {
    return corners.GetNumberOfComponents() < 3 ? Vec3f_64(0)
                                               : TriangleNormal(corners[0], corners[1], corners[2]);
  }
};

struct MeanDirection : worklet::WorkletVisitPointsWithCells {
  using ControlSignature = void(CellSetIn, FieldInCell areas, FieldOutPoint normals);
  using ExecutionSignature = _3(_2);

  VIZLET_EXEC Vec3f_64 operator()(const auto& areas) const {
    Vec3f_64 sum(0);
    for (const Vec3f_64& area : areas) sum += area;
    // The two sides of a sheet without thickness cancel, and either will do.
    for (IdComponent i = 0; i < areas.GetNumberOfComponents() && MagnitudeSquared(sum) == 0; ++i)
      sum = areas[i];
    return MagnitudeSquared(sum) > 0 ? Normal(sum) : Vec3f_64(0);
  }
};

}  // namespace

cont::Field ComputeNormals(const cont::DataSet& surface) {
  const auto cells = surface.GetCellSet().ResetCellSetList<cont::CellSetListUnstructured>();
  cont::ArrayHandle<Vec3f_64> areas;
  cont::ArrayHandle<Vec3f_32> normals;
  cont::Invoker{}(AreaVector{}, cells, surface.GetCoordinateSystem().GetPoints(), areas);
  cont::Invoker{}(MeanDirection{}, cells, areas, normals);
  return NameNormals(normals);
}

cont::Field NameNormals(const cont::ArrayHandle<Vec3f_32>& normals) {
  return cont::make_FieldPoint("normals", normals).WithRole(cont::FieldRole::Normals);
}

}  // namespace vizlet::cut
