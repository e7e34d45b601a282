#include <gmock/gmock.h>

#include <vizlet/viskores.h>

namespace vizlet::test::ported_runtime {

using namespace cont;

TEST(PortedLog, WritesTheLinesUpToItsLevel) {
  InitLogging();
  const LogLevel before = GetStderrLogLevel();
  EXPECT_EQ(before, LogLevel::Warn);
  SetStderrLogLevel(LogLevel::UserLast);
  testing::internal::CaptureStderr();
  {
    VIZLET_LOG_SCOPE(LogLevel::UserFirst, "step %d", 1);
    VIZLET_LOG_SCOPE_FUNCTION(LogLevel::Info);
    VIZLET_LOG_IF_F(LogLevel::Info, true, "%s", "shown");
    VIZLET_LOG_IF_S(LogLevel::Info, false, "hidden" << 1);
    for (const LogLevel level : {LogLevel::DevicesEnabled, LogLevel::Perf, LogLevel::MemCont,
                                 LogLevel::MemExec, LogLevel::MemTransfer, LogLevel::KernelLaunches,
                                 LogLevel::UserVerboseFirst, LogLevel::UserVerboseLast})
      VIZLET_LOG_F(level, "hidden");
  }
  SetStderrLogLevel(before);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::MatchesRegex(
                  "\\{ step 1\n\\{ TestBody\nshown\n\\} [0-9.]+ s: TestBody\n\\} [0-9.]+ s: step 1\n"));
}

TEST(PortedLog, NamesLevelsSizesAndTheVersion) {
  SetLogLevelName(LogLevel::UserFirst, "mine");
  EXPECT_EQ(GetLogLevelName(LogLevel::UserFirst) + GetLogLevelName(LogLevel::UserLast), "mine255");
  EXPECT_EQ(GetHumanReadableSize(1023), "1023 bytes");
  EXPECT_EQ(GetSizeString(3U << 19, 1), "1.5 MiB (1572864 bytes)");
  EXPECT_EQ(std::ranges::count(GetStackTrace(), '\n') - std::ranges::count(GetStackTrace(1), '\n'), 1);
  EXPECT_STREQ(VIZLET_VERSION_FULL, VIZLET_VERSION);
  EXPECT_EQ(testing::PrintToString(VIZLET_VERSION_MAJOR) + "." +
                testing::PrintToString(VIZLET_VERSION_MINOR) + "." +
                testing::PrintToString(VIZLET_VERSION_PATCH),
            VIZLET_VERSION);
}

TEST(PortedDevices, AreAllowedAgainAfterAReset) {
  ScopedRuntimeDeviceTracker tracker(DeviceAdapterTagSerial{});
  std::string used;
  const auto note = [&]<typename Device>(Device) {
    return !(used = DeviceAdapterTraits<Device>::GetName()).empty();
  };
  EXPECT_TRUE(TryExecute(note, VIZLET_DEFAULT_DEVICE_ADAPTER_LIST{}));
  EXPECT_EQ(used, "Serial");
  tracker.Reset();
  EXPECT_TRUE(TryExecute(note, DeviceAdapterListCommon{}));
  EXPECT_EQ(used, "TBB");

  Timer timer(DeviceAdapterTagTBB{});
  timer.Start();
  EXPECT_FALSE(timer.Ready());
  timer.Stop();
  EXPECT_TRUE(timer.Ready() && timer.GetDevice() == DeviceAdapterTagTBB{});
}

void InitializeWith(std::string word, InitializeOptions options) {
  std::array<char*, 2> words{word.data(), word.data()};
  int count = 2;
  Initialize(count, words.data(), options);
}

TEST(PortedStartDeathTest, EndsAProgramWhoseArgumentsAreNotAllowed) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_THAT(Initialize().Usage, testing::HasSubstr("--vizlet-device"));
  EXPECT_EXIT(InitializeWith("file", InitializeOptions::RequireDevice), testing::ExitedWithCode(1),
              "device is required");
  EXPECT_EXIT(InitializeWith("file", InitializeOptions::ErrorOnBadArgument), testing::ExitedWithCode(1),
              "unknown argument");
  EXPECT_EXIT(InitializeWith("-x", InitializeOptions::ErrorOnBadOption), testing::ExitedWithCode(1),
              "unknown argument");
}

}  // namespace vizlet::test::ported_runtime
