// The `.case` file, which names all the others.
#pragma once

#include <map>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Where one step of something is.
struct EnSightPlace {
  std::string Path;
  /// Its number in a file of several steps.
  std::optional<Id> Step;

  bool operator==(const EnSightPlace&) const = default;
};

/// The files of the geometry or of a variable.
struct EnSightFiles {
  std::string Pattern;
  /// 0 for none.
  Id TimeSet = 0;
  Id FileSet = 0;
};

struct EnSightVariable {
  std::string Name;
  Association Place;
  IdComponent Components;
  bool IsMeasured;
  EnSightFiles Files;
  /// The values of a constant of the case, one for each step of its time set.
  std::vector<Float64> Constants = {};
};

class EnSightCase {
public:
  explicit EnSightCase(const std::string& path);

  /// The times of all time sets, in rising order.
  std::vector<Float64> GetTimes() const;
  /// The last step of a time set that is not after `time`; nothing before its first.
  std::optional<Id> FindStep(const EnSightFiles& files, Float64 time) const;
  EnSightPlace Locate(const EnSightFiles& files, Id step) const;

  EnSightFiles Model;
  /// The step that has the elements, if the others have only coordinates.
  std::optional<Id> ElementsStep;
  std::optional<EnSightFiles> Measured;
  std::vector<EnSightVariable> Variables;
  std::vector<std::string> Unread;

private:
  using Words = std::vector<std::string>;
  struct TimeSet {
    Id Count = 0, Start = 0, Increment = 1;
    std::vector<Id> Numbers;
    std::vector<Float64> Values;
    std::map<Float64, Id> Steps;
  };
  /// A file of several steps.
  struct StepFile {
    Id Index;
    Id Count;
  };

  void ReadGeometry(const std::string& key, Words words);
  void ReadVariable(const std::string& key, Words words);
  void ReadTime(const std::string& key, const Words& words);
  void ReadFileSet(const std::string& key, const Words& words);
  Words ReadWordsOf(const Words& name) const;
  void CheckSets(EnSightFiles& files) const;

  std::string folder_;
  std::map<Id, TimeSet> timeSets_;
  std::map<Id, std::vector<StepFile>> fileSets_;
  /// The set whose lines are being read.
  Id set_ = 1;
  Id fileIndex_ = 0;
};

}  // namespace vizlet::converters::detail
