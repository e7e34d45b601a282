#include <vizlet/cont/Append.h>
#include <vizlet/cont/CurvedCells.h>

#include "Measures.h"

namespace vizlet::test::curved_cut {

using cont::DataSet;
using Map = std::function<Vec3f_64(const Vec3f_64&)>;

/// A cell whose nodes lie where `map` takes their places in the unit cube.
DataSet MakeCell(UInt8 shape, IdComponent count, const Map& map) {
  std::vector<Vec3f_64> points(static_cast<std::size_t>(count), Vec3f_64(0));
  const CellOf cell{shape, ValuesOf(cont::ArrayHandleIndex(count))};
  cont::Token token;
  const cont::CurvedCells curved(MakeMesh(points, {cell}));
  const exec::CurvedBasis basis =
      curved.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token).GetBasis(0);
  for (IdComponent node = 0; Vec3f_64 & point : points) point = map(basis.GetNodePlace(node++));
  return MakeMesh(points, {cell});
}

Float64 Integrated(const DataSet& mesh) {
  return NumbersOf(Filtered("integrate", {}, mesh).GetField("size")).at(0);
}

/// A shear, which keeps volumes, into a shell that is thinner than it is bent.
Vec3f_64 Bend(const Vec3f_64& at) { return {at[0], 0.02 * at[1] + 0.3 * at[0] * (1 - at[0]), at[2]}; }
Float64 Depth(const Vec3f_64& point) { return 50 * (point[1] - 0.3 * point[0] * (1 - point[0])); }

struct Kind {
  UInt8 Shape;
  IdComponent Count;
  /// Of the unit cell, and of its part with y above a half.
  Float64 Size;
  Float64 Upper;
};
const std::vector<Kind> Kinds{{22, 6, 0.5, 0.125}, {23, 8, 1, 0.5},      {24, 10, 1.0 / 6, 1.0 / 48},
                              {25, 20, 1, 0.5},    {26, 15, 0.5, 0.125}, {27, 13, 1.0 / 3, 1.0 / 6},
                              {29, 27, 1, 0.5},    {72, 64, 1, 0.5}};

TEST(CurvedCut, AThinShellDoesNotFoldAndItsHalvesAddUp) {
  for (const Kind& kind : Kinds) {
    SCOPED_TRACE(int{kind.Shape});
    const DataSet shell = WithField(MakeCell(kind.Shape, kind.Count, Bend), "depth", Depth);
    const Float64 whole = 0.02 * kind.Size;
    EXPECT_NEAR(Integrated(Filtered("clip", {{"value", "0.5"}}, shell)), 0.02 * kind.Upper, 5e-3 * whole);
    plugin::Settings plane{{"origin", "0.3,0,0.2"}, {"normal", "1,0,0.4"}};
    const Float64 front = Integrated(Filtered("clip", plane, shell));
    plane["invert"] = "true";
    EXPECT_NEAR(front + Integrated(Filtered("clip", plane, shell)), whole, 5e-3 * whole);
  }
}

TEST(CurvedCut, NewPointsHaveTheFieldsOfTheShapeFunctions) {
  const auto bowl = [](const Vec3f_64& point) {
    return point[0] * point[0] + 0.5 * point[1] * (point[1] + point[2]);
  };
  for (const Kind& kind : Kinds) {
    SCOPED_TRACE(int{kind.Shape});
    const DataSet cell = WithField(MakeCell(kind.Shape, kind.Count, std::identity{}), "f", bowl);
    for (const DataSet& cut : {Filtered("contour", {{"values", "0.2,0.3"}}, cell),
                               Filtered("slice", {{"origin", "0.3,0,0"}, {"normal", "3,1,2"}}, cell),
                               Filtered("clip", {{"low", "0.1,0.1,-1"}, {"high", "0.4,0.35,0.3"}}, cell),
                               Filtered("isovolume", {{"min", "0.2"}, {"max", "0.21"}}, cell)}) {
      EXPECT_GT(cut.GetNumberOfCells(), 0);
      EXPECT_THAT(
          NumbersOf(cut.GetField("f")),
          testing::Pointwise(testing::DoubleNear(1e-12), NumbersOf(WithField(cut, "f", bowl).GetField("f"))));
    }
  }
}

/// Bricks of 20 nodes along x, from 0 to `count`.
DataSet MakeRow(int count, const Map& map) {
  std::vector<DataSet> bricks;
  bricks.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i)
    bricks.push_back(MakeCell(25, 20, [&](const Vec3f_64& at) { return map(at + Vec3f_64(i, 0, 0)); }));
  return Filtered("merge-points", {}, cont::Append(bricks));
}

