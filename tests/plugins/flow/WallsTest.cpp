// Where streamlines end, and what they pass through.
#include <vizlet/core/Text.h>

#include "support/Cubes.h"
#include "support/OnEachDevice.h"
#include "support/Rearranged.h"
#include "support/Sampling.h"

namespace vizlet::test::walls {

using cont::DataSet;
using Move = std::function<Vec3f_64(const Vec3f_64&)>;

const std::vector<std::string> Kinds{"hexahedra", "tetrahedra", "wedges", "polyhedra", "quads", "triangles"};

DataSet Moved(const DataSet& mesh, const Move& move) {
  std::vector<Vec3f_64> places = PlacesOf(mesh);
  std::ranges::transform(places, places.begin(), move);
  return {mesh.GetCellSet(), cont::make_CoordinateSystem("points", places)};
}

DataSet Unstructured(const DataSet& mesh) { return ShareOf(mesh, 0, 1); }

DataSet FlatGrid(Id columns, Id rows) {
  const Id3 size(columns + 1, rows + 1, 1);
  return {cont::UnknownCellSet(cont::GridExtent{size}),
          {"points", UniformGrid{size, {-1, -1, 0}, Vec3f_64(2) / Vec3f_64(Id3(columns, rows, 1))}}};
}

/// The cube, or the square at z = 0, with its middle at `x`.
DataSet BoxAt(const std::string& kind, Float64 x, Id cells = 2) {
  const DataSet box = kind == "quads"       ? Unstructured(FlatGrid(cells, cells))
                      : kind == "triangles" ? Filtered("triangulate", {}, FlatGrid(cells, cells))
                                            : MakeCube(kind, Id3(cells + 1));
  return Moved(box, [x](const Vec3f_64& at) { return at + Vec3f_64(x, 0, 0); });
}

DataSet Flowing(const DataSet& mesh, const Vec3f_64& velocity) {
  return WithValues(mesh, "v", [&](const Vec3f_64&) { return velocity; });
}

plugin::Settings SeedAt(const Vec3f_64& seed) {
  return {{"center", FormatNumber(seed[0]) + "," + FormatNumber(seed[1]) + "," + FormatNumber(seed[2])},
          {"radius", "0"},
          {"direction", "forward"}};
}

void ExpectEnd(const cont::DataTree& input, const Vec3f_64& seed, const Vec3f_64& end,
               Float64 tolerance = 1e-4) {
  const DataSet line = Filtered("streamlines", SeedAt(seed), input);
  ASSERT_EQ(line.GetNumberOfCells(), 1);
  EXPECT_LT(Magnitude(PlacesOf(line).back() - end), tolerance) << PlacesOf(line).back();
  EXPECT_THAT(NumbersOf(line.GetField("forward-end")), testing::ElementsAre(1));
}

/// The same in a uniform flow from the seed to the end, also with all of it turned and far from the origin.
void ExpectStraightTo(const DataSet& mesh, const Vec3f_64& seed, const Vec3f_64& end) {
  const Move away = [](const Vec3f_64& at) {
    return Vec3f_64(5e4) + Vec3f_64(2, 2, -1) * (at[0] / 3) + Vec3f_64(-1, 2, 2) * (at[1] / 3) +
           Vec3f_64(2, -1, 2) * (at[2] / 3);
  };
  for (const Move& move : {Move(std::identity()), away})
    ExpectEnd(Flowing(Moved(mesh, move), move(end) - move(seed)), move(seed), move(end));
}

DataSet InOnePiece(const DataSet& a, const DataSet& b) { return cont::Append(std::vector{a, b}); }

TEST(StreamlineEnds, AreWhereAShallowLineLeaves) {
  for (const std::string& kind : Kinds) {
    SCOPED_TRACE(kind);
    for (const Float64 slope : {0.1, 1e-4})
      ExpectStraightTo(BoxAt(kind, 0), {-0.7, 1 - slope, 0}, {0.3, 1, 0});
  }
  ExpectEnd(Flowing(FlatGrid(2, 2), {1, 1e-4, 0}), {-0.7, 1 - 1e-4, 0}, {0.3, 1, 0});
}

TEST(StreamlineEnds, AreBeyondABoundaryLayer) {
  for (const std::string& kind : Kinds) {
    SCOPED_TRACE(kind);
    const DataSet graded = Moved(BoxAt(kind, 0, 4), [](const Vec3f_64& at) {
      return Vec3f_64(at[0], at[1] == 1 ? 0 : -Pow(0.02, 2 * at[1] + 2), at[2] * 1e-3);
    });
    ExpectStraightTo(graded, {-0.7, -0.1, 0}, {0.3, 0, 0});
  }
}

TEST(StreamlineEnds, AreNotAtAFaceThatALineRunsAlong) {
  ExpectEnd(Flowing(BoxAt("hexahedra", 0), {1, 0.1, 1e-8}), {-0.5, 0, 1}, {1, 0.15, 1});
}

DataSet FlowingInCells(DataSet mesh, const Move& velocityAt) {
  std::vector<Vec3f_64> velocities = PlacesOf(Filtered("cell-centers", {}, mesh));
  std::ranges::transform(velocities, velocities.begin(), velocityAt);
  mesh.AddCellField("v", velocities);
  return mesh;
}

TEST(StreamlineEnds, AreAtAGap) {
  for (const std::string& kind : Kinds) {
    for (const Float64 gap : {0.05, 1e-3}) {
      SCOPED_TRACE(kind + " " + FormatNumber(gap));
      const DataSet mesh = InOnePiece(BoxAt(kind, 0), BoxAt(kind, 2 + gap));
      ExpectStraightTo(mesh, {-0.7, 0.1, 0}, {1, 0.4, 0});
      ExpectStraightTo(mesh, {-0.7, 0, 0}, {1, 0, 0});
    }
  }
}

TEST(StreamlineEnds, AreAtDuplicatePointsOnlyIfTheFlowDoesNotGoOnThere) {
  for (const std::string& kind : Kinds) {
    SCOPED_TRACE(kind);
    const DataSet both = InOnePiece(BoxAt(kind, 0, 4), BoxAt(kind, 2, 4));
    ExpectStraightTo(both, {-0.7, 0.1, 0}, {3, 0.4, 0});
    for (const Float64 y : {0.0, 0.1}) {
      for (const Vec3f_64& behind : {Vec3f_64(0.3, 0, 0), Vec3f_64(0, 1, 0), Vec3f_64(1, 1, 0)})
        ExpectEnd(InOnePiece(Flowing(BoxAt(kind, 0), {1, 0, 0}), Flowing(BoxAt(kind, 2), behind)),
                  {-0.7, y, 0}, {1, y, 0});
      const auto alongX = [&](Float64 atFace) {
        return FlowingInCells(both,
                              [=](const Vec3f_64& at) { return Vec3f_64(atFace + Abs(at[0] - 1), 0, 0); });
      };
      ExpectEnd(alongX(2), {-0.7, y, 0}, {3, y, 0});
      ExpectEnd(alongX(0), {-0.7, y, 0}, {1, y, 0});
    }
  }
}

TEST(StreamlineEnds, AreWhereTheFlowRestsOnAFaceBetweenBlocks) {
  const auto block = [](Float64 x) {
    return WithValues(BoxAt("hexahedra", x), "v",
                      [](const Vec3f_64& at) { return Vec3f_64(Abs(at[0] - 1), 0, 0); });
  };
  cont::DataTree blocks;
  blocks.Blocks = {block(0), block(2)};
  EXPECT_NEAR(PlacesOf(Filtered("streamlines", SeedAt({-0.7, 0.1, 0.2}), blocks)).back()[0], 1, 1e-3);
}

TEST(StreamlineEnds, AreAtABaffleWhoseRimIsShared) {
  const DataSet cube = MakeCube("hexahedra", {3, 5, 3});
  std::vector<Vec3f_64> places = PlacesOf(cube);
  const Id middle = std::ranges::find(places, Vec3f_64(0, -0.5, 0)) - places.begin();
  places.emplace_back(0, -0.5, 0);
  std::vector<CellOf> cells;
  for (Id cell = 0; cell < cube.GetNumberOfCells(); ++cell) {
    cells.push_back({CELL_SHAPE_HEXAHEDRON, PointsOfCell(cube, cell)});
    if (cell % 2 == 1) std::ranges::replace(cells.back().Points, middle, std::ssize(places) - 1);
  }
  std::vector velocities(places.size(), Vec3f_64(1, 0, 0));
  velocities.back() = Vec3f_64(-1, 0, 0);
  DataSet mesh = MakeMesh(places, cells);
  mesh.AddPointField("v", velocities);
  ExpectEnd(mesh, {-0.7, -0.1, 0.8}, {0, -0.1, 0.8});
  ExpectEnd(mesh, {-0.7, 0.1, 0.8}, {1, 0.1, 0.8});
}

TEST(StreamlineEnds, AreAtAThinBlankedLayer) {
  DataSet grid(cont::CellSetStructured<3>(Id3(4, 2, 2)),
               {"points", cont::make_ArrayHandle<Float64>({0, 1, 1.001, 2}),
                cont::make_ArrayHandle<Float64>({0, 1}), cont::make_ArrayHandle<Float64>({0, 1})});
  grid.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 32, 0});
  ExpectEnd(Flowing(grid, {1, 0, 0}), {0.13, 0.5, 0.5}, {1, 0.5, 0.5});
}

