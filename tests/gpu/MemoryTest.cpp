#include "support/OnEachDevice.h"

namespace vizlet::test::gpu_memory {

using cont::Transfers;
using testing::ElementsAre;

constexpr cont::DeviceAdapterTagCuda Gpu;

Transfers MovedBy(const std::function<void()>& work) {
  const Transfers before = cont::GetTransfers();
  work();
  return cont::GetTransfers() - before;
}

TEST(Memory, AnArrayMovesOnlyWhenTheOtherSideIsOutOfDate) {
  const auto values = cont::make_ArrayHandle<Int32>({3, 1, 2});
  const cont::ArrayHandle<Int32> copied;
  const auto copy = [&] { cont::Algorithm::Copy(Gpu, values, copied); };
  EXPECT_EQ(MovedBy(copy), (Transfers{12, 0}));
  EXPECT_EQ(MovedBy(copy), Transfers{});
  EXPECT_FALSE(copied.IsOnHost());
  EXPECT_EQ(MovedBy([&] { EXPECT_EQ(cont::ArrayGetValue(1, copied), 1); }), (Transfers{0, 4}));
  EXPECT_EQ(MovedBy([&] { EXPECT_THAT(ValuesOf(copied), ElementsAre(3, 1, 2)); }), (Transfers{0, 12}));
  EXPECT_EQ(MovedBy([&] { ValuesOf(copied); }), Transfers{});

  values.WritePortal().Set(0, 7);
  EXPECT_EQ(MovedBy(copy), (Transfers{12, 0}));
  EXPECT_THAT(ValuesOf(copied), ElementsAre(7, 1, 2));
}

TEST(Memory, AWriteOnTheGpuLeavesASnapshotAsItWas) {
  const auto values = cont::make_ArrayHandle<Float64>({3, -1, 2});
  const auto before = cont::Snapshot(values);
  cont::Algorithm::Sort(Gpu, values);
  EXPECT_THAT(ValuesOf(values), ElementsAre(-1, 2, 3));
  EXPECT_THAT(ValuesOf(before), ElementsAre(3, -1, 2));
}

TEST(Memory, GrowingAndReleasingKeepTheValues) {
  const cont::ScopedRuntimeDeviceTracker there(Gpu);
  const cont::ArrayHandle<Id3> values;
  values.AllocateAndFill(2, {1, 2, 3});
  values.AllocateAndFill(3, {4, 5, 6}, CopyFlag::On);
  EXPECT_FALSE(values.IsOnHost());
  values.ReleaseResourcesExecution();
  EXPECT_FALSE(values.IsOnDevice(Gpu));
  EXPECT_THAT(ValuesOf(values), ElementsAre(Id3(1, 2, 3), Id3(1, 2, 3), Id3(4, 5, 6)));
}

TEST(Memory, RunningOutIsAnErrorWithTheSizesAndTheNextRunWorks) {
  const cont::ScopedRuntimeDeviceTracker there(Gpu);
  const cont::ArrayHandle<UInt8> values;
  EXPECT_THAT([&] { values.AllocateAndFill(Id{1} << 40, 0); },
              Refuses<cont::ErrorBadAllocation>("out of GPU memory", "1048576 MiB", "MiB free"));
  values.AllocateAndFill(5, 2);
  EXPECT_EQ(cont::Algorithm::Reduce(values, UInt8{1}), 11);
}

}  // namespace vizlet::test::gpu_memory
