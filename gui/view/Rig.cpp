#include "gui/view/Rig.h"

#include <algorithm>

namespace vizlet::gui {
namespace {

bool LieApart(const Bounds& a, const Bounds& b) {
  const auto miss = [](const Range& p, const Range& q) { return p.Max < q.Min || q.Max < p.Min; };
  return a.IsNonEmpty() && (!b.IsNonEmpty() || miss(a.X, b.X) || miss(a.Y, b.Y) || miss(a.Z, b.Z));
}

}  // namespace

Camera Rig::GetCameraFor(Float64 aspect) const {
  if (framed_) return framed_->Aim(aspect, side_);
  Camera camera = eye_;
  if (aspect < aspect_) camera.Position = eye_.Focus + (eye_.Position - eye_.Focus) * (aspect_ / aspect);
  return camera;
}

void Rig::SetAspect(Float64 aspect) {
  if (std::exchange(aspect_, aspect) != aspect && framed_) eye_ = framed_->Aim(aspect, side_);
}

void Rig::Frame(const Framing& framing, const std::optional<Vec3f_64>& toCamera) {
  StartMove();
  framed_ = framing;
  side_ = toCamera;
  eye_ = framing.Aim(aspect_, side_);
}

void Rig::Reframe(const Framing& framing) {
  if (!framed_) return;
  framed_ = framing;
  eye_ = framing.Aim(aspect_, side_);
}

void Rig::Widen(Framing more) {
  if (!framed_) return;
  more.Include(*framed_);
  Reframe(more);
}

void Rig::AwaitData(const Bounds& drawn) {
  if (std::exchange(awaitsData_, true)) return;
  known_ = drawn;
  if (!drawn.IsNonEmpty()) framed_.reset();
}

void Rig::FollowData(const Framing& framing, const std::vector<Bounds>& boxes) {
  if (!awaitsData_ || !framing.GetBounds().IsNonEmpty()) return;
  if (std::ranges::any_of(boxes, [&](const Bounds& box) { return LieApart(box, known_); })) {
    framed_ = framing;
    side_.reset();
    eye_ = framing.Aim(aspect_);
  }
}

void Rig::StartMove() {
  StopAwaiting();
  framed_.reset();
  if (earlier_.empty() || earlier_.back() != eye_) earlier_.push_back(eye_);
}

void Rig::GoBack() {
  if (!earlier_.empty() && earlier_.back() == eye_) earlier_.pop_back();
  if (earlier_.empty()) return;
  framed_.reset();
  eye_ = earlier_.back();
  earlier_.pop_back();
}

}  // namespace vizlet::gui
