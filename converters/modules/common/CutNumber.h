#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Throws if a text of numbers ends inside its last one. That shows only where the numbers before it have a
/// fixed width, and no line end follows.
void CheckLastNumber(std::string_view text);

}  // namespace vizlet::converters::detail
