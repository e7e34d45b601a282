// In a shell of curved tetrahedra, a flat part can sag by more than the shell is thick. A point that was
// moved to the true geometry would then pass through the part's far side. Such cells are cut as flat
// tetrahedra that each span the thickness, and so keep their share of the volume.
#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::cut {

/// Whether the cell is a tetrahedron that is too thin for the sag of a filling of so many steps.
bool IsTooThin(const exec::CurvedCell& cell, Id steps);

/// The mesh with linear tetrahedra between the nodes of the curved ones at `cells`, which rise.
cont::DataSet FlattenTetrahedra(const cont::DataSet& mesh, const std::vector<Id>& cells);

}  // namespace vizlet::cut
