#include <atomic>
#include <future>

#include <dlfcn.h>

#include <vizlet/cont/device/Memory.h>

#include "support/OnEachDevice.h"

namespace vizlet::test::buffers {

using cont::ArrayHandle;
using cont::make_ArrayHandle;
using testing::ElementsAre;

TEST(ArrayHandle, CopiesSeeEachOthersWritesAndResizes) {
  const ArrayHandle<Id> array;
  const ArrayHandle<Id> copy = array;  // NOLINT(performance-unnecessary-copy-initialization)
  array.AllocateAndFill(2, 5);
  copy.AllocateAndFill(3, 6, CopyFlag::On);
  EXPECT_THAT(ValuesOf(array), ElementsAre(5, 5, 6));
  EXPECT_TRUE(array == copy);
  EXPECT_THROW(array.Allocate(-1), cont::ErrorBadAllocation);
  EXPECT_THROW(array.Allocate(Id{1} << 58), cont::ErrorBadAllocation);
}

TEST(ArrayHandle, AFieldSharesMemoryUntilEitherSideIsWritten) {
  const auto array = make_ArrayHandle<Id>({1, 2});
  const cont::Field field = cont::make_FieldPoint("f", array);
  const auto read = field.GetData().AsArrayHandle<ArrayHandle<Id>>();
  EXPECT_EQ(read.ReadSpan().data(), array.ReadSpan().data());
  array.WritePortal().Set(0, 10);
  read.WritePortal().Set(1, 20);
  EXPECT_THAT(ValuesOf(array), ElementsAre(10, 2));
  EXPECT_THAT(ValuesOf(read), ElementsAre(1, 20));
  EXPECT_THAT(ValuesOf(field.GetData().GetComponents<Id>()), ElementsAre(1, 2));
}

TEST(ArrayHandle, BorrowedMemoryIsKeptAliveAndNeverWritten) {
  auto owner = std::make_shared<std::vector<Id>>(std::vector<Id>{1, 2});
  const std::weak_ptr watch = owner;
  const auto array = cont::BorrowArrayHandle(owner->data(), 2, owner);
  EXPECT_EQ(array.ReadSpan().data(), owner->data());
  const auto other = cont::Snapshot(array);
  array.Fill(9);
  EXPECT_THAT(*owner, ElementsAre(1, 2));
  owner.reset();
  EXPECT_FALSE(watch.expired());
  other.ReleaseResources();
  EXPECT_TRUE(watch.expired());
}

TEST(ArrayHandle, WithoutACopyItWritesTheCallersVector) {
  std::vector<Id> values{1, 2};
  make_ArrayHandle(values, CopyFlag::On).Fill(8);
  make_ArrayHandle(values, CopyFlag::Off).Fill(9, 1);
  EXPECT_THAT(values, ElementsAre(1, 9));
}

TEST(Token, KeepsAPortalValidWhenItsArrayIsResizedOrGone) {
  auto owner = std::make_shared<Id>(42);
  const std::weak_ptr watch = owner;
  cont::Token token;
  ArrayHandle<Id>::ReadPortalType portal;
  {
    const auto array = cont::BorrowArrayHandle(owner.get(), 1, owner);
    owner.reset();
    portal = array.PrepareForInput(cont::DeviceAdapterTagSerial{}, token);
    array.AllocateAndFill(1000, 0);
  }
  ASSERT_FALSE(watch.expired());
  EXPECT_EQ(portal.Get(0), 42);
  token.DetachFromAll();
  EXPECT_TRUE(watch.expired());
}

TEST(Token, MakesAnotherThreadsReadWaitForAWrite) {
  const auto array = make_ArrayHandle<Id>({0});
  cont::Token token;
  const auto portal = array.WritePortal(token);
  auto read = std::async(std::launch::async, [&] { return array.ReadPortal().Get(0); });
  EXPECT_EQ(read.wait_for(std::chrono::milliseconds(20)), std::future_status::timeout);
  portal.Set(0, 1);
  token.DetachFromAll();
  EXPECT_EQ(read.get(), 1);
}

#if !defined(__SANITIZE_ADDRESS__)
TEST(Memory, ALargerBlockTakesOverFreedPagesAndLeavesLiveOnesAlone) {
  constexpr std::size_t mebibyte = 1 << 20;
  cont::ReleasePooledMemory();
  const auto fill = [](std::size_t bytes, char value) {
    std::shared_ptr<void> block = cont::AllocateBytes(bytes);
    std::fill_n(static_cast<char*>(block.get()), bytes, value);
    return block;
  };
  const auto count = [](const std::shared_ptr<void>& block, std::size_t bytes, char value) {
    return static_cast<std::size_t>(
        std::count(static_cast<char*>(block.get()), static_cast<char*>(block.get()) + bytes, value));
  };
  fill(8 * mebibyte, 1).reset();
  // It shares a huge page with the rest of that block.
  const auto live = fill(mebibyte, 2);
  const auto larger = cont::AllocateBytes(10 * mebibyte);
  EXPECT_EQ(count(larger, 10 * mebibyte, 1), 6 * mebibyte);
  std::fill_n(static_cast<char*>(larger.get()), 10 * mebibyte, 3);
  EXPECT_EQ(count(live, mebibyte, 2), mebibyte);
}

TEST(Memory, FreedPagesAreTakenOverWhereAnMpiLibraryHasReplacedMremap) {
  const auto moveUnderUcx = [] {
    constexpr std::size_t hugePage = 2 << 20;
    // Debian's Open MPI brings it.
    dlopen("libucp.so.0", RTLD_NOW);
    cont::ReleasePooledMemory();
    *static_cast<int*>(cont::AllocateBytes(hugePage).get()) = 7;
    _exit(*static_cast<int*>(cont::AllocateBytes(2 * hugePage).get()));
  };
  EXPECT_EXIT(moveUnderUcx(), testing::ExitedWithCode(7), "");
}

TEST(Memory, LargeBlocksAreReusedJoinedAndBounded) {
  constexpr std::size_t mebibyte = 1 << 20;
  cont::ReleasePooledMemory();
  const void* first = cont::AllocateBytes(8 * mebibyte).get();
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(first) % (2 * mebibyte), 0);
  { const std::array halves{cont::AllocateBytes(4 * mebibyte), cont::AllocateBytes(3 * mebibyte)}; }
  EXPECT_EQ(cont::AllocateBytes(8 * mebibyte).get(), first);
  EXPECT_EQ(cont::ReleasePooledMemory(), 8 * mebibyte);

