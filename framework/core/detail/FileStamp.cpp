#include <vizlet/core/detail/FileStamp.h>

#include <fmt/core.h>
#include <sys/stat.h>

namespace vizlet::detail {

UInt64 GetFileStamp(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return 0;
  return std::hash<std::string>()(fmt::format("{} {} {}.{} {}.{}", status.st_ino, status.st_size,
                                              status.st_ctim.tv_sec, status.st_ctim.tv_nsec,
                                              status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
}

}  // namespace vizlet::detail
