// `proc/self/cgroup` gives the process's group in each hierarchy, and `proc/self/mountinfo` says which part
// of that hierarchy is mounted where. A container often has only its own group mounted. Every folder from the
// mount down to the group may hold a limit.
#include <vizlet/cont/device/detail/CgroupLimit.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>

namespace vizlet::cont::detail {
namespace {

constexpr UInt64 NoCgroupLimit = std::numeric_limits<UInt64>::max();

bool ListsMemory(const std::string& names) {
  return (',' + names + ',').find(",memory,") != std::string::npos;
}

/// Empty if there is none. A line is `number:controllers:group`, and version 2's names no controllers.
std::filesystem::path FindOwnCgroup(const std::filesystem::path& root, bool isVersion2) {
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string number, controllers, group; std::getline(lines, number, ':') &&
                                               std::getline(lines, controllers, ':') &&
                                               std::getline(lines, group);) {
    if (isVersion2 ? controllers.empty() : ListsMemory(controllers)) return group;
  }
  return {};
}

/// A missing file is no limit, and neither is the word `max`.
UInt64 ReadCgroupBytes(std::istream&& text) {
  UInt64 bytes = 0;
  return text >> bytes ? bytes : NoCgroupLimit;
}

/// Version 1 also tells of the groups above, which the mount may not show.
UInt64 ReadLimitOfCgroup(const std::filesystem::path& folder, bool isVersion2) {
  if (isVersion2) return ReadCgroupBytes(std::ifstream(folder / "memory.max"));
  std::ifstream statistics(folder / "memory.stat");
  for (std::string word; statistics >> word && word != "hierarchical_memory_limit";) continue;
  return std::min(ReadCgroupBytes(std::move(statistics)),
                  ReadCgroupBytes(std::ifstream(folder / "memory.limit_in_bytes")));
}

}  // namespace

UInt64 ReadCgroupLimit(const std::filesystem::path& root) {
  UInt64 limit = NoCgroupLimit;
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    std::istringstream words(line);
    std::string skipped, top, mount, type, options;
    words >> skipped >> skipped >> skipped >> top >> mount;
    while (words >> skipped && skipped != "-") continue;
    words >> type >> skipped >> options;
    const bool isVersion2 = type == "cgroup2";
    if (!isVersion2 && !(type == "cgroup" && ListsMemory(options))) continue;

    const std::filesystem::path below = FindOwnCgroup(root, isVersion2).lexically_relative(top);
    if (below.empty() || *below.begin() == "..") continue;
    std::filesystem::path folder = root / std::filesystem::path(mount).relative_path();
    limit = std::min(limit, ReadLimitOfCgroup(folder, isVersion2));
    for (const std::filesystem::path& name : below)
      limit = std::min(limit, ReadLimitOfCgroup(folder /= name, isVersion2));
  }
  return limit;
}

}  // namespace vizlet::cont::detail