TEST(StreamlineEnds, AreNotWhereCellsOnlyTouch) {
  const Vec3f_64 seed(-0.7, 0.1, 0);
  const Vec3f_64 end(3, 0.7, 0);
  for (const std::string& kind : Kinds) {
    SCOPED_TRACE(kind);
    const std::vector halves{Flowing(BoxAt(kind, 0), end - seed), Flowing(BoxAt(kind, 2), end - seed)};
    ExpectStraightTo(InOnePiece(halves[0], BoxAt(kind, 2, 4)), seed, end);
    ExpectStraightTo(WithOwnPointsInEachCell(cont::Append(halves)), seed, end);
    ExpectEnd(cont::Append(halves, {.RecordsPieces = true}), seed, end);
    cont::DataTree blocks;
    blocks.Blocks = {halves[0], halves[1]};
    if (PlacesOf(halves[0])[0][2] != 0) blocks.Blocks.emplace_back(Filtered("surface", {}, halves[0]));
    ExpectEnd(blocks, seed, end);
  }
}

TEST(StreamlineEnds, AreNotAtTheSeamOfAnOGrid) {
  const DataSet ring = Moved(FlatGrid(24, 2), [](const Vec3f_64& at) {
    const Float64 angle = at[0] == 1 ? -Pi() : Pi() * at[0];
    return Vec3f_64(Cos(angle), Sin(angle), 0) * (2 + at[1]);
  });
  const Move swirl = [](const Vec3f_64& at) { return Vec3f_64(-at[1], at[0], 0); };
  plugin::Settings settings = SeedAt({2.2, 0, 0});
  settings["length"] = FormatNumber(2.2 * TwoPi());
  for (const DataSet& mesh : {ring, Unstructured(ring), Filtered("triangulate", {}, ring)}) {
    const DataSet circle = Filtered("streamlines", settings, WithValues(mesh, "v", swirl));
    EXPECT_LT(Magnitude(PlacesOf(circle).back() - Vec3f_64(2.2, 0, 0)), 1e-3);
    // The means of so few cells make it drift, but it has its whole length.
    const DataSet line = Filtered("streamlines", settings, FlowingInCells(mesh, swirl));
    EXPECT_THAT(NumbersOf(line.GetField("forward-end")), testing::ElementsAre(3));
  }
}

