#include "converters/text/InputFile.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <vizlet/cont/device/Memory.h>

#include "converters/text/ReadingProgress.h"

namespace vizlet::converters::detail {

InputFile::InputFile(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0)
    Fail("{}", errno == ENOENT ? "there is no such file" : std::strerror(errno));
  if (!S_ISREG(status.st_mode)) Fail("it is {}", S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
  if (status.st_size == 0) Fail("the file is empty");
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) Fail("{}", std::strerror(errno));

  const auto size = AsSize(status.st_size);
  mapped_ = size > Window / 16;
  if (mapped_) {
    void* pages = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
    if (pages == MAP_FAILED) Fail("{}", std::strerror(errno));
    memory_ = {pages, [size](void* start) { munmap(start, size); }};
  } else {
    memory_ = cont::AllocateBytes(size);
    if (std::fread(memory_.get(), 1, size, file.get()) != size) Fail("it could not be read to its end");
  }
  bytes_ = {static_cast<const char*>(memory_.get()), size};
}

InputFile InputFile::OfText(std::string text) {
  const auto kept = std::make_shared<std::string>(std::move(text));
  InputFile file;
  file.memory_ = kept;
  file.bytes_ = *kept;
  return file;
}

std::string_view InputFile::GetText() const {
  if (bytes_.starts_with("\xff\xfe") || bytes_.starts_with("\xfe\xff"))
    Fail("it is saved as UTF-16; save it as UTF-8");
  return bytes_.substr(bytes_.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

void InputFile::Release(std::string_view part) const {
  if (!mapped_ || part.empty()) return;
  // A page fault maps the neighbours too, so the stretch before this one may have come back.
  const auto begin = AsSize(part.data() - bytes_.data());
  const std::size_t first = begin / (Window / 2) * (Window / 2);
  madvise(static_cast<char*>(memory_.get()) + first, begin + part.size() - first, MADV_DONTNEED);
  ReportReading(begin + part.size(), bytes_.size());
}

Id InputFile::GetLine(const char* place) const {
  const std::string_view before(bytes_.data(), place);
  Id line = 1;
  for (std::size_t begin = 0; begin < before.size(); begin += Window) {
    line += std::ranges::count(before.substr(begin, Window), '\n');
    Release(before.substr(begin, Window));
  }
  return line;
}

}  // namespace vizlet::converters::detail
