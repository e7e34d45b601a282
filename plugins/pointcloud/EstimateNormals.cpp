#include <vizlet/core/Eigensystem.h>
#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

#include "Neighbours.h"

namespace vizlet::pointcloud {
namespace {

using Rows = Vec<Vec3f_64, 3>;

/// The normal of the plane that best fits a point and its neighbours.
struct FitPlane : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, Neighbours, WholeArrayIn points, FieldOut normal);
  using ExecutionSignature = _4(_1, _2, _3);

  Vec3f_64 Middle;

  VIZLET_EXEC Vec3f_64 operator()(const Vec3f_64& point, const auto& neighbours, const auto& points) const {
    Vec3f_64 sum(0);
    Rows scatter{};
    for (IdComponent i = 0; i < neighbours.GetNumberOfComponents(); ++i) {
      const Vec3f_64 offset = points.Get(neighbours[i]) - point;
      sum += offset;
      for (int row = 0; row < 3; ++row) scatter[row] += offset * offset[row];
    }
    for (int row = 0; row < 3; ++row)
      scatter[row] -= sum * sum[row] / (neighbours.GetNumberOfComponents() + 1);
    const Vec3f_64 normal = SolveEigensystem(scatter).Vectors[2];
    // A flat cloud has no outside, so a fixed slant decides there.
    const Float64 outwards = Dot(normal, point - Middle);
    const bool isFlat = Abs(outwards) <= 1e-6 * Magnitude(point - Middle);
    return (isFlat ? Dot(normal, Vec3f_64(0.1, 0.3, 1)) : outwards) < 0 ? -normal : normal;
  }
};

cont::DataSet Estimate(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const auto points = input.GetCoordinateSystem().GetPoints();
  cont::ArrayHandle<Vec3f_32> normals;
  cont::Invoker{}(FitPlane{{}, input.GetCoordinateSystem().GetBounds().Center()}, points,
                  arguments.BuildTag<Neighbours>(input), points, normals);
  cont::Field field = cont::make_FieldPoint("normals", normals);
  field.SetRole(cont::FieldRole::Normals);
  cont::DataSet output = input;
  output.AddField(field);
  return output;
}

}  // namespace

void AddEstimateNormals(plugin::Plugin& plugin) {
  plugin::Parameter count = NeighbourCount();
  count.Limits.Min = 2;
  plugin.AddFilter({.Name = "estimate-normals",
                    .Summary = "Adds \"normals\" of the plane through each point's neighbours, facing away "
                               "from the middle of the data.",
                    .Parameters = {count},
                    .Run = Estimate,
                    .GhostLayers = plugin::AllLayers});
}

}  // namespace vizlet::pointcloud
