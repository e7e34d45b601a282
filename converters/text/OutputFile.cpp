#include "converters/text/OutputFile.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

namespace vizlet::converters::detail {

OutputFile::OutputFile(const std::string& path) : file_(std::fopen(path.c_str(), "wbe")) {
  if (file_ == nullptr) Fail("{}", std::strerror(errno));
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
}

void OutputFile::Write(std::string_view bytes) {
  position_ += std::ssize(bytes);
  if (error_ == 0 && !bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size())
    error_ = errno;
}

void OutputFile::Overwrite(Id position, std::string_view bytes) {
  const auto seek = [this](Id place) {
    position_ = place;
    if (error_ == 0 && fseeko(file_, place, SEEK_SET) != 0) error_ = errno;
  };
  const Id end = position_;
  seek(position);
  Write(bytes);
  seek(end);
}

void OutputFile::Close() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0 && error_ == 0) error_ = errno;
  if (error_ != 0) Fail("{}", std::strerror(error_));
}

void OutputFile::WriteParts(Id count, const std::function<void(Id, std::string&)>& make) {
  const Id batchSize = std::max(24, 4 * cont::GetThreadCount());
  std::vector<std::string> making;
  std::vector<std::string> made;
  const auto writeMade = [&] {
    for (const std::string& bytes : made) Write(bytes);
  };
  for (Id first = 0; first < count && error_ == 0; first += batchSize) {
    const Id parts = std::min(batchSize, count - first);
    making.resize(AsSize(parts));
    // Each task takes the next part that is left, so none waits behind the task that writes.
    std::atomic<Id> next = 0;
    cont::ForEachTask(std::min<Id>(parts + (made.empty() ? 0 : 1), cont::GetThreadCount()), [&](Id task) {
      if (task == 0) writeMade();
      for (Id part = next++; part < parts; part = next++) {
        // Neighbouring strings share a cache line, so each grows on its thread's stack.
        std::string bytes = std::move(making[AsSize(part)]);
        bytes.clear();
        make(first + part, bytes);
        making[AsSize(part)] = std::move(bytes);
      }
    });
    making.swap(made);
  }
  writeMade();
}

void OutputFile::WriteItems(Id count, Id width, const std::function<void(Id, Id, std::string&)>& append) {
  const Id step = std::max<Id>(16384 / std::max<Id>(width, 1), 1);
  WriteParts((count + step - 1) / step, [&](Id part, std::string& bytes) {
    append(part * step, std::min((part + 1) * step, count), bytes);
  });
}

void OutputFile::WriteText(const UnknownArrayHandle& numbers, Id perLine, Id skipped) {
  const Id count = numbers.GetNumberOfValues() * numbers.GetNumberOfComponents() - skipped;
  const char* const values = GetBytes(numbers).data();
  WriteItems(count, 1, [=, type = numbers.GetComponentType()](Id begin, Id end, std::string& text) {
    for (Id i = begin; i < end; ++i) {
      AppendNumber(text, values, type, skipped + i);
      text += (i + 1) % perLine == 0 || i + 1 == count ? '\n' : ' ';
    }
  });
}

void OutputFile::WriteBinary(const UnknownArrayHandle& numbers, std::endian order) {
  const std::string_view values = GetBytes(numbers);
  const ScalarType type = numbers.GetComponentType();
  const auto size = static_cast<Id>(GetSize(type));
  WriteItems(std::ssize(values) / size, 1, [=](Id begin, Id end, std::string& bytes) {
    bytes.resize(AsSize((end - begin) * size));
    CopyNumbers(values.data() + begin * size, {type, order}, bytes.data(), type, end - begin);
  });
}

}  // namespace vizlet::converters::detail
