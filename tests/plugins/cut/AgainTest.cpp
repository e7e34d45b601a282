// What is remembered for a slider's next value must never change a result.
#include <vizlet/cont/CellsNear.h>
#include <vizlet/cont/Seams.h>

#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/OnEachDevice.h"
#include "support/Pieces.h"

namespace vizlet::test::again {

using cont::DataSet;

Float64 Radius(const Vec3f_64& point) { return Magnitude(point - Vec3f_64(0.01, 0.02, 0.03)); }

Float64 SizeOf(const DataSet& mesh) {
  return Filtered("integrate", {}, mesh).GetField("size").GetRange().ReadPortal().Get(0).Min;
}

DataSet Numbered(DataSet mesh) {
  mesh.AddCellField("CellId", cont::ArrayHandleIndex(mesh.GetNumberOfCells()));
  return mesh;
}

class Again : public testing::TestWithParam<std::string> {
protected:
  const DataSet Mesh =
      Numbered(WithField(MakeCube(GetParam(), Id3(GetParam() == "uniform" ? 70 : 23, 22, 21)), "r", Radius));
};

TEST_P(Again, TheCellsNearALevelAreFewAndIncludeAllThatItCrosses) {
  const auto values = ValuesOf(Mesh.GetField("r").GetData().GetComponents<Float64>());
  const auto offsets = ValuesOf(Mesh.GetCellSet().GetOffsets());
  const auto ids = ValuesOf(Mesh.GetCellSet().GetConnectivity());
  // Below and above all that a sample would hold, and exactly at a point.
  for (const Float64 level : {0.07, 0.3, 1.7, values[5]}) {
    const DataSet near = cont::KeepCellsNearLevels(Mesh, Mesh.GetField("r").GetData(), {level});
    EXPECT_LT(near.GetNumberOfCells(), Mesh.GetNumberOfCells() / 10) << level;
    std::vector<Id> crossed;
    for (Id cell = 0; cell < Mesh.GetNumberOfCells(); ++cell) {
      Range range;
      for (Id i = offsets.data()[cell]; i < offsets.data()[cell + 1]; ++i)
        range.Include(values.data()[ids.data()[i]]);
      if (range.Contains(level)) crossed.push_back(cell);
    }
    EXPECT_FALSE(crossed.empty()) << level;
    EXPECT_TRUE(
        std::ranges::includes(ValuesOf(near.GetField("CellId").GetData().GetComponents<Id>()), crossed))
        << level;
  }
}

TEST_P(Again, EachValueGivesItsOwnSphere) {
  for (const Float64 radius : {0.35, 0.3, 0.9, 0.35}) {
    const DataSet sphere = Filtered("contour", {{"field", "r"}, {"values", FormatNumber(radius)}}, Mesh);
    EXPECT_NEAR(SizeOf(sphere) / (4 * Pi() * radius * radius), 0.98, 0.02) << radius;
    EXPECT_EQ(sphere.GetNumberOfCells(), 2 * sphere.GetNumberOfPoints() - 4) << radius;
  }
}

TEST_P(Again, EachPlaneGivesItsOwnSectionAlsoAlongPointsAndAtTheEnds) {
  for (const char* normal : {"0,0,1", "0,1,0", "0,0,1"}) {
    for (const char* offset : {"0.013", "0", "-1", "1"}) {
      const plugin::Settings plane{{"origin", "0,0,0"}, {"normal", normal}, {"offsets", offset}};
      EXPECT_NEAR(SizeOf(Filtered("slice", plane, Mesh)), 4, 1e-12) << normal << ' ' << offset;
    }
  }
}

TEST_P(Again, NewValuesOrPointsOnTheSameCellsAreSeen) {
  const auto middle = [](const DataSet& mesh) {
    return Filtered("contour", {{"field", "r"}, {"values", "0.3"}}, mesh)
        .GetCoordinateSystem()
        .GetBounds()
        .Center()[0];
  };
  DataSet mesh = Mesh;
  EXPECT_NEAR(middle(mesh), 0, 0.03);
  // The very memory is written again, as a solver would do.
  const auto values = cont::AllocateArrayHandle<Float64>(mesh.GetNumberOfPoints());
  const auto points = ValuesOf(mesh.GetCoordinateSystem().GetPoints());
  for (const Float64 x : {0.5, -0.5}) {
    mesh.RemoveField("r");
    std::ranges::transform(points, values.WriteSpan().begin(),
                           [x](const Vec3f_64& at) { return Radius(at - Vec3f_64(x, 0, 0)); });
    mesh.AddPointField("r", values);
    EXPECT_NEAR(middle(mesh), x, 0.03);
  }
  const plugin::Settings plane{{"origin", "0,0,0.51"}, {"normal", "0,0,1"}};
  EXPECT_NEAR(SizeOf(Filtered("slice", plane, mesh)), 4, 1e-12);
  EXPECT_NEAR(SizeOf(Filtered("slice", plane, Filtered("transform", {{"scale", "3"}}, mesh))), 36, 1e-11);
}

INSTANTIATE_TEST_SUITE_P(On, Again,
                         testing::Values("uniform", "curvilinear", "tetrahedra", "hexahedra", "mixed"),
                         [](const auto& run) { return run.param; });

TEST(Remembered, ACellFieldIsAveragedAnewWhenCellsAreHidden) {
  DataSet mesh = MakeCube("hexahedra", Id3(4, 2, 2));
  mesh.AddCellField("q", std::vector<Float64>{0, 2, 10});
  const auto place = [&] {
    return Filtered("contour", {{"values", "1.5"}, {"field", "q"}}, mesh)
        .GetCoordinateSystem()
        .GetBounds()
        .X.Min;
  };
  EXPECT_NEAR(place(), -1.0 / 3 + 0.1 * 2 / 3, 1e-12);
  mesh.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 0, 32});
  EXPECT_NEAR(place(), 0, 1e-12);
}

TEST(Remembered, PiecesAreJoinedOnceForTheSameFields) {
  DataSet pieces = InPieces(WithField(MakeCube("tetrahedra", Id3(4)), "r", Radius), 2);
  const DataSet joined = CloseSeams(pieces);
  cont::Field field = pieces.GetField("r");
  field.SetRole(cont::FieldRole::Scalars);
  pieces.AddField(field);
  EXPECT_TRUE(CloseSeams(pieces).GetCellSet().IsCopyOf(joined.GetCellSet()));
  EXPECT_TRUE(CloseSeams(pieces).GetField("r").HasRole(cont::FieldRole::Scalars));
  pieces.AddPointField("r", cont::ArrayHandleConstant<Float64>(7, pieces.GetNumberOfPoints()));
  EXPECT_THAT(ValuesOf(CloseSeams(pieces).GetField("r").GetData().GetComponents<Float64>()),
              testing::AllOf(testing::SizeIs(64), testing::Each(7)));
}

}  // namespace vizlet::test::again
