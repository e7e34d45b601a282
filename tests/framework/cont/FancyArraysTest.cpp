#include <numeric>

#include "support/OnEachDevice.h"

namespace vizlet::test::fancy {

using namespace cont;
using testing::ElementsAre;

VIZLET_DEVICE_SUITE(FancyArrays);

static_assert(!WritableArray<ArrayHandleIndex> && !WritableArray<ArrayHandleCast<Float32, ArrayHandleIndex>>);
static_assert(!WritableArray<ArrayHandleZip<ArrayHandle<Id>, ArrayHandleIndex>> &&
              !WritableArray<ArrayHandleTransform<ArrayHandle<Id>, Negate>>);

ArrayHandle<Id> Tens() { return make_ArrayHandle<Id>({0, 10, 20, 30, 40, 50}); }

TEST(ImplicitArrays, WorkOutTheirValues) {
  EXPECT_THAT(ValuesOf(ArrayHandleIndex(3)), ElementsAre(0, 1, 2));
  EXPECT_THAT(ValuesOf(make_ArrayHandleConstant(Id{7}, 2)), ElementsAre(7, 7));
  EXPECT_THAT(ValuesOf(make_ArrayHandleCounting(Id2(5, 0), Id2(-2, 1), 2)),
              ElementsAre(Id2(5, 0), Id2(3, 1)));
  EXPECT_THAT(ValuesOf(make_ArrayHandleImplicit([](Id i) { return i * i; }, 4)), ElementsAre(0, 1, 4, 9));
  EXPECT_THAT([] { ArrayHandleIndex(3).Allocate(4); }, Refuses<ErrorBadAllocation>("3", "4"));
}

TEST_P(FancyArrays, ThatPickValuesReadAndWriteTheirSource) {
  const auto check = [&](const auto& wrap, const std::vector<Id>& places) {
    const ArrayHandle<Id> source = Tens();
    std::vector<Id> seen;
    std::vector<Id> after = ValuesOf(source);
    for (const Id place : places) {
      after[static_cast<std::size_t>(place)] = std::ssize(seen);
      seen.push_back(10 * place);
    }
    EXPECT_EQ(ValuesOf(wrap(source)), seen);
    Algorithm::Copy(Device, ArrayHandleIndex(std::ssize(places)), wrap(source));
    EXPECT_EQ(ValuesOf(source), after);
  };
  check([](const auto& a) { return make_ArrayHandlePermutation(make_ArrayHandle<Id>({4, 1}), a); }, {4, 1});
  check([](const auto& a) { return make_ArrayHandleReverse(a); }, {5, 4, 3, 2, 1, 0});
  check(
      [](const auto& a) {
        return make_ArrayHandleConcatenate(make_ArrayHandleView(a, 4, 2), make_ArrayHandleView(a, 1, 1));
      },
      {4, 5, 1});
  check([](const auto& a) { return make_ArrayHandleExtractComponent(make_ArrayHandleGroupVec<3>(a), 1); },
        {1, 4});
  check(
      [](const auto& a) {
        return UnknownArrayHandle(make_ArrayHandleRuntimeVec(2, a)).ExtractComponent<Id>(0);
      },
      {0, 2, 4});
}

TEST_P(FancyArrays, ThatJoinArraysResizeAndWriteEachOfThem) {
  const auto pairs = make_ArrayHandleGroupVec<2>(Tens());
  const auto check = [&](const auto& join) {
    const ArrayHandle<Id> first;
    const ArrayHandle<Id> second;
    Algorithm::Copy(Device, pairs, join(first, second));
    EXPECT_THAT(ValuesOf(first), ElementsAre(0, 20, 40));
    EXPECT_THAT(ValuesOf(second), ElementsAre(10, 30, 50));
    EXPECT_EQ(ValuesOf(join(first, second)), ValuesOf(pairs));
    second.Allocate(2);
    EXPECT_THAT([&] { ValuesOf(join(first, second)); }, Refuses<ErrorBadValue>("side by side"));
  };
  check([](const auto& a, const auto& b) { return make_ArrayHandleSOA(a, b); });
  check([](const auto& a, const auto& b) {
    return make_ArrayHandleSwizzle(make_ArrayHandleCompositeVector(b, a), 1, 0);
  });
}

TEST_P(FancyArrays, TransformsWriteThroughTheirInverse) {
  const ArrayHandle<Id> source;
  const auto halves = make_ArrayHandleTransform(
      make_ArrayHandleCast<Float64>(source), [](Float64 x) { return x / 2; },
      [](Float64 x) { return x * 2; });
  Algorithm::Copy(Device, make_ArrayHandle({0.5, 4.0}), halves);
  EXPECT_THAT(ValuesOf(source), ElementsAre(1, 8));
  EXPECT_THAT(ValuesOf(halves), ElementsAre(0.5, 4.0));
}

struct Reverse : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);
  VIZLET_EXEC void operator()(const auto& in, auto& out) const {
    for (IdComponent i = 0; i < in.GetNumberOfComponents(); ++i)
      out[i] = in[in.GetNumberOfComponents() - 1 - i];
  }
};

