#pragma once

#include <vizlet/core/CellTraits.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::exec::detail {

// Cell mathematics is done in double precision whatever the data's type, so that it is compiled once
// and thin cells keep their digits.

/// A polygon of more than four points, and each end of a prism, is a fan of triangles about the mean
/// of its points. This is their number, or 0 for any other shape that is at its simplest.
VIZLET_EXEC constexpr IdComponent FanSize(UInt8 shape, IdComponent count) {
  if (shape == CELL_SHAPE_POLYGON) return count;
  return shape == CELL_SHAPE_PENTAGONAL_PRISM || shape == CELL_SHAPE_HEXAGONAL_PRISM ? count / 2 : 0;
}

/// The way from the middle of a fan to one of its points, which lie on the circle inside the unit square.
VIZLET_EXEC inline Vec2f_64 FanSpoke(IdComponent point, IdComponent size) {
  const Float64 angle = TwoPi() * (point % size) / size;
  return {std::cos(angle) / 2, std::sin(angle) / 2};
}

/// The weight of one point of a cell at some place, and its derivatives by the parametric coordinates.
struct Weight {
  Float64 Value = 0;
  Float64 Slope[3] = {};
};

/// The weights of a cell's points at one place. Only those from `First` up to `End` have any.
class ShapeFunctions {
public:
  IdComponent First = 0;
  IdComponent End;

  /// `shape` is at its simplest. In a fan, `sector` extends one triangle's functions over the plane;
  /// without it, the triangle that holds `at` is used.
  VIZLET_EXEC ShapeFunctions(UInt8 shape, IdComponent count, const Vec3f_64& at, IdComponent sector = -1)
      : End(count), shape_(shape), fan_(FanSize(shape, count)), r_(at[0]), s_(at[1]), t_(at[2]) {
    if (shape == CELL_SHAPE_POLY_LINE) {
      segments_ = count - 1;
      First = Floored(r_ * segments_, count - 2);
      End = First + 2;
    } else if (fan_ > 0) {
      EnterFan(sector);
    }
  }

  VIZLET_EXEC Weight operator()(IdComponent point) const {
    switch (shape_) {
      case CELL_SHAPE_LINE:
        return {point == 0 ? 1 - r_ : r_, {point == 0 ? -1.0 : 1.0, 0, 0}};
      case CELL_SHAPE_POLY_LINE:
        return point == First ? Weight{First + 1 - r_ * segments_, {-segments_, 0, 0}}
                              : Weight{r_ * segments_ - First, {segments_, 0, 0}};
      case CELL_SHAPE_TRIANGLE:
        return OfTriangle(point);
      case CELL_SHAPE_POLYGON:
        return OfFan(point);
      case CELL_SHAPE_PIXEL:
        return OfSquare(point);
      case CELL_SHAPE_QUAD:
        return OfSquare(SwapFarCorners(point));
      case CELL_SHAPE_TETRA:
        if (point == 0) return {1 - r_ - s_ - t_, {-1, -1, -1}};
        return point == 3 ? Weight{t_, {0, 0, 1}} : OfTriangle(point);
      case CELL_SHAPE_VOXEL:
        return Extrude(OfSquare(point), point >= 4);
      case CELL_SHAPE_HEXAHEDRON:
        return Extrude(OfSquare(SwapFarCorners(point)), point >= 4);
      case CELL_SHAPE_WEDGE:
        return Extrude(OfTriangle(point % 3), point >= 3);
      case CELL_SHAPE_PYRAMID:
        return point == 4 ? Weight{t_, {0, 0, 1}} : Extrude(OfSquare(SwapFarCorners(point)), false);
      case CELL_SHAPE_PENTAGONAL_PRISM:
      case CELL_SHAPE_HEXAGONAL_PRISM:
        return Extrude(OfFan(point < fan_ ? point : point - fan_), point >= fan_);
      default:
        return {1};
    }
  }

  /// In a fan, the weights of the sector's two outer points without their share of the middle's. Both
  /// are positive in the sector, and their sum is 1 on the rim.
  VIZLET_EXEC Vec2f_64 GetSpokeWeights() const { return {near_.Value, far_.Value}; }

private:
  /// The whole part, between 0 and `most` even for a NaN.
  VIZLET_EXEC static IdComponent Floored(Float64 value, IdComponent most) {
    return value > 0 ? static_cast<IdComponent>(Min(value, most)) : 0;
  }

  VIZLET_EXEC void EnterFan(IdComponent sector) {
    const Float64 x = r_ - 0.5;
    const Float64 y = s_ - 0.5;
    if (sector < 0) {
      const Float64 turns = std::atan2(y, x) / TwoPi();
      sector = Floored((turns < 0 ? turns + 1 : turns) * fan_, fan_ - 1);
    }
    sector_ = sector;
    const Vec2f_64 a = FanSpoke(sector, fan_);
    const Vec2f_64 b = FanSpoke(sector + 1, fan_);
    const Float64 area = a[0] * b[1] - a[1] * b[0];
    near_ = {(x * b[1] - y * b[0]) / area, {b[1] / area, -b[0] / area, 0}};
    far_ = {(y * a[0] - x * a[1]) / area, {-a[1] / area, a[0] / area, 0}};
  }

  VIZLET_EXEC Weight OfFan(IdComponent point) const {
    const Float64 share = 1.0 / fan_;
    const Float64 ofNear = (point == sector_ ? 1 : 0) - share;
    const Float64 ofFar = (point == (sector_ + 1 == fan_ ? 0 : sector_ + 1) ? 1 : 0) - share;
    return {share + ofNear * near_.Value + ofFar * far_.Value,
            {ofNear * near_.Slope[0] + ofFar * far_.Slope[0], ofNear * near_.Slope[1] + ofFar * far_.Slope[1],
             0}};
  }

  VIZLET_EXEC Weight OfTriangle(IdComponent point) const {
    if (point == 0) return {1 - r_ - s_, {-1, -1, 0}};
    return point == 1 ? Weight{r_, {1, 0, 0}} : Weight{s_, {0, 1, 0}};
  }

  /// The two lowest bits of `corner` are its r and its s.
  VIZLET_EXEC Weight OfSquare(IdComponent corner) const {
    const bool right = (corner & 1) != 0;
    const bool back = (corner & 2) != 0;
    const Float64 alongR = right ? r_ : 1 - r_;
    const Float64 alongS = back ? s_ : 1 - s_;
    return {alongR * alongS, {right ? alongS : -alongS, back ? alongR : -alongR, 0}};
  }

  VIZLET_EXEC Weight Extrude(const Weight& flat, bool top) const {
    const Float64 alongT = top ? t_ : 1 - t_;
    return {flat.Value * alongT,
            {flat.Slope[0] * alongT, flat.Slope[1] * alongT, top ? flat.Value : -flat.Value}};
  }

  UInt8 shape_;
  IdComponent fan_;
  IdComponent sector_ = 0;
  Float64 r_;
  Float64 s_;
  Float64 t_;
  Float64 segments_ = 1;
  Weight near_;
  Weight far_;
};

}  // namespace vizlet::exec::detail
