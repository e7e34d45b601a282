#include "converters/file/FileAccess.h"

#include <algorithm>
#include <cstring>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {
namespace {

constexpr const char* AccessListName = "system.posix_acl_access";

struct OpenForSync {
  explicit OpenForSync(const std::filesystem::path& path)
      : File(open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC)) {}
  OpenForSync(const OpenForSync&) = delete;
  OpenForSync& operator=(const OpenForSync&) = delete;
  ~OpenForSync() {
    if (File >= 0) close(File);
  }

  /// `EINVAL` comes from a file system that has nothing to wait for.
  void Sync() const {
    if (fsync(File) != 0 && errno != EINVAL) Fail("{}", std::strerror(errno));
  }

  int File;
};

}  // namespace

std::optional<FileAccess> GetAccess(const std::filesystem::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  std::string list(AsSize(std::max<Id>(getxattr(path.c_str(), AccessListName, nullptr, 0), 0)), '\0');
  if (!list.empty())
    list.resize(AsSize(std::max<Id>(getxattr(path.c_str(), AccessListName, list.data(), list.size()), 0)));
  return FileAccess{status.st_uid, status.st_gid, status.st_mode & ALLPERMS, std::move(list)};
}

void SettleOnDisk(const std::filesystem::path& path, const FileAccess& access) {
  const OpenForSync opened(path);
  const std::optional<FileAccess> now = GetAccess(path);
  if (opened.File < 0 || !now) Fail("{}", std::strerror(errno));
  // Only what differs is set, since file systems without owners or modes refuse to set any.
  if ((now->Owner != access.Owner || now->Group != access.Group) &&
      fchown(opened.File, access.Owner, access.Group) != 0) {
    Fail(
        "the earlier file belongs to user {} and group {}, which the new one cannot ({}); remove it first, "
        "or give the output another name",
        access.Owner, access.Group, std::strerror(errno));
  }
  const bool setsList = now->List != access.List;
  const auto setList = [&] {
    return access.List.empty()
               ? fremovexattr(opened.File, AccessListName)
               : fsetxattr(opened.File, AccessListName, access.List.data(), access.List.size(), 0);
  };
  if ((setsList && setList() != 0) ||
      ((setsList || now->Mode != access.Mode) && fchmod(opened.File, access.Mode) != 0))
    Fail("the earlier file's permissions cannot be kept: {}", std::strerror(errno));
  opened.Sync();
}

void SyncFolder(const std::filesystem::path& path) {
  if (const OpenForSync opened(path); opened.File >= 0) opened.Sync();
}

}  // namespace vizlet::converters::detail
