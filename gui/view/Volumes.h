#pragma once

#include <vtkSmartPointer.h>

#include "gui/view/Layer.h"

class vtkVolume;

namespace vizlet::gui {

/// A uniform grid as a glowing cloud. Null if it lacks the layer's field.
vtkSmartPointer<vtkVolume> MakeVolume(const cont::DataSet& grid, const Layer& layer);

/// Sets the colours and the opacity, which rises with the value, or towards both ends of a diverging map.
void DressVolume(vtkVolume& volume, const Layer& layer);

}  // namespace vizlet::gui
