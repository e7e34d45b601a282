#include "support/OnEachDevice.h"

namespace vizlet::test::topology_tags {

using namespace cont::arg;
using cont::ArrayHandle;
using cont::ArrayHandleIndex;
using cont::make_ArrayHandle;
using testing::ElementsAre;

VIZLET_DEVICE_SUITE(TopologyTags);

static_assert(TypeCheck<TypeCheckTagCellSet, cont::CellSetExplicit<>>::value);
static_assert(TypeCheck<TypeCheckTagCellSet, cont::CellSetStructured<1>>::value);
static_assert(!TypeCheck<TypeCheckTagCellSet, ArrayHandle<Id>>::value);
static_assert(!TypeCheck<TypeCheckTagCellSet, cont::DataSet>::value);
static_assert(!TypeCheck<TypeCheckTagCellSet, cont::UnknownCellSet>::value);
static_assert(TypeCheck<TypeCheckTagCellSetStructured, cont::CellSetStructured<3>>::value);
static_assert(!TypeCheck<TypeCheckTagCellSetStructured, cont::CellSetSingleType<>>::value);

/// A triangle and a quadrilateral that share an edge, and a point that neither uses.
cont::CellSetExplicit<> TwoFaces() {
  cont::CellSetExplicit<> cells;
  cells.Fill(6, make_ArrayHandle<UInt8>({CELL_SHAPE_TRIANGLE, CELL_SHAPE_QUAD}),
             make_ArrayHandle<Id>({0, 1, 2, 2, 1, 3, 4}), make_ArrayHandle<Id>({0, 3, 7}));
  return cells;
}

/// The shape, the incident ids as digits, the sum of the incident values, and the element's own value.
VIZLET_EXEC Id4 Describe(UInt8 shape, IdComponent count, const auto& ids, const auto& values, Id own) {
  Id4 found(shape, 0, 0, own);
  for (IdComponent i = 0; i < count; ++i) {
    found[1] = found[1] * 100 + ids[i];
    found[2] += values[i];
  }
  return found;
}

struct VisitCells : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldInCell, FieldOutCell);
  using ExecutionSignature = _4(CellShape, PointCount, PointIndices, _2, _3);
  VIZLET_EXEC Id4 operator()(auto shape, IdComponent count, const auto& ids, const auto& values,
                             Id own) const {
    return Describe(shape.Id, count, ids, values, own);
  }
};

struct VisitPoints : worklet::WorkletVisitPointsWithCells {
  using ControlSignature = void(CellSetIn, FieldInCell, FieldInPoint, FieldOutPoint);
  using ExecutionSignature = _4(_1, CellCount, CellIndices, _2, _3);
  VIZLET_EXEC Id4 operator()(auto shape, IdComponent count, const auto& ids, const auto& values,
                             Id own) const {
    return Describe(shape.Id, count, ids, values, own);
  }
};

TEST_P(TopologyTags, ACellSeesItsShapePointsAndValues) {
  ArrayHandle<Id4> found;
  Invoke(VisitCells{}, TwoFaces(), cont::ArrayHandleCounting<Id>(10, 10, 6), make_ArrayHandle<Id>({7, 8}),
         found);
  EXPECT_THAT(ValuesOf(found), ElementsAre(Id4(5, 102, 60, 7), Id4(9, 2010304, 140, 8)));
}

TEST_P(TopologyTags, APointSeesItsCellsInRisingOrder) {
  ArrayHandle<Id4> found;
  Invoke(VisitPoints{}, TwoFaces(), make_ArrayHandle<Id>({7, 8}), ArrayHandleIndex(6), found);
  EXPECT_THAT(ValuesOf(found), ElementsAre(Id4(1, 0, 7, 0), Id4(1, 1, 15, 1), Id4(1, 1, 15, 2),
                                           Id4(1, 1, 8, 3), Id4(1, 1, 8, 4), Id4(1, 0, 0, 5)));
}

TEST_P(TopologyTags, AGridsHexahedronHasVtksOrder) {
  ArrayHandle<Id4> found;
  Invoke(VisitCells{}, cont::CellSetStructured<3>({3, 2, 2}), ArrayHandleIndex(12), ArrayHandleIndex(2),
         found);
  EXPECT_THAT(ValuesOf(found), ElementsAre(Id4(12, 1040306071009, 40, 0), Id4(12, 102050407081110, 48, 1)));
}

