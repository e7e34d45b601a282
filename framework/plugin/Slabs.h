#pragma once

#include <vector>

#include <vizlet/cont/data/DataSet.h>
#include <vizlet/core/RangeId.h>

namespace vizlet::plugin {

/// A uniform or rectilinear grid of three dimensions and without ghosts that is too large to hold, and is
/// read some layers at a time. `layers` are those of cells along the third axis, counted from 0; any beyond
/// the grid are left out.
class VIZLET_EXPORT Slabs {
public:
  virtual ~Slabs() = default;

  /// The whole grid's extent, and the box around its points.
  virtual cont::GridExtent GetExtent() const = 0;
  virtual Bounds GetBounds() const = 0;

  /// Consecutive layers that cover the grid, each few enough to be read with a few more on both sides.
  virtual std::vector<RangeId> List() const = 0;
  /// The grid of these layers of cells, with their points and fields.
  virtual cont::DataSet Read(const RangeId& layers) const = 0;
  /// The grid of these layers, which may lack its fields and so costs little.
  virtual cont::DataSet ReadMesh(const RangeId& layers) const = 0;
};

/// What a filter's `Run` or `RunOnTree` makes of one slab of a volume that is too large to hold.
enum class SlabResult : UInt8 {
  /// Nothing of use: it needs the whole.
  None,
  /// The same grid with other fields, each value of which depends on no more than the `GhostLayers` around
  /// it, or two layers if those are unset.
  SameGrid,
  /// Cells of one shape that carry the cell fields, and each of which comes from one cell of the grid alone,
  /// as a contour's triangles do. The slabs' results are joined without seams.
  CutCells
};

}  // namespace vizlet::plugin
