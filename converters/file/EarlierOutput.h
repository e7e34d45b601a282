#pragma once

#include <map>

#include "converters/Inputs.h"
#include "converters/file/FileAccess.h"

namespace vizlet::converters::detail {

/// What the names of a set's parts start with. A number or two and an extension follow.
inline constexpr std::string_view PartPrefix = "part-";

/// `a_vtm` for `a.vtm`. Where that is taken, the parts go to `a_vtm_2` and so on.
std::string NamePartsFolder(const std::filesystem::path& target);

/// The file or set that an output replaces: who may use it, and which of its parts go with it.
class EarlierOutput {
public:
  /// Looks at the existing file `target`, whose path has no links and whose access is `main`.
  EarlierOutput(const std::filesystem::path& target, const FileAccess& main, const Inputs& inputs);

  /// The access for a new part: that of the earlier part of its name, or else no more than any of them gave.
  const FileAccess& GetPartAccess(const std::string& name) const;
  const FileAccess& GetFolderAccess() const { return folder_; }

  /// Removes the parts that the earlier file lists, that have our names in a real folder of our name, and
  /// that nothing else is known to need. Their folder goes too if that empties it.
  void RemoveParts() const;

private:
  std::map<std::string, FileAccess> parts_;
  FileAccess otherPart_;
  FileAccess folder_;
  /// The names of the parts to remove, by their folder.
  std::map<std::filesystem::path, std::vector<std::string>> unneeded_;
};

}  // namespace vizlet::converters::detail
