#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <sys/types.h>

namespace vizlet::converters::detail {

/// Who may do what with a file or a folder.
struct FileAccess {
  uid_t Owner = 0;
  gid_t Group = 0;
  mode_t Mode = 0;
  /// The access control list as the kernel stores it; empty if there is none. With one, the group's bits of
  /// `Mode` are a limit on its entries, and without it they would be the group's rights.
  std::string List = {};
};

/// Follows links. Nothing if there is no such file.
std::optional<FileAccess> GetAccess(const std::filesystem::path& path);

/// Gives a file or a folder this access, and waits until it is on the disk. Throws if either fails.
void SettleOnDisk(const std::filesystem::path& path, const FileAccess& access);

/// Waits until a folder's entries are on the disk, if the folder can be read.
void SyncFolder(const std::filesystem::path& path);

}  // namespace vizlet::converters::detail
