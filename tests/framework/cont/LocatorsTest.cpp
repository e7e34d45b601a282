#include "support/Cubes.h"
#include "support/OnEachDevice.h"

namespace vizlet::test::locators {

using namespace cont;

VIZLET_DEVICE_SUITE(Locators);

struct Found {
  Id Cell;
  Vec3f_64 At;
};

struct Locate : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, ExecObject, FieldOut);
  VIZLET_EXEC void operator()(const Vec3f_64& place, const exec::CellLocator& locator, Found& found) const {
    if ((locator.FindCell(place, found.Cell, found.At) == ErrorCode::Success) != (found.Cell >= 0))
      RaiseError("the code and the cell disagree");
  }
};

CellLocatorGeneral LocatorOf(const DataSet& mesh) {
  CellLocatorGeneral locator;
  locator.SetCellSet(mesh.GetCellSet());
  locator.SetCoordinates(mesh.GetCoordinateSystem());
  return locator;
}

std::vector<Vec3f_64> RandomPlaces(std::size_t count, Float64 reach) {
  std::mt19937 random(7);
  std::uniform_real_distribution along(-reach, reach);
  std::vector<Vec3f_64> places(count);
  for (Vec3f_64& place : places) place = {along(random), along(random), along(random)};
  return places;
}

/// Checks that the places that are `inside`, and only those, get a cell and coordinates that lead back to
/// them.
void CheckLocated(const Invoker& invoke, const DataSet& mesh, const std::vector<Vec3f_64>& places,
                  const std::function<bool(const Vec3f_64&)>& inside, Float64 tolerance = 1e-9) {
  const ArrayHandle<Found> results;
  invoke(Locate{}, make_ArrayHandle(places, CopyFlag::Off), LocatorOf(mesh), results);
  const auto points = mesh.GetCoordinateSystem().GetPoints();
  const CellSet& cells = mesh.GetCellSet();
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Found found = results.ReadSpan()[i];
    ASSERT_EQ(found.Cell >= 0, inside(places[i])) << places[i];
    if (found.Cell < 0) continue;
    Vec<Id, 12> ids;
    cells.GetCellPointIds(found.Cell, ids.GetPointer());
    const VecC corners(ids.GetPointer(), cells.GetNumberOfPointsInCell(found.Cell));
    const CellShapeTagGeneric shape = cells.GetCellShape(found.Cell);
    Vec3f_64 back;
    exec::CellInterpolate(VecFromPortalPermute(corners, points.ReadPortal()), found.At, shape, back);
    ASSERT_LT(Magnitude(back - places[i]), tolerance) << places[i];
    ASSERT_TRUE(exec::CellInside(found.At, shape, corners.GetNumberOfComponents(), 1e-6)) << places[i];
  }
}

TEST_P(Locators, FindRandomPlacesAndTheMeshsOwnPointsInEveryKindOfMesh) {
  for (const std::string& kind : CubeKinds) {
    if (kind == "polyhedra" || kind == "mixed") continue;
    SCOPED_TRACE(kind);
    const DataSet mesh = MakeCube(kind, {7, 6, 5});
    const bool turned = kind == "rotated" || kind == "mirrored";
    CheckLocated(Invoke, mesh, RandomPlaces(300, 1.2), [&](const Vec3f_64& p) {
      const Vec3f_64 own = Abs(turned ? Vec3f_64(0.6 * p[0] + 0.8 * p[1], 0.6 * p[1] - 0.8 * p[0], p[2]) : p);
      return Max(own, Vec3f_64(1)) == Vec3f_64(1);
    });
    CheckLocated(Invoke, mesh, ValuesOf(mesh.GetCoordinateSystem().GetPoints()),
                 [](const Vec3f_64&) { return true; });
    CheckLocated(Invoke, mesh, {Vec3f_64(0, Nan64(), 0), Vec3f_64(Infinity64()), Vec3f_64(-1e300)},
                 [](const Vec3f_64&) { return false; });
  }
}

TEST_P(Locators, KeepDoublePrecisionInAGradedMeshFarFromTheOrigin) {
  const DataSet cube = MakeCube("hexahedra", Id3(12));
  const auto grade = [](const Vec3f_64& p) { return Vec3f_64(1e7) + Exp(4 * p) * 1e-2; };
  const DataSet mesh(
      cube.GetCellSet(),
      {"points", Snapshot(make_ArrayHandleTransform(cube.GetCoordinateSystem().GetPoints(), grade))});
  std::vector<Vec3f_64> places = RandomPlaces(500, 0.99);
  for (Vec3f_64& place : places) place = grade(place);
  CheckLocated(
      Invoke, mesh, places, [](const Vec3f_64&) { return true; }, 1e-7);
}

