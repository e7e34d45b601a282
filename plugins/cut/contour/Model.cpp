#include "contour/Model.h"

#include <array>

namespace vizlet::cut {
namespace {

Model MakeModel(CellShapeTagGeneric shape) {
  Model model;
  const IdComponent count = CellShapePointCount(shape.Id);
  Vec3f_64 mean(0);
  for (IdComponent corner = 0; corner < count; ++corner) {
    (void)exec::ParametricCoordinatesPoint(count, corner, shape, model.Corners.emplace_back());
    mean += model.Corners.back() / count;
  }
  for (IdComponent index = 0; const Vec3f_64& corner : model.Corners) model.Centred[index++] = corner - mean;
  if (shape.Id == CELL_SHAPE_TRIANGLE) model.Sides = {{0, 1, 2}};
  if (shape.Id == CELL_SHAPE_PIXEL) model.Sides = {{0, 1, 3, 2}};
  if (shape.Id == CELL_SHAPE_QUAD) model.Sides = {{0, 1, 2, 3}};
  for (IdComponent face = 0, size = 0; exec::CellFaceNumberOfPoints(face, shape, size) == ErrorCode::Success;
       ++face) {
    Face& side = model.Sides.emplace_back();
    for (IdComponent i = 0, corner = 0;
         exec::CellFaceLocalIndex(i, face, shape, corner) == ErrorCode::Success; ++i)
      side.push_back(corner);
    if (shape.Id == CELL_SHAPE_WEDGE) std::ranges::reverse(side);
  }
  return model;
}

}  // namespace

Level Model::Part(UInt32 above) const {
  return {[above](Id corner) { return (above >> corner & 1) != 0; },
          [this](cont::EdgeKey edge) { return (Corners[edge.From] + Corners[edge.To]) / 2; }};
}

const Model& GetModel(UInt8 shape) {
  static const auto models = [] {
    std::array<Model, CELL_SHAPE_HEXAGONAL_PRISM + 1> all;
    all[CELL_SHAPE_TRIANGLE] = MakeModel(CELL_SHAPE_TRIANGLE);
    for (UInt8 each = CELL_SHAPE_PIXEL; each <= CELL_SHAPE_HEXAGONAL_PRISM; ++each)
      all[each] = MakeModel(each);
    return all;
  }();
  return models.at(shape);
}

}  // namespace vizlet::cut
