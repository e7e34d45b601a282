#pragma once

#include "converters/build/Values.h"

namespace vizlet::converters::detail {

/// Real numbers from a text format that declares no type.
class Decimals {
public:
  /// Adds the `value` that `word` spells.
  void Add(Float64 value, std::string_view word);
  /// Adds values that are not numbers, up to `count` in all.
  void PadTo(Id count);

  Id GetCount() const { return std::ssize(values_); }
  std::span<const Float64> GetValues() const { return values_; }

  /// Takes the numbers: as floats if those hold every digit that was written, and else as doubles.
  UnknownArrayHandle Finish(Id components);

private:
  std::vector<Float64> values_;
  bool fitsSingle_ = true;
};

}  // namespace vizlet::converters::detail