  cont::AllocateBytes(8 * mebibyte).reset();
  const auto larger = cont::AllocateBytes(10 * mebibyte);
  EXPECT_EQ(cont::ReleasePooledMemory(), 0) << "the pool gives way to a block that it cannot serve";
  { const std::array blocks{cont::AllocateBytes(400 * mebibyte), cont::AllocateBytes(400 * mebibyte)}; }
  EXPECT_EQ(cont::ReleasePooledMemory(), cont::MemoryPoolLimit);
}
#endif

TEST(Scheduler, RunsEachTaskOnceOnAsManyThreadsAsAsked) {
  cont::SetThreadCount(5);
  EXPECT_EQ(cont::GetThreadCount(), 5);
  std::vector<std::atomic<int>> runs(100003);
  cont::ForEachRange(std::ssize(runs), [&](Id begin, Id end) {
    for (Id i = begin; i < end; ++i) ++runs[static_cast<std::size_t>(i)];
  });
  EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), std::ssize(runs));
  EXPECT_THROW(cont::ForEachTask(100, [](Id) { throw cont::ErrorBadValue("no"); }), cont::ErrorBadValue);
  cont::SetThreadCount(0);
}

TEST(Initialize, TakesItsOwnOptionsAndLeavesTheRest) {
  const cont::ScopedRuntimeDeviceTracker restore(cont::DeviceAdapterTagAny{});
  std::array<std::string, 5> words{"program", "--vizlet-device", "serial", "-x", "--vizlet-num-threads=0"};
  std::array<char*, 6> argv{words[0].data(), words[1].data(), words[2].data(), words[3].data(),
                            words[4].data()};
  int argc = 5;
  EXPECT_EQ(cont::Initialize(argc, argv.data()).Device, cont::DeviceAdapterTagSerial{});
  EXPECT_EQ(argc, 2);
  EXPECT_STREQ(argv[1], "-x");
  EXPECT_FALSE(cont::GetRuntimeDeviceTracker().CanRunOn(cont::DeviceAdapterTagTBB{}));
}

}  // namespace vizlet::test::buffers
