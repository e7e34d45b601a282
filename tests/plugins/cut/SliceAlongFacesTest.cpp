#include <numbers>

#include "Measures.h"
#include "support/Rearranged.h"
#include "support/Shell.h"

namespace vizlet::test::slice_along_faces {

using cont::DataSet;

DataSet Box(const Vec3f_64& low, const Vec3f_64& high, const Id3& cells) {
  const Id3 size = cells + Id3(1);
  const UniformGrid grid{size, low, (high - low) / Vec3f_64(Max(cells, Id3(1)))};
  return WithField({cont::UnknownCellSet(cont::GridExtent{size}), {"points", grid}}, "f",
                   [](const Vec3f_64& point) { return 2 * point[1] - 3 * point[2]; });
}

cont::DataTree Blocks(const std::vector<DataSet>& leaves) {
  cont::DataTree tree;
  tree.Blocks.assign(leaves.begin(), leaves.end());
  return tree;
}

/// The sum of the triangles' area vectors or, for lines in the plane z = 0, of the vectors to their right.
Vec3f_64 SumFacing(const cont::DataTree& tree) {
  Vec3f_64 sum(0);
  for (const DataSet& leaf : tree.GetLeaves()) {
    const auto points = ValuesOf(leaf.GetCoordinateSystem().GetPoints());
    for (Id cell = 0; cell < leaf.GetNumberOfCells(); ++cell) {
      const Ids ids = PointsOfCell(leaf, cell);
      const auto at = [&](std::size_t i) { return points[static_cast<std::size_t>(ids[i])]; };
      if (ids.size() == 3) sum += TriangleNormal(at(0), at(1), at(2)) / 2;
      if (ids.size() == 2) sum += Cross(at(1) - at(0), Vec3f_64(0, 0, 1));
    }
  }
  return sum;
}

/// Slices across an axis at 0, with both normals.
void ExpectSize(const cont::DataTree& input, IdComponent axis, Float64 size, Float64 tolerance = 1e-12) {
  for (const int sign : {1, -1}) {
    const std::string normal = axis == 0 ? std::to_string(sign) + ",0,0" : "0," + std::to_string(sign) + ",0";
    const cont::DataTree slice = RunBuiltIn("slice", {{"origin", "0,0,0"}, {"normal", normal}}, input).Output;
    EXPECT_NEAR(SumFacing(slice)[axis], sign * size, tolerance) << normal;
    Float64 total = 0;
    for (const DataSet& leaf : slice.GetLeaves()) {
      total += SizeOf(leaf);
      if (!leaf.HasField("f")) continue;
      const DataSet wanted = WithField(leaf, "f", [](auto point) { return 2 * point[1] - 3 * point[2]; });
      EXPECT_THAT(NumbersOf(leaf.GetField("f")),
                  testing::Pointwise(testing::DoubleNear(1e-12), NumbersOf(wanted.GetField("f"))));
    }
    EXPECT_NEAR(total, size, tolerance) << normal;
  }
}

TEST(SliceAlongFaces, StepsOnBothSidesGiveEachFaceOnce) {
  for (const Id depth : {0, 2}) {
    const std::vector boxes{Box({-1, 0, 0}, {0, 2, 1}, {1, 2, depth}),
                            Box({0, 1, 0}, {1, 3, 1}, {2, 2, depth})};
    ExpectSize(Blocks(boxes), 0, 3);
    const DataSet joined = Filtered("merge-points", {}, cont::Append(boxes));
    ExpectSize(joined, 0, 3);
    ExpectSize(WithOwnPointsInEachCell(joined), 0, 3);
    EXPECT_EQ(Shell(Filtered("slice", {{"origin", "0,0,0"}}, joined)).CoincidentPoints, 0);
  }
}

TEST(SliceAlongFaces, BlocksThatDoNotMatchCoverTheirUnionOnce) {
  ExpectSize(Blocks({Box({-1, 0, 0}, {0, 1, 1}, {1, 3, 2}), Box({0, 0, 0}, {1, 1, 1}, {1, 2, 5})}), 0, 1);
  ExpectSize(Blocks({Box({-1, 0.3, 0.2}, {0, 0.9, 1.5}, {1, 3, 2}), Box({0, 0, 0}, {1, 2, 1}, {1, 1, 1})}), 0,
             2 + 0.6 * 0.5);
  ExpectSize(Blocks({Box({-1, 0.3, 0}, {0, 0.9, 0}, {1, 3, 0}), Box({0, 0, 0}, {1, 2, 0}, {1, 1, 0})}), 0, 2);
}

TEST(SliceAlongFaces, AStepWithinAPolyhedronIsWhole) {
  const DataSet prism = MakePrism({{-1, 0}, {0, 0}, {0, -1}, {1, -1}, {1, 1}, {0, 1}, {0, 2}, {-1, 2}});
  ExpectSize(prism, 0, 3);
}

template <std::floating_point T>
DataSet MakeRing(T start, T turn, Id layers) {
  const Id3 size(3, 17, layers);
  std::vector<Vec<T, 3>> points;
  for (Id point = 0; point < ReduceProduct(size); ++point) {
    const Vec<T, 3> at(exec::LogicalIndex(point, size));
    const T angle = start + turn * at[1] / 16;
    points.emplace_back((1 + at[0] / 2) * std::cos(angle), (1 + at[0] / 2) * std::sin(angle), at[2]);
  }
  return {cont::UnknownCellSet(cont::GridExtent{size}), cont::make_CoordinateSystem("points", points)};
}

TEST(SliceAlongFaces, TheSeamOfAnOGridComesOnce) {
  constexpr Float64 pi = std::numbers::pi;
  for (const Id layers : {1, 2}) {
    for (const auto& [start, turn] : {std::pair(0.0, 2 * pi), {0, -2 * pi}, {-pi, 2 * pi}}) {
      ExpectSize(MakeRing(start, turn, layers), 1, 2);
      ExpectSize(MakeRing(static_cast<Float32>(start), static_cast<Float32>(turn), layers), 1, 2, 1e-6);
    }
  }
}

TEST(SliceAlongFaces, ThinLayersInSinglePrecisionAreNotTakenForNoise) {
  std::vector<Vec3f_32> points;
  for (const Float32 y : {0.0F, 1e-7F, 3e-7F}) points.insert(points.end(), {{9, y, 0}, {10, y, 0}});
  const DataSet wall(cont::UnknownCellSet(cont::GridExtent{{2, 3, 1}}),
                     cont::make_CoordinateSystem("points", points));
  const DataSet line = Filtered("slice", {{"origin", "0,2e-7,0"}, {"normal", "0,1,0"}}, wall);
  EXPECT_NEAR(line.GetCoordinateSystem().GetBounds().Y.Max, 2e-7, 1e-13);
}

TEST(SliceAlongFaces, BothNormalsTakeAFaceFromTheSameCell) {
  const DataSet pair = WithCellIds(Box({-1, 0, 0}, {1, 1, 1}, {2, 1, 1}));
  for (const char* normal : {"1,0,0", "-1,0,0"})
    EXPECT_THAT(NumbersOf(Filtered("slice", {{"normal", normal}}, pair).GetField("cell")),
                testing::ElementsAre(0, 0));
}

DataSet MakeCubeWithFaces() {
  return WithCellIds(
      MakeMesh(ValuesOf(Box(Vec3f_64(0), Vec3f_64(1), Id3(1)).GetCoordinateSystem().GetPoints()),
               {{CELL_SHAPE_VOXEL, {0, 1, 2, 3, 4, 5, 6, 7}},
                {CELL_SHAPE_QUAD, {0, 2, 6, 4}},
                {CELL_SHAPE_QUAD, {1, 3, 7, 5}},
                {CELL_SHAPE_QUAD, {0, 1, 3, 2}}}));
}

TEST(SliceAlongFaces, BoundaryFacesLeaveAWallAsItIs) {
  for (const char* origin : {"0,0,0", "1,0,0"}) {
    for (const char* normal : {"1,0,0", "-1,0,0"}) {
      const Shell wall(Filtered("slice", {{"origin", origin}, {"normal", normal}}, MakeCubeWithFaces()));
      EXPECT_DOUBLE_EQ(wall.Area, 1);
      EXPECT_DOUBLE_EQ(wall.Length, 1);
    }
  }
}

TEST(Clip, ABoundaryFaceOnThePlaneGoesWithItsSolid) {
  plugin::Settings plane{{"origin", "1,0,0"}};
  EXPECT_EQ(Filtered("clip", plane, MakeCubeWithFaces()).GetNumberOfCells(), 0);
  plane["invert"] = "true";
  EXPECT_EQ(Filtered("clip", plane, MakeCubeWithFaces()).GetNumberOfCells(), 4);
}

TEST(Slice, LinesHaveTheNormalOnTheirRightHoweverAFlatMeshIsWound) {
  const DataSet mixed =
      MakeMesh({{-1, 0, 0}, {1, 0, 0}, {1, 1, 0}, {-1, 1, 0}, {-1, 2, 0}, {1, 2, 0}},
               {{CELL_SHAPE_QUAD, {0, 1, 2, 3}}, {CELL_SHAPE_TRIANGLE_STRIP, {3, 4, 2, 5}}});
  ExpectSize(mixed, 0, 2);
  ExpectSize(Box({-1, 2, 0}, {2, 0, 0}, {2, 2, 0}), 0, 2);
}

TEST(Slice, ThePlaneFlowThroughItIsCountedAlongTheNormal) {
  DataSet sheet = Box({-1, 0, 2}, {2, 0, 0}, {2, 0, 2});
  sheet.AddPointField("flow", std::vector(9, Vec3f_64(3, 0, 1)));
  for (const auto& [normal, flux] : {std::pair("1,0,0", 6.0), {"-1,0,0", -6}, {"0,0,1", 3}}) {
    const DataSet line = Filtered("slice", {{"origin", "0,0,0.5"}, {"normal", normal}}, sheet);
    EXPECT_NEAR(NumbersOf(Filtered("integrate", {{"flux", "flow"}}, line).GetField("flux")).at(0), flux,
                1e-12);
  }
}

TEST(Slice, LineNormalsLieInTheSheet) {
  const DataSet sheet = Box({-1, 0, 0}, {2, 0, 1}, {2, 0, 2});
  const auto normalsOf = [](const DataSet& lines) {
    return ValuesOf(
        lines.GetCellField("line-normals").GetData().AsArrayHandle<cont::ArrayHandle<Vec3f_32>>());
  };
  EXPECT_THAT(normalsOf(Filtered("slice", {{"origin", "0,0,0"}, {"normal", "-1,5,0"}}, sheet)),
              testing::ElementsAre(Vec3f_32(-1, 0, 0), Vec3f_32(-1, 0, 0)));
  EXPECT_THAT(normalsOf(Filtered("contour", {{"values", "-1"}, {"normals", "true"}}, sheet)),
              testing::ElementsAre(Vec3f_32(0, 0, 1), Vec3f_32(0, 0, 1)));
}

}  // namespace vizlet::test::slice_along_faces
