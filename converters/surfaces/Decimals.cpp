#include "converters/surfaces/Decimals.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

/// Whether the nearest float is off by less than one in the word's last place.
bool FitsSingle(Float64 value, std::string_view word) {
  if (!std::isfinite(value)) return true;
  if (std::abs(value) > std::numeric_limits<Float32>::max())
    return std::abs(value) < 0x1.ffffffp127;  // what still rounds to the largest float
  const Float64 error = std::abs(Float64{static_cast<Float32>(value)} - value);
  if (error == 0) return true;
  const std::size_t end = std::min(word.find_first_of("eEdD"), word.size());
  Float64 exponent = 0;
  if (end < word.size()) ParseNumber(word.substr(end + 1), exponent);
  const std::size_t decimals = end - std::min(word.find('.'), end - 1) - 1;
  return error < std::pow(10.0, exponent - static_cast<Float64>(decimals));
}

}  // namespace

void Decimals::Add(Float64 value, std::string_view word) {
  values_.push_back(value);
  fitsSingle_ = fitsSingle_ && FitsSingle(value, word);
}

void Decimals::PadTo(Id count) { values_.resize(AsSize(count), std::numeric_limits<Float64>::quiet_NaN()); }

UnknownArrayHandle Decimals::Finish(Id components) {
  const UnknownArrayHandle doubles = Regroup(cont::make_ArrayHandleMove(std::move(values_)), components);
  return fitsSingle_ ? doubles.ConvertTo(ScalarType::Float32) : doubles;
}

}  // namespace vizlet::converters::detail
