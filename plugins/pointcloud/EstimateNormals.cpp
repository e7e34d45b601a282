#include <vizlet/cont/Invoker.h>
#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/worklet/WorkletMapField.h>

#include "Neighbours.h"

namespace vizlet::pointcloud {
namespace {

using Rows = Vec<Vec3f_64, 3>;

/// The eigenvector of a symmetric matrix's least eigenvalue, by Jacobi's rotations.
VIZLET_EXEC Vec3f_64 LeastAxis(Rows matrix) {
  Rows axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (int turn = 0; turn < 18; ++turn) {
    const int p = turn % 3;
    const int q = (turn + 1) % 3;
    if (matrix[p][q] == 0) continue;
    const Float64 ratio = (matrix[q][q] - matrix[p][p]) / (2 * matrix[p][q]);
    const Float64 tangent = CopySign(1.0, ratio) / (Abs(ratio) + Sqrt(ratio * ratio + 1));
    const auto rotate = [tangent, cosine = 1 / Sqrt(tangent * tangent + 1)](auto& a, auto& b) {
      const auto before = a;
      a = (a - b * tangent) * cosine;
      b = (b + before * tangent) * cosine;
    };
    rotate(matrix[p], matrix[q]);
    for (int row = 0; row < 3; ++row) rotate(matrix[row][p], matrix[row][q]);
    rotate(axes[p], axes[q]);
  }
  const int lesser = matrix[0][0] < matrix[1][1] ? 0 : 1;
  return axes[matrix[lesser][lesser] < matrix[2][2] ? lesser : 2];
}

/// The normal of the plane that best fits a point and its neighbours.
struct FitPlane : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, Neighbours, WholeArrayIn points, FieldOut normal);
  using ExecutionSignature = _4(_1, _2, _3);
  static constexpr bool HasVectorVariants = false;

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
    const Vec3f_64 normal = LeastAxis(scatter);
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
                    .Run = Estimate});
}

}  // namespace vizlet::pointcloud
