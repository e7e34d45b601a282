#include "support/OnEachDevice.h"

namespace vizlet::test::emitting {

using cont::ArrayHandle;
using cont::ArrayHandleIndex;
using testing::ElementsAre;

VIZLET_DEVICE_SUITE(CountThenEmit);

static_assert(!worklet::detail::PassesTypeCheck<worklet::WorkletMapField::EmitOut, ArrayHandleIndex>);

struct Expand : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, EmitOut copies, EmitOut sevenths, FieldOut first);
  VIZLET_EXEC void operator()(Id value, auto& copies, auto& sevenths, Id& first) const {
    first = copies(value % 4 == 3 ? 0 : value % 4, [&](Id i) { return Id2(value, i); });
    if (value % 7 == 0) sevenths(value);
  }
};

TEST_P(CountThenEmit, ValuesComeOutInTheOrderOfTheInputs) {
  for (const Id count : {0, 1, 63, 64, 65, 513, 100003}) {
    std::vector<Id2> copies;
    std::vector<Id> sevenths;
    for (Id value = 0; value < count; ++value) {
      for (Id i = 0; value % 4 != 3 && i < value % 4; ++i) copies.emplace_back(value, i);
      if (value % 7 == 0) sevenths.push_back(value);
    }
    ArrayHandle<Id2> foundCopies;
    ArrayHandle<Id> foundSevenths;
    ArrayHandle<Id> first;
    Invoke(Expand{}, ArrayHandleIndex(count), foundCopies, foundSevenths, first);
    ASSERT_EQ(ValuesOf(foundCopies), copies) << count;
    ASSERT_EQ(ValuesOf(foundSevenths), sevenths) << count;
    const auto firsts = first.ReadPortal();
    for (Id value = 1; value < count; value += 4)
      ASSERT_EQ(copies[static_cast<std::size_t>(firsts.Get(value))], Id2(value, 0));
  }
}

struct Diagonals : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInCell, EmitOut);
  using ExecutionSignature = void(PointIndices, _2, _3);
  VIZLET_EXEC void operator()(const auto& points, Id cell, auto& diagonals) const {
    if (cell % 3 == 0) diagonals({points[0], points[2]});
  }
};

TEST_P(CountThenEmit, AnyKindOfWorkletCanEmit) {
  ArrayHandle<Id2> diagonals;
  Invoke(Diagonals{}, cont::CellSetStructured<2>({3, 3}), ArrayHandleIndex(4), diagonals);
  EXPECT_THAT(ValuesOf(diagonals), ElementsAre(Id2(0, 4), Id2(4, 8)));
}

struct Fickle : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, EmitOut);
  Id Counted = 0;
  Id Written = 0;
  template <typename Out>
  VIZLET_EXEC void operator()(Id value, Out& out) const {
    const Id count = Out::IsCounting ? Counted : Written;
    out(count, [&](Id) { return value; });
    for (Id i = 0; i < count; ++i) out(value);
  }
};

TEST_P(CountThenEmit, PassesThatDisagreeAreAnErrorAndNoOverrun) {
  const ArrayHandle<Id> out;
  EXPECT_THAT(
      [&] {
        Invoke(Fickle{{}, 1, 100000}, ArrayHandleIndex(1), out);
      },
      Refuses<cont::ErrorExecution>("argument 2", "2 values when counted", "200000 when written"));
  EXPECT_THAT(
      [&] {
        Invoke(Fickle{{}, 2, 1}, ArrayHandleIndex(9000), out);
      },
      Refuses<cont::ErrorExecution>("both passes"));
}

struct CountWrites : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, EmitOut, WholeArrayOut);
  template <typename Out>
  VIZLET_EXEC void operator()(Id value, Out& out, auto& written) const {
    if (value == 2) out(value);
    written.Set(value, Out::IsCounting ? 0 : 1);
  }
};

TEST_P(CountThenEmit, InputsThatEmitNothingAreNotVisitedAgain) {
  const auto written = cont::AllocateArrayHandle<Id>(4);
  Invoke(CountWrites{}, ArrayHandleIndex(4), ArrayHandle<Id>(), written);
  EXPECT_THAT(ValuesOf(written), ElementsAre(0, 0, 1, 0));
}

}  // namespace vizlet::test::emitting
