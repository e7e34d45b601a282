#pragma once

#include <optional>

#include "gui/view/Layer.h"

namespace vizlet::gui {

/// What VTK is to colour a block by: bytes of red, green and blue, or positions on the colour map from 0
/// to 1, which for a volume are the levels of `FindLevels`. Unset if the block lacks the field.
std::optional<cont::Field> MakeColorField(const cont::DataSet& block, const Layer& layer, bool isVolume);

}  // namespace vizlet::gui
