#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"
#include "support/Shell.h"

namespace vizlet::test::surface {

using cont::DataSet;
using testing::ElementsAre;

Shell SkinOf(const DataSet& mesh) {
  return Shell(Filtered("triangulate", {}, Filtered("surface", {}, mesh)));
}

void ExpectClosed(const Shell& skin, Float64 area, Float64 volume) {
  EXPECT_NEAR(skin.Area, area, 1e-9);
  EXPECT_NEAR(skin.Volume, volume, 1e-9) << "the faces must point outwards";
  EXPECT_EQ(skin.OpenEdges, 0);
  EXPECT_EQ(skin.UnusedPoints, 0);
}

const std::vector<Vec3f_64> UnitCube{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0},
                                     {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}};

TEST(Surface, OfACubeOfAnyCellsIsClosedAndFacesOutwards) {
  for (const std::string& kind : CubeKinds) {
    for (const Id3& size : {Id3(5, 4, 6), Id3(2, 4, 3)}) {
      SCOPED_TRACE(kind);
      const Shell skin = SkinOf(MakeCube(kind, size));
      ExpectClosed(skin, 24, 8);
      EXPECT_EQ(skin.EulerCharacteristic, 2);
    }
  }
}

TEST(Surface, LeavesOutHiddenCellsAndThoseWithABlankedPoint) {
  for (const char* kind : {"uniform", "hexahedra", "polyhedra"}) {
    SCOPED_TRACE(kind);
    DataSet cube = MakeCube(kind, Id3(5));
    std::vector<UInt8> cellFlags(64);
    cellFlags[21] = 32;
    cellFlags[0] = 16;  // only says that the cell is on the outside
    cube.AddCellField(cont::GhostFieldName, cellFlags);
    ExpectClosed(SkinOf(cube), 24 + 1.5, 8 - 0.125);
    std::vector<UInt8> pointFlags(125);
    pointFlags.back() = cont::HiddenPointBit;
    cube.AddPointField(cont::GhostFieldName, pointFlags);
    ExpectClosed(SkinOf(cube), 24 + 1.5, 8 - 0.25);
  }
  DataSet tetrahedra = MakeCube("tetrahedra", Id3(2));
  tetrahedra.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 32, 32, 32, 32, 32});
  EXPECT_EQ(Filtered("surface", {}, tetrahedra).GetNumberOfCells(), 4);
}

TEST(Surface, DoesNotSeeTheSeamBetweenPieces) {
  std::vector<Vec3f_64> points = UnitCube;
  for (const Vec3f_64& corner : UnitCube) points.push_back(corner * Vec3f_64(-1, 1, 1));
  DataSet both = MakeMesh(points, {{12, {0, 1, 2, 3, 4, 5, 6, 7}}, {12, {8, 9, 10, 11, 12, 13, 14, 15}}});
  both.SetPieces({{8, 1}, {8, 1}});
  ExpectClosed(SkinOf(both), 10, 2);
  EXPECT_NEAR(Solid(Filtered("triangulate", {}, both)).FreeArea, 10, 1e-12);
}

TEST(Surface, MatchesTheFacesOfCollapsedCellsAndIgnoresSurplusPoints) {
  // Two hexahedra that stand for wedges, the first with points to spare, and a tetrahedron on one of their
  // triangles.
  std::vector<Vec3f_64> points = UnitCube;
  points.emplace_back(1, 0, 2);
  const DataSet mesh = MakeMesh(
      points, {{12, {0, 1, 2, 2, 4, 5, 6, 6, 8, 3}}, {12, {0, 2, 3, 0, 4, 6, 7, 4}}, {10, {4, 5, 6, 8, 0}}});
  ExpectClosed(SkinOf(mesh), 6.5 + std::sqrt(3) / 2, 1 + 1.0 / 6);
  const Solid solid(Filtered("triangulate", {}, mesh));
  EXPECT_NEAR(solid.FreeArea, 6.5 + std::sqrt(3) / 2, 1e-12);
  EXPECT_NEAR(solid.LeastVolume, 1.0 / 6, 1e-12);
}

