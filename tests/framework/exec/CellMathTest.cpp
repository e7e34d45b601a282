#include <map>
#include <random>
#include <set>

#include <gmock/gmock.h>

#include <vizlet/core/VecVariable.h>
#include <vizlet/exec/CellEdge.h>
#include <vizlet/exec/CellFace.h>
#include <vizlet/exec/CellMeasure.h>
#include <vizlet/exec/ParametricCoordinates.h>

namespace vizlet::test::cells {

using namespace exec;
using Points = VecVariable<Vec3f_64, 12>;

struct Cell {
  CellShapeTagGeneric Shape;
  IdComponent Count;
  /// The length, area or volume of its parametric shape.
  Float64 Measure;

  IdComponent Dimension() const { return CellShapeDimension(Shape.Id); }
};

void PrintTo(const Cell& cell, std::ostream* out) { *out << "shape " << int{cell.Shape.Id}; }

Float64 InscribedArea(int sides) { return sides * Sin(TwoPi() / sides) / 8; }

class EachShape : public testing::TestWithParam<Cell> {
protected:
  Vec3f_64 RandomVec(Float64 reach) {
    std::uniform_real_distribution along(-reach, reach);
    return {along(random_), along(random_), along(random_)};
  }

  /// The cell's parametric shape, with each point moved by up to `jitter`, then sheared and moved far off.
  Points MakePoints(Float64 jitter) {
    Points points;
    for (IdComponent i = 0; i < GetParam().Count; ++i) {
      const Vec3f_64 at = Corner(i) + RandomVec(jitter);
      points.Append(Vec3f_64(100, -50, 7) + Vec3f_64(2, 1, 2) * at[0] + Vec3f_64(-1, 2, 0) * at[1] +
                    Vec3f_64(0, 0, 3) * at[2]);
    }
    return points;
  }

  static Vec3f_64 Corner(IdComponent point) {
    Vec3f_64 at;
    EXPECT_EQ(ParametricCoordinatesPoint(GetParam().Count, point, GetParam().Shape, at), ErrorCode::Success);
    return at;
  }

  Vec3f_64 RandomInside() {
    for (;;) {
      Vec3f_64 at = Abs(RandomVec(1));
      for (IdComponent k = GetParam().Dimension(); k < 3; ++k) at[k] = 0;
      if (CellInside(at, GetParam().Shape, GetParam().Count)) return at;
    }
  }