TEST_P(FancyArrays, GroupsOfAnyLengthAreWindowsOntoTheirComponents) {
  Id total = 0;
  const ArrayHandle<Id> offsets = ConvertNumComponentsToOffsets(make_ArrayHandle({2, 0, 4}), total, Device);
  EXPECT_THAT(ValuesOf(make_ArrayHandleOffsetsToNumComponents(offsets)), ElementsAre(2, 0, 4));
  const ArrayHandle<Id> out;
  const auto run = [&] {
    Invoke(Reverse{}, make_ArrayHandleGroupVecVariable(Tens(), offsets),
           make_ArrayHandleGroupVecVariable(out, offsets));
  };
  EXPECT_THAT(run, Refuses<ErrorBadValue>("0 components", "end at 6"));
  out.Allocate(total);
  run();
  EXPECT_THAT(ValuesOf(out), ElementsAre(10, 0, 50, 40, 30, 20));
  EXPECT_THAT([] { ConvertNumComponentsToOffsets(make_ArrayHandle({0.5})); },
              Refuses<ErrorBadType>("float64"));
}

TEST_P(FancyArrays, OfRunTimeWidthShareTheMemoryOfATypeErasedArray) {
  const UnknownArrayHandle in = make_ArrayHandleGroupVec<3>(Tens());
  const UnknownArrayHandle out = in.NewInstanceBasic();
  Invoke(Reverse{}, in.ExtractArrayFromComponents<Id>(), out.ExtractArrayFromComponents<Id>());
  EXPECT_THAT(ValuesOf(out.AsArrayHandle<ArrayHandle<Id3>>()), ElementsAre(Id3(20, 10, 0), Id3(50, 40, 30)));
  EXPECT_THROW(in.ExtractArrayFromComponents<Id>(CopyFlag::Off), ErrorBadType);
  EXPECT_THAT([&] { out.ExtractComponent<Id>(3); }, Refuses<ErrorBadValue>("component 3"));
}

TEST(ArrayUtilities, ADiscardedArrayHasALengthButNoValues) {
  const ArrayHandleDiscard<Id> discard;
  ArrayCopy(Tens(), discard);
  EXPECT_EQ(discard.GetNumberOfValues(), 6);
  EXPECT_THROW(discard.ReadPortal(), ErrorBadValue);
}

TEST(ArrayUtilities, AdoptedMemoryIsReleasedWithTheLastHandle) {
  Id values[] = {1, 2};
  {
    const ArrayHandle<Id> kept =
        ArrayHandleBasic<Id>(values, 2, [](void* memory) { *static_cast<Id*>(memory) = -1; });
    EXPECT_THAT(ValuesOf(kept), ElementsAre(1, 2));
  }
  EXPECT_EQ(values[0], -1);
}

TEST(ArrayUtilities, CopiesConvertAndShareOnlyWhenAsked) {
  const ArrayHandle<Id> source = Tens();
  ArrayHandle<Id> shallow;
  ArrayHandle<Id> deep;
  ArrayHandle<Float32> converted;
  ArrayCopyShallowIfPossible(source, shallow);
  ArrayCopy(UnknownArrayHandle(source), deep);
  ArrayCopyShallowIfPossible(source, converted);
  ArraySetValues({1, 5}, {-1, -5}, source);
  EXPECT_THAT(ArrayGetValues({5, 1}, shallow), ElementsAre(-5, -1));
  EXPECT_EQ(ArrayGetValue(5, deep), 50);
  EXPECT_EQ(ArrayGetValue(5, converted), 50);
  EXPECT_THAT([&] { ArrayGetValue(6, deep); }, Refuses<ErrorBadValue>("index 6", "6 values"));
  EXPECT_THROW(ArrayCopy(UnknownArrayHandle(source), ArrayHandle<Id2>{}), ErrorBadType);
}

TEST(ArrayUtilities, RangesLeaveOutNanAndWhatIsAsked) {
  const auto values = make_ArrayHandle<Vec2f>({{3, 4}, {Nan32(), -8}, {Infinity32(), 0}, {-5, 12}});
  EXPECT_THAT(ValuesOf(ArrayRangeCompute(values)), ElementsAre(Range(-5, Infinity64()), Range(-8, 12)));
  EXPECT_THAT(ValuesOf(ArrayRangeCompute(values, make_ArrayHandle<UInt8>({1, 1, 1, 0}), true)),
              ElementsAre(Range(3, 3), Range(-8, 4)));
  EXPECT_EQ(ArrayRangeComputeMagnitude(values, true), Range(5, 13));
}

TEST(ArrayUtilities, IteratorsServeTheStandardAlgorithms) {
  const ArrayHandle<Id> values = Tens();
  const ArrayPortalToIterators range(make_ArrayHandleCast<Int32>(values).WritePortal());
  std::reverse(range.GetBegin() + 1, range.GetEnd());
  EXPECT_THAT(ValuesOf(values), ElementsAre(0, 50, 40, 30, 20, 10));
  EXPECT_EQ(std::accumulate(range.GetBegin(), range.GetEnd(), 0), 150);
}

}  // namespace vizlet::test::fancy
