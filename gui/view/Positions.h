#pragma once

#include <vizlet/cont/array/UnknownArrayHandle.h>
#include <vizlet/core/Range.h>

namespace vizlet::gui {

/// The place of each value in `range`, from 0 to 1, or 0.5 if the range has no length. A negative `component`
/// stands for the magnitude, and NaN gets the place `missing`. It is worked out in double precision, which a
/// narrow range far from zero needs.
cont::ArrayHandle<Float32> FindPositions(const cont::UnknownArrayHandle& values, IdComponent component,
                                         const Range& range, bool isLogarithmic, Float32 missing);

}  // namespace vizlet::gui
