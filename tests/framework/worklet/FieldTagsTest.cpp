#include "support/OnEachDevice.h"

namespace vizlet::test::field_tags {

using namespace cont::arg;
using cont::ArrayHandle;
using cont::make_ArrayHandle;
using testing::ElementsAre;
using worklet::WorkletMapField;

VIZLET_DEVICE_SUITE(FieldTags);

static_assert(TypeCheck<TypeCheckTagArrayIn, ArrayHandle<Float32>>::value);
static_assert(TypeCheck<TypeCheckTagArrayIn, cont::ArrayHandleIndex>::value);
static_assert(!TypeCheck<TypeCheckTagArrayIn, std::vector<Float32>>::value);
static_assert(TypeCheck<TypeCheckTagArrayOut, ArrayHandle<Vec3f>>::value);
static_assert(!TypeCheck<TypeCheckTagArrayOut, cont::ArrayHandleIndex>::value);
static_assert(TypeCheck<TypeCheckTagArrayInOut, ArrayHandle<Id>>::value);
static_assert(!TypeCheck<TypeCheckTagArrayInOut, cont::ArrayHandleConstant<Id>>::value);
static_assert(!TypeCheck<struct UnheardOfTag, ArrayHandle<Id>>::value);
VIZLET_IS_CONTROL_SIGNATURE_TAG(WorkletMapField::FieldIn);
VIZLET_IS_EXECUTION_SIGNATURE_TAG(WorkletMapField::_1);
static_assert(!ControlSignatureTag<WorkletMapField::_1> &&
              !exec::arg::ExecutionSignatureTag<WorkletMapField::FieldIn>);

struct Add : WorkletMapField {
  using ControlSignature = void(FieldIn, FieldIn, FieldOut);
  VIZLET_EXEC void operator()(Id a, Id b, Id& sum) const { sum = a + b; }
};

TEST_P(FieldTags, ArgumentsArePassedInOrderWithoutAnExecutionSignature) {
  ArrayHandle<Id> sums;
  Invoke(Add{}, cont::ArrayHandleIndex(100000), cont::ArrayHandleConstant<Id>(7, 100000), sums);
  EXPECT_EQ(ValuesOf(sums), ValuesOf(cont::ArrayHandleCounting<Id>(7, 1, 100000)));
}

struct ReturnTriple : WorkletMapField {
  using ControlSignature = void(FieldInOut);
  using ExecutionSignature = _1(_1);
  VIZLET_EXEC Id operator()(Id value) const { return 3 * value; }
};

TEST_P(FieldTags, TheReturnValueIsStoredAfterAParameterOfTheSameArray) {
  const auto values = make_ArrayHandle<Id>({1, 2, 5});
  Invoke(ReturnTriple{}, values);
  EXPECT_THAT(ValuesOf(values), ElementsAre(3, 6, 15));
}

TEST_P(FieldTags, AnEmptyInputEmptiesTheOutput) {
  const auto sums = make_ArrayHandle<Id>({1, 2});
  Invoke(Add{}, ArrayHandle<Id>(), ArrayHandle<Id>(), sums);
  EXPECT_EQ(sums.GetNumberOfValues(), 0);
}

TEST_P(FieldTags, FieldInRefusesAnotherLengthAndNamesBoth) {
  const auto call = [&] {
    Invoke(Add{}, cont::ArrayHandleIndex(5), cont::ArrayHandleIndex(4), ArrayHandle<Id>());
  };
  EXPECT_THAT(call, Refuses<cont::ErrorArgumentSize>(
                        "Add: argument 2 (FieldIn): the array has 4 values, but there are 5 inputs"));
  EXPECT_THAT(call, testing::Throws<cont::ErrorBadValue>());
}

TEST_P(FieldTags, FieldOutRefusesAnArrayThatCannotGrow) {
  const auto view = cont::make_ArrayHandleView(make_ArrayHandle<Id>({1, 2, 3}), 0, 2);
  EXPECT_THROW(Invoke(Add{}, cont::ArrayHandleIndex(3), cont::ArrayHandleIndex(3), view),
               cont::ErrorBadAllocation);
}

struct Accumulate : WorkletMapField {
  using ControlSignature = void(FieldInOut, FieldIn);
  using InputDomain = _2;
  VIZLET_EXEC void operator()(Id& total, Id amount) const { total += amount; }
};

TEST_P(FieldTags, FieldInOutChangesInPlaceAndIsCheckedAgainstTheInputDomain) {
  const auto totals = make_ArrayHandle<Id>({10, 20, 30});
  Invoke(Accumulate{}, totals, cont::ArrayHandleIndex(3));
  EXPECT_THAT(ValuesOf(totals), ElementsAre(10, 21, 32));
  EXPECT_THAT([&] { Invoke(Accumulate{}, totals, cont::ArrayHandleIndex(2)); },
              Refuses<cont::ErrorArgumentSize>("argument 1 (FieldInOut)", "3 values", "2 outputs"));
}

TEST_P(FieldTags, ChangingAnArrayInPlaceLeavesItsFieldAlone) {
  const auto totals = make_ArrayHandle<Id>({10, 20});
  const cont::Field field = cont::make_FieldPoint("totals", totals);
  Invoke(Accumulate{}, totals, cont::ArrayHandleIndex(2));
  EXPECT_THAT(ValuesOf(totals), ElementsAre(10, 21));
  EXPECT_THAT(ValuesOf(field.GetData().GetComponents<Id>()), ElementsAre(10, 20));
}

struct Twice : WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);
  using ExecutionSignature = _2(_1);
  VIZLET_EXEC Float64 operator()(Arithmetic auto value) const { return 2 * static_cast<Float64>(value); }
};

