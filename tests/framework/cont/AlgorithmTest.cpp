#include <map>
#include <numeric>
#include <random>

#include "support/OnEachDevice.h"

namespace vizlet::test::algorithms {

using namespace cont;

VIZLET_DEVICE_SUITE(Algorithms);

/// Lengths on both sides of the chunk size, and one of several chunks that leaves a single value over.
constexpr Id Lengths[] = {0, 1, 2, 4096, 4097, 5 * 4096 + 1};

template <typename T = Id>
std::vector<T> RandomValues(Id count, Id least, Id most) {
  std::mt19937_64 random(static_cast<UInt64>(count ^ most));
  std::vector<T> values(static_cast<std::size_t>(count));
  for (T& value : values) value = static_cast<T>(std::uniform_int_distribution(least, most)(random));
  return values;
}

template <typename T>
ArrayHandle<T> ArrayOf(const std::vector<T>& values) {
  return make_ArrayHandle(values, CopyFlag::On);
}

/// Composes the maps `x -> a x + b` that two numbers' halves stand for: associative, but not commutative.
Id Compose(Id f, Id g) {
  const auto times = [](Id a, Id b) { return (a * b) % 65521; };
  return times(f >> 16, g >> 16) << 16 | (times(f & 0xffff, g >> 16) + (g & 0xffff)) % 65521;
}
std::vector<Id> RandomMaps(Id count) { return RandomValues(count, 1 << 16, (Id{65521} << 16) - 1); }
constexpr Id FirstMap = 3 << 16 | 5;

TEST_P(Algorithms, ScansAndReductionsKeepTheOrderOfTheirOperands) {
  for (const Id count : Lengths) {
    const std::vector<Id> values = RandomMaps(count);
    std::vector<Id> inclusive(values.size());
    std::vector<Id> extended{FirstMap};
    std::partial_sum(values.begin(), values.end(), inclusive.begin(), Compose);
    for (const Id value : values) extended.push_back(Compose(extended.back(), value));

    EXPECT_EQ(Algorithm::Reduce(Device, ArrayOf(values), FirstMap, &Compose), extended.back());
    ArrayHandle<Id> array = ArrayOf(values);
    EXPECT_EQ(Algorithm::ScanInclusive(Device, array, array, &Compose), count > 0 ? inclusive.back() : 0);
    EXPECT_EQ(ValuesOf(array), inclusive);
    array = ArrayOf(values);
    Algorithm::ScanExtended(Device, array, array, &Compose, FirstMap);
    EXPECT_EQ(ValuesOf(array), extended);
    EXPECT_EQ(Algorithm::ScanExclusive(Device, ArrayOf(values), array, &Compose, FirstMap), extended.back());
    extended.pop_back();
    EXPECT_EQ(ValuesOf(array), extended);
  }
}

TEST_P(Algorithms, ReduceJoinsInTheTypeOfItsResult) {
  const Id count = 3 * 4096 + 1;
  EXPECT_EQ(Algorithm::Reduce(Device, make_ArrayHandleConstant(UInt8{200}, count), Id{0}), 200 * count);
  EXPECT_EQ(Algorithm::Reduce(Device, ArrayHandleIndex(count), Id2(7), MinAndMax<Id>{}), Id2(0, count - 1));
}

TEST_P(Algorithms, ByKeyFormsStartAnewAtEachRun) {
  for (const Id count : Lengths) {
    for (const Id distinct : {2, 3000}) {
      std::vector<Id> keys = RandomValues(count, 1, distinct);
      std::sort(keys.begin(), keys.end());
      const std::vector<Id> values = RandomMaps(count);
      std::vector<Id> inclusive, exclusive, runKeys, totals;
      for (std::size_t i = 0; i < keys.size(); ++i) {
        const bool first = i == 0 || keys[i] != keys[i - 1];
        exclusive.push_back(first ? FirstMap : Compose(exclusive.back(), values[i - 1]));
        inclusive.push_back(first ? values[i] : Compose(inclusive.back(), values[i]));
        if (first) runKeys.push_back(keys[i]);
        (first ? totals.emplace_back() : totals.back()) = inclusive.back();
      }
      const ArrayHandle<Id> keyArray = ArrayOf(keys);
      const ArrayHandle<Id> valueArray = ArrayOf(values);
      const ArrayHandle<Id> out;
      Algorithm::ScanInclusiveByKey(Device, keyArray, valueArray, out, &Compose);
      EXPECT_EQ(ValuesOf(out), inclusive);
      Algorithm::ScanExclusiveByKey(Device, keyArray, valueArray, out, FirstMap, &Compose);
      EXPECT_EQ(ValuesOf(out), exclusive);
      Algorithm::ReduceByKey(Device, keyArray, valueArray, keyArray, valueArray, &Compose);
      EXPECT_EQ(ValuesOf(keyArray), runKeys);
      EXPECT_EQ(ValuesOf(valueArray), totals);
    }
  }
}

TEST(AlgorithmRounding, IsTheSameOnEveryDeviceAndThreadCount) {
  const auto values = ArrayOf(RandomValues<Float32>(100000, -1000000000, 1000000000));
  const ArrayHandle<Float32> serial;
  const ArrayHandle<Float32> threaded;
  DeviceAdapterAlgorithm<DeviceAdapterTagSerial>::ScanInclusive(values, serial);
  for (const int threads : {1, 5, 0}) {
    SetThreadCount(threads);
    Algorithm::ScanInclusive(values, threaded);
    EXPECT_EQ(ValuesOf(threaded), ValuesOf(serial));
    EXPECT_EQ(Algorithm::Reduce(values, 0.0F), Algorithm::Reduce(DeviceAdapterTagSerial{}, values, 0.0F));
  }
}

TEST_P(Algorithms, SelectionAndSearchAgreeWithTheStandardLibrary) {
  for (const Id count : Lengths) {
    std::vector<Id> values = RandomValues(count, 0, 3);
    const ArrayHandle<Id> array = ArrayOf(values);
    Algorithm::CopyIf(Device, array, array, array);
    std::erase(values, 0);
    EXPECT_EQ(ValuesOf(array), values);
    Algorithm::Unique(Device, array);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    EXPECT_EQ(ValuesOf(array), values);

    std::sort(values.begin(), values.end());
    const ArrayHandle<Id> lower;
    const ArrayHandle<Id> counts = make_ArrayHandle<Id>({0, 1, 2, 3, 4});
    Algorithm::LowerBounds(Device, ArrayOf(values), counts, lower);
    Algorithm::UpperBounds(Device, ArrayOf(values), counts);
    Algorithm::Transform(Device, counts, lower, counts, Subtract{});
    for (Id value = 0; value < 5; ++value) {
      EXPECT_EQ(ArrayGetValue(value, lower),
                std::lower_bound(values.begin(), values.end(), value) - values.begin());
      EXPECT_EQ(ArrayGetValue(value, counts), std::count(values.begin(), values.end(), value));
    }
  }
}

TEST_P(Algorithms, CopySubRangeGrowsItsOutputAndRefusesOverlap) {
  const ArrayHandle<Id> out;
  Algorithm::Fill(Device, out, -1, 2);
  EXPECT_TRUE(Algorithm::CopySubRange(Device, ArrayHandleIndex(6), 3, 100, out, 1));
  EXPECT_FALSE(Algorithm::CopySubRange(Device, out, 0, 2, out, 1));
  EXPECT_FALSE(Algorithm::CopySubRange(Device, ArrayHandleIndex(6), 6, 1, out));
  EXPECT_TRUE(Algorithm::CopySubRange(Device, out, 0, 2, out, 4));
  EXPECT_THAT(ValuesOf(out), testing::ElementsAre(-1, 3, 4, 5, -1, 3));
}

template <typename T, typename Less = SortLess>
void CheckSorts(DeviceAdapterId device, const std::vector<T>& keys, Less less = {}) {
  std::vector<Id> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  const ArrayHandle<Id> payload = ArrayOf(order);
  const std::function<bool(Id, Id)> before = [&](Id a, Id b) { return less(keys.data()[a], keys.data()[b]); };
  std::stable_sort(order.begin(), order.end(), before);
  const ArrayHandle<T> alone = ArrayOf(keys);
  const ArrayHandle<T> withPayload = ArrayOf(keys);
  Algorithm::Sort(device, alone, less);
  Algorithm::SortByKey(device, withPayload, payload, less);
  EXPECT_EQ(ValuesOf(payload), order);
  const auto expected = make_ArrayHandlePermutation(payload, ArrayOf(keys));
  EXPECT_TRUE(ValuesOf(alone) == ValuesOf(expected) && ValuesOf(withPayload) == ValuesOf(expected));
}

TEST_P(Algorithms, NumbersAreSortedStably) {
  for (const Id count : {0, 1, 300, 70001}) {
    CheckSorts(Device, RandomValues<Int8>(count, -128, 127));
    CheckSorts(Device, RandomValues<UInt32>(count, 0, UINT32_MAX));
    CheckSorts(Device, RandomValues(count, INT64_MIN, INT64_MAX));
    CheckSorts(Device, RandomValues<Float64>(count, -1000, 1000));
  }
  CheckSorts(Device, std::vector<Id>{4096, 1024, 3072, 1024});
  CheckSorts(Device,
             std::vector<Float64>{0.0, -0.0, Infinity64(), -1e-320, 0.0, NegativeInfinity64(), -0.0, 1e-320});
  CheckSorts(Device, ValuesOf(make_ArrayHandleGroupVec<2>(ArrayOf(RandomValues(9000, -20, 20)))));
}

TEST_P(Algorithms, AnyOrderIsSortedStably) {
  for (const Id count : Lengths)
    CheckSorts(Device, RandomValues(count, 0, 5000), [](Id a, Id b) { return a / 100 > b / 100; });
}

TEST_P(Algorithms, AFancyArrayIsSortedInPlace) {
  const ArrayHandle<Id> values = make_ArrayHandle<Id>({9, 3, 7, 1, 0});
  Algorithm::Sort(Device, make_ArrayHandleView(values, 1, 3));
  EXPECT_THAT(ValuesOf(values), testing::ElementsAre(9, 1, 3, 7, 0));
}

TEST_P(Algorithms, ArraysOfDifferentLengthsAreRefused) {
  const ArrayHandle<Id> two = make_ArrayHandle<Id>({1, 2});
  const ArrayHandle<Id> none;
  EXPECT_THAT([&] { Algorithm::SortByKey(Device, two, none); },
              Refuses<ErrorBadValue>("SortByKey", "2 and 0"));
  EXPECT_THAT([&] { Algorithm::CopyIf(Device, none, two, none); },
              Refuses<ErrorBadValue>("CopyIf", "0 and 2"));
}

TEST_P(Algorithms, BitsBeyondTheEndOfAFieldDoNotCount) {
  const BitField bits;
  Algorithm::Fill(Device, bits, UInt8{0b1000'0001}, 71);
  EXPECT_EQ(Algorithm::CountSetBits(Device, bits), 17);
  const ArrayHandle<Id> ones;
  Algorithm::Fill(Device, bits, UInt8{0b1000'0001}, 15);
  EXPECT_EQ(Algorithm::BitFieldToUnorderedSet(Device, bits, ones), 3);
  EXPECT_THAT(ValuesOf(ones), testing::ElementsAre(0, 7, 8));
}

struct SumIndices : exec::FunctorBase {
  Id* Total;
  VIZLET_EXEC void operator()(const Id3& index) const {
    if (index[2] == 4) RaiseError("too deep");
    AtomicAdd(Total, Dot(index, Id3(1, 100, 10000)));
  }
};

TEST_P(Algorithms, ScheduleVisitsEachIndexAndReportsErrors) {
  const auto sum = [&](const Id3& range) {
    const auto total = make_ArrayHandle<Id>({0});
    Token token;
    Algorithm::Schedule(Device, SumIndices{{}, total.PrepareForInPlace(Device, token).GetArray()}, range);
    token.DetachFromAll();
    return total.ReadPortal().Get(0);
  };
  EXPECT_EQ(sum({2, 3, 4}), 12 * 1 + 8 * 300 + 6 * 60000);
  EXPECT_THAT([&] { sum(Id3(5)); }, Refuses<ErrorExecution>("too deep"));
}

TEST_P(Algorithms, KeysGroupIndicesInTheirOrder) {
  for (const Id count : Lengths) {
    const std::vector<Id> values = RandomValues(count, -50, 50);
    std::map<Id, std::vector<Id>> groups;
    for (Id i = 0; i < count; ++i) groups[values.data()[i]].push_back(i);
    std::vector<Id> unique, indices, offsets{0};
    for (const auto& [key, group] : groups) {
      unique.push_back(key);
      indices.insert(indices.end(), group.begin(), group.end());
      offsets.push_back(std::ssize(indices));
    }
    worklet::Keys<Id> keys(ArrayOf(values), Device);
    const worklet::Keys<Id> copy = keys;
    keys.BuildArrays(make_ArrayHandle<Id>({1}), worklet::KeysSortType::Stable);
    EXPECT_EQ(ValuesOf(copy.GetUniqueKeys()), unique);
    EXPECT_EQ(ValuesOf(copy.GetSortedValuesMap()), indices);
    EXPECT_EQ(ValuesOf(copy.GetOffsets()), offsets);
  }
}

}  // namespace vizlet::test::algorithms
