#pragma once

#include <vtkAlgorithm.h>

#include "converters/Vtk.h"

namespace vizlet::test {

/// What one of VTK's filters makes of `input`.
inline cont::DataSet ThroughVtk(vtkAlgorithm& filter, const cont::DataSet& input) {
  filter.SetInputDataObject(converters::ToVtk(input));
  filter.Update();
  return converters::FromVtk(*filter.GetOutputDataObject(0)).Leaf.value();
}

}  // namespace vizlet::test
