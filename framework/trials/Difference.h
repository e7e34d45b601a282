#pragma once

#include <string>

#include <vizlet/cont/data/DataTree.h>

namespace vizlet::trials {

/// How alike two results must be.
struct Likeness {
  /// Numbers may differ by a millionth, or by this part of the largest of their field. Integers may not.
  Float64 Share = 0;
  /// Whether the kind of mesh, and its cells' shapes and points, count too. Otherwise a cell is known by its
  /// middle.
  bool IncludesStorage = true;
};

/// Empty if the two hold the same, in whatever order their points and cells come. Otherwise it says in plain
/// words how `found` differs: in which count or field, by how much, and where.
VIZLET_EXPORT std::string FindDifference(const cont::DataTree& wanted, const cont::DataTree& found,
                                         const Likeness& likeness = {});

}  // namespace vizlet::trials
