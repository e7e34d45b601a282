// A collapse moves a point onto a neighbour, which removes the two triangles between them. No other point
// moves, so those that stay keep their places and values.
#pragma once

#include <vizlet/cont/arg/ExecObject.h>
#include <vizlet/cont/data/CellSetExplicit.h>

#include "decimate/Quadric.h"

namespace vizlet::reshape {

/// What a worklet sees of `Triangles`.
struct TrianglesAround {
  exec::ConnectivityLinks OfPoint;
  exec::ConnectivitySingleType Corners;
  exec::ArrayPortalBasic<const Vec3f_64> Points;

  /// Calls `visit(a, b)` for each triangle that runs from `point` to `a` to `b`.
  template <std::invocable<Id, Id> Visit>
  VIZLET_EXEC void ForEach(Id point, const Visit& visit) const {
    for (Id link = OfPoint.Offsets.Get(point), end = OfPoint.Offsets.Get(point + 1); link < end; ++link) {
      const Id first = 3 * OfPoint.Indices.Get(link);
      const Id3 ids(Corners.Indices.Get(first), Corners.Indices.Get(first + 1),
                    Corners.Indices.Get(first + 2));
      const IdComponent own = ids[0] == point ? 0 : ids[1] == point ? 1 : 2;
      visit(ids[(own + 1) % 3], ids[(own + 2) % 3]);
    }
  }
};

/// The triangles that are left, over all the points. None has a point twice.
struct Triangles : cont::ExecutionObjectBase {
  cont::CellSetSingleType<> Cells;
  cont::ArrayHandle<Vec3f_64> Points;

  TrianglesAround PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const {
    return {Cells.PrepareForInput(device, TopologyElementTagPoint{}, TopologyElementTagCell{}, token),
            Cells.PrepareForInput(device, TopologyElementTagCell{}, TopologyElementTagPoint{}, token),
            Points.PrepareForInput(device, token)};
  }
};

struct Collapse {
  Id From;
  Id To;
};

/// The cheapest collapse of each of the `points` that has a sound one, the cheapest of all first. A sound one
/// turns no triangle over, keeps the topology, and moves no point of a boundary or junction.
cont::ArrayHandle<Collapse> FindCollapses(const Triangles& triangles,
                                          const cont::ArrayHandle<Quadric>& quadrics,
                                          const cont::ArrayHandle<Id>& points);

/// Many of the `collapses`, and one at least, that stay sound when they are done together.
cont::ArrayHandle<Collapse> ChooseIndependent(const Triangles& triangles,
                                              const cont::ArrayHandle<Collapse>& collapses);

}  // namespace vizlet::reshape
