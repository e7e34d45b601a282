#include "converters/modules/common/JoinedVariables.h"

#include <algorithm>
#include <map>

#include <vizlet/core/Text.h>

#include "converters/build/Values.h"
#include "converters/modules/common/SolverFields.h"

namespace vizlet::converters::detail {
namespace {

/// Arrays of one length as the components of one, with zeros for any more up to `width`.
UnknownArrayHandle JoinWithZeros(std::vector<UnknownArrayHandle> arrays, std::size_t width) {
  const ScalarType first = arrays[0].GetComponentType();
  if (std::ranges::count(arrays, first, &UnknownArrayHandle::GetComponentType) < std::ssize(arrays)) {
    for (UnknownArrayHandle& array : arrays) array = array.ConvertTo(ScalarType::Float64);
  }
  if (arrays.size() < width) {
    const NewArray zeros(arrays[0].GetComponentType(), arrays[0].GetNumberOfValues());
    std::fill_n(zeros.Bytes, GetBytes(zeros.Array).size(), 0);
    arrays.resize(width, zeros.Array);
  }
  return JoinComponents(arrays);
}

class VariableJoiner {
public:
  explicit VariableJoiner(const std::vector<std::string>& names) : names_(names), isTaken_(names.size()) {
    for (std::size_t i = 0; i < names.size(); ++i) numbers_.emplace(Lowered(names[i]), i);
  }

  /// Joins each set of free variables whose names differ only in these endings.
  void Join(const std::vector<std::string>& endings, bool isSymmetric) {
    for (std::size_t first = 0; first < names_.size(); ++first) {
      const std::string name = Lowered(names_[first]);
      if (isTaken_[first] || !name.ends_with(endings[0])) continue;
      const std::string stem = name.substr(0, name.size() - endings[0].size());
      // `stress_xx` and `stress_xy` are no vector.
      if (stem.ends_with("_x") || stem.ends_with("_y") || stem.ends_with("_z")) continue;
      JoinedVariable set{names_[first].substr(0, stem.find_last_not_of("_ .-") + 1), {}};
      for (const std::string& ending : endings) {
        auto found = numbers_.find(stem + ending);
        if (found == numbers_.end() && isSymmetric)
          found = numbers_.find(stem + std::string(ending.rbegin(), ending.rend()));
        if (found != numbers_.end() && !isTaken_[found->second]) set.Members.push_back(found->second);
      }
      if (set.Name.empty() || set.Members.size() < endings.size()) continue;
      if (std::ranges::count(names_, set.Name) > 0) set.Name += endings[0] == "x" ? "_vector" : "_tensor";
      if (endings[0] != "x" && endings.size() < 6) set.ComponentNames = endings;
      for (const std::size_t member : set.Members) isTaken_[member] = true;
      sets_.emplace(first, set);
    }
  }

  /// In the file's order.
  std::vector<JoinedVariable> Finish() const {
    std::vector<JoinedVariable> all;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (sets_.contains(i)) all.push_back(sets_.at(i));
      if (!isTaken_[i]) all.push_back({names_[i], {i}});
    }
    return all;
  }

private:
  const std::vector<std::string>& names_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<bool> isTaken_;
  std::map<std::size_t, JoinedVariable> sets_;
};

}  // namespace

Field JoinedVariable::Read(Association place,
                           const std::function<UnknownArrayHandle(std::size_t)>& read) const {
  std::vector<UnknownArrayHandle> arrays(Members.size());
  std::ranges::transform(Members, arrays.begin(), read);
  const UnknownArrayHandle values = JoinWithZeros(arrays, arrays.size() == 2 ? 3 : 1);
  if (ComponentNames.empty()) return MakeSolverField(Name, place, values);
  Field field(Name, place, values);
  field.SetComponentNames(ComponentNames);
  return field;
}

std::vector<JoinedVariable> JoinVariables(const std::vector<std::string>& names, bool isPlane) {
  VariableJoiner joiner(names);
  joiner.Join({"xx", "xy", "xz", "yx", "yy", "yz", "zx", "zy", "zz"}, false);
  joiner.Join({"xx", "yy", "zz", "xy", "yz", "xz"}, true);
  if (isPlane) {
    joiner.Join({"xx", "yy", "zz", "xy"}, true);
    joiner.Join({"xx", "xy", "yx", "yy"}, false);
    joiner.Join({"xx", "yy", "xy"}, true);
  }
  joiner.Join({"x", "y", "z"}, false);
  if (isPlane) joiner.Join({"x", "y"}, false);
  return joiner.Finish();
}

UnknownArrayHandle JoinCoordinates(std::vector<UnknownArrayHandle> axes) {
  return JoinWithZeros(std::move(axes), 3);
}

}  // namespace vizlet::converters::detail
