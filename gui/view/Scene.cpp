#include "gui/view/Scene.h"

#include <algorithm>

#include <vtkActor.h>
#include <vtkLightKit.h>
#include <vtkRenderer.h>
#include <vtkVolume.h>

#include "gui/view/Volumes.h"

namespace vizlet::gui {
namespace {

bool HasSameActors(const Layer& a, const Layer& b) {
  return a.Picture == b.Picture && a.Box == b.Box && a.ColorBy == b.ColorBy &&
         a.Colors.Spread == b.Colors.Spread;
}

/// An actor costs milliseconds to set up, and time in every frame. But joined blocks are copied, and again
/// whenever one is hidden.
bool IsJoined(const engine::DrawnBlock& block, const Layer& layer) {
  return layer.Picture->Blocks.size() > 64 && block.Data.GetNumberOfCells() < 10'000;
}

std::vector<vtkSmartPointer<vtkActor>> MakeJoinedProps(const Layer& layer) {
  if (!layer.Picture) return {};
  std::vector<cont::DataSet> surfaces;
  for (const engine::DrawnBlock& block : layer.Picture->Blocks) {
    if (IsJoined(block, layer) && !layer.Shown.IsBlockHidden(block.Block)) surfaces.push_back(block.Data);
  }
  return MakeJoinedActors(surfaces, layer);
}

std::vector<vtkSmartPointer<vtkProp>> MakeOwnProps(const Layer& layer) {
  std::vector<vtkSmartPointer<vtkProp>> props;
  if (!layer.Picture) {
    if (layer.Box.IsNonEmpty()) props.emplace_back(MakeOutlineActor(layer.Box));
    return props;
  }
  for (const engine::DrawnBlock& block : layer.Picture->Blocks) {
    if (layer.IsVolume()) {
      props.emplace_back(MakeVolume(block.Data, layer));
    } else {
      props.emplace_back(IsJoined(block, layer) ? nullptr : MakeSurfaceActor(block.Data, layer));
    }
  }
  return props;
}

/// Frames `boxes` too.
Framing FrameLayers(const std::vector<Layer>& layers, std::vector<Bounds> boxes) {
  std::vector<cont::DataSet> surfaces;
  for (const Layer& layer : layers) {
    if (!layer.Picture || layer.IsVolume()) {
      boxes.push_back(layer.Box);
      continue;
    }
    for (const engine::DrawnBlock& block : layer.Picture->Blocks) {
      if (!layer.Shown.IsBlockHidden(block.Block)) surfaces.push_back(block.Data);
    }
  }
  return {surfaces, boxes};
}

}  // namespace

Scene::Scene(vtkRenderer& renderer) : renderer_(renderer) {
  const vtkNew<vtkLightKit> lights;
  lights->SetKeyLightIntensity(0.8);
  lights->SetKeyToHeadRatio(2.2);
  lights->SetKeyLightElevation(58);
  lights->SetKeyLightAzimuth(22);
  lights->SetKeyLightWarmth(0.52);
  lights->AddLightsToRenderer(&renderer);
  Dress();
}

Scene::~Scene() = default;

void Scene::Show(const std::vector<Layer>& layers, const Scenery& scenery) {
  const auto add = [this](auto made) {
    for (const auto& prop : made) renderer_.AddViewProp(prop);
    return made;
  };
  std::vector<Props> props;
  props.reserve(layers.size());
  for (const Layer& layer : layers) {
    const auto old = std::ranges::find(layers_, layer.Node, &Layer::Node);
    const bool keeps = old != layers_.end() && HasSameActors(*old, layer);
    Props& now = props.emplace_back();
    Props* const before = keeps ? &props_[static_cast<std::size_t>(old - layers_.begin())] : nullptr;
    now.Own = keeps ? std::exchange(before->Own, {}) : add(MakeOwnProps(layer));
    now.Joined = keeps && old->Shown.HiddenBlocks == layer.Shown.HiddenBlocks
                     ? std::exchange(before->Joined, {})
                     : add(MakeJoinedProps(layer));
  }
  for (const Props& gone : props_) {
    for (const auto& prop : gone.Own) renderer_.RemoveViewProp(prop);
    for (const auto& prop : gone.Joined) renderer_.RemoveViewProp(prop);
  }
  props_ = std::move(props);
  layers_ = layers;
  scenery_ = scenery;
  framing_ = FrameLayers(layers, {scenery.HasRuledBox ? GetBounds() : Bounds()});

  renderer_.RemoveViewProp(ruledBox_);
  ruledBox_ = scenery.HasRuledBox && GetBounds().IsNonEmpty() ? MakeOutlineActor(GetBounds()) : nullptr;
  renderer_.AddViewProp(ruledBox_);
  Dress();
}

void Scene::SetPixelScale(Float64 scale) {
  if (std::exchange(pixelScale_, scale) != scale) Dress();
}

Bounds Scene::GetBounds() const {
  Bounds box;
  for (const Layer& layer : layers_) box.Include(layer.Box);
  return box;
}

void Scene::Dress() {
  renderer_.SetGradientBackground(!scenery_.IsWhite);
  renderer_.SetBackground((scenery_.IsWhite ? Vec3f_64(1) : Vec3f_64(0.10, 0.11, 0.13)).GetPointer());
  renderer_.SetBackground2(0.19, 0.20, 0.24);
  const Lighting lighting{framing_.IsFlat(), pixelScale_};
  if (ruledBox_ != nullptr) DressOutlineActor(*ruledBox_, lighting);
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const Layer& layer = layers_[index];
    for (const auto& actor : props_[index].Joined) DressSurfaceActor(*actor, layer, lighting);
    for (std::size_t part = 0; part < props_[index].Own.size(); ++part) {
      vtkProp* prop = props_[index].Own[part];
      if (prop == nullptr) continue;
      // A volume holds all the blocks as one.
      prop->SetVisibility(!layer.Picture || layer.IsVolume() ||
                          !layer.Shown.IsBlockHidden(layer.Picture->Blocks[part].Block));
      if (layer.IsVolume()) {
        DressVolume(*vtkVolume::SafeDownCast(prop), layer);
      } else if (layer.Picture) {
        DressSurfaceActor(*vtkActor::SafeDownCast(prop), layer, lighting);
      } else {
        DressOutlineActor(*vtkActor::SafeDownCast(prop), lighting);
      }
    }
  }
}

}  // namespace vizlet::gui
