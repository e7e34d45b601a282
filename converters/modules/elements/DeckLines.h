// The lines of an Abaqus or CalculiX input deck, through the files that it includes and without comments.
#pragma once

#include <filesystem>
#include <list>
#include <map>

#include "converters/modules/elements/Pace.h"
#include "converters/text/Scanner.h"

namespace vizlet::converters::detail {

/// A name as a deck compares it: in upper case, without blanks and quotes.
std::string MakeDeckKey(std::string_view name);

struct DeckKeyword {
  /// This and the parameters' names are keys.
  std::string Name;
  /// Their values are as they were typed, without quotes.
  std::map<std::string, std::string> Parameters = {};

  bool Has(const std::string& parameter) const { return Parameters.contains(parameter); }
  /// Empty for one that is not there.
  std::string Get(const std::string& parameter) const;
  std::string Require(const std::string& parameter) const;
};

class DeckLines {
public:
  explicit DeckLines(const std::string& path);

  /// Skips to the next keyword, if there is one.
  std::optional<DeckKeyword> NextKeyword();
  /// Takes the next line unless it is a keyword's.
  bool NextData();
  /// Puts a file's lines before those that are left.
  void Include(const std::string& name);

  /// The entries of the last line of data, without empty ones at its end.
  std::size_t CountEntries() const { return entries_.size(); }
  std::string_view GetEntry(std::size_t i) const { return i < entries_.size() ? entries_[i] : ""; }
  /// `otherwise` for an entry that is empty or missing.
  template <Arithmetic T>
  T Get(std::size_t i, T otherwise = 0) const {
    if (const std::string_view entry = GetEntry(i); !entry.empty() && !ParseNumber(entry, otherwise))
      Fail("{}", ExplainBadNumber(entry, cont::ScalarTypeOf<T>()));
    return otherwise;
  }
  /// The number of a node or an element, or a count or step of them.
  Id GetNumber(std::size_t i, Id otherwise = 0) const { return Get(i, static_cast<Int32>(otherwise)); }
  Vec3f_64 GetVector(std::size_t i) const {
    return {Get<Float64>(i), Get<Float64>(i + 1), Get<Float64>(i + 2)};
  }

  /// The line that was last looked at, and its file if that is an included one.
  std::string DescribePlace() const;
  /// The size of all files so far.
  Id CountBytes() const { return bytes_; }

private:
  struct Source {
    explicit Source(const std::filesystem::path& path)
        : Path(path), File(path), Text(File, File.GetText()), Progress(File, File.GetBytes().data()) {}

    std::filesystem::path Path;
    InputFile File;
    Scanner Text;
    Pace Progress;
    const char* Line = File.GetBytes().data();
  };

  bool Peek();
  DeckKeyword ParseKeyword();

  std::list<Source> sources_;
  /// The line that has been looked at but not taken: one of data, or a keyword.
  std::string_view data_;
  std::optional<DeckKeyword> keyword_;
  std::vector<std::string_view> entries_;
  Id bytes_ = 0;
  Id includes_ = 0;
};

}  // namespace vizlet::converters::detail
