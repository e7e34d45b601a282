#include "support/Cubes.h"
#include "support/OnEachDevice.h"

namespace vizlet::test::builders {

using namespace cont;
using testing::ElementsAre;

std::vector<Id> PointsOfCell(const CellSet& cells, Id cell) {
  std::vector<Id> ids(static_cast<std::size_t>(cells.GetNumberOfPointsInCell(cell)));
  cells.GetCellPointIds(cell, ids.data());
  return ids;
}

TEST(DataSetBuilders, ThreeKindsOfGridAgreeOnTheSamePoints) {
  const DataSet uniform = DataSetBuilderUniform::Create(Id2(3, 2), Vec2f(1, 2), Vec2f(0.5F, 4));
  const DataSet rectilinear =
      DataSetBuilderRectilinear::Create(std::vector{1.0, 1.5, 2.0}, make_ArrayHandle({2, 6}));
  const DataSet curvilinear = DataSetBuilderCurvilinear::Create(
      std::vector{1.0, 1.5, 2.0, 1.0, 1.5, 2.0}, std::vector{2.0, 2.0, 2.0, 6.0, 6.0, 6.0}, Id2(3, 2));
  for (const DataSet& grid : {uniform, rectilinear}) {
    EXPECT_EQ(ValuesOf(grid.GetCoordinateSystem().GetPoints()),
              ValuesOf(curvilinear.GetCoordinateSystem().GetPoints()));
    EXPECT_EQ(grid.GetCellSet().AsCellSet<CellSetStructured<2>>().GetPointDimensions(), Id2(3, 2));
  }
  EXPECT_TRUE(DataSetBuilderUniform::Create({1, 5, 1}).GetCellSet().IsType<CellSetStructured<1>>());
}

TEST(DataSetBuilders, GridsThatCannotBeAreRefused) {
  EXPECT_THAT([] { DataSetBuilderUniform::Create(3, 0.0, -1.0); }, Refuses<ErrorBadValue>("spacing"));
  EXPECT_THAT([] { DataSetBuilderCurvilinear::Create(std::vector<Vec3f>(5), Id3(2)); },
              Refuses<ErrorBadValue>("2 x 2 x 2", "5 coordinates"));
  EXPECT_THAT(
      [] { DataSetBuilderCurvilinear::Create(std::vector<Float32>(4), std::vector<Float32>(3), Id2(2)); },
      Refuses<ErrorBadValue>("4 x", "3 y"));
}

TEST(DataSetBuilders, ExplicitCellsKeepTheirPoints) {
  DataSetBuilderExplicitIterative builder;
  EXPECT_THROW(builder.AddCellPoint(0), ErrorBadValue);
  for (int i = 0; i < 4; ++i) EXPECT_EQ(builder.AddPoint(i % 2, i / 2), i);
  builder.AddCell(CELL_SHAPE_TRIANGLE, {0, 1, 2});
  builder.AddCell(CELL_SHAPE_LINE, {3});
  builder.AddCellPoint(1);
  const DataSet mixed = builder.Create();
  EXPECT_THAT(ValuesOf(mixed.GetCellSet().GetShapes()), ElementsAre(CELL_SHAPE_TRIANGLE, CELL_SHAPE_LINE));
  EXPECT_THAT(PointsOfCell(mixed.GetCellSet(), 1), ElementsAre(3, 1));
  EXPECT_EQ(mixed.GetCoordinateSystem().GetBounds(), Bounds(0, 1, 0, 1, 0, 0));

  const DataSet lines = DataSetBuilderExplicit::Create(std::vector<Vec3f_64>(3, Vec3f_64(0.1)),
                                                       CellShapeTagLine{}, 2, std::vector<Id>{0, 1, 2, 1});
  EXPECT_THAT(PointsOfCell(lines.GetCellSet().AsCellSet<CellSetSingleType<>>(), 1), ElementsAre(2, 1));
  EXPECT_EQ(lines.GetCoordinateSystem().GetBounds().X.Min, 0.1);
}

TEST(CellSetPermutation, HasTheChosenCellsAndTheirFaces) {
  for (const char* kind : {"uniform", "tetrahedra", "mixed"}) {
    const UnknownCellSet full = MakeCube(kind, Id3(4)).GetCellSet();
    const Id count = full.GetNumberOfCells();
    const auto chosen = make_CellSetPermutation(ArrayHandleCounting<Id>(count - 1, -1, count - 2), full);
    ASSERT_EQ(chosen.GetNumberOfCells(), count - 2);
    Token token;
    const auto faces = chosen.GetPolyhedronFaces().PrepareForExecution(DeviceAdapterTagSerial{}, token);
    const auto allFaces = full.GetPolyhedronFaces().PrepareForExecution(DeviceAdapterTagSerial{}, token);
    for (Id cell = 0; cell < count - 2; ++cell) {
      const Id source = count - 1 - cell;
      EXPECT_EQ(chosen.GetCellShape(cell), full.GetCellShape(source));
      EXPECT_EQ(PointsOfCell(chosen, cell), PointsOfCell(full, source));
      ASSERT_EQ(faces.GetNumberOfFaces(cell), allFaces.GetNumberOfFaces(source));
      for (IdComponent face = 0; face < faces.GetNumberOfFaces(cell); ++face)
        EXPECT_EQ(faces.GetFace(cell, face)[2], allFaces.GetFace(source, face)[2]);
    }
    EXPECT_THAT([&] { SelectCells(full, make_ArrayHandle({count})); },
                Refuses<ErrorBadValue>("cannot select"));
  }
}

}  // namespace vizlet::test::builders