TEST(Surface, KeepsLowerCellsInTheOrderOfPolygonalData) {
  DataSet mesh = MakeMesh(UnitCube, {{6, {0, 1, 3, 2}},
                                     {10, {0, 1, 3, 4}},
                                     {8, {4, 5, 7, 6}},
                                     {0, {}},
                                     {4, {0, 6, 2}},
                                     {5, {0, 1, 3}},
                                     {1, {7}}});
  mesh.AddCellField("tag", std::vector<Int32>{0, 1, 2, 3, 4, 5, 6});
  const DataSet surface = Filtered("surface", {}, mesh);
  EXPECT_TRUE(surface.IsPolygonal());
  EXPECT_THAT(ValuesOf(surface.GetCellSet().GetShapes()), ElementsAre(1, 4, 5, 5, 5, 9, 5, 6));
  EXPECT_THAT(NumbersOf(surface.GetField("tag")), ElementsAre(6, 4, 1, 1, 1, 2, 5, 0));
  EXPECT_THAT(PointsOfCell(surface, 5), ElementsAre(4, 5, 6, 7));
  EXPECT_THAT(PointsOfCell(surface, 7), ElementsAre(0, 0, 1, 3, 2))
      << "it covers a face, and is turned outwards";
}

TEST(Surface, OfAFlatGridIsTheGrid) {
  const auto grid = [](const Id3& size) {
    return DataSet(cont::UnknownCellSet(cont::GridExtent{size}), {"points", size});
  };
  for (const Id3& size : {Id3(4, 3, 1), Id3(4, 1, 3), Id3(1, 4, 3)}) {
    const Shell skin = SkinOf(grid(size));
    EXPECT_EQ(skin.Area, 6);
    EXPECT_EQ(skin.OpenEdges, 10);
  }
  EXPECT_EQ(SkinOf(grid({1, 1, 5})).Length, 4);
  EXPECT_EQ(Filtered("surface", {}, grid({4, 3, 2})).GetCoordinateSystem().GetComponentType(),
            cont::ScalarType::Float32);
}

TEST(Surface, CarriesEveryFieldWithItsType) {
  DataSet cube = WithField(MakeCube("mixed", Id3(4)), "height", [](const Vec3f_64& at) { return at[2]; });
  const std::vector<Int64> ids(static_cast<std::size_t>(cube.GetNumberOfCells()), (Int64{1} << 60) + 1);
  cube.AddCellField("id", ids);
  cube.AddField("title", cont::Field::Association::WholeDataSet,
                cont::UnknownArrayHandle(std::vector<std::string>{"cube"}));
  const DataSet surface = Filtered("surface", {}, cube);
  EXPECT_EQ(NumbersOf(surface.GetField("height")),
            NumbersOf(WithField(surface, "z", [](const Vec3f_64& at) { return at[2]; }).GetField("z")));
  EXPECT_THAT(ValuesOf(surface.GetField("id").GetData().GetComponents<Int64>()), testing::Each(ids[0]));
  EXPECT_EQ(surface.GetField("title").GetData().GetStrings()[0], "cube");
}

TEST(Surface, AndTriangulateKeepAnEmptyMeshEmptyAndRefuseBezierCellsByName) {
  DataSet empty = MakeMesh({}, {});
  empty.AddPointField("p", std::vector<Float32>());
  for (const char* filter : {"surface", "triangulate"}) {
    EXPECT_EQ(Filtered(filter, {}, empty).GetField("p").GetNumberOfValues(), 0);
    EXPECT_THAT(
        [&] {
          Filtered(filter, {}, MakeMesh(UnitCube, {{76, {0, 1, 2}}}));
        },
        Refuses<cont::ErrorBadValue>("Bezier triangle", "Lagrange"));
    EXPECT_THAT(
        [&] {
          Filtered(filter, {}, MakeMesh(UnitCube, {{70, {0, 1, 2, 3, 4}}}));
        },
        Refuses<cont::ErrorBadValue>("has 5 nodes"));
  }
}

TEST(Surface, AndTriangulateGiveTheSameBitsAtAnyThreadCount) {
  for (const char* kind : {"tetrahedra", "mixed", "hexagonal", "curvilinear"}) {
    const DataSet cube =
        WithField(MakeCube(kind, Id3(11)), "f", [](const Vec3f_64& at) { return Sin(at[0] * at[1]); });
    for (const char* filter : {"surface", "triangulate"}) {
      std::set<std::string> results;
      for (const int threads : {1, 3, 7, 0}) {
        cont::SetThreadCount(threads);
        results.insert(BytesOf(Filtered(filter, {}, cube)));
      }
      EXPECT_EQ(results.size(), 1) << filter << " of " << kind;
    }
  }
}

}  // namespace vizlet::test::surface
