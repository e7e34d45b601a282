#include <vizlet/viskores.h>

#include "support/OnEachDevice.h"

namespace vizlet::test::ported_meshes {

using namespace cont;
using testing::ElementsAre;

/// A triangle and a quadrilateral in the plane z = 0.
DataSet MakeHouse() {
  const Vec3f points[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}, {1, 3, 0}};
  const CellSetExplicit<>::ShapesArrayType shapes =
      make_ArrayHandle<UInt8>({CELL_SHAPE_TRIANGLE, CELL_SHAPE_QUAD});
  const CellSetExplicit<>::ConnectivityArrayType ids = make_ArrayHandle<Id>({3, 2, 4, 0, 1, 2, 3});
  const CellSetExplicit<>::OffsetsArrayType offsets = make_ArrayHandle<Id>({0, 3, 7});
  CellSetExplicit<> cells;
  cells.Fill(5, shapes, ids, offsets);
  return {cells, make_CoordinateSystem("places", points, 5)};
}

TEST(PortedCellSets, DescribeTheirCells) {
  const UnknownCellSet unknown = MakeHouse().GetCellSet();
  const auto cells = unknown.AsCellSet<ListAt<CellSetListExplicitDefault, 0>>();
  VIZLET_IS_CELL_SET(decltype(cells));
  EXPECT_EQ(unknown.GetCellSetBase()->GetNumberOfCells(), 2);
  EXPECT_THAT(ValuesOf(cells.GetShapesArray(TopologyElementTagCell{}, TopologyElementTagPoint{})),
              ElementsAre(5, 9));
  const CellSetExplicit<>::NumIndicesArrayType uses =
      cells.GetNumIndicesArray(TopologyElementTagPoint{}, TopologyElementTagCell{});
  EXPECT_THAT(ValuesOf(uses), ElementsAre(1, 1, 2, 2, 1));
  EXPECT_THAT(ValuesOf(make_CellSetPermutation(make_ArrayHandle<Id>({1}), cells).GetValidCellIds()),
              ElementsAre(1));

  CellSetSingleType<> lines;
  lines.Fill(2, CELL_SHAPE_LINE, 2, make_ArrayHandle<Id>({0, 1}));
  EXPECT_EQ(lines.GetCellShapeAsId(), CELL_SHAPE_LINE);

  CellSetStructured<2> grid({3, 4});
  grid.SetGlobalPointIndexStart({5, 6});
  EXPECT_EQ(grid.GetGlobalPointIndexStart(), Id2(5, 6));
  Token token;
  const auto points = grid.PrepareForInput(DeviceAdapterTagSerial{}, TopologyElementTagCell{},
                                           TopologyElementTagPoint{}, token);
  EXPECT_EQ(points.FlatToLogicalVisitIndex(5), Id2(1, 2));
  EXPECT_EQ(points.FlatToLogicalIncidentIndex(5), Id2(2, 1));
  EXPECT_EQ(Id2(points.LogicalToFlatVisitIndex({1, 1}), points.LogicalToFlatIncidentIndex({1, 1})),
            Id2(3, 4));

  static_assert(
      std::same_as<ListAppend<CellSetListStructured3D, CellSetListStructured2D, CellSetListStructured1D>,
                   VIZLET_DEFAULT_CELL_SET_LIST_STRUCTURED>);
  static_assert(std::same_as<ListAppend<CellSetListStructured, VIZLET_DEFAULT_CELL_SET_LIST_UNSTRUCTURED>,
                             VIZLET_DEFAULT_CELL_SET_LIST>);
  static_assert(internal::CellSetCheck<const CellSetStructured<2>*>::value &&
                !internal::CellSetCheck<int>::value);
}

TEST(PortedDataSet, MarksGhostCellsUnderVtksName) {
  DataSet house = MakeHouse();
  EXPECT_FALSE(house.HasGhostCellField());
  EXPECT_THAT(ValuesOf(house.GetGhostCellField().GetData().GetComponents<UInt8>()), ElementsAre(0, 0));
  house.SetGhostCellField(make_ArrayHandle<UInt8>({CellClassification::Blanked, CellClassification::Normal}));
  EXPECT_EQ(KeepVisibleCells(house).GetCellSet().GetCellShape(0), CELL_SHAPE_QUAD);

  house.AddCellField("own", make_ArrayHandle<int>({CellClassification::Invalid,
                                                   CellClassification(CellClassification::Ghost)}));
  house.SetGhostCellFieldName("own");
  EXPECT_THAT(ValuesOf(house.GetGhostFlags(Field::Association::Cells)), ElementsAre(2, 1));
  EXPECT_EQ(house.GetFieldIndex(house.GetGhostCellFieldName()), 0);
  EXPECT_EQ(house.GetFieldIndex(GetGlobalGhostCellFieldName(), Field::Association::Points), -1);
  EXPECT_THAT([&] { house.SetGhostCellField(make_FieldPoint("p", ArrayHandleIndex(5))); },
              Refuses<ErrorBadValue>("\"p\"", "cell field"));
}

TEST(PortedDataSet, PrintsALineForEachPart) {
  DataSet rod = DataSetBuilderUniform::Create(2);
  rod.AddPointField("moved", make_ArrayHandle<Vec3f>({{1, 2, 3}, {4, 5, 6}}));
  rod.AddCoordinateSystem("moved");
  rod.AddField("steps", Field::Association::WholeDataSet, ArrayHandleCounting<UInt8>(1, 1, 9));
  std::ostringstream text;
  PartitionedDataSet(rod).PrintSummary(text);
  EXPECT_EQ(text.str(),
            "Partition 0:\nmoved: 2 points [(1,2,3) (4,5,6)]\nCellSetStructured<1>: 1 cells on 2 points\n"
            "moved on points: 2 values of 3 x float32 [(1,2,3) (4,5,6)]\nsteps: 9 values of uint8 [1 2 3 ... "
            "7 8 9]\n");
}

