#pragma once

#include <vector>

#include <vtkSmartPointer.h>

#include "gui/view/Actors.h"
#include "gui/view/Framing.h"

class vtkProp;
class vtkRenderer;

namespace vizlet::gui {

/// Keeps a renderer's actors in step with a list of layers, making again only those whose data or values
/// differ. OpenGL's context must be current, since an actor that goes frees its buffers.
class Scene {
public:
  explicit Scene(vtkRenderer& renderer);
  ~Scene();

  void Show(const std::vector<Layer>& layers, const Scenery& scenery);
  void SetPixelScale(Float64 scale);

  const std::vector<Layer>& GetLayers() const { return layers_; }
  const Scenery& GetScenery() const { return scenery_; }
  /// The box around all the layers.
  Bounds GetBounds() const;
  /// Leaves out hidden blocks.
  const Framing& GetFraming() const { return framing_; }

private:
  struct Props {
    /// Those of the blocks that are not joined, each with its block's number; or the layer's outline.
    std::vector<std::pair<std::size_t, vtkSmartPointer<vtkProp>>> Own;
    /// For the small blocks that are not hidden, where there are many.
    std::vector<vtkSmartPointer<vtkActor>> Joined;
  };

  void Dress();

  vtkRenderer& renderer_;
  std::vector<Layer> layers_;
  std::vector<Props> props_;
  vtkSmartPointer<vtkActor> ruledBox_;
  Scenery scenery_;
  Framing framing_;
  Float64 pixelScale_ = 1;
};

}  // namespace vizlet::gui
