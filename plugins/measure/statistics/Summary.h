#pragma once

#include <tuple>

#include "statistics/Series.h"

namespace vizlet::measure {

/// A least or greatest value, and where it is first found.
struct Extreme {
  Float64 Value = Nan64();
  /// What a 64-bit integer has beyond `Value`.
  Int64 Rest = 0;
  Id Block = -1;
  Id Index = -1;
  Vec3f_64 Position{Nan64()};

  /// `Value`, which is whole, in the bits of a 64-bit integer.
  VIZLET_EXEC UInt64 GetRoundedBits() const {
    return Value < 0        ? static_cast<UInt64>(static_cast<Int64>(Value))
           : Value < 0x1p64 ? static_cast<UInt64>(Value)
                            : 0;
  }
};

/// What is known of some numbers. All but `NotFinite` is about the finite ones.
struct Summary {
  Id Count = 0;
  Id NotFinite = 0;
  CompensatedSum Total;
  /// The sum of the squared distances from the mean.
  Float64 Spread = 0;
  Extreme Least;
  Extreme Greatest;

  /// NaN for no numbers.
  VIZLET_EXEC Float64 GetMean() const {
    return Count > 0 ? Clamp(Total.Get() / static_cast<Float64>(Count), Least.Value, Greatest.Value)
                     : Nan64();
  }
  Float64 GetDeviation() const { return Count > 0 ? Sqrt(Spread / static_cast<Float64>(Count)) : Nan64(); }

  void Add(const Summary& other);
};

/// This rank's numbers of one series, with the extremes' local indices, and neither block nor position.
Summary Summarize(const Series& series);

/// One component of a field over all blocks and ranks.
struct FieldSummary {
  std::string Name;
  cont::Field::Association Place = cont::Field::Association::Any;
  /// Its name or number, or "magnitude"; empty for a scalar.
  std::string Component;
  Summary Numbers;
  /// Those on boundary faces, which `SummarizeFields` uses only if there are no others.
  Summary OnBoundary = {};

  auto GetKey() const { return std::tuple(Name, Place, Component); }
  void VisitMembers(auto& visit) { visit(Name, Place, Component, Numbers, OnBoundary); }
};

/// Of the fields that the parameter `field` names or, without a name, of every numeric field on points or
/// cells and every column. A collective, whose result the first rank gets.
std::vector<FieldSummary> SummarizeFields(const cont::DataTree& input, const plugin::Arguments& arguments);

/// The summaries, to the last bit, that `SummarizeFields` gives for a volume in one piece.
std::vector<FieldSummary> SummarizeFields(const plugin::Slabs& input, const plugin::Arguments& arguments);

}  // namespace vizlet::measure
