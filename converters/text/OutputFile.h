#pragma once

#include <cstdio>
#include <functional>

#include "converters/build/Values.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {

/// A new file. A write that fails is remembered, and thrown by `Close`.
class OutputFile {
public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void Write(std::string_view bytes);
  template <typename... Arguments>
  void Print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    Write(fmt::vformat(format, fmt::make_format_args(arguments...)));
  }

  /// Writes what `make(part, bytes)` puts in the empty `bytes`, for each of `count` parts. They are made on
  /// all threads, while the ones before are written.
  void WriteParts(Id count, const std::function<void(Id, std::string&)>& make);

  /// Writes as parts what `append(begin, end, bytes)` makes of `count` items of about `width` numbers each.
  void WriteItems(Id count, Id width, const std::function<void(Id, Id, std::string&)>& append);

  /// Writes an array's numbers: as text, `perLine` to a line, but for the first `skipped`; and as bytes.
  void WriteText(const UnknownArrayHandle& numbers, Id perLine, Id skipped = 0);
  void WriteBinary(const UnknownArrayHandle& numbers, std::endian order);

  Id Tell() const { return position_; }
  /// Replaces bytes that have been written.
  void Overwrite(Id position, std::string_view bytes);

  /// Throws unless every byte reached the file system.
  void Close();

private:
  std::FILE* file_;
  Id position_ = 0;
  int error_ = 0;
};

/// Appends the bytes of a number.
template <Arithmetic T>
void AppendBytes(std::string& bytes, T value, std::endian order) {
  char own[sizeof(T)];
  const char* const from = reinterpret_cast<const char*>(&value);
  for (std::size_t i = 0; i < sizeof(T); ++i)
    own[i] = from[order == std::endian::native ? i : sizeof(T) - 1 - i];
  bytes.append(own, sizeof(T));
}

}  // namespace vizlet::converters::detail
