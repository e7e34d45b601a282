#pragma once

#include <filesystem>
#include <limits>

#include "converters/build/Values.h"
#include "converters/text/InputFile.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {

/// A file, without the `.gz` that it may have. In a collated file, `Block` is the subdomain's part.
struct FoamPath {
  std::filesystem::path Path;
  Id Block = 0;

  FoamPath operator/(const std::filesystem::path& name) const { return {Path / name, Block}; }
  bool IsFile() const;
  /// The path as it is on the disk.
  std::string Locate() const;
};

/// What a list holds: `Int32` labels or `Float64` reals, so many to a value.
struct FoamType {
  ScalarType Type;
  Id Components;
  std::string_view Name = {};
};
inline constexpr FoamType FoamLabels{ScalarType::Int32, 1};
inline constexpr FoamType FoamVectors{ScalarType::Float64, 3};

/// The type that has a name such as `symmTensor`, in any case.
std::optional<FoamType> FindFoamType(std::string_view name);

/// `Count` values. One that they all share may be stored once.
struct FoamList {
  UnknownArrayHandle Values;
  Id Count = 0;

  /// Each of the values. Throws unless there are `count`, one for each of the `items`.
  UnknownArrayHandle Expand(Id count, std::string_view items) const;
};

/// One of OpenFOAM's files, as tokens and lists, from the end of its header on.
class FoamFile {
public:
  /// Only the first `mostBytes` of a compressed file are inflated.
  explicit FoamFile(const FoamPath& path, std::size_t mostBytes = std::numeric_limits<std::size_t>::max());

  /// Empty for a file without a header.
  const std::string& GetClass() const { return class_; }
  bool IsBinary() const { return isBinary_; }
  /// The subdomains of a collated file.
  Id CountBlocks() const;

  /// A bracket, a semicolon, a word, a number, or a string with its quotes. Empty at the end.
  std::string_view Token();
  /// The first character of the next token; 0 at the end.
  char Peek();
  bool Accept(char mark);
  void Expect(char mark);
  /// A `Float64` or an `Int32` in text.
  template <Arithmetic T>
  T Number();
  /// A count of items, each of which takes `bytes` of the file at least.
  Id Count(Id bytes);
  std::string_view GetRest() const { return {at_, end_}; }
  void Skip(std::size_t bytes) { at_ += bytes; }

  FoamList List(const FoamType& type);
  /// Reads `count` lists of labels in parentheses. `offsets` gets where each starts, and where the last ends.
  void LabelLists(Id count, std::vector<Int32>& offsets, std::vector<Int32>& labels);
  /// Reads `count` labels or reals from the bytes of a binary file, which must have them.
  void Bytes(ScalarType type, char* to, Id count);
  /// How a binary file stores a label or a real.
  Stored GetStored(ScalarType type) const;

  [[noreturn]] void FailHere(const std::string& cause) const;
  /// Says that `token` was found in the place of `wanted`.
  [[noreturn]] void FailAt(std::string_view token, std::string_view wanted) const;

private:
  void ReadHeader();
  std::optional<std::string_view> NextBlock();
  void SkipComment();
  void SkipTo(std::string_view close);
  void Items(const FoamType& type, char* to, Id count);
  template <Arithmetic T>
  void TextItems(T* to, Id count, Id components);

  std::optional<InputFile> file_;
  std::string_view whole_;
  /// What follows the header of a collated file.
  std::string_view blocks_;
  const char* at_ = nullptr;
  const char* end_ = nullptr;
  std::string class_;
  bool isBinary_ = false;
  std::string architecture_;
};

/// What `read` makes of a file with a header. An error names the file.
template <std::invocable<FoamFile&> Read>
auto ReadFoamFile(const FoamPath& path, const Read& read) {
  return InContext(path.Locate(), [&] {
    FoamFile file(path);
    if (file.GetClass().empty()) Fail("it has no FoamFile header with a class; it is cut short or damaged");
    return read(file);
  });
}

}  // namespace vizlet::converters::detail
