#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Throws unless a classic netCDF file (CDF-1, 2 or 5) holds all that its header describes. The library
/// would give zeros for what is missing.
void CheckClassicLength(std::string_view bytes);

}  // namespace vizlet::converters::detail