TEST(CurvedCut, CellsAwayFromTheCutKeepTheirTypeAndMeetThePieces) {
  const DataSet kept = Filtered("clip", {{"origin", "0.7,0,0"}}, MakeRow(4, std::identity{}));
  EXPECT_THAT(kept.GetCellSet().GetShapeCounts(), testing::Contains(cont::ShapeCount{25, 2}));
  EXPECT_NEAR(Integrated(kept), 3.3, 1e-12);
  EXPECT_NEAR(SkinAreaOf(kept), 2 + 4 * 3.3, 1e-12);
}

TEST(CurvedCut, DividedCellsShareTheirPoints) {
  const auto bowl = [](const Vec3f_64& point) { return point[1] * point[1]; };
  const DataSet kept =
      Filtered("clip", {{"value", "0.09"}}, WithField(MakeRow(2, std::identity{}), "f", bowl));
  EXPECT_NEAR(SkinAreaOf(kept), 2 * (2 + 0.7 + 1.4), 1e-12);
  const auto points = ValuesOf(kept.GetCoordinateSystem().GetPoints());
  EXPECT_EQ(std::set(points.begin(), points.end()).size(), points.size());
}

/// A bent shell of `count` by `count` cubes, each of six quadratic tetrahedra, whose volume is 1e-5.
DataSet MakeShellOfTetrahedra(int count) {
  std::vector<Vec3f_64> points;
  std::vector<Float64> depths;
  std::vector<CellOf> cells;
  const Id3 size(2 * count + 1, 2 * count + 1, 3);
  for (Id index = 0; index < ReduceProduct(size); ++index) {
    const Vec3f_64 at = Vec3f_64(exec::LogicalIndex(index, size)) / Vec3f_64(size - Id3(1));
    points.emplace_back(at[0], at[1], 1e-5 * at[2] + at[0] * at[0] + at[1] * at[1]);
    depths.push_back(at[2]);
  }
  std::array<Id, 3> steps{1, size[0], size[0] * size[1]};
  for (Id cube = 0; cube < Id{count} * count * 6; ++cube) {
    std::ranges::next_permutation(steps);
    const Id first = 2 * (cube / 6 % count + cube / 6 / count * size[0]);
    std::vector<Id> ids{first};
    for (const Id step : steps) ids.push_back(ids.back() + 2 * step);
    for (const auto& [from, to] : {std::pair{0U, 1U}, {1U, 2U}, {0U, 2U}, {0U, 3U}, {1U, 3U}, {2U, 3U}})
      ids.push_back((ids[from] + ids[to]) / 2);
    cells.push_back({24, ids});
  }
  DataSet shell = MakeMesh(points, cells);
  shell.AddPointField("depth", depths);
  return shell;
}

TEST(CurvedCut, AThinShellOfTetrahedraKeepsItsVolume) {
  // The first is divided as finely as can be afforded, and the second is not divided.
  for (const int count : {6, 14}) {
    const DataSet shell = MakeShellOfTetrahedra(count);
    EXPECT_NEAR(Integrated(Filtered("clip", {{"value", "0.3"}}, shell)), 0.7e-5, 1e-11);
    EXPECT_NEAR(Integrated(Filtered("triangulate", {}, shell)), 1e-5, 1e-11);
  }
  const DataSet shell = MakeShellOfTetrahedra(14);
  EXPECT_NEAR(Integrated(Filtered("clip", {{"origin", "0.3,0,0"}}, shell)), 0.7e-5, 1e-11);
  EXPECT_NEAR(Integrated(Filtered("slice", {{"origin", "0.3,0,0"}, {"normal", "1,0,0"}}, shell)), 1e-5,
              1e-11);
}

TEST(CurvedCut, ALevelBetweenTheNodesIsFound) {
  const DataSet cell =
      WithField(MakeCell(25, 20, std::identity{}), "f", [](auto point) { return Pow(point[0] - 0.3, 2.0); });
  EXPECT_NEAR(Integrated(Filtered("isovolume", {{"max", "0.01"}}, cell)), 0.2, 1e-12);
}

TEST(CurvedCut, AnIntegerFieldIsNotRoundedBeforeItIsCut) {
  DataSet cell =
      WithField(MakeCell(25, 20, std::identity{}), "f", [](auto point) { return 4 * point[0] * point[0]; });
  cell.AddPointField("f", cell.GetField("f").GetData().ConvertTo(cont::ScalarType::Int32));
  EXPECT_NEAR(Integrated(Filtered("clip", {{"value", "0.36"}}, cell)), 0.7, 1e-12);
  const DataSet plane = Filtered("contour", {{"values", "0.36"}}, cell);
  EXPECT_NEAR(plane.GetCoordinateSystem().GetBounds().X.Max, 0.3, 1e-12);
  EXPECT_EQ(plane.GetNumberOfFields(), 1);
}

}  // namespace vizlet::test::curved_cut
