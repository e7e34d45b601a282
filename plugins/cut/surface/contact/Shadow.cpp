#include "surface/contact/Shadow.h"

#include <algorithm>

namespace vizlet::cut::skin {
namespace {

Float64 SignedAreaOf(const Shadow& polygon) {
  Float64 twice = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) twice += Turn(polygon[0], polygon[i - 1], polygon[i]);
  return twice / 2;
}

/// The part to the left of the line through `from` and `to`. A corner within `snap` of it counts as on it.
Shadow KeepLeft(const Shadow& polygon, const Vec2f_64& from, const Vec2f_64& to, Float64 snap = 0) {
  Shadow left;
  if (polygon.empty()) return left;
  left.reserve(polygon.size() + 1);
  const auto sideOf = [&, least = snap * Magnitude(to - from)](const Vec2f_64& place) {
    const Float64 side = Turn(from, to, place);
    return Abs(side) <= least ? 0 : side;
  };
  Vec2f_64 before = polygon.back();
  Float64 sideBefore = sideOf(before);
  for (const Vec2f_64& corner : polygon) {
    const Float64 side = sideOf(corner);
    if (Min(side, sideBefore) < 0 && Max(side, sideBefore) > 0)
      left.push_back(Lerp(before, corner, sideBefore / (sideBefore - side)));
    if (side >= 0) left.push_back(corner);
    before = corner;
    sideBefore = side;
  }
  return left;
}

/// The area of a strip of this width that is as long as the polygon.
Float64 MeasureSliver(const Shadow& polygon, Float64 width) {
  Float64 perimeter = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i)
    perimeter += Magnitude(polygon[(i + 1) % polygon.size()] - polygon[i]);
  return width * perimeter / 2;
}

/// Splits the piece along a side of one cover, and goes on with each half, until a piece is in a cover or in
/// none. The middle one of covers in order halves them.
void AddUncovered(const Shadow& piece, std::vector<const Shadow*> covers, Float64 tolerance,
                  std::vector<Shadow>& rest) {
  const auto isSliver = [&](const Shadow& polygon) {
    return Abs(SignedAreaOf(polygon)) <= MeasureSliver(polygon, tolerance);
  };
  const Float64 sliver = MeasureSliver(piece, tolerance);
  std::erase_if(covers, [&](const Shadow* cover) {
    return MeasureOverlap(piece, *cover) <= Min(sliver, MeasureSliver(*cover, tolerance));
  });
  if (covers.empty()) return rest.push_back(piece);
  const Shadow& cover = *covers[covers.size() / 2];
  for (std::size_t i = 0; i < cover.size(); ++i) {
    const Vec2f_64& from = cover[i];
    const Vec2f_64& to = cover[(i + 1) % cover.size()];
    if (from == to) continue;
    const Shadow left = KeepLeft(piece, from, to, tolerance);
    const Shadow right = KeepLeft(piece, to, from, tolerance);
    if (isSliver(left) || isSliver(right)) continue;
    AddUncovered(left, covers, tolerance, rest);
    return AddUncovered(right, std::move(covers), tolerance, rest);
  }
}

}  // namespace

Float64 MeasureOverlap(const Shadow& a, const Shadow& b) {
  if (a.size() < b.size()) return MeasureOverlap(b, a);
  // The triangles of a fan add up to any polygon, if those that run backwards are taken away.
  Float64 area = 0;
  for (std::size_t i = 2; i < b.size(); ++i) {
    const Float64 turn = Turn(b[0], b[i - 1], b[i]);
    if (turn == 0) continue;
    const Vec2f_64& second = b[turn > 0 ? i - 1 : i];
    const Vec2f_64& third = b[turn > 0 ? i : i - 1];
    const Float64 part =
        SignedAreaOf(KeepLeft(KeepLeft(KeepLeft(a, b[0], second), second, third), third, b[0]));
    area += turn > 0 ? part : -part;
  }
  return Abs(area);
}

bool Surrounds(const Shadow& convex, const Vec2f_64& place, Float64 margin) {
  for (std::size_t i = 0; i < convex.size(); ++i) {
    const Vec2f_64& next = convex[(i + 1) % convex.size()];
    if (Turn(convex[i], next, place) < -margin * Magnitude(next - convex[i])) return false;
  }
  return true;
}

std::vector<Shadow> Subtract(const Shadow& whole, std::span<const Shadow> covers, Float64 tolerance) {
  std::vector<const Shadow*> inOrder;
  inOrder.reserve(covers.size());
  for (const Shadow& cover : covers) inOrder.push_back(&cover);
  std::ranges::sort(inOrder, [](const Shadow* a, const Shadow* b) { return *a < *b; });
  std::vector<Shadow> rest;
  AddUncovered(whole, std::move(inOrder), tolerance, rest);
  return rest;
}

}  // namespace vizlet::cut::skin
