// The plugin's filters, and what several of them need.
#pragma once

#include <span>

#include <vizlet/vizlet.h>

namespace vizlet::derive {

/// Each declares the filter of its name.
plugin::Filter CalculatorFilter();
plugin::Filter CellSizeFilter();
plugin::Filter CellToPointFilter();
plugin::Filter ComponentsFilter();
plugin::Filter ElevationFilter();
plugin::Filter GradientFilter();
plugin::Filter KeepFieldsFilter();
plugin::Filter MagnitudeFilter();
plugin::Filter MeshQualityFilter();
plugin::Filter NormalsFilter();
plugin::Filter PointToCellFilter();
plugin::Filter RenameFieldFilter();
plugin::Filter TensorInvariantsFilter();

/// The parameter `name`, and its value. Throws `ErrorUsage` for one that no field may have.
plugin::Parameter NameParameter(std::string value);
std::string GetResultName(const plugin::Arguments& arguments);

/// The parameter `field`, for a vector or a tensor.
plugin::Parameter VectorFieldParameter(std::string help);

/// `data` with one more field, under the parameter `name`.
cont::DataSet WithResult(cont::DataSet data, const plugin::Arguments& arguments,
                         cont::Field::Association place, const cont::UnknownArrayHandle& values);

/// A cell field of one of the filter's blocks at its points, or a point field at its cells. Labels are
/// picked, and any other field is averaged.
cont::Field MoveField(const cont::Field& field, const cont::DataSet& mesh,
                      const plugin::Arguments& arguments);

/// Whether the field is part of the mesh: ghost flags, or the degrees or weights of curved cells.
bool DescribesMesh(const cont::Field& field);

}  // namespace vizlet::derive
