#include "converters/detail/StagedOutput.h"

#include <cstring>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <vizlet/core/Text.h>

#include "converters/detail/InputFile.h"
#include "converters/xml/Text.h"

namespace vizlet::converters::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view PartPrefix = "part-";

/// Opens a folder of this user's and locks it, or gives -1. The lock ends with its process.
int LockFolder(const fs::path& path) {
  const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  struct stat status {};
  if (fstat(folder, &status) == 0 && status.st_uid == geteuid() && flock(folder, LOCK_EX | LOCK_NB) == 0)
    return folder;
  close(folder);
  return -1;
}

}  // namespace

void CheckWritable(const std::string& path) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
  if (error) Fail("{}", error.message());
  const std::string folder = target.parent_path();
  if (!fs::is_directory(folder, error)) Fail("there is no folder {}", folder);
  if (access(folder.c_str(), W_OK | X_OK) != 0) Fail("the folder {}: {}", folder, std::strerror(errno));
  if (!fs::exists(target, error)) return;
  if (!fs::is_regular_file(target, error))
    Fail("it is {}", fs::is_directory(target, error) ? "a folder" : "not a regular file");
  if (access(target.c_str(), W_OK) != 0) Fail("{}", std::strerror(errno));
}

StagedOutput::StagedOutput(const std::string& path, const plugin::WriteOptions& options)
    : target_(fs::weakly_canonical(fs::absolute(path))), options_(options) {
  const Uninterrupted uninterrupted;
  const std::string name = target_.filename().string().substr(0, 200);
  for (int number = 1;; ++number) {
    scratch_ = target_.parent_path() / fmt::format(".{}.vizlet-partial-{}", name, number);
    // What a killed process left behind has no lock.
    if (const int stale = LockFolder(scratch_); stale >= 0) {
      RemoveFolder(scratch_.c_str());
      close(stale);
    }
    if (mkdir(scratch_.c_str(), 0777) == 0) break;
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

std::string StagedOutput::NamePartsFolder() const {
  std::string name = target_.filename();
  name = ReplaceUnfitForXml(name);
  name.replace(std::min(name.rfind('.'), name.size()), 1, 1, '_');
  return name;
}

FileOutput::Part StagedOutput::AddPart(const std::string& extension) {
  if (partsFolder_.empty()) {
    partsFolder_ = FindFreeName(NamePartsFolder(), [&](const std::string& name) {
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

std::optional<fs::path> StagedOutput::FindEarlierParts() const {
  std::error_code error;
  if (partsFolder_.empty() || fs::file_size(target_, error) == 0 || error) return {};
  if (access(target_.c_str(), R_OK) != 0) return {};
  const InputFile earlier(target_);
  const std::string start = '"' + EscapeXml(NamePartsFolder());
  const std::size_t at = earlier.GetBytes().find(start);
  if (at == std::string_view::npos) return {};
  const std::string_view rest = earlier.GetBytes().substr(at + start.size());
  const std::string_view number = rest.substr(0, rest.find_first_not_of("_0123456789"));
  if (!rest.substr(number.size()).starts_with(fmt::format("/{}", PartPrefix))) return {};
  return target_.parent_path() / (NamePartsFolder() + std::string(number));
}

void StagedOutput::Commit() {
  const std::optional<fs::path> earlierParts = FindEarlierParts();
  const fs::path parts = target_.parent_path() / partsFolder_;
  std::error_code error;
  if (const fs::file_status earlier = fs::status(target_, error); !error)
    fs::permissions(GetPath(), earlier.permissions(), error);

  const Uninterrupted uninterrupted;
  if (!partsFolder_.empty()) fs::rename(scratch_ / partsFolder_, parts);
  fs::rename(GetPath(), target_, error);
  if (error && !partsFolder_.empty()) RemoveFolder(parts.c_str());
  if (error) Fail("{}", error.message());
  if (earlierParts && *earlierParts != parts) {
    // Whatever else the user keeps in that folder stays, and the folder with it.
    for (const fs::directory_entry& entry : fs::directory_iterator(*earlierParts, error)) {
      if (entry.path().filename().string().starts_with(PartPrefix)) unlink(entry.path().c_str());
    }
    rmdir(earlierParts->c_str());
  }
  RemoveFolder(scratch_.c_str());
  guard_.reset();
}

}  // namespace vizlet::converters::detail
