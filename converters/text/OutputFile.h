#pragma once

#include <cstdio>
#include <functional>

#include "converters/build/Values.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {

/// A new file. A write that fails is remembered and thrown by `Close`, so that VTK's writers, which do not
/// survive a failing stream, can write through it too.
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

  /// Writes what `append(begin, end, bytes)` makes of `count` items of about `width` numbers each. The
  /// ranges are made in parallel and written in order.
  void WriteItems(Id count, Id width, const std::function<void(Id, Id, std::string&)>& append);

  /// Writes an array's numbers: as text, `perLine` to a line; and as bytes.
  void WriteText(const UnknownArrayHandle& numbers, Id perLine);
  void WriteBinary(const UnknownArrayHandle& numbers, std::endian order);

  Id Tell() const { return position_; }
  void Seek(Id position);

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
