#include "support/OnEachDevice.h"

namespace vizlet::test::key_tags {

using namespace cont::arg;
using cont::ArrayHandle;
using cont::ArrayHandleIndex;
using cont::make_ArrayHandle;
using testing::ElementsAre;

VIZLET_DEVICE_SUITE(KeyTags);

static_assert(TypeCheck<TypeCheckTagKeys, worklet::Keys<Id>>::value &&
              !TypeCheck<TypeCheckTagKeys, ArrayHandle<Id>>::value);
static_assert(!worklet::detail::PassesTypeCheck<worklet::WorkletReduceByKey::ValuesOut, ArrayHandleIndex>);

struct Share : worklet::WorkletReduceByKey {
  using ControlSignature = void(KeysIn, ValuesIn, ValuesOut, ValuesInOut, ReducedValuesIn, ReducedValuesOut,
                                ReducedValuesInOut);
  using ExecutionSignature = void(_1, ValueCount, _2, _3, _4, _5, _6, _7);

  VIZLET_EXEC void operator()(Int32 key, IdComponent count, const auto& in, auto& out, auto& both, Id bonus,
                              Id& sum, Id& visits) const {
    for (IdComponent i = 0; i < count; ++i) {
      sum += in[i];
      out[i] = i;
      both[i] += key;
    }
    sum += bonus;
    visits += count;
  }
};

struct Arrays {
  worklet::Keys<Int32> Keys{make_ArrayHandle<Int32>({30, 10, 30, 20, 30})};
  ArrayHandle<Id> In = make_ArrayHandle<Id>({1, 2, 4, 8, 16});
  ArrayHandle<Id> Out;
  ArrayHandle<Id> Both = make_ArrayHandle<Id>({1, 2, 3, 4, 5});
  ArrayHandle<Id> Bonuses = make_ArrayHandle<Id>({100, 200, 300});
  ArrayHandle<Id> Sums;
  ArrayHandle<Id> Visits = make_ArrayHandle<Id>({7, 7, 7});

  void Run(const cont::Invoker& invoke) const { invoke(Share{}, Keys, In, Out, Both, Bonuses, Sums, Visits); }
};

TEST_P(KeyTags, EachKeySeesItsValuesInTheirOrder) {
  const Arrays arrays;
  arrays.Run(Invoke);
  EXPECT_THAT(ValuesOf(arrays.Sums), ElementsAre(102, 208, 321));
  EXPECT_THAT(ValuesOf(arrays.Out), ElementsAre(0, 0, 1, 0, 2));
  EXPECT_THAT(ValuesOf(arrays.Both), ElementsAre(31, 12, 33, 24, 35));
  EXPECT_THAT(ValuesOf(arrays.Visits), ElementsAre(8, 8, 10));
}

TEST_P(KeyTags, ValuesAreCheckedAgainstAllKeysAndReducedOnesAgainstDistinctKeys) {
  const auto withLength = [&](ArrayHandle<Id> Arrays::*member, Id length) {
    return [this, member, length] {
      const Arrays arrays;
      (arrays.*member).Allocate(length);
      arrays.Run(Invoke);
    };
  };
  EXPECT_THAT(withLength(&Arrays::In, 3),
              Refuses<cont::ErrorArgumentSize>("argument 2 (ValuesIn)", "3 values", "5 keyed"));
  EXPECT_THAT(withLength(&Arrays::Both, 6),
              Refuses<cont::ErrorArgumentSize>("argument 4 (ValuesInOut)", "6 values", "5 keyed"));
  EXPECT_THAT(withLength(&Arrays::Bonuses, 5),
              Refuses<cont::ErrorArgumentSize>("argument 5 (ReducedValuesIn)", "5 values", "3 inputs"));
  EXPECT_THAT(withLength(&Arrays::Visits, 5),
              Refuses<cont::ErrorArgumentSize>("argument 7 (ReducedValuesInOut)", "5 values", "3 outputs"));
}

struct TwoKeys : worklet::WorkletReduceByKey {
  using ControlSignature = void(KeysIn, KeysIn);
  VIZLET_EXEC void operator()(Int32, Int32) const {}
};

TEST_P(KeyTags, OtherKeysThanTheInputDomainAreRefused) {
  EXPECT_THAT([&] { Invoke(TwoKeys{}, Arrays().Keys, Arrays().Keys); },
              Refuses<cont::ErrorBadValue>("input domain"));
}

}  // namespace vizlet::test::key_tags
