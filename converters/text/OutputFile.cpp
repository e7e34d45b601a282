#include "converters/text/OutputFile.h"

#include <algorithm>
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

void OutputFile::Seek(Id position) {
  position_ = position;
  if (error_ == 0 && fseeko(file_, position, SEEK_SET) != 0) error_ = errno;
}

void OutputFile::Close() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0 && error_ == 0) error_ = errno;
  if (error_ != 0) Fail("{}", std::strerror(error_));
}

void OutputFile::WriteItems(Id count, Id width, const std::function<void(Id, Id, std::string&)>& append) {
  const Id step = std::max<Id>(16384 / std::max<Id>(width, 1), 1);
  std::vector<std::string> batch(16);
  for (Id first = 0; first < count && error_ == 0; first += step * std::ssize(batch)) {
    const Id ranges = std::min(std::ssize(batch), (count - first + step - 1) / step);
    cont::ForEachTask(ranges, [&](Id range) {
      // Neighbouring strings share a cache line, so each grows on its thread's stack.
      std::string bytes = std::move(batch[AsSize(range)]);
      bytes.clear();
      append(first + range * step, std::min(first + (range + 1) * step, count), bytes);
      batch[AsSize(range)] = std::move(bytes);
    });
    for (Id range = 0; range < ranges; ++range) Write(batch[AsSize(range)]);
  }
}

void OutputFile::WriteText(const UnknownArrayHandle& numbers, Id perLine) {
  const Id count = numbers.GetNumberOfValues() * numbers.GetNumberOfComponents();
  const char* const values = GetBytes(numbers).data();
  WriteItems(count, 1, [=, type = numbers.GetComponentType()](Id begin, Id end, std::string& text) {
    for (Id i = begin; i < end; ++i) {
      AppendNumber(text, values, type, i);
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
