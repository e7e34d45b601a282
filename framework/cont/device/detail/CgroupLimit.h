#pragma once

#include <filesystem>

#include <vizlet/core/Types.h>

namespace vizlet::cont::detail {

/// The lowest memory limit, in bytes, of this process's cgroup and those above it, in version 1 or 2. It is
/// the largest number where there is none. `root` is the folder that holds `proc` and the mounts.
VIZLET_EXPORT UInt64 ReadCgroupLimit(const std::filesystem::path& root);

}  // namespace vizlet::cont::detail
