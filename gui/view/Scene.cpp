#include "gui/view/Scene.h"

#include <algorithm>

#include <vtkActor.h>
#include <vtkLightKit.h>
#include <vtkRenderer.h>
#include <vtkVolume.h>

#include "gui/look/Text.h"
#include "gui/view/Volumes.h"

namespace vizlet::gui {
namespace {

bool HasSameActors(const Layer& a, const Layer& b) {
  return a.Picture == b.Picture && a.Box == b.Box && a.ColorBy == b.ColorBy &&
         a.Colors.Spread == b.Colors.Spread && std::ranges::equal(a.Colors.Categories, b.Colors.Categories) &&
         (a.Shown.Look == b.Shown.Look || !HasOwnEdges(a));
}

/// An actor costs milliseconds to set up, and time in every frame. But joined blocks are copied, and again
/// whenever one is hidden.
bool IsJoined(const engine::DrawnBlock& block, const Layer& layer) {
  return layer.Picture->Blocks.size() > 64 && block.Data.GetNumberOfCells() < 10'000;
}

std::vector<vtkSmartPointer<vtkActor>> MakeJoinedProps(const Layer& layer) {
  if (!layer.Picture) return {};
  std::vector<const engine::DrawnBlock*> blocks;
  for (const engine::DrawnBlock& block : layer.Picture->Blocks) {
    if (IsJoined(block, layer) && !layer.Shown.IsBlockHidden(block.Block)) blocks.push_back(&block);
  }
  return MakeSurfaceActors(blocks, layer);
}

std::vector<std::pair<std::size_t, vtkSmartPointer<vtkProp>>> MakeOwnProps(const Layer& layer) {
  std::vector<std::pair<std::size_t, vtkSmartPointer<vtkProp>>> props;
  if (!layer.Picture) {
    if (layer.Box.IsNonEmpty()) props.emplace_back(0, MakeOutlineActor(layer.Box));
    return props;
  }
  for (const engine::DrawnBlock& block : layer.Picture->Blocks) {
    if (layer.IsVolume()) {
      props.emplace_back(block.Block, MakeVolume(block.Data, layer));
    } else if (!IsJoined(block, layer)) {
      for (const auto& actor : MakeSurfaceActors({&block}, layer)) props.emplace_back(block.Block, actor);
    }
  }
  return props;
}

/// Frames `boxes` too.
Framing FrameLayers(const std::vector<Layer>& layers, std::vector<Bounds> boxes) {
  std::vector<cont::DataSet> surfaces;
  for (const Layer& layer : layers) {
    if (layer.IsOverlay) continue;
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
  std::vector<Props> props;
  props.reserve(layers.size());
  for (const Layer& layer : layers) {
    const auto old = std::ranges::find(layers_, layer.Node, &Layer::Node);
    const bool keeps = old != layers_.end() && HasSameActors(*old, layer);
    Props& now = props.emplace_back();
    Props* const before = keeps ? &props_[static_cast<std::size_t>(old - layers_.begin())] : nullptr;
    now.Own = keeps ? std::exchange(before->Own, {}) : MakeOwnProps(layer);
    now.Joined = keeps && old->Shown.HiddenBlocks == layer.Shown.HiddenBlocks
                     ? std::exchange(before->Joined, {})
                     : MakeJoinedProps(layer);
    for (const auto& [block, prop] : now.Own) renderer_.AddViewProp(prop);
    for (const auto& prop : now.Joined) renderer_.AddViewProp(prop);
  }
  for (const Props& gone : props_) {
    for (const auto& [block, prop] : gone.Own) renderer_.RemoveViewProp(prop);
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
  const QColor back = GetBackground(scenery_);
  const bool isGraded = !scenery_.IsWhite && !QColor(ToQt(scenery_.Background)).isValid();
  renderer_.SetGradientBackground(isGraded);
  renderer_.SetBackground(
      (isGraded ? Vec3f_64(0.10, 0.11, 0.13) : Vec3f_64(back.redF(), back.greenF(), back.blueF()))
          .GetPointer());
  renderer_.SetBackground2(0.19, 0.20, 0.24);
  const Lighting lighting{framing_.IsFlat(), pixelScale_};
  if (ruledBox_ != nullptr) DressOutlineActor(*ruledBox_, lighting);
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const Layer& layer = layers_[index];
    for (const auto& actor : props_[index].Joined) DressSurfaceActor(*actor, layer, lighting);
    for (const auto& [block, prop] : props_[index].Own) {
      if (prop == nullptr) continue;
      // A volume holds all the blocks as one.
      prop->SetVisibility(!layer.Picture || layer.IsVolume() || !layer.Shown.IsBlockHidden(block));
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
