#pragma once

#include "converters/legacy/Input.h"

namespace vizlet::converters::detail {

/// Reads what follows `DATASET kind`, up to the end of the file or, for a block, ENDCHILD. A graph is
/// polygonal data with a line for each edge. Nothing is read or returned for an unknown kind.
std::optional<DataSet> ReadLegacyDataSet(LegacyInput& input, std::string_view kind, bool isBlock);

}  // namespace vizlet::converters::detail
