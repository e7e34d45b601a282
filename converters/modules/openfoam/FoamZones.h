#pragma once

#include "converters/modules/openfoam/FoamFields.h"

namespace vizlet::converters::detail {

/// The fields, without values, of the cell and point zones in a `polyMesh` folder.
std::vector<Field> DeclareFoamZones(const FoamPath& folder);

/// Adds a field that flags the members of each wanted cell or point zone. A patch's face is in the zones of
/// the cell behind it. Other zones are noted as unread.
void AddFoamZones(FoamMesh& mesh, const DataRequest& request, FoamBlocks& blocks);

}  // namespace vizlet::converters::detail