TEST(PartitionedDataSet, JoinsBoundsAndRanges) {
  DataSet rod = DataSetBuilderUniform::Create(6);
  rod.AddPointField("p", ArrayHandleIndex(6));
  PartitionedDataSet parts;
  parts.AppendPartitions({rod, rod});
  parts.InsertPartition(1, MakeHouse());
  rod.AddPointField("p", ArrayHandleCounting<Id>(-1, -1, 6));
  parts.ReplacePartition(2, rod);
  EXPECT_EQ(parts.GetPartitions()[1].GetNumberOfCells(), 2);
  EXPECT_EQ(BoundsCompute(parts), Bounds(0, 5, 0, 3, 0, 0));
  EXPECT_THAT(ValuesOf(FieldRangeCompute(parts, "p")), ElementsAre(Range(-6, 5)));
  EXPECT_THAT([&] { parts.GetPartition(3); }, Refuses<ErrorBadValue>("no partition 3", "0 to 2"));
}

Id FindCell(CellLocatorGeneral locator, const DataSet& mesh, const Vec3f& place) {
  locator.SetCellSet(mesh.GetCellSet());
  locator.SetCoordinates(mesh.GetCoordinateSystem());
  Token token;
  const CellLocatorGeneral::ExecObjType search = locator.PrepareForExecution(DeviceAdapterTagSerial{}, token);
  Id cell = -1;
  Vec3f at;
  return search.FindCell(place, cell, at) == ErrorCode::CellNotFound ? -1 : cell;
}

TEST(PortedLocators, FindTheSameWhateverTheirTuning) {
  CellLocatorTwoLevel levels;
  levels.SetDensityL1(1);
  levels.SetDensityL2(1);
  CellLocatorUniformBins bins;
  bins.SetDims({1, 1, 1});
  CellLocatorBoundingIntervalHierarchy tree;
  tree.SetNumberOfSplittingPlanes(2);
  tree.SetMaxLeafSize(1);
  for (const auto& locator : std::initializer_list<CellLocatorGeneral>{
           levels, bins, tree, CellLocatorChooser<CellSetExplicit<>, ArrayHandle<Vec3f>>()}) {
    EXPECT_EQ(FindCell(locator, MakeHouse(), {1, 1, 0}), 1);
    EXPECT_EQ(FindCell(locator, MakeHouse(), {0, 3, 0}), -1);
  }
  const std::vector<Float32> planes{0, 1, 4};
  EXPECT_EQ(
      FindCell(CellLocatorRectilinearGrid(), DataSetBuilderRectilinear::Create(planes, planes), {2, 2, 0}),
      3);
  std::string name;
  CastAndCallCellLocatorChooser(
      MakeHouse(), [](const auto& locator, std::string& to) { to = locator.GetCoordinates().GetName(); },
      name);
  EXPECT_EQ(name, "places");

  PointLocatorSparseGrid points;
  points.SetRange(PointLocatorSparseGrid::RangeType(Range(0, 1)));
  points.SetComputeRangeFromCoordinates();
  points.SetNumberOfBins({1, 1, 1});
  points.SetCoordinates(MakeHouse().GetCoordinateSystem());
  Token token;
  Id nearest = -1;
  Float32 square = 0;
  points.PrepareForExecution(DeviceAdapterTagSerial{}, token)
      .FindNearestNeighbor(Vec3f(1, 5, 0), nearest, square);
  EXPECT_EQ(nearest, 4);
}

TEST(PortedCells, InterpolateThroughIdsAndAPortal) {
  const auto field = make_ArrayHandle<Float32>({0, 10, 20, 30});
  const auto portal = field.ReadPortal();
  const Id2 ids(3, 1);
  Float32 value = 0;
  EXPECT_EQ(exec::CellInterpolate(ids, portal, Vec3f(0.25F, 0, 0), CellShapeTagLine{}, value),
            ErrorCode::Success);
  EXPECT_EQ(value, 25);
  EXPECT_EQ(make_VecFromPortalPermute(&ids, &portal)[1], 10);
  Id lowest = -1;
  exec::CellFaceMinPointId(0, CellShapeTagTetra{}, Id4(9, 7, 1, 8), lowest);
  EXPECT_EQ(lowest, 7);
}

TEST(BoundaryState, KnowsWhichNeighboursExist) {
  const exec::BoundaryState corner({0, 2, 1}, {4, 3, 3});
  EXPECT_EQ(corner.GetCenterIndex(), Id3(0, 2, 1));
  EXPECT_TRUE(!corner.IsNeighborInXBoundary(-1) && !corner.IsNeighborInYBoundary(1) &&
              corner.IsNeighborInZBoundary(1));
  EXPECT_TRUE(corner.IsRadiusInZBoundary(1) && !corner.IsRadiusInZBoundary(2));
  EXPECT_EQ(corner.ClampNeighborIndex(-1, 1, 1), IdComponent3(0, 0, 1));
  EXPECT_EQ(corner.NeighborIndexToFullIndex(-1, 1, 1), Id3(-1, 3, 2));
  EXPECT_EQ(corner.NeighborIndexToFullIndexClamp(-1, 1, 1), Id3(0, 2, 2));
  EXPECT_EQ(corner.NeighborIndexToFlatIndex(1, 0, 0), 21);
  EXPECT_EQ(corner.NeighborIndexToFlatIndexClamp(-1, 0, 0), 20);
  EXPECT_EQ(exec::FieldNeighborhood(ArrayHandleIndex(36).ReadPortal(), corner).GetUnchecked(0, -1, 0), 16);
}

}  // namespace vizlet::test::ported_meshes
