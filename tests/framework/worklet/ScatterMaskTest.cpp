#include "support/OnEachDevice.h"

namespace vizlet::test::scatters {

using cont::ArrayHandle;
using cont::ArrayHandleIndex;
using cont::make_ArrayHandle;
using testing::ElementsAre;
using namespace worklet;

VIZLET_DEVICE_SUITE(ScattersAndMasks);

/// Records the input's value and the work, output and visit indices.
template <typename Scatter, typename Mask = MaskNone>
struct Record : WorkletMapField {
  using ControlSignature = void(FieldIn, FieldInOut);
  using ExecutionSignature = void(_1, InputIndex, WorkIndex, OutputIndex, VisitIndex, _2);
  using ScatterType = Scatter;
  using MaskType = Mask;
  VIZLET_EXEC void operator()(Id value, Id input, Id work, Id output, IdComponent visit, Id4& record) const {
    if (value != input) RaiseError("a field is not read at the input index");
    record = {input, work, output, visit};
  }
};

const Id4 Untouched(-1);

ArrayHandle<Id4> Blank(Id count) {
  ArrayHandle<Id4> records;
  records.AllocateAndFill(count, Untouched);
  return records;
}

TEST_P(ScattersAndMasks, UniformGivesEachInputTheSameNumberOfOutputs) {
  const auto records = Blank(4);
  Invoke(Record<ScatterUniform<2>>{}, ArrayHandleIndex(2), records);
  EXPECT_THAT(ValuesOf(records),
              ElementsAre(Id4(0, 0, 0, 0), Id4(0, 1, 1, 1), Id4(1, 2, 2, 0), Id4(1, 3, 3, 1)));
}

TEST_P(ScattersAndMasks, CountingGivesEachInputItsOwnNumber) {
  const ScatterCounting scatter(make_ArrayHandle<UInt8>({0, 2, 0, 1}), Device, true);
  const auto records = Blank(3);
  Invoke(Record<ScatterCounting>{}, scatter, ArrayHandleIndex(4), records);
  EXPECT_THAT(ValuesOf(records), ElementsAre(Id4(1, 0, 0, 0), Id4(1, 1, 1, 1), Id4(3, 2, 2, 0)));
  EXPECT_THAT(ValuesOf(scatter.GetInputToOutputMap()), ElementsAre(0, 0, 2, 2));
  EXPECT_THAT([&] { Invoke(Record<ScatterCounting>{}, scatter, ArrayHandleIndex(5), records); },
              Refuses<cont::ErrorArgumentSize>("4 values", "5 inputs"));
  EXPECT_THAT(
      [] {
        ScatterCounting(make_ArrayHandle<Id>({1, -2}));
      },
      Refuses<cont::ErrorBadValue>("entry 1 is -2"));
  EXPECT_THAT([] { ScatterCounting(make_ArrayHandle({1.5})); }, Refuses<cont::ErrorBadType>("float64"));
}

TEST_P(ScattersAndMasks, APermutationNamesEachOutputsInput) {
  const ScatterPermutation<> scatter(make_ArrayHandle<Id>({2, 2, 0}));
  const auto records = Blank(3);
  Invoke(Record<ScatterPermutation<>>{}, scatter, ArrayHandleIndex(3), records);
  EXPECT_THAT(ValuesOf(records), ElementsAre(Id4(2, 0, 0, 0), Id4(2, 1, 1, 0), Id4(0, 2, 2, 0)));
  EXPECT_THAT([&] { Invoke(Record<ScatterPermutation<>>{}, scatter, ArrayHandleIndex(2), records); },
              Refuses<cont::ErrorBadValue>("entry 0 is 2"));
}

TEST_P(ScattersAndMasks, AMaskLeavesTheOtherOutputsAlone) {
  const MaskSelect mask(make_ArrayHandle<IdComponent>({0, 1, 0, 1}));
  const auto records = Blank(4);
  Invoke(Record<ScatterUniform<2>, MaskSelect>{}, mask, ArrayHandleIndex(2), records);
  EXPECT_THAT(ValuesOf(records), ElementsAre(Untouched, Id4(0, 0, 1, 1), Untouched, Id4(1, 1, 3, 1)));
  EXPECT_THAT([&] { Invoke(Record<ScatterUniform<2>, MaskSelect>{}, mask, ArrayHandleIndex(3), Blank(6)); },
              Refuses<cont::ErrorArgumentSize>("4 values", "6 outputs"));
}

TEST_P(ScattersAndMasks, AScatterAndAMaskComeInEitherOrder) {
  const ScatterCounting scatter(make_ArrayHandle<Id>({1, 2}));
  const MaskIndices mask(make_ArrayHandle<Id>({2}));
  const auto first = Blank(3);
  const auto second = Blank(3);
  Invoke(Record<ScatterCounting, MaskIndices>{}, scatter, mask, ArrayHandleIndex(2), first);
  Invoke(Record<ScatterCounting, MaskIndices>{}, mask, scatter, ArrayHandleIndex(2), second);
  EXPECT_THAT(ValuesOf(first), ElementsAre(Untouched, Untouched, Id4(1, 0, 2, 1)));
  EXPECT_EQ(ValuesOf(first), ValuesOf(second));
  EXPECT_THAT([&] { Invoke(Record<ScatterIdentity, MaskIndices>{}, mask, ArrayHandleIndex(2), Blank(2)); },
              Refuses<cont::ErrorBadValue>("entry 0 is 2"));
}

struct Corners : WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldOut);
  using ExecutionSignature = _2(PointIndices, VisitIndex);
  using ScatterType = ScatterUniform<4>;
  VIZLET_EXEC Id operator()(const auto& points, IdComponent visit) const { return points[visit]; }
};

TEST_P(ScattersAndMasks, AGridIsScatteredCellByCell) {
  ArrayHandle<Id> corners;
  DispatcherMapTopology<Corners> dispatcher;
  dispatcher.SetDevice(Device);
  dispatcher.Invoke(cont::CellSetStructured<2>({2, 3}), corners);
  EXPECT_THAT(ValuesOf(corners), ElementsAre(0, 1, 3, 2, 2, 3, 5, 4));
}

}  // namespace vizlet::test::scatters
