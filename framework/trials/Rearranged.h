// The same mesh, stored in the other ways that solvers have.
#pragma once

#include <random>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::trials {

/// The points and the cells in a random order.
VIZLET_EXPORT cont::DataSet Renumbered(const cont::DataSet& mesh, std::mt19937& random);

/// `mesh` as a partitioned file gives it: runs of cells, each with its own copies of its points and, on
/// request, with the cells around it as ghosts.
VIZLET_EXPORT cont::DataSet InPieces(const cont::DataSet& mesh, Id count, bool withGhosts = false);

/// The mesh of a partitioned file without its seams.
VIZLET_EXPORT cont::DataSet CloseSeams(const cont::DataSet& mesh);

}  // namespace vizlet::trials
