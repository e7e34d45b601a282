#pragma once

#include "converters/modules/openfoam/FoamMesh.h"

namespace vizlet::converters::detail {

/// Where the particles of a cloud's folder are in `mesh`, as three doubles each.
UnknownArrayHandle ReadFoamPositions(const FoamPath& folder, FoamMesh& mesh);

}  // namespace vizlet::converters::detail