TEST_P(TopologyTags, EveryKindOfCellSetAgreesWithTheGridThatItCameFrom) {
  for (const Id3& size : {Id3(40, 1, 1), Id3(37, 1, 45), Id3(19, 13, 11)}) {
    const cont::UnknownCellSet grid(cont::GridExtent{size});
    cont::CellSetSingleType<> single;
    single.Fill(grid.GetNumberOfPoints(), grid.GetCellShape(0), grid.GetNumberOfPointsInCell(0),
                grid.GetConnectivity());
    cont::CellSetExplicit<> mixed;
    mixed.Fill(grid.GetNumberOfPoints(), grid.GetShapes(), grid.GetConnectivity(), grid.GetOffsets());
    const ArrayHandleIndex points(grid.GetNumberOfPoints());
    const ArrayHandleIndex cells(grid.GetNumberOfCells());
    const auto describe = [&](const cont::UnknownCellSet& cellSet) {
      ArrayHandle<Id4> ofCells;
      ArrayHandle<Id4> ofPoints;
      Invoke(VisitCells{},
             cellSet.ResetCellSetList<ListAppend<List<cont::CellSetHexahedra>, cont::CellSetListCommon>>(),
             points, cells, ofCells);
      Invoke(VisitPoints{}, cellSet, cells, points, ofPoints);
      return std::pair(ValuesOf(ofCells), ValuesOf(ofPoints));
    };
    EXPECT_EQ(describe(grid), describe(single)) << size;
    EXPECT_EQ(describe(grid), describe(mixed)) << size;
  }
}

TEST_P(TopologyTags, FieldsAreCheckedAgainstTheirOwnElements) {
  const ArrayHandle<Id4> found;
  EXPECT_THAT([&] { Invoke(VisitCells{}, TwoFaces(), ArrayHandleIndex(2), ArrayHandleIndex(2), found); },
              Refuses<cont::ErrorArgumentSize>("argument 2 (FieldInPoint)", "2 values", "6 points"));
  EXPECT_THAT([&] { Invoke(VisitCells{}, TwoFaces(), ArrayHandleIndex(6), ArrayHandleIndex(6), found); },
              Refuses<cont::ErrorArgumentSize>("argument 3 (FieldInCell)", "6 values", "2 cells"));
  EXPECT_THAT([&] { Invoke(VisitPoints{}, TwoFaces(), ArrayHandleIndex(6), ArrayHandleIndex(6), found); },
              Refuses<cont::ErrorArgumentSize>("argument 2 (FieldInCell)", "6 values", "2 cells"));
}

struct AddCount : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(FieldInOutCell, CellSetIn);
  using ExecutionSignature = void(_1, PointCount);
  using InputDomain = _2;
  VIZLET_EXEC void operator()(Id& total, IdComponent count) const { total += count; }
};

TEST_P(TopologyTags, TheCellSetNeedNotComeFirst) {
  const auto totals = make_ArrayHandle<Id>({10, 20});
  Invoke(AddCount{}, totals, TwoFaces());
  EXPECT_THAT(ValuesOf(totals), ElementsAre(13, 24));
  EXPECT_THAT([&] { Invoke(AddCount{}, ArrayHandle<Id>(), TwoFaces()); },
              Refuses<cont::ErrorArgumentSize>("argument 1 (FieldInOutCell)"));
}

template <typename Kind>
struct Differences : Kind {
  using ControlSignature = void(typename Kind::CellSetIn, typename Kind::FieldInNeighborhood,
                                typename Kind::FieldIn, typename Kind::FieldOut, typename Kind::FieldInOut);
  using ExecutionSignature = void(typename Kind::_2, typename Kind::_3, typename Kind::Boundary,
                                  typename Kind::_4, typename Kind::_5);
  VIZLET_EXEC void operator()(const auto& around, Id own, const exec::BoundaryState& boundary, Id2& step,
                              Id& inner) const {
    step = {around.Get(1, 0, 0) - own, own - around.Get(0, -1, 0)};
    inner += boundary.IsRadiusInXBoundary(1) && boundary.IsNeighborInBoundary({0, 1, 0}) ? 1 : 0;
  }
};

TEST_P(TopologyTags, ANeighbourhoodIsClampedAtTheBoundary) {
  const auto check = [&](auto differences, const cont::UnknownCellSet& grid) {
    ArrayHandle<Id2> steps;
    const auto inner = make_ArrayHandle<Id>({5, 5, 5, 5, 5, 5});
    Invoke(differences, grid, ArrayHandleIndex(6), ArrayHandleIndex(6), steps, inner);
    EXPECT_THAT(ValuesOf(steps),
                ElementsAre(Id2(1, 0), Id2(1, 0), Id2(0, 0), Id2(1, 3), Id2(1, 3), Id2(0, 3)));
    EXPECT_THAT(ValuesOf(inner), ElementsAre(5, 6, 5, 5, 5, 5));
    EXPECT_THAT([&] { Invoke(differences, grid, ArrayHandleIndex(5), ArrayHandleIndex(6), steps, inner); },
                Refuses<cont::ErrorArgumentSize>("argument 2 (FieldInNeighborhood)", "5 values", "6 inputs"));
    EXPECT_THAT(
        [&] {
          Invoke(differences, cont::UnknownCellSet(TwoFaces()), ArrayHandleIndex(6), ArrayHandleIndex(6),
                 steps, inner);
        },
        Refuses<cont::ErrorBadType>("argument 1 (CellSetIn)", "is CellSetExplicit", "CellSetStructured<3>"));
  };
  check(Differences<worklet::WorkletPointNeighborhood>{}, cont::CellSetStructured<2>({3, 2}));
  check(Differences<worklet::WorkletCellNeighborhood>{}, cont::CellSetStructured<2>({4, 3}));
}

}  // namespace vizlet::test::topology_tags
