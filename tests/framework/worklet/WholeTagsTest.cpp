#include "support/OnEachDevice.h"

namespace vizlet::test::whole_tags {

using namespace cont::arg;
using cont::ArrayHandle;
using cont::ArrayHandleIndex;
using cont::make_ArrayHandle;
using testing::ElementsAre;
using worklet::WorkletMapField;

VIZLET_DEVICE_SUITE(WholeTags);

struct Table : cont::ExecutionObjectBase {
  ArrayHandle<Id> Entries;

  struct OnDevice {
    ArrayHandle<Id>::ReadPortalType Entries;
    Int8 Device;
  };
  OnDevice PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const {
    return {Entries.PrepareForInput(device, token), device.GetValue()};
  }
};

static_assert(TypeCheck<TypeCheckTagExecObject, Table>::value);
static_assert(!TypeCheck<TypeCheckTagExecObject, Id>::value);
static_assert(!TypeCheck<TypeCheckTagExecObject, ArrayHandle<Id>>::value);
static_assert(TypeCheck<TypeCheckTagAtomicArray, ArrayHandle<Int32>>::value);
static_assert(TypeCheck<TypeCheckTagAtomicArray, ArrayHandle<Float64>>::value);
static_assert(!TypeCheck<TypeCheckTagAtomicArray, ArrayHandle<Int8>>::value);
static_assert(!TypeCheck<TypeCheckTagAtomicArray, ArrayHandle<Id3>>::value);
static_assert(!TypeCheck<TypeCheckTagAtomicArray, ArrayHandleIndex>::value);
static_assert(!TypeCheck<TypeCheckTagAtomicArray, Id>::value);
static_assert(TypeCheck<TypeCheckTagBitField, cont::BitField>::value);
static_assert(!TypeCheck<TypeCheckTagBitField, ArrayHandle<bool>>::value);
static_assert(worklet::detail::PassesTypeCheck<WorkletMapField::WholeArrayIn, ArrayHandleIndex>);
static_assert(!worklet::detail::PassesTypeCheck<WorkletMapField::WholeArrayIn, Table>);
static_assert(!worklet::detail::PassesTypeCheck<WorkletMapField::WholeArrayOut, ArrayHandleIndex>);
static_assert(!worklet::detail::PassesTypeCheck<WorkletMapField::WholeArrayInOut, ArrayHandleIndex>);
static_assert(!worklet::detail::PassesTypeCheck<WorkletMapField::WholeCellSetIn<>, ArrayHandle<Id>>);

struct LookUp : WorkletMapField {
  using ControlSignature = void(FieldIn, ExecObject, FieldOut);
  VIZLET_EXEC void operator()(Id index, const Table::OnDevice& table, Id2& found) const {
    found = {table.Entries.Get(index), table.Device};
  }
};

TEST_P(WholeTags, AnExecObjectIsPreparedForTheDeviceAlsoThroughAPointer) {
  const Table table{{}, make_ArrayHandle<Id>({5, 6, 7})};
  ArrayHandle<Id2> found;
  Invoke(LookUp{}, make_ArrayHandle<Id>({2, 0}), &table, found);
  EXPECT_THAT(ValuesOf(found), ElementsAre(Id2(7, Device.GetValue()), Id2(5, Device.GetValue())));
}

struct Shuffle : WorkletMapField {
  using ControlSignature = void(FieldIn, WholeArrayIn, WholeArrayOut, WholeArrayInOut);
  VIZLET_EXEC void operator()(Id index, const auto& in, auto& out, auto& both) const {
    out.Set(2 * index, in.Get(in.GetNumberOfValues() - 1 - index));
    both.Set(index + 1, -both.Get(index + 1));
  }
};

TEST_P(WholeTags, WholeArraysHaveAnyLengthAndKeepWhatIsNotWritten) {
  const auto out = make_ArrayHandle<Id>({-1, -1, -1, -1});
  const auto both = make_ArrayHandle<Id>({1, 2, 3});
  Invoke(Shuffle{}, ArrayHandleIndex(2), ArrayHandleIndex(10), out, both);
  EXPECT_THAT(ValuesOf(out), ElementsAre(9, -1, 8, -1));
  EXPECT_THAT(ValuesOf(both), ElementsAre(1, -2, -3));
}

struct Tally : WorkletMapField {
  using ControlSignature = void(FieldIn, AtomicArrayInOut, AtomicArrayInOut, AtomicArrayInOut);
  VIZLET_EXEC void operator()(Id index, const auto& counts, const auto& halves, const auto& greatest) const {
    counts.Add(index % 3, 1);
    halves.Add(0, 0.5);
    for (Id seen = greatest.Get(0); seen < index && !greatest.CompareExchange(0, &seen, index);) {
    }
  }
};

TEST_P(WholeTags, NoAtomicChangeIsLost) {
  const auto counts = make_ArrayHandle<Int32>({0, 0, 0});
  const auto halves = make_ArrayHandle<Float64>({0});
  const auto greatest = make_ArrayHandle<Id>({0});
  Invoke(Tally{}, ArrayHandleIndex(90000), counts, halves, greatest);
  EXPECT_THAT(ValuesOf(counts), ElementsAre(30000, 30000, 30000));
  EXPECT_THAT(ValuesOf(halves), ElementsAre(45000));
  EXPECT_THAT(ValuesOf(greatest), ElementsAre(89999));
}

struct KeepExtremes : WorkletMapField {
  using ControlSignature = void(FieldIn, AtomicArrayInOut);
  VIZLET_EXEC void operator()(Id index, const auto& extremes) const {
    extremes.Min(0, (index - 700) * (index - 700) + 3);
    extremes.Max(1, index * (2000 - index));
  }
};

TEST_P(WholeTags, AtomicMinAndMaxKeepTheExtremesOfAllRuns) {
  const auto extremes = make_ArrayHandle<Id>({50, 0});
  Invoke(KeepExtremes{}, ArrayHandleIndex(90000), extremes);
  EXPECT_THAT(ValuesOf(extremes), ElementsAre(3, 1000000));
}

struct MarkThirds : WorkletMapField {
  using ControlSignature = void(FieldIn, BitFieldOut);
  VIZLET_EXEC void operator()(Id index, auto& bits) const { bits.SetBit(index, index % 3 == 0); }
};

struct Toggle : WorkletMapField {
  using ControlSignature = void(FieldIn, BitFieldIn, BitFieldInOut);
  VIZLET_EXEC void operator()(Id index, const auto& which, auto& bits) const {
    bits.XorBitAtomic(index, which.GetBit(index));
  }
};

TEST_P(WholeTags, BitFieldsKeepTheirLengthAndTheirNeighbours) {
  cont::BitField thirds;
  cont::BitField toggled;
  thirds.AllocateAndFill(5003, true);
  toggled.AllocateAndFill(5001, true);
  Invoke(MarkThirds{}, ArrayHandleIndex(5000), thirds);
  Invoke(Toggle{}, ArrayHandleIndex(5001), thirds, toggled);
  ASSERT_EQ(thirds.GetNumberOfBits(), 5003);
  const auto bits = toggled.ReadPortal();
  for (Id i = 0; i < 5001; ++i) ASSERT_EQ(bits.GetBit(i), i % 3 != 0 && i != 5000) << i;
  EXPECT_EQ(thirds.ReadPortal().GetWord<UInt8>(0), 0b01001001);
  EXPECT_EQ(bits.GetFinalWordMask<UInt64>(), (UInt64{1} << 9) - 1);
}

struct Degree : WorkletMapField {
  using ControlSignature = void(FieldIn, WholeCellSetIn<Point, Cell>, WholeCellSetIn<>, FieldOut);
  VIZLET_EXEC void operator()(Id point, const auto& cellsOf, const auto& pointsOf, Id2& found) const {
    found = {cellsOf.GetNumberOfIndices(point), pointsOf.GetIndices(cellsOf.GetIndices(point)[0])[2]};
  }
};

TEST_P(WholeTags, AWholeCellSetIsWalkedInEitherDirection) {
  const cont::CellSetStructured<2> grid({3, 3});
  ArrayHandle<Id2> found;
  Invoke(Degree{}, make_ArrayHandle<Id>({0, 4, 5}), grid, grid, found);
  EXPECT_THAT(ValuesOf(found), ElementsAre(Id2(1, 4), Id2(4, 4), Id2(2, 5)));
}

}  // namespace vizlet::test::whole_tags
