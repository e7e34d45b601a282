#pragma once

#include "contour/CutSolid.h"
#include "contour/LevelSet.h"

namespace vizlet::cut {

/// Whether this is one of the solids with fixed faces, from the tetrahedron to the hexagonal prism.
constexpr bool IsFixedSolid(UInt8 shape) {
  return shape >= CELL_SHAPE_TETRA && shape <= CELL_SHAPE_HEXAGONAL_PRISM;
}

/// The corners of a solid about their mean.
using ModelCorners = Vec<Vec3f_32, 12>;

/// A cell in its parametric shape. Cases are derived in it, so they do not depend on a real cell's shape.
struct Model {
  std::vector<Vec3f_64> Corners;
  ModelCorners Centred = {};
  Faces Sides;

  /// The level that crosses the middle of each edge, where bit `i` of `above` says corner `i`'s side.
  Level Part(UInt32 above) const;
};

/// The model of a fixed solid, or of a triangle, pixel or quadrilateral, which is its own one side.
const Model& GetModel(UInt8 shape);

/// A number that is negative if a solid is the mirror image of its model. `reach(corner)` is the way to a
/// corner from the first.
template <std::invocable<IdComponent> Reach>
VIZLET_EXEC auto MeasureHandedness(const ModelCorners& model, IdComponent corners, const Reach& reach) {
  if (corners == 4) return TripleProduct(reach(1), reach(2), reach(3));
  // The images of the model's axes under the linear map that best takes it to the cell, but for their
  // lengths.
  using Point = std::remove_cvref_t<decltype(reach(0))>;
  using Real = typename Point::ComponentType;
  Vec<Point, 3> axes{};
  for (IdComponent corner = 1; corner < corners; ++corner) {
    Point point = reach(corner);
    for (IdComponent axis = 0; axis < 3; ++axis) axes[axis] += point * Real(model[corner][axis]);
  }
  return TripleProduct(axes[0], axes[1], axes[2]);
}

/// Whether a solid is the mirror image of its model. Files have cells of both windings, even side by side.
template <typename Ids, typename Coordinates>
VIZLET_EXEC bool IsMirrored(const ModelCorners& model, IdComponent corners, const Ids& ids,
                            const Coordinates& coordinates) {
  Vec3f_64 origin = coordinates.Get(ids[0]);
  return MeasureHandedness(model, corners, [&](IdComponent corner) -> Vec3f_64 {
           return coordinates.Get(ids[corner]) - origin;
         }) < 0;
}

}  // namespace vizlet::cut
