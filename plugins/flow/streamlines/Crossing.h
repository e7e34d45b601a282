// Finds the face of a cell that a way crosses at a place on its boundary, and the flow there.
#pragma once

#include <vizlet/vizlet.h>

#include "streamlines/Bank.h"

namespace vizlet::flow {

using VelocityPortal = exec::ArrayPortalAnyValues<Vec3f_64>;

struct Crossing {
  const exec::CellParts& Parts;
  const VelocityPortal& Velocities;
  exec::CellParts::Cell Cell;
  /// Of the surface, if the cell is no solid.
  Vec3f_64 Upward;
  Vec3f_64 Place;
  Vec3f_64 Way;
  /// How far from the face the place may be.
  Float64 Play;

  [[gnu::noinline]] VIZLET_EXEC FaceFlow FindFlow() const {
    const Side side = FindSide();
    FaceFlow flow{side.Normal};
    for (IdComponent i = 0; i < side.Count; ++i) flow.Mean += Velocities.Get(side[i]) / side.GetCount();
    Float64 heights = 0;
    for (const Id point : Cell.Points) {
      const Float64 height = Dot(Locate(point) - side.Middle, side.Normal);
      flow.Rise += (Velocities.Get(point) - flow.Mean) * height;
      heights += height;
    }
    return heights != 0 ? FaceFlow{side.Normal * CopySign(1.0, heights), flow.Mean, flow.Rise / heights}
                        : FaceFlow{};
  }

private:
  /// A facet of a solid, or two points of a surface's facet.
  struct Side {
    exec::PointList Facet = {};
    IdComponent First = 0;
    IdComponent Count = 0;
    Vec3f_64 Middle{0};
    Vec3f_64 Normal{0};
    /// Along the way.
    Float64 Distance = Infinity64();

    VIZLET_EXEC Id operator[](IdComponent index) const { return Facet[(First + index) % Facet.Count]; }
    VIZLET_EXEC Float64 GetCount() const { return Count; }
  };

  VIZLET_EXEC Vec3f_64 Locate(Id point) const { return Parts.Points.Get(point) - Place; }

  VIZLET_EXEC Side Measure(Side side) const {
    Vec3f_64 area = side.Count == 2 ? Cross(Upward, Locate(side[1]) - Locate(side[0])) : Vec3f_64(0);
    for (IdComponent i = 0; i < side.Count; ++i) {
      side.Middle += Locate(side[i]) / side.GetCount();
      if (side.Count > 2) area += Cross(Locate(side[i]), Locate(side[i + 1]));
    }
    if (!(Magnitude(area) > 0)) return side;
    side.Normal = Normal(area);
    Float64 warp = 0;
    for (IdComponent i = 0; i < side.Count; ++i)
      warp = Max(warp, Abs(Dot(Locate(side[i]) - side.Middle, side.Normal)));
    // A face that the way only runs along is never reached, however near it is.
    if (const Float64 slope = Abs(Dot(Way, side.Normal)); slope > 0)
      side.Distance = (Max(Abs(Dot(side.Middle, side.Normal)) - warp, 0.0) + Play) / slope;
    return side;
  }

  VIZLET_EXEC Side FindSide() const {
    const bool isSolid = Cell.GetDimension() == 3;
    Side nearest;
    for (IdComponent index = 0; index < Parts.GetNumberOfFacets(Cell); ++index) {
      const exec::PointList facet = Parts.GetFacet(Cell, index);
      for (IdComponent first = 0; first < (isSolid ? 1 : facet.Count); ++first) {
        const Side side = Measure({facet, first, isSolid ? facet.Count : 2});
        if (side.Distance < nearest.Distance) nearest = side;
      }
    }
    return nearest;
  }
};

}  // namespace vizlet::flow