TEST(StreamlineEnds, AreMovedByALayerThinnerThanAStep) {
  // The sideways speed is a hat of height 100 and width 0.002, so the line shifts by its area.
  const std::vector<Float64> planes{-1, 0, 0.001, 0.002, 1};
  const DataSet layered = Moved(MakeCube("hexahedra", {5, 2, 2}), [&](const Vec3f_64& at) {
    return Vec3f_64(planes[static_cast<std::size_t>(Round(2 * at[0] + 2))], at[1], at[2]);
  });
  ExpectEnd(
      WithValues(layered, "v", [](const Vec3f_64& at) { return Vec3f_64(1, at[0] == 0.001 ? 100 : 0, 0); }),
      {-0.63, 0, 0}, {1, 0.1, 0}, 0.01);
}

TEST(StreamlineEnds, AreTheSameOnThreeRanks) {
  const plugin::Settings settings{{"count", "4"}, {"step", "0.37"}};
  for (const DataSet& shape : {InOnePiece(BoxAt("tetrahedra", 0), BoxAt("tetrahedra", 2)),
                               InOnePiece(BoxAt("quads", 0), BoxAt("quads", 2.001, 4)),
                               InOnePiece(BoxAt("quads", 0), BoxAt("quads", 2, 4))}) {
    DataSet mesh = Flowing(shape, {1, 0.05, 0});
    // They keep the two sides of the seam apart where it runs between pieces.
    cont::Field ids = cont::make_FieldPoint("ids", cont::ArrayHandleIndex(mesh.GetNumberOfPoints()));
    ids.SetRole(cont::FieldRole::GlobalIds);
    mesh.AddField(ids);
    ExpectAlike(FilteredOnRanks(3, "streamlines", settings, mesh)[0], Filtered("streamlines", settings, mesh),
                1e-12);
  }
}

}  // namespace vizlet::test::walls
