#include <vizlet/viskores.h>

#include "support/OnEachDevice.h"

namespace vizlet::test::ported_worklets {

using namespace exec::arg;
using namespace worklet;
using cont::ArrayHandle;
using cont::ArrayHandleIndex;
using cont::make_ArrayHandle;
using testing::ElementsAre;

struct Lattice : cont::ExecutionAndControlObjectBase {
  Id3 Size;
  Id PrepareForExecution(cont::DeviceAdapterId, cont::Token&) const { return 0; }
  Id3 PrepareForControl() const { return Size; }
};
Id3 SchedulingRange(const Lattice& lattice) { return lattice.Size; }

struct Place : WorkletMapField {
  using ControlSignature = void(ExecObject, FieldOut);
  using ExecutionSignature = _2(ThreadIndices);
  using ScatterType = ScatterUniform<2>;
  Id3 operator()(const ThreadIndicesBasic3D& indices) const {
    return indices.GetInputIndex3D() + Id3(0, 0, indices.GetVisitIndex());
  }
};

TEST(PortedWorklets, RunOverADomainOfTheirOwn) {
  VIZLET_IS_EXECUTION_OBJECT(Lattice);
  const Lattice lattice{{}, {2, 3, 1}};
  const ArrayHandle<Id3> places;
  DispatcherMapField<Place>().Invoke(lattice, places);
  EXPECT_EQ(places.GetNumberOfValues(), 12);
  EXPECT_THAT(cont::ArrayGetValues({0, 2, 11}, places),
              ElementsAre(Id3(0, 0, 0), Id3(1, 0, 0), Id3(1, 2, 1)));
  const cont::internal::ControlObjectType<Lattice> size = cont::internal::CallPrepareForControl(lattice);
  EXPECT_EQ(size, lattice.Size);
}

template <typename Mode>
struct FarCorner : WorkletMapTopology<TopologyElementTagCell, TopologyElementTagPoint> {
  using ControlSignature = void(CellSetIn, FieldInIncident, FieldInVisit, FieldOut);
  using ExecutionSignature = _4(ThreadIndices, _2, IncidentElementCount, IncidentElementIndices);