  static Vec3f_64 World(const Points& points, const Vec3f_64& at) {
    Vec3f_64 world;
    EXPECT_EQ(ParametricCoordinatesToWorldCoordinates(points, at, GetParam().Shape, world),
              ErrorCode::Success);
    return world;
  }

private:
  std::mt19937 random_{11};
};

INSTANTIATE_TEST_SUITE_P(Linear, EachShape,
                         testing::Values(Cell{CELL_SHAPE_LINE, 2, 1}, Cell{CELL_SHAPE_POLY_LINE, 5, 1},
                                         Cell{CELL_SHAPE_TRIANGLE, 3, 0.5},
                                         Cell{CELL_SHAPE_POLYGON, 7, InscribedArea(7)},
                                         Cell{CELL_SHAPE_PIXEL, 4, 1}, Cell{CELL_SHAPE_QUAD, 4, 1},
                                         Cell{CELL_SHAPE_TETRA, 4, 1.0 / 6}, Cell{CELL_SHAPE_VOXEL, 8, 1},
                                         Cell{CELL_SHAPE_HEXAHEDRON, 8, 1}, Cell{CELL_SHAPE_WEDGE, 6, 0.5},
                                         Cell{CELL_SHAPE_PYRAMID, 5, 1.0 / 3},
                                         Cell{CELL_SHAPE_PENTAGONAL_PRISM, 10, InscribedArea(5)},
                                         Cell{CELL_SHAPE_HEXAGONAL_PRISM, 12, InscribedArea(6)}));

TEST_P(EachShape, PassesThroughItsPointsWithTheirMeanAtItsCentre) {
  const Cell cell = GetParam();
  const Points points = MakePoints(cell.Shape.Id == CELL_SHAPE_POLY_LINE ? 0 : 0.08);
  for (IdComponent i = 0; i < cell.Count; ++i) {
    EXPECT_LT(Magnitude(World(points, Corner(i)) - points[i]), 1e-12);
    Vec3f_64 at;
    EXPECT_EQ(WorldCoordinatesToParametricCoordinates(points, points[i], cell.Shape, at), ErrorCode::Success);
    EXPECT_LT(Magnitude(World(points, at) - points[i]), 1e-10);
  }
  Vec3f_64 centre;
  ParametricCoordinatesCenter(cell.Count, cell.Shape, centre);
  EXPECT_LT(Magnitude(World(points, centre) - ReduceSum(points) / cell.Count), 1e-12);
  EXPECT_FALSE(CellInside(centre + 1.01 * (Corner(0) - centre), cell.Shape, cell.Count));
}

TEST_P(EachShape, FindsTheParametricCoordinatesOfAPlaceWhenWarped) {
  for (int trial = 0; trial < 200; ++trial) {
    const Points points = MakePoints(0.06);
    const Vec3f_64 at = RandomInside();
    Vec3f_64 found;
    ASSERT_EQ(WorldCoordinatesToParametricCoordinates(points, World(points, at), GetParam().Shape, found),
              ErrorCode::Success);
    ASSERT_LT(Magnitude(found - at), 1e-9) << at;
  }
}

TEST_P(EachShape, HasTheDerivativeThatDifferencesGiveAndNoneOffTheCell) {
  const Cell cell = GetParam();
  for (int trial = 0; trial < 50; ++trial) {
    const Points points = MakePoints(0.06);
    Points values;
    for (IdComponent i = 0; i < cell.Count; ++i) values.Append(RandomVec(1));
    const Vec3f_64 at = RandomInside();
    Vec<Vec3f_64, 3> derivative;
    ASSERT_EQ(CellDerivative(values, points, at, cell.Shape, derivative), ErrorCode::Success);
    Vec<Vec3f_64, 3> tangents(Vec3f_64(0, 0, 1));
    for (IdComponent k = 0; k < cell.Dimension(); ++k) {
      const Vec3f_64 step = Vec3f_64(k == 0, k == 1, k == 2) * 1e-6;
      tangents[k] = World(points, at + step) - World(points, at - step);
      const Vec3f_64 predicted =
          derivative[0] * tangents[k][0] + derivative[1] * tangents[k][1] + derivative[2] * tangents[k][2];
      ASSERT_LT(Magnitude(predicted - (World(values, at + step) - World(values, at - step))), 1e-11);
    }
    if (cell.Dimension() == 3) continue;
    const Vec3f_64 off = Normal(Cross(tangents[0], tangents[1]));
    ASSERT_LT(Magnitude(derivative[0] * off[0] + derivative[1] * off[1] + derivative[2] * off[2]), 1e-5);
  }
}

TEST_P(EachShape, IsMeasuredAsItsParametricShapeStretched) {
  const Cell cell = GetParam();
  ErrorCode code = ErrorCode::Success;
  const Vec3f_64 stretch(3, Sqrt(45.0), 15);
  EXPECT_NEAR(CellMeasure<Float64>(cell.Count, MakePoints(0), cell.Shape, code),
              cell.Measure * stretch[cell.Dimension() - 1], 1e-12);
  EXPECT_EQ(code, ErrorCode::Success);
}

TEST_P(EachShape, HasFacesThatCloseAlongItsEdges) {
  const Cell cell = GetParam();
  IdComponent edgeCount = -1;
  IdComponent faceCount = -1;
  CellEdgeNumberOfEdges(cell.Count, cell.Shape, edgeCount);
  CellFaceNumberOfFaces(cell.Shape, faceCount);
  const Vec<Id, 12> ids{40, 7, 93, 12, 55, 3, 61, 28, 84, 19, 70, 36};
  std::set<Id2> edges;
  for (IdComponent edge = 0; edge < edgeCount; ++edge) {
    Id2 id;
    EXPECT_EQ(CellEdgeCanonicalId(cell.Count, edge, cell.Shape, ids, id), ErrorCode::Success);
    edges.insert(id);
  }
  if (cell.Dimension() < 3) {
    EXPECT_EQ(std::ssize(edges), cell.Dimension() == 2 ? cell.Count : 0);
    EXPECT_EQ(faceCount, 0);
    return;
  }
  EXPECT_EQ(cell.Count - std::ssize(edges) + faceCount, 2);
  std::set<Id2> sides;
  for (IdComponent face = 0; face < faceCount; ++face) {
    IdComponent size = 0;
    CellFaceNumberOfPoints(face, cell.Shape, size);
    std::set<Id> corners;
    for (IdComponent corner = 0; corner < size; ++corner) {
      IdComponent from = 0;
      IdComponent to = 0;
      CellFaceLocalIndex(corner, face, cell.Shape, from);
      CellFaceLocalIndex((corner + 1) % size, face, cell.Shape, to);
      EXPECT_TRUE(edges.contains({Min(ids[from], ids[to]), Max(ids[from], ids[to])}));
      sides.emplace(from, to);
      corners.insert(ids[from]);
    }
    Id3 id;
    CellFaceCanonicalId(face, cell.Shape, ids, id);
    EXPECT_TRUE(std::equal(id.GetPointer(), id.GetPointer() + 3, corners.begin()));
  }
  EXPECT_EQ(sides.size(), 2 * edges.size()) << "each edge is run along once in each direction";
}

TEST(CellMath, AFrustumAndATwistedTopHaveTheirExactVolumes) {
  Vec<Vec3f, 8> points{{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0},
                       {0, 0, 3}, {1, 0, 3}, {1, 1, 3}, {0, 1, 3}};
  ErrorCode code = ErrorCode::Success;
  EXPECT_DOUBLE_EQ(CellMeasure<Float64>(8, points, CellShapeTagHexahedron{}, code), 7);
  for (IdComponent i = 0; i < 4; ++i) points[i + 4] = points[i] + Vec3f(0, 0, i == 2 ? 5 : 1);
  EXPECT_DOUBLE_EQ(CellMeasure<Float64>(8, points, CellShapeTagHexahedron{}, code), 8);
}

TEST(CellMath, APyramidHasItsGradientAtItsApex) {
  const Vec<Vec3f, 5> points{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}};
  Vec3f gradient;
  EXPECT_EQ(CellDerivative(Vec<Float32, 5>{0, 1, 3, 2, 4}, points, Vec3f(0.5F, 0.5F, 1),
                           CellShapeTagPyramid{}, gradient),
            ErrorCode::Success);
  EXPECT_EQ(gradient, Vec3f(1, 2, 4));
}

