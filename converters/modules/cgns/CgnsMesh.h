#pragma once

#include "converters/modules/cgns/CgnsModel.h"
#include "converters/modules/common/MeshParts.h"

namespace vizlet::converters::detail {

/// One zone at one time, without fields.
struct CgnsMesh {
  struct Boundary : MeshPart {
    /// The cell behind each face, unless one has none.
    std::optional<cont::ArrayHandle<Id>> Owners = {};
  };

  DataSet Cells;
  std::vector<Boundary> Boundaries;
  /// The flags of the cells of each region.
  std::vector<Field> Regions;
  /// The coordinates that it has.
  const CgnsArrays* Grid = nullptr;
  std::vector<std::string> Unread;

  /// Reads the coordinates `grid` if they are others, and the cells if it has none yet.
  void Update(const CgnsFile& file, const CgnsZone& zone, const CgnsArrays& grid);
};

/// One of `arrays`, which has a value for each of `sizes` and its rind, without that rind.
UnknownArrayHandle ReadWithoutRind(const CgnsFile& file, const CgnsArrays& arrays, const CgnsNode& array,
                                   const Id3& sizes);

}  // namespace vizlet::converters::detail
