// Central differences of both the field and the points, on a grid whose points may lie anywhere.
#include "gradient/Slopes.h"

namespace vizlet::derive {
namespace {

template <IdComponent N>
struct DifferenceNeighbours : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, WholeArrayIn places, WholeArrayIn values,
                                WholeArrayOut gradients);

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
      const Slopes<N> slopes = Slopes<N>::OfEdges(Dimension, edges, rises);
      return HasCollapsed(places, at, edges) ? slopes * 1e-20 : slopes;
    };
    const Id3 at = exec::LogicalIndex(point, Points);
    Slopes<N> slopes = estimate(at);
    // Where the grid collapses, as at a pole or on an axis, the points around stand in.
    for (Id i = slopes.IsSound(Dimension) ? 27 : 0; i < 27; ++i) {
      const Id3 near = at + exec::LogicalIndex(i, Id3(3)) - Id3(1);
      if (near == Clamp(near, Id3(0), Points - Id3(1))) slopes += estimate(near);
    }
    Part.Write(gradients, point, slopes);
  }

  /// Whether the shortest edge is far longer at a point beside this one. In a boundary layer it is not.
  VIZLET_EXEC bool HasCollapsed(const auto& places, const Id3& at, const Vec<Vec3f_64, 3>& edges) const {
    const Vec3f_64 squares(Dot(edges[0], edges[0]), Dot(edges[1], edges[1]), Dot(edges[2], edges[2]));
    IdComponent shortest = 0;
    for (IdComponent axis = 1; axis < Dimension; ++axis)
      shortest = squares[axis] < squares[shortest] ? axis : shortest;
    if (squares[shortest] >= CollapsedShare * Max(squares[0], Max(squares[1], squares[2]))) return false;
    const auto place = [&](const Id3& near) {
      return places.Get(exec::FlatIndex(Clamp(near, Id3(0), Points - Id3(1)), Points));
    };
    Id3 along(0);
    along[shortest] = 1;
    for (IdComponent side = 0; side < 2 * Dimension; ++side) {
      if (side / 2 == shortest) continue;
      Id3 near = at;
      near[side / 2] += side % 2 == 0 ? -1 : 1;
      if (squares[shortest] < CollapsedShare * MagnitudeSquared(place(near + along) - place(near - along)))
        return true;
    }
    return false;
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
