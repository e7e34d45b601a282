#pragma once

#include <optional>

#include <QPointF>
#include <QSizeF>

#include <vizlet/pipeline/Graph.h>

namespace vizlet::gui {

/// Where the view is seen from.
struct Camera {
  /// From the bottom of the view to its top, in degrees.
  static constexpr Float64 Angle = 30;

  Vec3f_64 Position{0, 0, 1};
  Vec3f_64 Focus{0, 0, 0};
  Vec3f_64 Up{0, 1, 0};

  /// Half the height that is seen at the focus, with either projection.
  Float64 GetHalfHeight() const;
  /// The tangent of half the angle.
  static Float64 GetSlope();

  /// Unset unless a graph's `View` holds a camera that can be used.
  static std::optional<Camera> Read(const pipeline::Properties& properties);
  void WriteInto(pipeline::Properties& properties) const;

  bool operator==(const Camera&) const = default;
};

/// Takes places in the data to pixels of a picture, and back.
class Projection {
public:
  /// `corner` is the top left pixel of the view within the picture.
  Projection(const Camera& camera, bool isParallel, const QSizeF& size, const QPointF& corner = {});

  const QSizeF& GetSize() const { return size_; }
  /// Of length 1.
  const Vec3f_64& GetRight() const { return right_; }
  const Vec3f_64& GetUp() const { return up_; }
  const Vec3f_64& GetForward() const { return forward_; }

  /// How far in front of the camera a point lies.
  Float64 GetDepth(const Vec3f_64& point) const;
  /// The length of a pixel at that depth.
  Float64 GetPixelSize(Float64 depth) const;
  /// Unset for a point behind the camera.
  std::optional<QPointF> ToPixel(const Vec3f_64& point) const;
  Vec3f_64 ToPoint(const QPointF& pixel, Float64 depth) const;

private:
  Camera camera_;
  bool isParallel_;
  QSizeF size_;
  QPointF middle_;
  Vec3f_64 forward_;
  Vec3f_64 right_;
  Vec3f_64 up_;
};

}  // namespace vizlet::gui
