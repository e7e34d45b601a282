#include "converters/file/StagedOutput.h"

#include <cstring>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <vizlet/core/Text.h>

#include "converters/file/EarlierOutput.h"

namespace vizlet::converters::detail {
namespace {

namespace fs = std::filesystem;

/// Opens a folder of this user's and locks it, or gives -1. The lock ends with its process.
int LockFolder(const fs::path& path) {
  const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  struct stat status {};
  if (fstat(folder, &status) == 0 && status.st_uid == geteuid() && flock(folder, LOCK_EX | LOCK_NB) == 0)
    return folder;
  close(folder);
  return -1;
}

/// The file that writing to `path` makes. A link is followed even if its file is yet to be made.
fs::path FindTarget(const std::string& path) {
  fs::path target = fs::weakly_canonical(fs::absolute(path));
  // A link that leads back to itself through a missing folder gives no error.
  for (int links = 0; fs::is_symlink(target); ++links) {
    if (links == 40) Fail("{}", std::strerror(ELOOP));
    target = fs::weakly_canonical(target.parent_path() / fs::read_symlink(target));
  }
  return target;
}

}  // namespace

void CheckWritable(const std::string& path) {
  std::error_code error;
  const fs::path target = FindTarget(path);
  const std::string folder = target.parent_path();
  if (!fs::is_directory(folder, error)) Fail("there is no folder {}", folder);
  if (access(folder.c_str(), W_OK | X_OK) != 0) Fail("the folder {}: {}", folder, std::strerror(errno));
  if (!fs::exists(target, error)) return;
  if (!fs::is_regular_file(target, error))
    Fail("it is {}", fs::is_directory(target, error) ? "a folder" : "not a regular file");
  if (access(target.c_str(), W_OK) != 0) Fail("{}", std::strerror(errno));
}

StagedOutput::StagedOutput(const std::string& path, const plugin::WriteOptions& options)
    : target_(FindTarget(path)), options_(options) {
  const Uninterrupted uninterrupted;
  const std::string name = target_.filename().string().substr(0, 200);
  for (int number = 1;; ++number) {
    scratch_ = target_.parent_path() / fmt::format(".{}.vizlet-partial-{}", name, number);
    // What a killed process left behind has no lock.
    if (const int stale = LockFolder(scratch_); stale >= 0) {
      RemoveFolder(scratch_.c_str());
      close(stale);
    }
    if (mkdir(scratch_.c_str(), S_IRWXU) == 0) break;
    if (errno != EEXIST) Fail("{}", std::strerror(errno));
  }
  lock_ = LockFolder(scratch_);
  guard_.emplace("cannot write " + path, scratch_);
}

StagedOutput::~StagedOutput() {
  RemoveFolder(scratch_.c_str());
  close(lock_);
}

std::string StagedOutput::GetPath() const { return scratch_ / target_.filename(); }

FileOutput::Part StagedOutput::AddPart(const std::string& extension) {
  if (partsFolder_.empty()) {
    partsFolder_ = FindFreeName(NamePartsFolder(target_), [&](const std::string& name) {
      return fs::exists(fs::symlink_status(target_.parent_path() / name));
    });
    fs::create_directory(scratch_ / partsFolder_);
  }
  const std::string reference = fmt::format("{}/{}{}{}", partsFolder_, PartPrefix, partCount_++, extension);
  return {scratch_ / reference, reference};
}

void StagedOutput::Lose(const std::string& what) {
  if (lost_.insert(what).second) losses_.push_back(what);
}

void StagedOutput::Commit(const Inputs& inputs) {
  const bool hasParts = !partsFolder_.empty();
  const fs::path folder = target_.parent_path();
  const fs::path parts = folder / partsFolder_;
  std::optional<EarlierOutput> earlier;
  if (const std::optional<FileAccess> access = GetAccess(target_)) {
    earlier.emplace(target_, *access, inputs);
    SettleOnDisk(GetPath(), *access);
  }
  if (earlier && hasParts) {
    for (const fs::directory_entry& part : fs::directory_iterator(scratch_ / partsFolder_))
      SettleOnDisk(part, earlier->GetPartAccess(part.path().filename()));
    // The earlier folder may be read-only, and such a one cannot be moved. So it moves closed to all others.
    std::error_code hasNoModes;
    fs::permissions(scratch_ / partsFolder_, fs::perms::owner_all, hasNoModes);
  }

  const Uninterrupted uninterrupted;
  if (hasParts) fs::rename(scratch_ / partsFolder_, parts);
  try {
    if (earlier && hasParts) {
      SettleOnDisk(parts, earlier->GetFolderAccess());
      SyncFolder(folder);
    }
    fs::rename(GetPath(), target_);
  } catch (...) {
    if (hasParts) RemoveFolder(parts.c_str());
    throw;
  }
  if (earlier) {
    SyncFolder(folder);
    earlier->RemoveParts();
  }
  RemoveFolder(scratch_.c_str());
  guard_.reset();
}

}  // namespace vizlet::converters::detail
