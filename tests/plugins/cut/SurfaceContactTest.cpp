#include <vizlet/cont/Subset.h>

#include "Measures.h"
#include "Refined.h"
#include "support/Shell.h"

namespace vizlet::test::surface_contact {

using cont::DataSet;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

Shell ShellOf(const DataSet& surface) { return Shell(Filtered("triangulate", {}, surface)); }

void ExpectSkin(const DataSet& mesh, Float64 area, Float64 volume) {
  const Shell skin = ShellOf(Filtered("surface", {}, mesh));
  EXPECT_NEAR(skin.Area, area, 1e-9);
  EXPECT_NEAR(skin.Volume, volume, 1e-9);
}

std::vector<DataSet> SkinsOf(const std::vector<DataSet>& blocks) {
  return RunBuiltIn("surface", {}, MakeBlocks(blocks)).Output.GetLeaves();
}

void ExpectAreas(const std::vector<DataSet>& blocks, const std::vector<Float64>& wanted,
                 Float64 margin = 1e-9) {
  std::vector<Float64> areas;
  for (const DataSet& skin : SkinsOf(blocks)) areas.push_back(SizeOf(skin));
  EXPECT_THAT(areas, Pointwise(DoubleNear(margin), wanted));
}

/// The area of the skin's faces that lie in the plane where the point field "x" is 1.
Float64 WallOf(const RefinedMesh& cells, const RefinedMesh::Map& map) {
  DataSet mesh = cells.Make(map);
  mesh.AddField(WithField(cells.Make(), "x", [](const Vec3f_64& at) { return at[0]; }).GetField("x"));
  return SizeOf(Filtered("threshold", {{"field", "x"}, {"min", "0.999"}, {"max", "1.001"}, {"mode", "all"}},
                         Filtered("surface", {}, mesh)));
}

TEST(Surface, HasNoWallAtHangingNodesOfAnyRatio) {
  for (const std::string& kind : RefinedSolids) {
    for (const Id2& counts : {Id2(1, 2), Id2(1, 5), Id2(2, 4), Id2(2, 3)}) {
      SCOPED_TRACE(testing::Message() << kind << ' ' << counts[0] << ':' << counts[1]);
      const RefinedMesh cells = RefinedMesh(kind).AddCube(0, counts[0]).AddCube(1, counts[1]);
      ExpectSkin(cells.Make(), 10, 2);
      EXPECT_NEAR(SkinAreaOf(InSinglePrecision(cells.Make(TurnAway))), 10, 2e-3);
    }
  }
}

TEST(Surface, HasNoWallRoundSeveralLevelsDeepInside) {
  for (const std::string& kind : RefinedSolids) {
    SCOPED_TRACE(kind);
    RefinedMesh cells(kind);
    for (Id box = 0; box < 27; ++box) {
      if (box != 13) cells.Add(Vec3f_64(exec::LogicalIndex(box, Id3(3))), Vec3f_64(1), Id3(1));
    }
    for (Id box = 0; box < 8; ++box)
      cells.Add(Vec3f_64(1) + Vec3f_64(exec::LogicalIndex(box, Id3(2))) / 2, Vec3f_64(0.5),
                Id3(box == 0 ? 2 : 1));
    ExpectSkin(cells.Make(), 54, 27);
  }
}

TEST(Surface, HasNoWallWhereAFaceIsSplitOneWayOrIntoTriangles) {
  ExpectSkin(RefinedMesh("hexahedra").AddCube(0, 1).Add({1, 0, 0}, Vec3f_64(1), {1, 1, 2}).Make(), 10, 2);
  const DataSet hanging = RefinedMesh("hexahedra").AddCube(0, 1).AddCube(1, 2).Make();
  ExpectSkin(Filtered("triangulate", {}, hanging), 10, 2);
  ExpectSkin(Filtered("clip", {{"origin", "0,0.7,0"}, {"normal", "0,-1,0"}}, hanging), 4 + 6 * 0.7, 1.4);
}

TEST(Surface, HasNoWallWhereAClipLeavesOnlyACornerOfABigFace) {
  const DataSet hanging = RefinedMesh("hexahedra").AddCube(0, 2).AddCube(1, 4).Make();
  const Float64 end = 1 - 0.85 * 0.85 / 2;
  ExpectSkin(Filtered("clip", {{"origin", "0,0.85,0"}, {"normal", "0,1,1"}}, hanging),
             2 * end + 2 * (2.3 + 0.85 * Sqrt(2.0)), 2 * end);
}

TEST(Surface, HasNoWallAtHangingNodesOnWarpedOrCurvedFaces) {
  const RefinedMesh::Map twist = [](const Vec3f_64& at) { return at + Vec3f_64(0.4 * at[1] * at[2], 0, 0); };
  const RefinedMesh::Map shell = [](const Vec3f_64& at) {
    return Normal(Vec3f_64(1, 0.4 * at[1], 0.4 * at[2])) * (2 + at[0]);
  };
  const RefinedMesh::Map ring = [](const Vec3f_64& at) {
    return Vec3f_64((2 + at[1]) * Cos(0.4 * at[2]), (2 + at[1]) * Sin(0.4 * at[2]), at[0]);
  };
  for (const std::string& kind : RefinedSolids) {
    for (int shape = 0; const RefinedMesh::Map& map : {twist, shell, ring}) {
      SCOPED_TRACE(kind + ' ' + std::to_string(shape++));
      for (const bool isDiscontinuous : {false, true}) {
        RefinedMesh cells(kind);
        cells.IsDiscontinuous = isDiscontinuous;
        EXPECT_EQ(WallOf(cells.AddCube(0, 1).AddCube(1, 2), map), 0) << isDiscontinuous;
      }
      EXPECT_EQ(WallOf(RefinedMesh(kind).AddCube(0, 1).AddCube(1, 3), map), 0);
    }
  }
}

TEST(Surface, KeepsWhatSmallerCellsLeaveOpenOfAFace) {
  for (const std::string& kind : RefinedSolids) {
    SCOPED_TRACE(kind);
    const auto linear = [](const Vec3f_64& at) { return at[0] + 2 * at[1] + 4 * at[2]; };
    const DataSet step =
        WithField(RefinedMesh(kind).AddCube(0, 1).Add({1, 0, 0}, Vec3f_64(0.4), Id3(2)).Make(), "f", linear);
    ExpectSkin(step, 6 + 4 * 0.16, 1.064);
    const DataSet skin = WithField(Filtered("surface", {}, step), "wanted", linear);
    EXPECT_THAT(NumbersOf(skin.GetField("f")),
                Pointwise(DoubleNear(1e-12), NumbersOf(skin.GetField("wanted"))));
  }
}

TEST(Surface, KeepsCracksNotchesAndThinCavities) {
  for (const std::string& kind : RefinedSolids) {
    SCOPED_TRACE(kind);
    ExpectSkin(RefinedMesh(kind).AddCube(0, 2).AddCube(1, 3, 1).Make(), 12, 2);
    // The cubes are joined along y = 0 only, and then opened a little, or not at all.
    for (const Id count : {1, 2}) {
      for (const Float64 opening : {0.0, 0.01}) {
        if (count == 2 && opening == 0) continue;
        const auto pinch = [&](const Vec3f_64& at) {
          return at[0] < 1.5 ? at : at + Vec3f_64(opening * at[1] - 1, 0, 0);
        };
        DataSet mesh = RefinedMesh(kind).AddCube(0, 1).AddCube(2, count).Make(pinch);
        const auto points = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
        const std::span<const Vec3f_64> places = points.ReadSpan();
        const auto joined = cont::Snapshot(cont::ArrayHandleIndex(std::ssize(places)));
        for (Id& point : joined.WriteSpan()) {
          if (places[point][1] == 0) point = std::ranges::find(places, places[point]) - places.begin();
        }
        mesh.SetCellSet(cont::RenumberPoints(mesh.GetCellSet(), joined, std::ssize(places)));
        EXPECT_NEAR(SkinAreaOf(mesh), 12, 1e-3) << count << ' ' << opening;
      }
    }
  }
  // A flat tetrahedron is missing between one below and three above.
  const DataSet cavity =
      MakeMesh({{0, 0, 0}, {3, 0, 0}, {0, 3, 0}, {1, 1, 0.01}, {1, 1, -1}, {1, 1, 1}},
               {{10, {0, 2, 1, 4}}, {10, {0, 1, 3, 5}}, {10, {1, 2, 3, 5}}, {10, {2, 0, 3, 5}}});
  EXPECT_EQ(Filtered("surface", {}, cavity).GetNumberOfCells(), 10);
}

TEST(Surface, OfDiscontinuousCellsIsTheOutsideWithEachCellsOwnValues) {
  for (const std::string& kind : RefinedSolids) {
    SCOPED_TRACE(kind);
    RefinedMesh cells(kind);
    cells.IsDiscontinuous = true;
    DataSet mesh = WithCellIds(cells.AddCube(0, 2).AddCube(1, 3).Make());
    std::vector<Float64> owners(mesh.GetNumberOfPoints());
    for (Id cell = 0; cell < mesh.GetNumberOfCells(); ++cell) {
      for (const Id point : PointsOfCell(mesh, cell)) owners[point] = static_cast<Float64>(cell);
    }
    mesh.AddPointField("owner", owners);
    ExpectSkin(mesh, 10, 2);
    const DataSet skin = Filtered("surface", {}, mesh);
    const std::vector<Float64> ofPoints = NumbersOf(skin.GetField("owner"));
    for (Id face = 0; const Float64 cell : NumbersOf(skin.GetField("cell"))) {
      for (const Id point : PointsOfCell(skin, face++)) ASSERT_NEAR(ofPoints[point], cell, 1e-9);
    }
  }
}

TEST(Surface, HasNoWallAgainstADuplicateGhost) {
  for (const char* kind : {"uniform", "curvilinear", "hexahedra", "polyhedra"}) {
    DataSet piece = MakeCube(kind, {2, 2, 3});
    piece.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 1});
    EXPECT_NEAR(SkinAreaOf(piece), 12, 1e-9) << kind;
  }
  DataSet hanging = RefinedMesh("hexahedra").AddCube(0, 1).AddCube(1, 2).Make();
  hanging.AddCellField(cont::GhostFieldName, std::vector<UInt8>{1, 0, 0, 0, 0, 0, 0, 0, 0});
  EXPECT_NEAR(SkinAreaOf(hanging), 5, 1e-9);
}