  template <typename Cells, IdComponent Dimension>
  Vec4f operator()(const ThreadIndicesTopologyMap<Cells, Mode>& indices,
                   const VecAxisAlignedPointCoordinates<Dimension>& corners, IdComponent count,
                   const auto& ids) const {
    static_assert(std::same_as<typename ThreadIndicesTopologyMap<Cells, Mode>::Connectivity, Cells>);
    if (ids != *indices.GetIndicesIncidentPointer() || count != 4) RaiseError("the cell has other points");
    return {corners[2][2], corners.GetOrigin()[2], corners.GetSpacing()[2],
            static_cast<Float32>(indices.GetIndexLogical()[1])};
  }
};

TEST(PortedWorklets, GetAUniformCellsCornersAndEitherModeOfIndices) {
  const cont::CellSetStructured<2> cells({2, 3});
  const cont::ArrayHandleUniformPointCoordinates upright({2, 1, 3}, {0, 0, 1}, {1, 1, 4});
  const ArrayHandle<Vec4f> found;
  cont::Invoker{}(FarCorner<DefaultScatterAndMaskTag>{}, cells, upright, ArrayHandleIndex(2), found);
  EXPECT_THAT(ValuesOf(found), ElementsAre(Vec4f(5, 1, 4, 0), Vec4f(9, 5, 4, 1)));
  cont::Invoker{}(FarCorner<CustomScatterOrMaskTag>{}, cells, upright, ArrayHandleIndex(2), found);
  EXPECT_EQ(cont::ArrayGetValue(1, found), Vec4f(9, 5, 4, 1));
}

TEST(PortedWorklets, AverageBetweenPointsAndCells) {
  const cont::CellSetStructured<1> cells(3);
  const ArrayHandle<Vec2f> onCells;
  cont::Invoker{}(CellAverage{}, cells, make_ArrayHandle<Vec2f>({{0, 1}, {2, 1}, {8, 1}}), onCells);
  EXPECT_THAT(ValuesOf(onCells), ElementsAre(Vec2f(1, 1), Vec2f(5, 1)));
  const ArrayHandle<Float32> onPoints;
  cont::Invoker{}(PointAverage{}, cells, make_ArrayHandle({1.0F, 5.0F}), onPoints);
  EXPECT_THAT(ValuesOf(onPoints), ElementsAre(1, 3, 5));
}

struct Bump : WorkletVisitPointsWithCells {
  using ControlSignature = void(CellSetIn, FieldInOutPoint, AtomicArrayInOut);
  using MaskType = MaskSelect;
  void operator()(auto, Id& value, const auto& count) const { value += count.Add(0, 1) >= 0 ? 10 : 0; }
};

TEST(PortedWorklets, TakeAMaskOfAnyArrayAndAtomicsOfAnyType) {
  const auto values = make_ArrayHandle<Id>({0, 1, 2});
  const auto count = make_ArrayHandle({0.0});
  static_assert(ListSize<cont::AtomicArrayTypeList>::value == 6);
  using Reals = ListIntersect<cont::AtomicArrayTypeList, List<Float64, Int8>>;
  cont::Invoker{}(Bump{}, MaskSelectTemplate(ArrayHandleIndex(3)), cont::CellSetStructured<1>(3), values,
                  cont::UnknownArrayHandle(count).ResetTypes<Reals, List<cont::StorageTagBasic>>());
  EXPECT_THAT(ValuesOf(values), ElementsAre(0, 11, 12));
  EXPECT_THAT(ValuesOf(count), ElementsAre(2));
}

template <typename Kind, typename Indices>
struct Column : Kind {
  using ControlSignature = void(typename Kind::CellSetIn, typename Kind::FieldOut);
  using ExecutionSignature = typename Kind::_2(ThreadIndices);
  Id operator()(const Indices& indices) const { return indices.GetBoundaryState().IJK[0]; }
};

struct Start : WorkletReduceByKey {
  using ControlSignature = void(KeysIn, ValuesIn, ReducedValuesOut);
  using ExecutionSignature = void(ThreadIndices, _2, _3);
  void operator()(const ThreadIndicesReduceByKey& indices, const auto& values, auto& mean) const {
    mean = indices.GetValueOffset();
    for (IdComponent i = 0; i < values.GetNumberOfComponents(); ++i) mean = mean + values[i] / 2;
  }
};

TEST(PortedWorklets, HaveADispatcherAndIndicesForEachKind) {
  const cont::CellSetStructured<2> cells({3, 2});
  const ArrayHandle<Id> columns;
  DispatcherPointNeighborhood<Column<WorkletPointNeighborhood, ThreadIndicesPointNeighborhood>>().Invoke(
      cells, columns);
  EXPECT_THAT(ValuesOf(columns), ElementsAre(0, 1, 2, 0, 1, 2));
  DispatcherCellNeighborhood<Column<WorkletCellNeighborhood, ThreadIndicesCellNeighborhood>>().Invoke(
      cells, columns);
  EXPECT_THAT(ValuesOf(columns), ElementsAre(0, 1));

  const Keys<Id>::KeyArrayHandleType given = make_ArrayHandle<Keys<Id>::KeyType>({9, 4, 9});
  const ArrayHandle<Float64> means;
  AverageByKey::Run(given, make_ArrayHandle({1.0, 5.0, 2.0}), columns, means);
  EXPECT_THAT(ValuesOf(columns), ElementsAre(4, 9));
  EXPECT_THAT(ValuesOf(means), ElementsAre(5, 1.5));

  Keys<Id> keys;
  keys.BuildArraysInPlace(given, KeysSortType::Unstable);
  EXPECT_THAT(ValuesOf(given), ElementsAre(4, 9, 9));
  const cont::UnknownArrayHandle values = make_ArrayHandle<Id2>({{2, 20}, {4, 40}, {6, 60}});
  const cont::UnknownArrayHandle halves = values.NewInstanceBasic();
  DispatcherReduceByKey<Start>().Invoke(keys, values.ExtractArrayFromComponents<Id>(),
                                        halves.ExtractArrayFromComponents<Id>(CopyFlag::Off));
  EXPECT_THAT(ValuesOf(halves.GetComponents<Id>()), ElementsAre(2, 20, 5, 41));
}

TEST(PortedWorklets, NameTwentyArguments) {
  using W = WorkletMapField;
  EXPECT_THAT((std::array{W::_13::INDEX, W::_14::INDEX, W::_15::INDEX, W::_16::INDEX, W::_17::INDEX,
                          W::_18::INDEX, W::_19::INDEX, W::_20::INDEX}),
              ElementsAre(13, 14, 15, 16, 17, 18, 19, 20));
}

TEST(ErrorMessageBuffer, KeepsAsMuchOfTheFirstMessageAsFits) {
  char text[6] = "";
  const exec::internal::ErrorMessageBuffer buffer(text, sizeof text);
  exec::FunctorBase function;
  function.SetErrorMessageBuffer(buffer);
  EXPECT_FALSE(buffer.IsErrorRaised());
  function.RaiseError("first one");
  buffer.RaiseError("second");
  EXPECT_TRUE(buffer.IsErrorRaised());
  EXPECT_STREQ(text, "first");
}

}  // namespace vizlet::test::ported_worklets
