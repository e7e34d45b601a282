#include <vizlet/viskores.h>

#include "support/OnEachDevice.h"

namespace vizlet::test::ported_arrays {

using namespace cont;
using testing::ElementsAre;
using Ids = ArrayHandle<Id>;

TEST(StrideArray, ReadsWritesAndResizesEvenlySpacedValues) {
  const Ids source = make_ArrayHandle<Id>({0, 1, 2, 3, 4, 5});
  const ArrayHandleStride<Id> repeated = make_ArrayHandleStride(source, 6, 3, 1, 2, 2);
  EXPECT_THAT(ValuesOf(repeated), ElementsAre(1, 1, 4, 4, 1, 1));
  EXPECT_EQ(Id4(repeated.GetStride(), repeated.GetOffset(), repeated.GetModulo(), repeated.GetDivisor()),
            Id4(3, 1, 2, 2));
  EXPECT_THROW(repeated.Allocate(7), ErrorBadAllocation);
  EXPECT_THAT([&] { ArrayHandleStride<Id>(source, 3, 3, 0).ReadPortal(); },
              Refuses<ErrorBadValue>("0 to 6", "6 values"));

  const ArrayHandleStride<Id> odd(source, 3, 2, 1);
  odd.AllocateAndFill(2, 9);
  EXPECT_THAT(ValuesOf(odd.GetBasicArray()), ElementsAre(0, 9, 2, 9));
}

TEST(StrideArray, JoinsComponentsOfAnyArrays) {
  const auto pairs = make_ArrayHandle<Id2>({{1, 2}, {3, 4}});
  const ArrayHandleSOAStride<Id3> joined = make_ArrayHandleSOAStride(
      ArrayExtractComponent(pairs, 1), ArrayHandleIndex(2), make_ArrayHandle<Id>({7, 8}));
  EXPECT_THAT(ValuesOf(joined), ElementsAre(Id3(2, 0, 7), Id3(4, 1, 8)));
  joined.WritePortal().Set(0, {5, 5, 5});
  EXPECT_EQ(ArrayGetValue(0, pairs), Id2(1, 5));
  EXPECT_THAT(ValuesOf(joined.GetArray(2)), ElementsAre(5, 8));
  EXPECT_THROW(ArrayHandleSOAStride<Id3>({joined.GetArray(0)}), ErrorBadValue);
  EXPECT_THROW(ArrayExtractComponent(ArrayHandleIndex(2), 0, CopyFlag::Off), ErrorBadType);
}

TEST(UnknownArray, GivesViewsOfWhatItHolds) {
  const auto pairs = make_ArrayHandle<Id2>({{1, 2}, {3, 4}});
  const UnknownArrayHandle unknown = pairs;
  unknown.ExtractArrayWithValueType<Id2>(CopyFlag::Off).AllocateAndFill(3, {5, 6}, CopyFlag::On);
  EXPECT_THAT(ValuesOf(pairs), ElementsAre(Id2(1, 2), Id2(3, 4), Id2(5, 6)));
  EXPECT_THROW(unknown.ExtractArrayWithValueType<Id3>(), ErrorBadType);
  EXPECT_THAT(ValuesOf(unknown.AsArrayHandle<ArrayHandleCast<Vec2f, ArrayHandle<Id2>>>())[2], Vec2f(5, 6));

  std::vector<Id> seen;
  UnknownArrayHandle(ArrayHandleIndex(2))
      .CastAndCallForTypes<TypeListId, List<StorageTagSOAStride>>(
          [&](const auto& values) { seen = ValuesOf(values); });
  EXPECT_THAT(seen, ElementsAre(0, 1));

  std::string type;
  UnknownArrayHandle(Ids()).ResetTypes<TypeListFieldScalar>().CastAndCallWithFloatFallback(
      [&](const UnknownArrayHandle& values) { type = values.GetArrayTypeName(); });
  EXPECT_EQ(type, "ArrayHandle<float32, vizlet::cont::StorageTagBasic>");
  EXPECT_EQ(unknown.GetBaseComponentTypeName(), "int64");
  EXPECT_EQ(unknown.GetNumberOfComponentsFlat(), 2);
  EXPECT_EQ(UnknownArrayHandle(ArrayHandleIndex(2)).GetStorageTypeName(), "vizlet::cont::StorageTagIndex");
}

TEST(UnknownArray, CopiesIntoTheArrayThatAConstantHandleHolds) {
  const ArrayHandle<Float32> target;
  const UnknownArrayHandle constant = target;
  constant.DeepCopyFrom(ArrayHandleIndex(2));
  target.SyncControlArray();
  EXPECT_THAT(ValuesOf(target), ElementsAre(0, 1));
  EXPECT_THROW(static_cast<const UnknownArrayHandle>(UnknownArrayHandle()).DeepCopyFrom(target),
               ErrorBadValue);

  UnknownArrayHandle shallow = Ids();
  shallow.CopyShallowIfPossible(target);
  ArrayCopyDevice(make_ArrayHandleReverse(shallow.AsArrayHandle<Ids>()), target);
  EXPECT_THAT(ValuesOf(target), ElementsAre(1, 0));
}

TEST(RuntimeVecArray, TakesOverAVectorAndIsABasicArrayOfVecs) {
  std::vector<Id> values{1, 2, 3, 4};
  const Id* memory = values.data();
  const ArrayHandleRecombineVec<Id> grouped = make_ArrayHandleRuntimeVecMove(2, std::move(values));
  EXPECT_EQ(grouped.GetComponentsArray().GetReadPointer(), memory);
  EXPECT_THAT(ValuesOf(grouped.GetComponentArray(1)), ElementsAre(2, 4));
  grouped.WritePortal().Get(0) = 9;
  EXPECT_THAT(ValuesOf(grouped.AsArrayHandleBasic<ArrayHandle<Id2>>()), ElementsAre(Id2(9, 9), Id2(3, 4)));

  ArrayHandleSOA<Id2> apart = make_ArrayHandleSOAMove(std::vector<Id>{1}, std::vector<Id>{2});
  apart.SetArray(0, make_ArrayHandle<Id>({7}));
  EXPECT_THAT(ValuesOf(apart), ElementsAre(Id2(7, 2)));
}

TEST(RandomArrays, FollowPhiloxAndTheirDistributions) {
  // The known answer that the generator's authors give for a counter and a key of zeros.
  EXPECT_EQ(ArrayGetValue(0, ArrayHandleRandomUniformBits(1, {0})), 0x6cd10df2ff1dae59U);
  EXPECT_NE(ValuesOf(ArrayHandleRandomUniformBits(2)), ValuesOf(ArrayHandleRandomUniformBits(2)));

  const auto moments = [](const auto& array) {
    Vec2f_64 sum(0);
    for (const Float64 value : ValuesOf(array)) sum += Vec2f_64(value, value * value);
    return sum / array.GetNumberOfValues();
  };
  // The bounds are over four standard errors.
  const ArrayHandleRandomUniformReal<Float32>::SeedType seed{7};
  EXPECT_LT(Magnitude(moments(ArrayHandleRandomUniformReal<Float32>(10000, seed)) - Vec2f_64(0.5, 1.0 / 3)),
            0.02);
  EXPECT_LT(Magnitude(moments(ArrayHandleRandomStandardNormal<>(10000, seed)) - Vec2f_64(0, 1)), 0.07);
}

template <typename Array, typename Tag>
concept StoredAs = std::same_as<typename Array::StorageTag, Tag>;

TEST(FancyArrays, GiveBackWhatTheyWereMadeFrom) {
  const Ids a = make_ArrayHandle<Id>({1, 0});
  const Ids b = make_ArrayHandle<Id>({5, 6});
  const Ids c = make_ArrayHandle<Id>({7});
  const ArrayHandleCartesianProduct<Ids, Ids, Ids> product(a, b, c);
  EXPECT_TRUE(product.GetFirstArray() == a && product.GetSecondArray() == b && product.GetThirdArray() == c);
  const ArrayHandlePermutation<Ids, Ids> permuted(a, b);
  EXPECT_TRUE(permuted.GetIndexArray() == a && permuted.GetValueArray() == b);
  const ArrayHandleTransform<Ids, Negate, Negate> negated(b);
  EXPECT_EQ(negated.GetTransformedArray(), b);
  EXPECT_EQ(negated.GetFunctor()(2) + negated.GetInverseFunctor()(3), -5);
  const ArrayHandleView<Ids> view(b, 1, 1);
  EXPECT_TRUE(view.GetSourceArray() == b && view.GetStartIndex() == 1);
  EXPECT_EQ(ArrayHandleReverse<Ids>(a).GetSourceArray(), a);
  EXPECT_EQ(ArrayHandleUniformPointCoordinates({2, 3, 4}).GetDimensions(), Id3(2, 3, 4));
  EXPECT_EQ(b.ReadPortal().GetIteratorEnd()[-1], 6);
  const ArrayPortalToIterators<decltype(permuted.ReadPortal())>::IteratorType first =
      ArrayPortalToIteratorBegin(permuted.ReadPortal());
  EXPECT_EQ(first[1], 5);

  using Basic = VIZLET_DEFAULT_STORAGE_TAG;
  static_assert(
      StoredAs<decltype(product), StorageTagCartesianProduct<Basic, Basic, Basic>> &&
      StoredAs<decltype(permuted), StorageTagPermutation<Basic, Basic>> &&
      StoredAs<decltype(negated), StorageTagTransform<Ids, Negate, Negate>> &&
      StoredAs<decltype(view), StorageTagView<Basic>> &&
      StoredAs<ArrayHandleReverse<Ids>, StorageTagReverse<Basic>> &&
      StoredAs<ArrayHandleCast<int, Ids>, StorageTagCast<Id, Basic>> &&
      StoredAs<ArrayHandleConcatenate<Ids, Ids>, StorageTagConcatenate<Basic, Basic>> &&
      StoredAs<ArrayHandleCompositeVector<Ids, Ids>, StorageTagCompositeVec<Basic, Basic>> &&
      StoredAs<ArrayHandleExtractComponent<Ids>, StorageTagExtractComponent<Ids>> &&
      StoredAs<ArrayHandleGroupVecVariable<Ids, Ids>, StorageTagGroupVecVariable<Basic, Basic>> &&
      StoredAs<ArrayHandleDiscard<Id>, StorageTagDiscard> && StoredAs<ArrayHandleSOA<Id2>, StorageTagSOA> &&
      StoredAs<ArrayHandleBitField, StorageTagBitField> && StoredAs<ArrayHandleStride<Id>, StorageTagStride>);
}

TEST(BitPortal, AtomicsReturnWhatWasThereBefore) {
  const BitField bits;
  bits.Allocate(32);
  const BitField::WritePortalType portal = bits.WritePortal();
  using Word = BitField::WritePortalType::WordTypePreferred;
  portal.SetWord(0, Word{0b1100});
  EXPECT_EQ(portal.AndWordAtomic(0, Word{0b0110}), 0b1100U);
  EXPECT_EQ(portal.OrWordAtomic(0, Word{0b0001}), 0b0100U);
  EXPECT_EQ(portal.XorWordAtomic(0, Word{0b0011}), 0b0101U);
  EXPECT_EQ(portal.NotWordAtomic(0), 0b0110U);
  Word word = 0;
  EXPECT_FALSE(portal.CompareExchangeWordAtomic(0, &word, Word{1}));
  EXPECT_EQ(word, ~Word{0b0110});

  portal.SetWordAtomic(0, Word{0b0001});
  EXPECT_TRUE(portal.NotBitAtomic(0));
  EXPECT_FALSE(portal.OrBitAtomic(1, true));
  EXPECT_TRUE(portal.AndBitAtomic(1, true));
  bool bit = false;
  EXPECT_TRUE(portal.CompareExchangeBitAtomic(2, &bit, true));
  EXPECT_TRUE(portal.GetBitAtomic(2));
  EXPECT_EQ(portal.GetWordAtomic(0), 0b0110U);
}

TEST(Atomics, TakeAMemoryOrder) {
  const ArrayHandle<UInt32> values = make_ArrayHandle<UInt32>({0});
  Token token;
  const auto shared = AtomicArray<UInt32>(values).PrepareForExecution(DeviceAdapterTagSerial{}, token);
  shared.Set(0, 4, MemoryOrder::Relaxed);
  UInt32 value = shared.Add(0, 2, MemoryOrder::AcquireAndRelease);
  EXPECT_FALSE(shared.CompareExchange(0, &value, 9, MemoryOrder::SequentiallyConsistent));
  EXPECT_EQ(shared.Get(0, MemoryOrder::Relaxed), value);
  EXPECT_EQ(AtomicAnd(&value, 3), 6U);
  EXPECT_EQ(AtomicNot(&value), 2U);
  UInt32 expected = ~2U;
  EXPECT_TRUE(AtomicCompareExchange(&value, &expected, 0));
}

}  // namespace vizlet::test::ported_arrays
