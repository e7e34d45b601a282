// What the parts of the writer share.
#pragma once

#include <map>
#include <set>

#include "converters/modules/hdf/h5/Output.h"
#include "converters/modules/hdf/vtkhdf/Plan.h"

namespace vizlet::converters::detail::vtkhdf {

/// One attempt to write the file.
struct Attempt {
  h5::Output File;
  std::vector<Float64> Times;
  std::set<std::string> Losses = {};
  Id Asides = 0;

  bool HasSteps() const { return Times.size() > 1; }
};

/// A name that HDF5 takes for each of `wanted`, no two alike and none in `taken`, to which they are added.
/// One that can stay does. An empty one becomes `fallback` and its number.
std::vector<std::string> ChooseNames(std::span<const std::string> wanted, const char* fallback,
                                     std::set<std::string>& taken);

/// Gives the object at `path` the attribute with its true name, if `stored` is another.
void KeepName(const Attempt& attempt, const std::string& path, const std::string& stored,
              const std::string& name);

/// The arrays of one block, below one group. Groups are made as they are needed.
class Store {
public:
  /// Unless its arrays can `grow`, each gets values once.
  Store(Attempt& attempt, std::string path, bool grows)
      : attempt_(&attempt), path_(std::move(path)), grows_(grows) {}

  const std::string& GetPath() const { return path_; }
  /// The full path of a member, whose groups then exist.
  std::string Prepare(const std::string& name);

  /// Adds rows to an array, and returns the number of the first. Without `shape`, each value is a row.
  Id Append(const std::string& name, const UnknownArrayHandle& values, h5::Shape shape = {});
  Id CountRows(const std::string& name) const;
  /// Adds a row to a table of counts or offsets.
  void Note(const std::string& name, const std::vector<Id>& row);
  /// The same for a table in `Steps`, which a file of one step does not need.
  void NoteStep(const std::string& name, const std::vector<Id>& row);

  /// Writes the tables, the times, and the arrays that never got a row.
  void Finish();

private:
  struct Rows {
    Id Count = 0;
    UnknownArrayHandle None;
    h5::Shape Shape;
  };
  struct Table {
    std::vector<Id> Values;
    Id Width = 1;
  };

  Attempt* attempt_;
  std::string path_;
  bool grows_;
  std::set<std::string> groups_;
  std::map<std::string, Rows> arrays_;
  std::map<std::string, Table> tables_;
};

}  // namespace vizlet::converters::detail::vtkhdf
