#include "glyphs/Steps.h"

namespace vizlet::flow {
namespace {

/// A place and a normal, each along the x axis and away from it.
struct Outline {
  Vec2f_64 Place;
  Vec2f_64 Normal;
};

/// Adds the smooth surface that an outline sweeps round the x axis.
void AddTurned(const std::vector<Outline>& outline, Id sides, Shape& shape) {
  for (std::size_t ring = 0; ring < outline.size(); ++ring) {
    const Id first = std::ssize(shape.Points);
    for (Id side = 0; side < sides; ++side) {
      const Float64 angle = TwoPi() * static_cast<Float64>(side) / static_cast<Float64>(sides);
      const auto turned = [&](const Vec2f_64& flat) {
        return Vec3f_64(flat[0], flat[1] * Cos(angle), flat[1] * Sin(angle));
      };
      shape.Points.push_back(turned(outline[ring].Place));
      shape.Normals.push_back(turned(outline[ring].Normal));
      if (ring == 0) continue;
      const Id here = first + side;
      const Id next = first + (side + 1) % sides;
      if (outline[ring - 1].Place[1] > 0)
        shape.Corners.insert(shape.Corners.end(), {here - sides, next - sides, next});
      if (outline[ring].Place[1] > 0) shape.Corners.insert(shape.Corners.end(), {here - sides, next, here});
    }
  }
}

/// The solid of an outline with sharp corners.
Shape TurnCorners(const std::vector<Vec2f_64>& corners, Id sides) {
  Shape shape;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const Vec2f_64 along = Normal(corners[i] - corners[i - 1]);
    const Vec2f_64 normal(-along[1], along[0]);
    AddTurned({{corners[i - 1], normal}, {corners[i], normal}}, sides, shape);
  }
  return shape;
}

Shape MakeSphere() {
  constexpr int bands = 8;
  std::vector<Outline> outline(bands + 1);
  for (int ring = 0; Outline & point : outline) {
    const Vec2f_64 normal(-Cos(Pi() * ring / bands), Sin(Pi() * (ring % bands) / bands));
    point = {normal / 2, normal};
    ++ring;
  }
  Shape shape;
  AddTurned(outline, 12, shape);
  return shape;
}

Shape MakeCube() {
  Shape shape;
  for (IdComponent face = 0; face < 6; ++face) {
    const Float64 side = face < 3 ? 1 : -1;
    const auto placed = [&](const Vec3f_64& at) {
      return Vec3f_64(at[face % 3], at[(face + 1) % 3], at[(face + 2) % 3]);
    };
    for (const Id corner : {0, 1, 2, 0, 2, 3}) shape.Corners.push_back(4 * face + corner);
    for (const Vec2f_64& corner : {Vec2f_64(-1, -1), Vec2f_64(1, -1), Vec2f_64(1, 1), Vec2f_64(-1, 1)}) {
      shape.Points.push_back(placed({side, side * corner[0], corner[1]}) / 2);
      shape.Normals.push_back(placed({side, 0, 0}));
    }
  }
  return shape;
}

}  // namespace

Shape MakeShape(const std::string& name) {
  if (name == "arrow") return TurnCorners({{0, 0}, {0, 0.035}, {0.65, 0.035}, {0.65, 0.11}, {1, 0}}, 8);
  if (name == "cone") return TurnCorners({{-0.5, 0}, {-0.5, 0.25}, {0.5, 0}}, 12);
  if (name == "sphere") return MakeSphere();
  if (name == "cube") return MakeCube();
  return {{{0, 0, 0}, {1, 0, 0}}, {}, {0, 1}};
}

}  // namespace vizlet::flow
