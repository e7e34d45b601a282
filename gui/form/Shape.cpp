#include "gui/form/Shape.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <vizlet/core/Text.h>
#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/plugin/Settings.h>

#include "gui/form/Values.h"
#include "gui/look/Text.h"
#include "gui/view/Framing.h"

namespace vizlet::gui {
namespace {

using plugin::ParameterKind;

Vec3f_64 GetAxis(IdComponent axis) {
  Vec3f_64 direction(0);
  direction[axis] = 1;
  return direction;
}

std::vector<std::vector<Vec3f_64>> ListEdges(const Bounds& box) {
  std::vector<std::vector<Vec3f_64>> edges;
  for (int corner = 0; corner < 8; ++corner) {
    for (const int step : {1, 2, 4}) {
      if ((corner & step) == 0) edges.push_back({GetCorner(box, corner), GetCorner(box, corner | step)});
    }
  }
  return edges;
}

std::vector<Vec3f_64> TraceCircle(const Vec3f_64& center, Float64 radius, IdComponent axis) {
  std::vector<Vec3f_64> points(65);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Float64 angle = static_cast<Float64>(i) * std::numbers::pi / 32;
    points[i] =
        center +
        (GetAxis((axis + 1) % 3) * std::cos(angle) + GetAxis((axis + 2) % 3) * std::sin(angle)) * radius;
  }
  return points;
}

}  // namespace

std::optional<Shape> Shape::Read(const Session& session, const Node& node,
                                 const plugin::Parameter& parameter) {
  const bool isPlace = parameter.Kind == ParameterKind::Vector && parameter.Name == "point";
  if (parameter.Parts.size() != 2 && !isPlace) return {};
  const plugin::Settings values = FindValues(session, node);
  if (!plugin::IsInUse(parameter, values)) return {};
  const auto read = [&](const plugin::Parameter& part) {
    const std::vector<Float64> numbers = plugin::ParseNumbers(part, values.at(part.Name));
    return Vec3f_64(numbers.front(), numbers[numbers.size() / 2], numbers.back());
  };
  Shape shape;
  shape.declared_ = parameter;
  const engine::DataDescription* data = session.FindData(node.Parent != 0 ? node.Parent : node.Id);
  try {
    if (isPlace) {
      const bool isInMiddle = values.at(parameter.Name).empty() && data != nullptr && data->Box.IsNonEmpty();
      shape.declared_.Parts = {parameter};
      shape.first_ = shape.second_ = isInMiddle ? data->Box.Center() : read(parameter);
    } else {
      shape.first_ = read(parameter.Parts[0]);
      shape.second_ = read(parameter.Parts[1]);
    }
  } catch (const cont::ErrorUsage&) {
    return {};
  }
  if (parameter.Kind == ParameterKind::Plane) {
    if (!std::isnormal(Magnitude(shape.second_))) return {};
    Normalize(shape.second_);
  }
  const bool hasBox = data != nullptr && GetDiagonal(data->Box) > 0;
  shape.data_ = hasBox ? data->Box : Bounds(shape.first_ - Vec3f_64(1), shape.first_ + Vec3f_64(1));
  return shape;
}

plugin::Settings::value_type Shape::Set(std::size_t part, const Vec3f_64& value) const {
  const bool isNormal = declared_.Kind == ParameterKind::Plane && part == 1;
  const bool isRadius = declared_.Kind == ParameterKind::Sphere && part == 1;
  const Vec3f_64& old = part == 0 ? first_ : second_;
  std::string text;
  for (IdComponent axis = 0; axis < (isRadius ? 1 : 3); ++axis) {
    // What has not moved is not rounded, so that a point stays in the plane of flat data.
    const Float64 span = isNormal ? 1 : GetDiagonal(data_);
    const bool stays = !isNormal && std::abs(value[axis] - old[axis]) < 1e-9 * span;
    text += (axis > 0 ? "," : "") + (stays ? FormatNumber(old[axis]) : WriteRounded(value[axis], span));
  }
  return {declared_.Parts[part].Name, text};
}

Float64 Shape::GetArrowLength() const { return GetDiagonal(data_) / 5; }

Float64 Shape::GetOffset() const { return Dot(first_ - data_.Center(), second_); }

Range Shape::GetOffsetRange() const {
  Range range;
  for (int corner = 0; corner < 8; ++corner)
    range.Include(Dot(GetCorner(data_, corner) - data_.Center(), second_));
  return range;
}

plugin::Settings Shape::WithOffset(Float64 offset) const {
  return {Set(0, first_ + second_ * (offset - GetOffset()))};
}