TEST(Surface, IsWholeWhereGhostsRepeatTheMeshsOwnCells) {
  DataSet both = RefinedMesh("hexahedra").AddCube(0, 1).AddCube(1, 1).AddCube(1, 1).AddCube(0, 1).Make();
  both.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 1, 0, 1});
  ExpectSkin(both, 10, 2);
}

TEST(Surface, OfARefinedMeshJoinsACellThatStandsInTheMiddleOfAFace) {
  const RefinedMesh cells =
      RefinedMesh("hexahedra").AddCube(0, 1).AddCube(-1, 2).Add({1, 0.25, 0.25}, Vec3f_64(0.25), Id3(1));
  ExpectSkin(cells.Make(), 10.25, 2 + 1.0 / 64);
}

const std::vector<Vec3f_64> BoxCorners{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0},
                                       {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}};

TEST(Surface, HasAStoredBoundaryFaceOnceWithItsTagAndFacingOutwards) {
  DataSet mesh = MakeMesh(BoxCorners, {{12, {0, 1, 2, 3, 4, 5, 6, 7}},
                                       {9, {4, 7, 6, 5}},
                                       {5, {1, 2, 6}},
                                       {5, {1, 5, 6}},
                                       {5, {3, 2, 6}},
                                       {6, {1, 0, 5, 4}}});
  mesh.AddCellField("tag", std::vector<Int32>{0, 1, 2, 3, 4, 5});
  // No face is then in a plane through the origin, where its side would not show in the volume.
  mesh = Filtered("transform", {{"translate", "1,1,1"}}, mesh);
  ExpectSkin(mesh, 6, 1);
  EXPECT_THAT(NumbersOf(Filtered("surface", {}, mesh).GetField("tag")), ElementsAre(0, 0, 0, 1, 2, 3, 4, 5));
}

