// What is left of a simplex is a list of convex pieces. Each simplex of the cover splits them along its sides
// in turn: what lies outside a side is kept, and what lies inside all of them is dropped.
#include "contour/Uncovered.h"

namespace vizlet::cut {
namespace {

/// Overlaps and gaps that are narrower than this share of a simplex come from the rounding of its corners.
constexpr Float64 NegligibleShare = 1e-5;

/// A convex polygon, or the ends of a line, as weights of a simplex's corners.
using Patch = std::vector<Vec3f_64>;

/// How far each of a simplex's corners lies inside a side of the cover.
using Depths = Vec3f_64;

Bounds BoundsOf(const Simplex& simplex) {
  Bounds bounds;
  for (IdComponent corner = 0; corner < 3; ++corner) bounds.Include(simplex[corner]);
  return bounds;
}

Depths MeasureDepths(const Simplex& simplex, const Vec3f_64& on, const Vec3f_64& inwards) {
  return {Dot(simplex[0] - on, inwards), Dot(simplex[1] - on, inwards), Dot(simplex[2] - on, inwards)};
}

/// The sides of `cover`. There are none if it has no size, or is a line that does not run along `simplex`.
std::vector<Depths> ListCoverSides(const Simplex& cover, const Simplex& simplex, IdComponent dimension,
                                   Float64 slack) {
  if (dimension == 1) {
    if (cover[0] == cover[1]) return {};
    const bool isLonger = MagnitudeSquared(cover[1] - cover[0]) > MagnitudeSquared(simplex[1] - simplex[0]);
    const Simplex& longer = isLonger ? cover : simplex;
    const Vec3f_64 along = Normal(longer[1] - longer[0]);
    for (IdComponent end = 0; end < 2; ++end) {
      if (Magnitude(Cross((isLonger ? simplex : cover)[end] - longer[0], along)) > slack) return {};
    }
    const Vec3f_64 forward = Dot(cover[1] - cover[0], along) > 0 ? along : -along;
    return {MeasureDepths(simplex, cover[0], forward), MeasureDepths(simplex, cover[1], -forward)};
  }
  const Vec3f_64 normal = TriangleNormal(cover[0], cover[1], cover[2]);
  if (MagnitudeSquared(normal) == 0) return {};
  std::vector<Depths> sides(3);
  for (IdComponent i = 0; Depths & side : sides) {
    side = MeasureDepths(simplex, cover[i], Normal(Cross(normal, cover[(i + 1) % 3] - cover[i])));
    ++i;
  }
  return sides;
}

bool ReachesInto(const Patch& patch, const Depths& side, Float64 slack) {
  return std::ranges::any_of(patch, [&](const Vec3f_64& corner) { return Dot(corner, side) > slack; });
}

Patch KeepInside(const Patch& patch, const Depths& side, Float64 slack) {
  Patch kept;
  for (std::size_t i = 0; i < patch.size(); ++i) {
    const Vec3f_64& next = patch[(i + 1) % patch.size()];
    const Float64 from = Dot(patch[i], side);
    const Float64 to = Dot(next, side);
    if (from >= -slack) kept.push_back(patch[i]);
    const bool isLineEnd = patch.size() == 2 && i == 1;
    if (!isLineEnd && Min(from, to) < -slack && Max(from, to) > slack)
      kept.push_back(Lerp(patch[i], next, from / (from - to)));
  }
  return kept;
}

/// Adds to `left` what `patch` has outside the sides. False if that is all of it.
bool TakeAway(const Patch& patch, const std::vector<Depths>& sides, Float64 slack, std::vector<Patch>& left) {
  const std::size_t before = left.size();
  Patch inside = patch;
  for (const Depths& side : sides) {
    if (!ReachesInto(inside, side, slack)) {
      left.resize(before);
      left.push_back(patch);
      return false;
    }
    if (!ReachesInto(inside, -side, slack)) continue;
    left.push_back(KeepInside(inside, -side, slack));
    inside = KeepInside(inside, side, slack);
  }
  return true;
}

}  // namespace

Cover::Cover(std::vector<Simplex> simplices, IdComponent dimension, const Vec3f_64& normal)
    : dimension_(dimension),
      across_(FindNearestAxis(normal)),
      simplices_(std::move(simplices)),
      tree_(FlattenAll()) {}

Simplex Cover::Flatten(Simplex simplex) const {
  for (IdComponent corner = 0; corner < 3; ++corner) simplex[corner][across_] = 0;
  return simplex;
}

std::vector<Bounds> Cover::FlattenAll() {
  std::vector<Bounds> boxes;
  boxes.reserve(simplices_.size());
  for (Simplex& simplex : simplices_) boxes.push_back(BoundsOf(simplex = Flatten(simplex)));
  return boxes;
}

Cover::Rest Cover::TakeFrom(const Simplex& simplex) const {
  const Simplex flat = Flatten(simplex);
  const Bounds bounds = BoundsOf(flat);
  const Float64 length = Magnitude(bounds.MaxCorner() - bounds.MinCorner());
  const Float64 width =
      dimension_ == 2 ? Magnitude(TriangleNormal(flat[0], flat[1], flat[2])) / length : length;
  const Float64 slack = NegligibleShare * width + 1e-14 * Magnitude(flat[0]);
  if (dimension_ > 0 && !(width > 2 * slack)) return {false, {}};

  std::vector<Patch> patches{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  patches[0].resize(static_cast<std::size_t>(dimension_) + 1);
  Rest rest;
  tree_.ForEachTouching(cont::Widen(bounds, slack), [&](Id index) {
    if (patches.empty()) return;
    const std::vector<Depths> sides =
        dimension_ > 0 ? ListCoverSides(simplices_[static_cast<std::size_t>(index)], flat, dimension_, slack)
                       : std::vector<Depths>();
    if (dimension_ > 0 && sides.empty()) return;
    std::vector<Patch> left;
    for (const Patch& patch : patches) rest.IsWhole &= !TakeAway(patch, sides, slack, left);
    patches = std::move(left);
  });
  if (rest.IsWhole) return rest;
  for (const Patch& patch : patches) {
    if (dimension_ == 1) rest.Parts.emplace_back(patch.front(), patch.back(), patch.back());
    for (std::size_t i = 2; i < patch.size(); ++i) rest.Parts.emplace_back(patch[0], patch[i - 1], patch[i]);
  }
  return rest;
}

}  // namespace vizlet::cut
