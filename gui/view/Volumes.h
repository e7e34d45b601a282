#pragma once

#include <vtkSmartPointer.h>

#include "gui/view/Layer.h"

class vtkVolume;

namespace vizlet::gui {

/// A uniform grid as a glowing cloud. Null if it lacks the layer's field.
vtkSmartPointer<vtkVolume> MakeVolume(const cont::DataSet& grid, const Layer& layer);

/// The user's, or else one that rises with the value, or towards both ends of a diverging map.
std::vector<Vec2f_64> GetOpacityCurve(const Layer& layer);

/// Sets the colours, the opacity and the shading.
void DressVolume(vtkVolume& volume, const Layer& layer);

}  // namespace vizlet::gui
