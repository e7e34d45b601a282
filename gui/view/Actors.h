#pragma once

#include <vtkSmartPointer.h>

#include "gui/view/Layer.h"

class vtkActor;

namespace vizlet::gui {

/// What the look of an actor depends on besides its layer.
struct Lighting {
  /// A coloured surface in a flat scene is not lit, so that its colours are exactly the legend's.
  bool IsFlat = false;
  /// The picture's pixels to one of the screen's logical ones.
  Float64 PixelScale = 1;

  bool operator==(const Lighting&) const = default;
};

/// The actors for some blocks of a layer: one for all that are coloured, shaded and lit alike, and one for
/// the edges of those whose faces are cut up. A block that lacks the layer's field is plain.
std::vector<vtkSmartPointer<vtkActor>> MakeSurfaceActors(const std::vector<const engine::DrawnBlock*>& blocks,
                                                         const Layer& layer);
/// Whether the actors of `layer` depend on its style.
bool HasOwnEdges(const Layer& layer);
/// Sets all that can change without making the actor again: style, opacity, thickness and colour map.
void DressSurfaceActor(vtkActor& actor, const Layer& layer, const Lighting& lighting);

/// The twelve edges of a box, faintly.
vtkSmartPointer<vtkActor> MakeOutlineActor(const Bounds& box);
void DressOutlineActor(vtkActor& actor, const Lighting& lighting);

}  // namespace vizlet::gui
