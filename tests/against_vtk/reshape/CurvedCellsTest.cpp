// VTK says where each node of a cell lies. If ours were in another order, the pieces would overlap.
#include "against_vtk/reshape/CurvedKinds.h"
#include "support/Shell.h"

namespace vizlet::test::curved {

Id CountUsedPoints(const DataSet& mesh) {
  const auto ids = mesh.GetCellSet().GetConnectivity().Widen();
  return std::ssize(std::set(ids.ReadSpan().begin(), ids.ReadSpan().end()));
}

void ExpectSolid(const std::vector<Kind>& kinds, Float64 volume, Float64 area) {
  for (const Kind& kind : kinds) {
    SCOPED_TRACE(Describe(kind));
    const DataSet mesh = MirrorAboutOrigin(kind, 3);
    const DataSet tetrahedra = Filtered("triangulate", {}, mesh);
    const Solid solid(tetrahedra);
    EXPECT_NEAR(solid.Volume, volume, 1e-9);
    EXPECT_NEAR(solid.FreeArea, area, 1e-9);
    EXPECT_GT(solid.LeastVolume, 1e-4);
    EXPECT_EQ(CountUsedPoints(tetrahedra), tetrahedra.GetNumberOfPoints());
    const DataSet surface = Filtered("surface", {}, mesh);
    const Shell skin(Filtered("triangulate", {}, surface));
    EXPECT_NEAR(skin.Volume, volume, 1e-9);
    EXPECT_NEAR(skin.Area, area, 1e-9);
    EXPECT_EQ(surface.GetNumberOfPoints(), Filtered("surface", {}, tetrahedra).GetNumberOfPoints());
    const DataSet image = Filtered("reflect", {{"normal", "1,2,3"}}, mesh);
    EXPECT_NEAR(IntegralOf(image), volume, 1e-9);
    EXPECT_EQ(WhichAreInverted(image), WhichAreInverted(mesh));
  }
}

void ExpectFlat(const std::vector<Kind>& kinds, int dimension, Float64 size) {
  for (const Kind& kind : kinds) {
    SCOPED_TRACE(Describe(kind));
    const DataSet mesh = MirrorAboutOrigin(kind, dimension);
    const DataSet pieces = Filtered("triangulate", {}, mesh);
    for (const DataSet& input : {pieces, Filtered("surface", {}, mesh)}) {
      const Shell shell(Filtered("triangulate", {}, input));
      EXPECT_NEAR(shell.Area + shell.Length, size, 1e-9);
      EXPECT_EQ(shell.UnusedPoints, 0);
      EXPECT_EQ(input.GetNumberOfPoints(), pieces.GetNumberOfPoints());
    }
    const DataSet one = Filtered("triangulate", {}, MirrorAboutOrigin(kind, 0));
    for (Id cell = 0; dimension == 2 && cell < one.GetNumberOfCells(); ++cell) {
      const auto points = one.GetCoordinateSystem().GetPoints();
      const auto at = [&](std::size_t i) { return points.ReadPortal().Get(PointsOfCell(one, cell)[i]); };
      EXPECT_GT(TriangleNormal(at(0), at(1), at(2))[2], 0);
    }
  }
}

TEST(CurvedCells, HexahedraAreCutAtEveryNode) {
  ExpectSolid(
      {{25, 20}, {29, 27}, {33, 24}, {72, 8, Vec3i_32(1)}, {72, 64, Vec3i_32(3)}, {72, 60, {2, 3, 4}}}, 8,
      24);
}

TEST(CurvedCells, TetrahedraAreCutAtEveryNode) {
  ExpectSolid({{24, 10}, {71, 4}, {71, 15}, {71, 20}, {71, 35}, {71, 84}}, 4.0 / 3, 4 * std::sqrt(3));
}

TEST(CurvedCells, WedgesAreCutAtEveryNode) {
  ExpectSolid(
      {{26, 15}, {31, 12}, {32, 18}, {73, 21, Vec3i_32(2)}, {73, 75, Vec3i_32(4)}, {73, 30, {3, 3, 2}}}, 4,
      4 + 8 * std::sqrt(2));
}

TEST(CurvedCells, PyramidsAreCutAtEveryNode) { ExpectSolid({{27, 13}, {37, 19}}, 8.0 / 3, 8 * std::sqrt(2)); }

TEST(CurvedCells, FacesAndCurvesAreCutAtEveryNode) {
  ExpectFlat({{23, 8}, {28, 9}, {30, 6}, {70, 25, Vec3i_32(4)}, {70, 12, {2, 3, 0}}}, 2, 4);
  ExpectFlat({{22, 6}, {34, 7}, {69, 7}, {69, 10}, {69, 36}}, 2, 2);
  ExpectFlat({{21, 3}, {35, 4}, {68, 6}}, 1, 2);
}

}  // namespace vizlet::test::curved
