// A grid is shared in slabs across its slowest axis, so that each slab is one stretch of every array.
#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::pipeline::detail {

struct Holding;

/// The layers of points from `First` to `Last`, in a grid's index space, with the cells between them.
struct Slab {
  Id First = 0;
  Id Last = 0;

  bool IsEmpty() const { return Last <= First; }
  Slab Within(const Slab& other) const {
    return {First > other.First ? First : other.First, Last < other.Last ? Last : other.Last};
  }
};

/// The last axis that has more than one point, or 0.
VIZLET_EXPORT IdComponent GetSlabAxis(const Id3& pointDimensions);
VIZLET_EXPORT Slab GetSlab(const cont::GridExtent& extent);
inline Slab GetSlab(const cont::DataSet& grid) { return GetSlab(grid.GetCellSet().GetExtent()); }

/// One of `count` parts of nearly equal thickness. Where layers are too few, the later ones are empty.
VIZLET_EXPORT Slab DivideSlab(const Slab& whole, int part, int count);

/// A slab of a grid, which is not empty. It shares the grid's memory.
VIZLET_EXPORT cont::DataSet CropGrid(const cont::DataSet& grid, const Slab& slab);

/// Consecutive slabs, with the same fields, as one grid.
cont::DataSet JoinSlabs(const std::vector<cont::DataSet>& slabs);

bool AreSlabs(const std::vector<Holding>& holders);

}  // namespace vizlet::pipeline::detail
