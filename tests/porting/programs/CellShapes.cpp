// The numbering and parametric coordinates of each shape.
#include <vizlet/viskores.h>

using namespace vizlet;
using namespace vizlet::exec;

void PrintNumbering(CellShapeTagGeneric shape, IdComponent count) {
  IdComponent edges = 0;
  IdComponent faces = 0;
  IdComponent point = 0;
  CellEdgeNumberOfEdges(count, shape, edges);
  CellFaceNumberOfFaces(shape, faces);
  std::cout << "\n  edges";
  for (IdComponent end = 0; end < 2 * edges; ++end) {
    CellEdgeLocalIndex(count, end % 2, end / 2, shape, point);
    std::cout << (end % 2 == 0 ? " " : "-") << point;
  }
  std::cout << "\n  faces";
  for (IdComponent face = 0; face < faces; ++face) {
    IdComponent size = 0;
    UInt8 faceShape = 0;
    CellFaceNumberOfPoints(face, shape, size);
    CellFaceShape(face, shape, faceShape);
    std::cout << " " << int{faceShape};
    for (IdComponent corner = 0; corner < size; ++corner) {
      CellFaceLocalIndex(corner, face, shape, point);
      std::cout << (corner == 0 ? ":" : "-") << point;
    }
  }
}

template <typename Shape>
void Describe(Shape shape, IdComponent count) {
  Vec3f at;
  ParametricCoordinatesCenter(count, shape, at);
  std::cout << GetCellShapeName(shape) << " about " << at << " ";
  VecVariable<Vec3f, 8> points;
  VecVariable<Float32, 8> values;
  const bool solid = CellTraits<Shape>::TOPOLOGICAL_DIMENSIONS == 3;
  for (IdComponent i = 0; i < count; ++i) {
    ParametricCoordinatesPoint(count, i, shape, at);
    std::cout << at;
    points.Append(at + Vec3f(Id3(i * i % 3, i * i % 5, solid ? i % 2 : 0)) / 32);
    values.Append(static_cast<Float32>(i * i));
  }
  PrintNumbering(CellShapeTagGeneric(Shape::Id), count);

  at = {0.71875F, 0.59375F, 0.125F};
  Float32 value = 0;
  Vec3f world;
  Vec3f gradient;
  CellInterpolate(values, at, shape, value);
  ParametricCoordinatesToWorldCoordinates(points, at, shape, world);
  std::cout << "\n  value " << value << " at " << world;
  if (CellTraits<Shape>::TOPOLOGICAL_DIMENSIONS > 1) {
    CellDerivative(values, points, at, shape, gradient);
    WorldCoordinatesToParametricCoordinates(points, world, shape, at);
    std::cout << " from " << at << " inside " << CellInside(at, shape) << " gradient " << gradient[0] << " "
              << gradient[1];
  }
  std::cout << "\n";
}

int main() {
  std::cout.precision(4);
  Describe(CellShapeTagVertex{}, 1);
  Describe(CellShapeTagLine{}, 2);
  Describe(CellShapeTagPolyLine{}, 4);
  Describe(CellShapeTagTriangle{}, 3);
  Describe(CellShapeTagQuad{}, 4);
  Describe(CellShapeTagPolygon{}, 5);
  Describe(CellShapeTagTetra{}, 4);
  Describe(CellShapeTagHexahedron{}, 8);
  Describe(CellShapeTagWedge{}, 6);
  Describe(CellShapeTagPyramid{}, 5);
  Float32 value = 0;
  std::cout << ErrorString(CellInterpolate(Vec3f(0), Vec3f(0), CellShapeTagQuad{}, value)) << "\n";
}
