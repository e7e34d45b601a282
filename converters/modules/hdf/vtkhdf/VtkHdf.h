#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail::vtkhdf {

/// Opens a VTKHDF file of version 1 or 2. No file stays open between steps.
plugin::FileReader Open(const std::string& path, const plugin::Settings& options);

/// Writes every step, one at a time, as the lowest version that holds the data.
void Write(const TimeSeries& series, FileOutput& output);

}  // namespace vizlet::converters::detail::vtkhdf