TEST(Surface, LeavesToPatchesWhatTheyCover) {
  for (const std::string& kind : RefinedSolids) {
    SCOPED_TRACE(kind);
    const DataSet volume = RefinedMesh(kind).AddCube(0, 2).Make(TurnAway);
    const DataSet coarse = RefinedMesh("quadrilaterals").AddCube(0, 1).Make(TurnAway);
    const DataSet fine = InSinglePrecision(RefinedMesh("triangles").AddCube(0, 3).Make(TurnAway));
    ExpectAreas({volume, coarse}, {5, 1});
    ExpectAreas({fine, volume}, {1, 5}, 1e-3);
    ExpectAreas({volume, Filtered("surface", {}, volume)}, {0, 6});
    const std::vector<DataSet> skins = SkinsOf({volume, coarse});
    EXPECT_NEAR(ShellOf(skins[0]).Volume + ShellOf(skins[1]).Volume, 1, 1e-6);
  }
}

TEST(Surface, LeavesAWarpedFaceToAPatchWithOtherDiagonals) {
  std::vector<Vec3f_64> points = BoxCorners;
  points[2][2] = -0.1;
  const DataSet patch = MakeMesh(points, {{5, {0, 1, 3}}, {5, {1, 2, 3}}});
  EXPECT_EQ(SkinsOf({MakeMesh(points, {{12, {0, 1, 2, 3, 4, 5, 6, 7}}}), patch})[0].GetNumberOfCells(), 5);
  const DataSet wedges = MakeMesh(points, {{13, {0, 1, 2, 4, 5, 6}}, {13, {0, 2, 3, 4, 6, 7}}});
  EXPECT_EQ(SkinsOf({wedges, patch})[0].GetNumberOfCells(), 6);
}

