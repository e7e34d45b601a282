#include "Neighbours.h"

namespace vizlet::pointcloud {
namespace {

/// The normal of the plane that best fits a point and its neighbours.
struct FitPlane : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, Neighbours, FieldOut normal);
  using ExecutionSignature = _3(_1, ValuesAt<_1, _2>);

  Vec3f_64 Middle;

  VIZLET_EXEC Vec3f_64 operator()(const Vec3f_64& point, const auto& around) const {
    Vec3f_64 sum(0);
    Matrix3f_64 scatter{};
    for (const Vec3f_64& other : around) {
      sum += other - point;
      scatter += MatrixOuterProduct(other - point, other - point);
    }
    scatter -= MatrixOuterProduct(sum, sum) / (around.GetNumberOfComponents() + 1);
    const Vec3f_64 normal = SolveEigensystem(scatter).Vectors[2];
    // A flat cloud has no outside, so a fixed slant decides there.
    const Float64 outwards = Dot(normal, point - Middle);
    const bool isFlat = Abs(outwards) <= 1e-6 * Magnitude(point - Middle);
    return (isFlat ? Dot(normal, Vec3f_64(0.1, 0.3, 1)) : outwards) < 0 ? -normal : normal;
  }
};

cont::DataSet Estimate(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const cont::CoordinateSystem& points = input.GetCoordinateSystem();
  cont::ArrayHandle<Vec3f_32> normals;
  cont::Invoker{}(FitPlane{{}, points.GetBounds().Center()}, points.GetPoints(),
                  arguments.BuildTag<Neighbours>(input), normals);
  cont::DataSet output = input;
  output.AddField(cont::make_FieldPoint("normals", normals).WithRole(cont::FieldRole::Normals));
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
