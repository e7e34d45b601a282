#include "gui/view/Camera.h"

#include <array>
#include <cmath>
#include <numbers>

#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::gui {
namespace {

constexpr std::array<std::pair<const char*, Vec3f_64 Camera::*>, 3> CameraVectors{
    {{"camera-position", &Camera::Position}, {"camera-focus", &Camera::Focus}, {"camera-up", &Camera::Up}}};

}  // namespace

Float64 Camera::GetSlope() { return std::tan(Angle * std::numbers::pi / 360); }

Float64 Camera::GetHalfHeight() const { return Magnitude(Focus - Position) * GetSlope(); }

std::optional<Camera> Camera::Read(const pipeline::Properties& properties) {
  Camera camera;
  for (const auto& [name, vector] : CameraVectors) {
    const auto numbers = pipeline::GetProperty<std::vector<Float64>>(properties, name, {});
    if (numbers.size() != 3) return {};
    camera.*vector = {numbers[0], numbers[1], numbers[2]};
  }
  if (!std::isnormal(Magnitude(Cross(camera.Focus - camera.Position, camera.Up)))) return {};
  return camera;
}

void Camera::WriteInto(pipeline::Properties& properties) const {
  for (const auto& [name, vector] : CameraVectors) {
    const Vec3f_64& numbers = this->*vector;
    if (std::isfinite(ReduceSum(numbers))) properties[name] = std::vector{numbers[0], numbers[1], numbers[2]};
  }
}

Projection::Projection(const Camera& camera, bool isParallel, const QSizeF& size, const QPointF& corner)
    : camera_(camera),
      isParallel_(isParallel),
      size_(size),
      middle_(corner + QPointF(size.width(), size.height()) / 2),
      forward_(Normal(camera.Focus - camera.Position)),
      right_(Normal(Cross(forward_, camera.Up))),
      up_(Cross(right_, forward_)) {}

Float64 Projection::GetDepth(const Vec3f_64& point) const { return Dot(point - camera_.Position, forward_); }

Float64 Projection::GetPixelSize(Float64 depth) const {
  return 2 * (isParallel_ ? camera_.GetHalfHeight() : depth * Camera::GetSlope()) / size_.height();
}

std::optional<QPointF> Projection::ToPixel(const Vec3f_64& point) const {
  const Float64 pixel = GetPixelSize(GetDepth(point));
  const Vec3f_64 offset = point - camera_.Position;
  const QPointF place(middle_.x() + Dot(offset, right_) / pixel, middle_.y() - Dot(offset, up_) / pixel);
  if (pixel > 0 && place.manhattanLength() < 1e7) return place;
  return {};
}

Vec3f_64 Projection::ToPoint(const QPointF& pixel, Float64 depth) const {
  const Vec3f_64 across = right_ * (pixel.x() - middle_.x()) + up_ * (middle_.y() - pixel.y());
  return camera_.Position + forward_ * depth + across * GetPixelSize(depth);
}

}  // namespace vizlet::gui
