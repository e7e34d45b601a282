#pragma once

#include <optional>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// A table of places as a mesh with a vertex for each row, and the other columns as its point fields. The
/// places are the columns `x`, `y` and, if there is one, `z`, in either case, or the column `Points`, or else
/// columns such as `X [m]` and `x-coordinate`. Nothing for any other table.
VIZLET_EXPORT std::optional<DataSet> MakePointCloud(const DataSet& table);

}  // namespace vizlet::cont