TEST_P(Locators, FindPlacesOnlyOnAFlatGridOrASlantedFan) {
  const DataSet flat(UnknownCellSet(GridExtent{{4, 1, 3}}),
                     {"points", UniformGrid{{4, 1, 3}, {0, 2, 0}, {1, 0, 1}}});
  CheckLocated(Invoke, flat, {{2.25, 2, 1.5}, {2.25, 2.1, 1.5}}, [](const Vec3f_64& p) { return p[1] == 2; });

  // Every one of these slivers reaches from the middle to the rim.
  std::vector<Vec3f_64> points{Vec3f_64(0)};
  std::vector<Id> triangles;
  const int slivers = 3000;
  for (int i = 0; i < slivers; ++i) {
    points.emplace_back(Cos(TwoPi() * i / slivers), Sin(TwoPi() * i / slivers), Cos(TwoPi() * i / slivers));
    triangles.insert(triangles.end(), {0, 1 + i, 1 + (i + 1) % slivers});
  }
  std::vector<Vec3f_64> places = RandomPlaces(60, 0.7);
  for (std::size_t i = 0; i < places.size(); ++i) places[i][2] = places[i][0] + (i % 2 == 0 ? 0 : 0.01);
  CheckLocated(Invoke, DataSetBuilderExplicit::Create(points, CellShapeTagTriangle{}, 3, triangles), places,
               [](const Vec3f_64& p) { return p[2] == p[0]; });
}

TEST(CellLocator, TriesTheLastCellFirstAndListsAllThatMeet) {
  Token token;
  const auto locator =
      LocatorOf(MakeCube("hexahedra", Id3(3))).PrepareForExecution(DeviceAdapterTagSerial{}, token);
  CellLocatorGeneral::LastCell last;
  Id cell = 0;
  Vec3f at;
  const auto find = [&](const Vec3f& place) {
    return locator.FindCell(place, cell, at, last) == ErrorCode::Success ? cell : -1;
  };
  EXPECT_EQ(find(Vec3f(0)), 0);
  EXPECT_EQ(find(Vec3f(0.5F)), 7);
  EXPECT_EQ(find(Vec3f(0)), 7);
  EXPECT_EQ(find(Vec3f(2)), -1);

  Id3 cells;
  Vec<Vec3f, 3> coordinates;
  EXPECT_EQ(locator.CountAllCells(Vec3f(0)), 8);
  EXPECT_EQ(locator.FindAllCells(Vec3f(0, 0.5F, 0.5F), cells, coordinates), ErrorCode::Success);
  EXPECT_EQ(cells, Id3(6, 7, -1));
}

TEST_P(Locators, FindNothingWithoutCellsAndLeaveOutSurplusPoints) {
  const std::vector<Vec3f_64> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {9, 9, 9}};
  CheckLocated(Invoke, DataSet(CellSetExplicit<>{}, {}), {Vec3f_64(0)},
               [](const Vec3f_64&) { return false; });
  const ArrayHandle<Found> found;
  Invoke(Locate{}, make_ArrayHandle({Vec3f_64(0.25)}),
         LocatorOf(DataSetBuilderExplicit::Create(points, CellShapeTagTetra{}, 5, ArrayHandleIndex(5))),
         found);
  EXPECT_EQ(found.ReadSpan()[0].Cell, 0);
}

TEST(CellLocator, SaysWhatItCannotSearch) {
  EXPECT_THAT([] { CellLocatorTwoLevel{}.Update(); }, Refuses<ErrorBadValue>("SetCellSet"));
  EXPECT_THAT([] { LocatorOf(MakeCube("polyhedra", Id3(2))).Update(); },
              Refuses<ErrorBadValue>("polyhedron"));
  const DataSet mesh = MakeCube("rectilinear", Id3(2));
  CellLocatorUniformGrid locator;
  locator.SetCellSet(mesh.GetCellSet());
  locator.SetCoordinates(mesh.GetCoordinateSystem());
  EXPECT_THAT([&] { locator.Update(); }, Refuses<ErrorBadType>("uniform grid"));
}

struct Nearest : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, ExecObject, FieldOut);
  VIZLET_EXEC void operator()(const Vec3f_64& place, const auto& locator, Pair<Float64, Id>& found) const {
    locator.FindNearestNeighbor(place, found.second, found.first);
  }
};

TEST_P(Locators, TheNearestPointIsThatOfAFullSearch) {
  for (const std::size_t count : {0U, 5U, 9000U}) {
    // Rounding makes clusters of equal points, of which the lowest id must win.
    std::vector<Vec3f_64> points = RandomPlaces(count, 1);
    for (Vec3f_64& point : points) point = Round(point * point * point * 16) / 16;
    if (count > 0) points[1][2] = Nan64();
    PointLocatorSparseGrid locator;
    locator.SetCoordinates(make_ArrayHandle(points, CopyFlag::On));
    std::vector<Vec3f_64> places = RandomPlaces(40, 1.5);
    places.emplace_back(1.0 / 32);
    std::vector<Pair<Float64, Id>> expected(places.size(), {Infinity64(), -1});
    for (std::size_t i = 0; i < places.size(); ++i) {
      for (Id point = 0; point < std::ssize(points); ++point) {
        if (const Float64 square = MagnitudeSquared(points.data()[point] - places[i]);
            square < expected[i].first)
          expected[i] = {square, point};
      }
    }
    const ArrayHandle<Pair<Float64, Id>> found;
    Invoke(Nearest{}, make_ArrayHandle(places, CopyFlag::Off), locator, found);
    EXPECT_EQ(ValuesOf(found), expected);
  }
}

}  // namespace vizlet::test::locators
