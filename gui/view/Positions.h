#pragma once

#include <span>
#include <vector>

#include <vizlet/cont/data/Field.h>
#include <vizlet/core/Range.h>

namespace vizlet::gui {

/// The place of each value in `range`, from 0 to 1, or 0.5 if the range has no length. A negative `component`
/// stands for the magnitude, and NaN stays NaN. It is worked out in double precision, which a
/// narrow range far from zero needs.
cont::ArrayHandle<Float32> FindPositions(const cont::Field& field, IdComponent component, const Range& range,
                                         bool isLogarithmic);

/// The level that stands for a place. Those of 0 to 1 leave room below them for the level 0, which is a
/// NaN's.
constexpr Float64 ToLevel(Float64 place) { return 3000 + 62000 * place; }
/// `FindPositions` as levels. A volume's then take half the memory, whose first use is most of their cost.
cont::ArrayHandle<UInt16> FindLevels(const cont::Field& field, IdComponent component, const Range& range,
                                     bool isLogarithmic);

/// How many values lie in each of `bins` equal parts of `range`, among at most a few hundred thousand that
/// are spread over the field.
std::vector<Id> CountPositions(const cont::Field& field, IdComponent component, const Range& range,
                               bool isLogarithmic, std::size_t bins);

/// For each value of a scalar field, the one of `colors` at its place among the rising `categories`, or else
/// the one after those.
cont::ArrayHandle<Vec3ui_8> FindCategoryColors(const cont::Field& field, std::span<const Float64> categories,
                                               std::span<const Vec3ui_8> colors);

}  // namespace vizlet::gui
