#pragma once

#include <memory>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// The bytes of a regular file that is not empty. A large one is mapped, and its readers give each stretch
/// back when they are done with it, so that the file never counts towards the peak memory.
class VIZLET_EXPORT InputFile {
public:
  /// The most that a reader looks at between two calls of `Release`.
  static constexpr std::size_t Window = std::size_t{4} << 20;

  explicit InputFile(const std::string& path);
  /// Text that is not in a file of its own.
  static InputFile OfText(std::string text);

  std::string_view GetBytes() const { return bytes_; }
  /// The bytes after any UTF-8 byte order mark. Throws for UTF-16, which no format here allows.
  std::string_view GetText() const;

  /// Drops a part of `GetBytes()` from memory. It can still be read, at the cost of a page fault.
  void Release(std::string_view part) const;

  /// The number of the line that holds `place`, from 1.
  Id GetLine(const char* place) const;

private:
  InputFile() = default;

  std::shared_ptr<void> memory_;
  std::string_view bytes_;
  bool mapped_ = false;
};

}  // namespace vizlet::converters::detail