TEST(Surface, HasBothSidesOfABaffleOnce) {
  const DataSet volume = RefinedMesh("hexahedra").AddCube(0, 2).AddCube(1, 2, 1).Make();
  const auto side = [](const Ids& ids) { return MakeMesh(BoxCorners, {{9, ids}}); };
  ExpectAreas({volume, side({1, 2, 6, 5}), side({5, 6, 2, 1})}, {10, 1, 1});
}

TEST(Surface, HasNoWallBetweenBlocksUnlessThereIsAGap) {
  const auto grid = [](const Vec3f_64& origin, Id cells) {
    const UniformGrid points{Id3(cells + 1), origin, Vec3f_64(1.0 / static_cast<Float64>(cells))};
    return DataSet(cont::CellSetStructured<3>(points.Dimensions), {"points", points});
  };
  const DataSet first = grid(Vec3f_64(0), 2);
  ExpectAreas({first, grid({1, 0, 0}, 2), grid({2, 0, 0}, 3)}, {5, 4, 5});
  ExpectAreas({first, RefinedMesh("tetrahedra").AddCube(1, 3).Make()}, {5, 5});
  ExpectAreas({first, grid({1, 0.3, 0.4}, 3)}, {5.58, 5.58});
  ExpectAreas({first, grid({1 + 1e-6, 0, 0}, 2)}, {6, 6});
  ExpectAreas({first, first}, {6, 6});
}

TEST(Surface, FacesOutwardsInAMirrorImage) {
  for (const std::string& kind : RefinedSolids) {
    SCOPED_TRACE(kind);
    ExpectSkin(RefinedMesh(kind).AddCube(0, 1).AddCube(1, 2).Make(
                   [](const Vec3f_64& at) { return Vec3f_64(3) - at; }),
               10, 2);
  }
  const UniformGrid falling{Id3(3), Vec3f_64(2), {0.5, -0.5, 0.5}};
  ExpectSkin(DataSet(cont::CellSetStructured<3>(Id3(3)), {"points", falling}), 6, 1);
}

}  // namespace vizlet::test::surface_contact
