// Where the nodes of Lagrange cells are, in VTK's order, one unit apart. Most other cells start with these.
#pragma once

#include <vizlet/cont/detail/CellLattice.h>

namespace vizlet::cont::detail {

Places OrderCurveNodes(Id degree);
Places OrderTriangleNodes(Id degree);
Places OrderQuadNodes(const Id3& degrees);
Places OrderTetraNodes(Id degree);
Places OrderHexahedronNodes(const Id3& degrees);
/// The triangle has the first degree, and the height the last.
Places OrderWedgeNodes(const Id3& degrees);

}  // namespace vizlet::cont::detail