std::vector<Vec3f_64> Shape::CutBox() const {
  std::vector<Vec3f_64> rim;
  Vec3f_64 sum(0);
  for (const std::vector<Vec3f_64>& edge : ListEdges(data_)) {
    const Float64 from = Dot(edge[0] - first_, second_);
    const Float64 to = Dot(edge[1] - first_, second_);
    if (from == to || from * to > 0) continue;
    rim.push_back(Lerp(edge[0], edge[1], from / (from - to)));
    sum = sum + rim.back();
  }
  if (rim.empty()) return rim;
  const Vec3f_64 middle = sum * (1 / static_cast<Float64>(rim.size()));
  const Vec3f_64 across = Cross(second_, GetAxis(std::abs(second_[0]) < 0.9 ? 0 : 1));
  std::ranges::sort(rim, {}, [&](const Vec3f_64& point) {
    return std::atan2(Dot(point - middle, across), Dot(point - middle, Cross(second_, across)));
  });
  rim.push_back(rim.front());
  return rim;
}

std::vector<std::vector<Vec3f_64>> Shape::Trace() const {
  switch (declared_.Kind) {
    case ParameterKind::Plane:
      return {CutBox(), {first_, first_ + second_ * GetArrowLength()}};
    case ParameterKind::Box:
      return ListEdges({first_, second_});
    case ParameterKind::Sphere:
      return {TraceCircle(first_, second_[0], 0), TraceCircle(first_, second_[0], 1),
              TraceCircle(first_, second_[0], 2)};
    case ParameterKind::Vector: {
      const auto along = [&](IdComponent axis) {
        return std::vector{first_ - GetAxis(axis) * (GetArrowLength() / 2),
                           first_ + GetAxis(axis) * (GetArrowLength() / 2)};
      };
      return {along(0), along(1), along(2)};
    }
    default:
      return {{first_, second_}};
  }
}

std::vector<Grip> Shape::ListGrips(const Vec3f_64& right) const {
  const auto moving = [*this](std::size_t part) {
    return [*this, part](const Vec3f_64& to) { return plugin::Settings{Set(part, to)}; };
  };
  if (declared_.Kind == ParameterKind::Plane) {
    const auto turn = [*this](const Vec3f_64& to) { return plugin::Settings{Set(1, Normal(to - first_))}; };
    return {{first_, second_, moving(0)}, {first_ + second_ * GetArrowLength(), {}, turn}};
  }
  if (declared_.Kind == ParameterKind::Vector) {
    std::vector<Grip> grips{{first_, {}, moving(0)}};
    for (IdComponent axis = 0; const Range& span : {data_.X, data_.Y, data_.Z}) {
      const Vec3f_64 arm = GetAxis(axis++) * (GetArrowLength() / 2);
      const auto slide = [*this, arm](const Vec3f_64& to) { return plugin::Settings{Set(0, to - arm)}; };
      if (span.Length() > 0) grips.push_back({first_ + arm, Normal(arm), slide});
    }
    return grips;
  }
  if (declared_.Kind == ParameterKind::Sphere) {
    const auto size = [*this](const Vec3f_64& to) {
      return plugin::Settings{Set(1, Vec3f_64(Magnitude(to - first_)))};
    };
    return {{first_, {}, moving(0)}, {first_ + right * second_[0], right, size}};
  }
  const Vec3f_64 middle = Lerp(first_, second_, 0.5);
  const auto shift = [*this, middle](const Vec3f_64& to) {
    return plugin::Settings{Set(0, first_ + (to - middle)), Set(1, second_ + (to - middle))};
  };
  std::vector<Grip> grips{{middle, {}, shift}};
  for (const std::size_t part : {0U, 1U}) {
    const Vec3f_64 corner = part == 0 ? first_ : second_;
    if (declared_.Kind == ParameterKind::Line) grips.push_back({corner, {}, moving(part)});
    for (IdComponent axis = 0; declared_.Kind == ParameterKind::Box && axis < 3; ++axis) {
      const auto push = [*this, part, axis, corner](const Vec3f_64& to) {
        Vec3f_64 moved = corner;
        moved[axis] = part == 0 ? std::min(to[axis], second_[axis]) : std::max(to[axis], first_[axis]);
        return plugin::Settings{Set(part, moved)};
      };
      grips.push_back({middle + GetAxis(axis) * (corner[axis] - middle[axis]), GetAxis(axis), push});
    }
  }
  return grips;
}

}  // namespace vizlet::gui
