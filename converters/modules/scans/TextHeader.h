#pragma once

#include <map>

#include "converters/modules/scans/Voxels.h"
#include "converters/text/Scanner.h"

namespace vizlet::converters::detail {

/// The entries of a NRRD or MetaImage header. Keys match whatever their case and blanks.
class TextHeader {
public:
  void Add(std::string_view key, std::string_view value);

  bool Has(std::string_view key) const;
  /// The first of these spellings that the header has, or else the first.
  std::string_view Choose(std::initializer_list<std::string_view> keys) const;
  /// Throws if it is missing.
  std::string_view Get(std::string_view key) const;
  /// In lower case; empty if it is missing.
  std::string GetLowered(std::string_view key) const;
  Id GetInteger(std::string_view key, std::optional<Id> otherwise = {}) const;
  /// `count` numbers, which are all `otherwise` if the key is missing. Brackets and commas separate them too.
  std::vector<Float64> GetNumbers(std::string_view key, std::size_t count, Float64 otherwise) const;
  std::vector<Id> GetSizes(std::string_view countKey, std::string_view key) const;

private:
  std::map<std::string, std::string_view> entries_;
};

std::vector<std::string_view> SplitWords(std::string_view text, std::string_view separators = " \t");

/// The files that the header at `path` means by `value`: one name; a format such as `slice%03d.raw` with its
/// first number, last number and step; or `LIST`, and a name on each of the lines that `rest` has left.
std::vector<VoxelFile> ListVoxelFiles(const std::string& path, std::string_view value, Scanner& rest);

}  // namespace vizlet::converters::detail