TEST(CellMath, AConstantIntegerStaysItself) {
  for (int step = 0; step < 100; ++step) {
    Int32 value = 0;
    CellInterpolate(Vec<Int32, 8>(7), Vec3f_64(0.01, 0.007, 0.003) * step, CellShapeTagHexahedron{}, value);
    ASSERT_EQ(value, 7);
  }
}

TEST(CellMath, EachMistakeHasItsCode) {
  const Vec<Vec3f, 4> flat{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
  Vec3f out;
  IdComponent index = 0;
  EXPECT_EQ(CellInterpolate(flat, Vec3f(0), CellShapeTagWedge{}, out), ErrorCode::InvalidNumberOfPoints);
  EXPECT_EQ(CellInterpolate(flat, Vec3f(0), CellShapeTagEmpty{}, out), ErrorCode::OperationOnEmptyCell);
  EXPECT_EQ(CellInterpolate(flat, Vec3f(0), CellShapeTagGeneric(CELL_SHAPE_POLYHEDRON), out),
            ErrorCode::InvalidShapeId);
  EXPECT_EQ(CellDerivative(Vec4f(1), flat, Vec3f(0), CellShapeTagTetra{}, out),
            ErrorCode::MatrixFactorizationFailed);
  EXPECT_EQ(WorldCoordinatesToParametricCoordinates(flat, Vec3f(1), CellShapeTagTetra{}, out),
            ErrorCode::MatrixFactorizationFailed);
  EXPECT_EQ(ParametricCoordinatesPoint(4, 4, CellShapeTagQuad{}, out), ErrorCode::InvalidPointId);
  EXPECT_EQ(CellEdgeLocalIndex(4, 0, 6, CellShapeTagTetra{}, index), ErrorCode::InvalidEdgeId);
  EXPECT_EQ(CellFaceLocalIndex(0, 4, CellShapeTagTetra{}, index), ErrorCode::InvalidFaceId);
  EXPECT_EQ(CellFaceLocalIndex(3, 0, CellShapeTagTetra{}, index), ErrorCode::InvalidPointId);
}

}  // namespace vizlet::test::cells
