#pragma once

#include <unordered_map>

#include "converters/modules/elements/LongVector.h"

namespace vizlet::converters::detail {

/// From a file's numbers for nodes or elements, which may have any gaps, to indices. Numbers that are small
/// for their count are looked up in a table, and the others are hashed.
class Numbering {
public:
  static constexpr Id None = -1;

  /// Says that `count` more numbers will come, so that high ones among the first go in the table too.
  void Expect(Id count) { expected_ = count_ + count; }

  Id Find(Id number) const {
    if (AsSize(number) < table_.size() && table_[AsSize(number)] != None) return table_[AsSize(number)];
    const auto found = hashed_.find(number);
    return found != hashed_.end() ? found->second : None;
  }

  /// The number must be new.
  void Add(Id number, Id index) {
    ++count_;
    if (number < 0 || number > 8 * std::max(count_, expected_) + 1024) {
      hashed_.emplace(number, index);
      return;
    }
    if (AsSize(number) >= table_.size())
      table_.resize(AsSize(std::max(number + number / 2, expected_) + 1), None);
    table_[AsSize(number)] = index;
  }

private:
  LongVector<Id> table_;
  std::unordered_map<Id, Id> hashed_;
  Id count_ = 0;
  Id expected_ = 0;
};

}  // namespace vizlet::converters::detail
