#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "gui/document/Session.h"

namespace vizlet::gui {

/// A point of a shape that can be dragged.
struct Grip {
  Vec3f_64 At;
  /// The direction that it slides in, of length 1. Unset, it moves across the view.
  std::optional<Vec3f_64> Along;
  /// The settings that put it somewhere else.
  std::function<plugin::Settings(const Vec3f_64& to)> MoveTo;
};

/// The geometry of a plane, box, sphere or line parameter, or of a place: a vector called `point`, which
/// without a value is the middle of the data.
class Shape {
public:
  /// Unset for another kind, for one that is not in use, and while its values are unknown or wrong.
  static std::optional<Shape> Read(const Session& session, const Node& node,
                                   const plugin::Parameter& parameter);

  /// Chains of points that show it.
  std::vector<std::vector<Vec3f_64>> Trace() const;
  /// `right` is the direction of the view's right side.
  std::vector<Grip> ListGrips(const Vec3f_64& right) const;

  /// For a plane: how far it lies from the middle of the data along its normal, how far it can lie and still
  /// meet the data's box, and the settings that move it.
  Float64 GetOffset() const;
  Range GetOffsetRange() const;
  plugin::Settings WithOffset(Float64 offset) const;

private:
  /// The setting of the first or second part.
  plugin::Settings::value_type Set(std::size_t part, const Vec3f_64& value) const;
  Float64 GetArrowLength() const;
  std::vector<Vec3f_64> CutBox() const;

  plugin::Parameter declared_;
  /// The two parts. A normal has length 1, and a radius is in every component.
  Vec3f_64 first_;
  Vec3f_64 second_;
  /// The box of the filter's input.
  Bounds data_;
};

}  // namespace vizlet::gui
