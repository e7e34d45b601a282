#include <fstream>
#include <map>

#include <gtest/gtest.h>
#include <unistd.h>

#include <vizlet/cont/device/Memory.h>
#include <vizlet/cont/device/detail/CgroupLimit.h>

namespace vizlet::test::memory_limit {

/// The limit that a machine with these files has.
UInt64 ReadLimitFrom(const std::map<std::string, std::string>& files) {
  std::string root = std::filesystem::temp_directory_path() / "vizlet-cgroup-XXXXXX";
  const std::filesystem::path folder = mkdtemp(root.data());
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name) << text << '\n';
  }
  const UInt64 limit = cont::detail::ReadCgroupLimit(folder);
  std::filesystem::remove_all(folder);
  return limit;
}

constexpr const char* UnifiedMount =
    "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 22 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw";

TEST(CgroupLimit, TheLowestOnTheWayDownToOurGroupCounts) {
  EXPECT_EQ(ReadLimitFrom({{"proc/self/mountinfo", UnifiedMount},
                           {"proc/self/cgroup", "0::/slurm/job_7/task_0"},
                           {"sys/fs/cgroup/slurm/memory.max", "9000"},
                           {"sys/fs/cgroup/slurm/job_7/memory.max", "4000"},
                           {"sys/fs/cgroup/slurm/job_7/task_0/memory.max", "max"},
                           {"sys/fs/cgroup/slurm/job_8/memory.max", "10"}}),
            4000);
}

TEST(CgroupLimit, AContainerHasItsOwnAtTheTop) {
  EXPECT_EQ(ReadLimitFrom({{"proc/self/mountinfo", UnifiedMount},
                           {"proc/self/cgroup", "0::/"},
                           {"sys/fs/cgroup/memory.max", "2000"}}),
            2000);
}

TEST(CgroupLimit, Version1IsFoundUnderAPartialMountAndTellsOfGroupsAboveIt) {
  std::map<std::string, std::string> files{
      {"proc/self/mountinfo",
       "31 22 0:27 /pod/a /groups/cpu rw - cgroup cgroup rw,cpu\n"
       "32 22 0:28 /pod/a /groups/memory rw master:9 - cgroup cgroup rw,memory"},
      {"proc/self/cgroup", "5:cpu:/pod/a/other\n4:memory:/pod/a/step\n0::/"},
      {"groups/memory/memory.limit_in_bytes", "9223372036854771712"},
      {"groups/memory/other/memory.limit_in_bytes", "10"},
      {"groups/memory/step/memory.limit_in_bytes", "3000"}};
  EXPECT_EQ(ReadLimitFrom(files), 3000);
  files["groups/memory/memory.stat"] = "cache 5\nhierarchical_memory_limit 1000\ntotal_cache 5";
  EXPECT_EQ(ReadLimitFrom(files), 1000);
}

TEST(CgroupLimit, WithoutFilesOrOutsideTheMountThereIsNone) {
  EXPECT_EQ(ReadLimitFrom({}), ~UInt64{0});
  EXPECT_EQ(ReadLimitFrom({{"proc/self/mountinfo", UnifiedMount},
                           {"proc/self/cgroup", "0::/../other"},
                           {"sys/fs/cgroup/memory.max", "2000"}}),
            ~UInt64{0});
}

#if !defined(__SANITIZE_ADDRESS__)
TEST(Memory, ArraysOfAFewMebibytesOrLessTakeLittleMoreThanTheirSize) {
  const auto countResidentBytes = [] {
    Id size = 0;
    Id resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * sysconf(_SC_PAGESIZE);
  };
  for (const Id bytes : {512 << 10, 530'000, 1'100'000, 2'200'000}) {
    cont::ReleasePooledMemory();
    const Id before = countResidentBytes();
    std::vector<std::shared_ptr<void>> arrays(60);
    for (std::shared_ptr<void>& array : arrays) {
      array = cont::AllocateBytes(static_cast<std::size_t>(bytes));
      std::fill_n(static_cast<char*>(array.get()), bytes, 'x');
    }
    EXPECT_LT(countResidentBytes() - before, 80 * bytes) << bytes;
  }
}
#endif

}  // namespace vizlet::test::memory_limit
