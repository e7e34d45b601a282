// The ways to a gradient. Each gives the derivatives by x, y and z at the points, one component after the
// other.
#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::derive {

/// Of each block's field, as if the blocks that touch were one mesh. The fields lie alike. A collective.
std::vector<cont::UnknownArrayHandle> DifferentiateBlocks(const std::vector<cont::DataSet>& blocks,
                                                          const std::vector<cont::Field>& fields);

/// Of a field of one mesh of any kind.
cont::UnknownArrayHandle DifferentiatePointField(const cont::DataSet& mesh, const cont::Field& field);
cont::UnknownArrayHandle DifferentiateCellField(const cont::DataSet& mesh, const cont::Field& field);

/// Whether the mesh is a uniform or rectilinear grid with no cell hidden, as `DifferentiateOnAxes` needs.
bool HasStraightAxes(const cont::DataSet& mesh);

/// Of a point field on one kind of mesh. `holdsMeans` says that the values are those of the cells around each
/// point, and so belong at the mean of their centres.
cont::UnknownArrayHandle DifferentiateOnAxes(const cont::DataSet& grid, const cont::Field& field,
                                             bool holdsMeans);
cont::UnknownArrayHandle DifferentiateOnCurvedGrid(const cont::DataSet& grid, const cont::Field& field);
cont::UnknownArrayHandle DifferentiateOnCells(const cont::DataSet& mesh, const cont::Field& field);

}  // namespace vizlet::derive
