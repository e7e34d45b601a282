// Central differences of both the field and the points, on a grid whose points may lie anywhere.
#include <vizlet/vizlet.h>

#include "gradient/Slopes.h"

namespace vizlet::derive {
namespace {

template <IdComponent N>
struct DifferenceNeighbours : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, WholeArrayIn places, WholeArrayIn values,
                                WholeArrayOut gradients);
  static constexpr bool HasVectorVariants = false;

  Batch<N> Part;
  /// With the grid's own axes first.
  Id3 Points;
  IdComponent Dimension;

  VIZLET_EXEC void operator()(Id point, const auto& places, const auto& values, const auto& gradients) const {
    const auto estimate = [&](const Id3& at) {
      Vec<Vec3f_64, 3> edges;
      Vec<Vec<Float64, N>, 3> rises;
      const Id middle = exec::FlatIndex(at, Points);
      for (Id axis = 0, step = 1; axis < 3; step *= Points[axis++]) {
        const Id behind = at[axis] > 0 ? middle - step : middle;
        const Id ahead = at[axis] + 1 < Points[axis] ? middle + step : middle;
        edges[axis] = places.Get(ahead) - places.Get(behind);
        rises[axis] = Part.Read(values, ahead) - Part.Read(values, behind);
      }
      return Slopes<N>::OfEdges(Dimension, edges, rises);
    };
    const Id3 at = exec::LogicalIndex(point, Points);
    Slopes<N> slopes = estimate(at);
    // Where the grid collapses, as on the axis of a polar one, the points around stand in.
    for (Id i = slopes.IsSound(Dimension) ? 27 : 0; i < 27; ++i) {
      const Id3 near = at + exec::LogicalIndex(i, Id3(3)) - Id3(1);
      if (near == Clamp(near, Id3(0), Points - Id3(1))) slopes += estimate(near);
    }
    Part.Write(gradients, point, slopes);
  }
};

}  // namespace

cont::UnknownArrayHandle DifferentiateOnCurvedGrid(const cont::DataSet& grid, const cont::Field& field) {
  const Id3 dimensions = grid.GetCellSet().GetExtent().PointDimensions;
  const Id3 axes = OrderAxes(dimensions);
  const Id3 points(dimensions[axes[0]], dimensions[axes[1]], dimensions[axes[2]]);
  return DifferentiateInBatches(
      field, [&]<IdComponent N>(Batch<N> part, const auto& values, const auto& gradients) {
        cont::Invoker{}(DifferenceNeighbours<N>{{}, part, points, grid.GetCellSet().GetGridDimension()},
                        cont::ArrayHandleIndex(grid.GetNumberOfPoints()),
                        grid.GetCoordinateSystem().GetPoints(), values, gradients);
      });
}

}  // namespace vizlet::derive
