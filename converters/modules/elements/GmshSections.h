#pragma once

#include "converters/modules/elements/Pace.h"
#include "converters/text/Scanner.h"

namespace vizlet::converters::detail {

/// What the last `$MeshFormat` says.
struct GmshEncoding {
  /// Ten times the file's: 20 to 22, 40 or 41.
  int Version = 0;
  bool IsBinary = false;
  std::endian Order = std::endian::native;
  /// The type of counts from version 4 on, and of node and element numbers from 4.1 on. It is taken as
  /// signed, so that numbers are copied and not converted.
  ScalarType SizeType = ScalarType::Int64;
};

/// What lies between `$Name` and `$EndName`.
struct GmshSection {
  std::string_view Name;
  std::string_view Body;
  GmshEncoding Encoding;

  bool Is(std::string_view name) const { return SameWord(Name, name); }
};

/// Finds the sections after `$MeshFormat`, without reading them. Throws for a file that ends within one.
std::vector<GmshSection> ListGmshSections(const InputFile& file);

/// Takes the numbers of a section, from text or from bytes.
class GmshInput {
public:
  GmshInput(const InputFile& file, const GmshSection& section)
      : Text(file, section.Body), Encoding(section.Encoding), pace_(file, section.Body.data()) {}

  /// `stored` is their type in a binary file.
  void ReadIntegers(ScalarType stored, Id* to, Id count);
  void ReadReals(Float64* to, Id count);
  void SkipReals(Id count);
  /// The bytes of numbers in a binary file.
  std::string_view TakeStored(ScalarType stored, Id count);

  Int32 ReadInt();
  /// A count of things of which each takes at least `numbers` of what is left. From version 4 on.
  Id ReadCount(Id numbers);
  /// The same from a line of text, as all counts are in version 2.
  Id ReadCountLine(Id numbers);
  /// The next line that is not blank, without its quotes.
  std::string ReadQuotedLine();

  /// Throws unless `count` things of `numbers` each can be left.
  void CheckRoom(Id count, Id numbers) const;
  /// Throws if anything is left.
  void Finish();

  Scanner Text;
  GmshEncoding Encoding;

private:
  template <Arithmetic T>
  void Read(ScalarType stored, T* to, Id count);

  Pace pace_;
};

/// A name without the blanks and quotes around it.
std::string WithoutGmshQuotes(std::string_view text);

}  // namespace vizlet::converters::detail
