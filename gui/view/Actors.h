#pragma once

#include <vtkActor.h>
#include <vtkSmartPointer.h>

#include "gui/view/Coloring.h"

namespace vizlet::gui {

/// A surface with the colour map spread over `range`, or in a plain colour if it lacks the field. A coloured
/// surface that is `flat` is not lit, so that its colours are exactly the legend's.
vtkSmartPointer<vtkActor> MakeSurfaceActor(const cont::DataSet& surface, const Coloring& coloring,
                                           const Range& range, bool flat);

/// The twelve edges of a box, faintly.
vtkSmartPointer<vtkActor> MakeOutlineActor(const Bounds& box);

}  // namespace vizlet::gui
