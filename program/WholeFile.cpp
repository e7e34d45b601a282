#include "program/WholeFile.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include <fmt/core.h>
#include <unistd.h>

#include <vizlet/cont/device/Error.h>

#include "converters/Files.h"

namespace vizlet::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void RefuseToWrite(const std::string& path, int cause) {
  throw cont::ErrorFile(fmt::format("cannot write {}: {}", path, std::strerror(cause)));
}

bool IsStream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

bool WriteToStream(const std::string& path, std::string_view bytes) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return false;
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  return std::fclose(file) == 0 && written;
}

}  // namespace

void CheckCanWrite(const std::string& path) {
  if (std::error_code ignored; fs::is_directory(path, ignored)) RefuseToWrite(path, EISDIR);
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) RefuseToWrite(path, errno);
  if (!IsStream(path) && access(fs::path(ResolvePath(path)).parent_path().c_str(), W_OK | X_OK) != 0)
    RefuseToWrite(path, errno);
}

void WriteWholeFile(const std::string& path, std::string_view bytes) {
  CheckCanWrite(path);
  if (!IsStream(path)) return converters::WriteBytes(path, bytes);
  if (!WriteToStream(path, bytes)) RefuseToWrite(path, errno);
}

std::string ResolvePath(const std::string& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : resolved.string();
}

}  // namespace vizlet::cli