TEST_P(FieldTags, ATypeErasedArrayIsCastAndTheReturnValueStored) {
  const ArrayHandle<Float64> out;
  Invoke(Twice{}, cont::UnknownArrayHandle(make_ArrayHandle<UInt8>({200, 3})), out);
  EXPECT_THAT(ValuesOf(out), ElementsAre(400, 6));
  Invoke(Twice{}, cont::make_FieldPoint("f", make_ArrayHandle<Float32>({0.5F})), out);
  EXPECT_THAT(ValuesOf(out), ElementsAre(1));
  Invoke(Twice{}, cont::UnknownArrayHandle(cont::ArrayHandleIndex(3)), out);
  EXPECT_THAT(ValuesOf(out), ElementsAre(0, 2, 4));
}

TEST_P(FieldTags, ATypeErasedOutputIsFilled) {
  const cont::UnknownArrayHandle out = ArrayHandle<Float32>();
  Invoke(Twice{}, cont::ArrayHandleIndex(2), out.ResetTypes<TypeListFieldScalar>());
  EXPECT_THAT(ValuesOf(out.AsArrayHandle<ArrayHandle<Float32>>()), ElementsAre(0, 2));
}

TEST_P(FieldTags, ATypeErasedArrayOfAnotherTypeIsRefusedWithWhatFits) {
  const cont::UnknownArrayHandle shorts = make_ArrayHandle<Int16>({1});
  const cont::UnknownArrayHandle vectors = make_ArrayHandle({Vec3f(1)});
  const ArrayHandle<Float64> out;
  EXPECT_THAT([&] { Invoke(Twice{}, shorts.ResetTypes<TypeListFieldScalar>(), out); },
              Refuses<cont::ErrorBadType>("argument 1 (FieldIn)", "holds int16",
                                          "ArrayHandle<float>, ArrayHandle<double>"));
  EXPECT_THAT([&] { Invoke(Twice{}, vectors, out); },
              Refuses<cont::ErrorBadType>("operator() does not take"));
}

struct WhereAmI : WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);
  using ExecutionSignature = _2(Device, ThreadIndices);
  template <cont::DeviceTagType Tag>
  VIZLET_EXEC Id2 operator()(Tag, const auto& indices) const {
    return {Tag{}.GetValue(), indices.GetInputIndex()};
  }
};

TEST_P(FieldTags, DeviceAndThreadIndicesSayWhereAWorkletRuns) {
  ArrayHandle<Id2> places;
  Invoke(WhereAmI{}, cont::ArrayHandleIndex(2), places);
  EXPECT_THAT(ValuesOf(places), ElementsAre(Id2(Device.GetValue(), 0), Id2(Device.GetValue(), 1)));
}

struct Fussy : WorkletMapField {
  using ControlSignature = void(FieldIn);
  VIZLET_EXEC void operator()(Id value) const {
    if (value == 70000) RaiseError("70000 will not do");
  }
};

TEST_P(FieldTags, RaiseErrorIsThrownAtTheCallAndOnlyThen) {
  EXPECT_THAT([&] { Invoke(Fussy{}, cont::ArrayHandleIndex(70001)); },
              testing::ThrowsMessage<cont::ErrorExecution>("70000 will not do"));
  EXPECT_NO_THROW(Invoke(Fussy{}, cont::ArrayHandleIndex(70000)));
}

TEST_P(FieldTags, ADisabledDeviceIsRefused) {
  const cont::ScopedRuntimeDeviceTracker disabled(Device, cont::RuntimeDeviceTrackerMode::Disable);
  EXPECT_THAT([&] { Invoke(Fussy{}, cont::ArrayHandleIndex(1)); },
              Refuses<cont::ErrorBadDevice>(Device.GetName()));
  EXPECT_NO_THROW(cont::Invoker{}(Fussy{}, cont::ArrayHandleIndex(1)));
}

}  // namespace vizlet::test::field_tags
