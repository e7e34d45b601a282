#pragma once

#include <vizlet/core/Vec.h>

namespace vizlet::gui {

/// The sRGB colour at `position`, from 0 to 1, of a map from violet through teal to yellow. Its perceived
/// lightness rises evenly, so that it shows no false bands and reads the same in grey.
Vec3f_64 MapColor(Float64 position);

}  // namespace vizlet::gui
