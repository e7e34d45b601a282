#pragma once

#include <vizlet/cont/Append.h>

#include "converters/build/Values.h"

namespace vizlet::converters::detail {

/// The part of a grid that lies in `wanted`. It has no points if none does.
DataSet CropToExtent(const DataSet& grid, const cont::GridExtent& wanted);

/// The box around the cells of a grid that are no copies of another piece's.
cont::GridExtent GetOwnedExtent(const DataSet& grid);

struct JoinedGrid {
  DataSet Grid;
  /// Whether the pieces agree where they meet, but for rounding. Otherwise the later one shows.
  bool IsTrue = true;
};

/// The pieces of a partitioned grid as the grid `whole`. Throws unless they cover it.
JoinedGrid JoinGridPieces(std::span<const DataSet> pieces, const cont::GridExtent& whole,
                          const cont::AppendOptions& options);

/// Such pieces as an unstructured mesh, in which each keeps its values. Throws unless each cell has one
/// owner.
DataSet KeepGridPiecesApart(std::span<const DataSet> pieces, const cont::GridExtent& whole,
                            const cont::AppendOptions& options);

/// One grid of parts of one kind whose whole is not given. Nothing unless they fill a box and agree wherever
/// they meet. Images that lie on the first one's lattice take its origin in either case, so that the points
/// on their seams are the same to the last bit.
std::optional<DataSet> JoinIfOneGrid(std::span<DataSet> parts, const cont::AppendOptions& options);

}  // namespace vizlet::converters::detail
