#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Copies the title or the comments of the file `earlier`, which no data set holds, into the file `written`
/// of the format with that name. False if that has no place for them.
bool CarryRemarks(std::string_view format, const std::string& earlier, const std::string& written);

}  // namespace vizlet::converters::detail
