#pragma once

#include "converters/build/Cells.h"
#include "converters/modules/tecplot/TecplotFile.h"

namespace vizlet::converters::detail {

/// What a zone stores itself.
struct TecplotValues {
  /// Doubles for each variable; invalid for one that is passive or shared.
  std::vector<UnknownArrayHandle> Variables;
  /// Invalid if they are another zone's.
  cont::UnknownCellSet Cells;
};

TecplotValues ReadTecplotValues(const TecplotFile& file, Id zone);

}  // namespace vizlet::converters::detail
