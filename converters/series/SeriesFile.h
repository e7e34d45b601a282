#pragma once

#include "converters/series/Numbering.h"

namespace vizlet::converters::detail {

/// Whether a path has the extension of ParaView's lists of files.
bool IsSeriesFile(const std::string& path);

/// What a `.series` file lists, in its own order, with paths from where the program runs. If it gives no
/// times, each file's is its place in the list.
std::vector<SeriesStep> ReadSeriesFile(const std::string& path);

}  // namespace vizlet::converters::detail
