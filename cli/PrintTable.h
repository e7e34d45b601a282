#pragma once

#include <vizlet/plugin/Registry.h>

namespace vizlet::cli {

/// Whether it has data sets, and all are tables.
bool HoldsOnlyTables(const cont::DataTree& tree);

/// Prints each table for people to read, with up to seven digits. One of a single row gets a line for each
/// column.
void PrintTables(const cont::DataTree& tree);

/// Prints what a `.csv` file of the data would hold, and warns of what that could not keep.
void PrintCsv(const plugin::Registry& registry, const cont::TimeSeries& series,
              const plugin::WriteOptions& options);

}  // namespace vizlet::cli
