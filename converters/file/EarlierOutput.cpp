#include "converters/file/EarlierOutput.h"

#include <algorithm>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "converters/text/XmlText.h"

namespace vizlet::converters::detail {
namespace {

namespace fs = std::filesystem;

bool IsInOwnFolder(const fs::path& part, const fs::path& target) {
  const std::string folder = part.parent_path().filename();
  const std::string stem = NamePartsFolder(target);
  std::error_code ignored;
  return part.parent_path().parent_path() == target.parent_path() &&
         (folder == stem || (folder.starts_with(stem + '_') &&
                             folder.find_first_not_of("0123456789", stem.size() + 1) == std::string::npos)) &&
         fs::is_directory(fs::symlink_status(part.parent_path(), ignored));
}

bool IsOwnPart(const fs::path& part, const fs::path& target) {
  const std::string name = part.filename();
  const std::size_t end = name.find_first_not_of("0123456789-", PartPrefix.size());
  std::error_code ignored;
  return name.starts_with(PartPrefix) && end > PartPrefix.size() &&
         (end == std::string::npos || name[end] == '.') && IsInOwnFolder(part, target) &&
         fs::is_regular_file(fs::symlink_status(part, ignored));
}

}  // namespace

std::string NamePartsFolder(const fs::path& target) {
  std::string name = ReplaceUnfitForXml(target.filename().string());
  name.replace(std::min(name.rfind('.'), name.size()), 1, 1, '_');
  return name;
}

EarlierOutput::EarlierOutput(const fs::path& target, const FileAccess& main, const Inputs& inputs)
    : otherPart_(main), folder_(main) {
  std::vector<fs::path> own;
  std::vector<fs::path> needed;
  std::optional<FileAccess> ownFolder;
  mode_t ofAllParts = ALLPERMS;
  mode_t ofAllFolders = ALLPERMS;
  for (const fs::path& part : ListParts(target)) {
    const FileAccess access = GetAccess(part).value_or(main);
    const FileAccess folder = GetAccess(part.parent_path()).value_or(main);
    ofAllParts &= access.Mode;
    if (part.parent_path() != target.parent_path()) ofAllFolders &= folder.Mode;
    if (!ownFolder && IsInOwnFolder(part, target)) ownFolder = folder;
    if (!IsOwnPart(part, target)) {
      needed.push_back(part);
      continue;
    }
    if (own.empty()) otherPart_ = access;
    parts_.emplace(part.filename(), access);
    own.push_back(part);
  }
  otherPart_.Mode &= ofAllParts;
  // Whoever may read the main file may enter the folder.
  const mode_t readers = main.Mode & (S_IRGRP | S_IROTH);
  folder_.Mode = S_IRWXU | (((main.Mode & (S_IWGRP | S_IWOTH)) | readers | readers >> 2) & ofAllFolders);
  if (ownFolder) folder_ = *ownFolder;

  // Under another name, the earlier main file lives on.
  if (std::error_code ignored; own.empty() || fs::hard_link_count(target, ignored) != 1) return;
  if (!AreOneFile(inputs.Main, target)) needed.emplace_back(inputs.Main);
  needed.insert(needed.end(), inputs.Others.begin(), inputs.Others.end());
  std::set<FileId> kept;
  for (const fs::path& file : needed) kept.merge(IdentifyWithParts(file));
  for (const fs::path& part : own) {
    if (const std::optional<FileId> id = Identify(part); id && !kept.contains(*id))
      unneeded_[part.parent_path()].push_back(part.filename());
  }
}

const FileAccess& EarlierOutput::GetPartAccess(const std::string& name) const {
  const auto earlier = parts_.find(name);
  return earlier != parts_.end() ? earlier->second : otherPart_;
}

void EarlierOutput::RemoveParts() const {
  for (const auto& [path, names] : unneeded_) {
    const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) continue;
    for (const std::string& name : names) unlinkat(folder, name.c_str(), 0);
    close(folder);
    rmdir(path.c_str());
  }
}

}  // namespace vizlet::converters::detail
