// A cavity is filled with cones: from one of its corners, or else from a new point that sees all of its
// walls. Where there is none, a new point takes the walls that it does see, which leaves smaller cavities in
// the shadows.
#include "triangulate/FillPolyhedron.h"

#include <algorithm>

#include "triangulate/Cavity.h"

namespace vizlet::reshape {
namespace {

/// How many tests of a wall against a cone one polyhedron may cost.
constexpr Id MostEffort = 300'000'000;
constexpr std::size_t ProbesPerStep = 24;

bool HasCorner(const Id3& wall, Id corner) {
  return wall[0] == corner || wall[1] == corner || wall[2] == corner;
}

std::vector<Id> ListCorners(const Walls& walls) {
  std::vector<Id> corners;
  for (const Id3& wall : walls) corners.insert(corners.end(), {wall[0], wall[1], wall[2]});
  std::ranges::sort(corners);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  return corners;
}

class Filler {
public:
  Filler(const Walls& triangles, const exec::ArrayPortalAnyPoints<Float64>& points, Filling& filling)
      : filling_(filling), ids_(ListCorners(triangles)), outer_(triangles) {
    for (const Id id : ids_) places_.push_back(points.Get(id) - points.Get(ids_[0]));
    for (Id3& wall : outer_) {
      for (IdComponent i = 0; i < 3; ++i) wall[i] = std::ranges::lower_bound(ids_, wall[i]) - ids_.begin();
    }
  }

  bool Fill() {
    if (!(places_.GetVolume(outer_) > 0)) {
      AddCones(outer_, 0);
      return true;
    }
    if (FillFromCorner(outer_)) return true;
    Round();
    bool isSound = true;
    std::size_t stepsLeft = 20 + 4 * outer_.size();
    for (std::vector<Walls> cavities{outer_}; !cavities.empty();) {
      Walls walls = std::move(cavities.back());
      cavities.pop_back();
      if (FillFromCorner(walls)) continue;
      if (const std::optional<Vec3f_64> lookout = FindLookout(places_, walls, places_.GetMiddle(walls))) {
        AddCones(walls, AddPoint(*lookout));
      } else if (stepsLeft > 0 && Advance(walls)) {
        --stepsLeft;
        for (const Walls& cavity : SplitCavities(places_, walls)) cavities.push_back(cavity);
      } else {
        AddCones(walls, walls[0][0]);
        isSound = false;
      }
    }
    return isSound;
  }

private:
  /// Stretches the places until they spread alike in every direction, so that a thin cell is like any other.
  void Round() {
    const Vec3f_64 middle = places_.GetMiddle(outer_);
    for (Vec3f_64& place : places_) place -= middle;
    const auto covariance = [&](IdComponent a, IdComponent b) {
      Float64 sum = 0;
      for (const Vec3f_64& place : places_) sum += place[a] * place[b];
      return sum / static_cast<Float64>(places_.size());
    };
    for (IdComponent axis = 0; axis < 3; ++axis) {
      for (IdComponent earlier = 0; earlier < axis; ++earlier) {
        const Float64 share = covariance(axis, earlier);
        for (Vec3f_64& place : places_) place[axis] -= share * place[earlier];
      }
      const Float64 spread = std::sqrt(covariance(axis, axis));
      for (Vec3f_64& place : places_) place[axis] /= spread;
    }
  }

  /// The lowest corner comes first: a convex face is a fan from its own lowest, so no cone from there is
  /// flat.
  bool FillFromCorner(const Walls& walls) {
    const Float64 flat = std::abs(places_.GetVolume(walls)) * 1e-6 / static_cast<Float64>(walls.size());
    for (const Id corner : ListCorners(walls)) {
      const auto sees = [&](const Id3& wall) {
        return HasCorner(wall, corner) || places_.GetConeVolume(wall, places_.At(corner)) > flat;
      };
      if (!std::ranges::all_of(walls, sees)) continue;
      AddCones(walls, corner);
      return true;
    }
    return false;
  }

  /// Fills what the best of some new points sees, and makes `walls` those of the rest.
  bool Advance(Walls& walls) {
    Vec3f_64 best(0);
    Walls bestSeen;
    std::pair<Id, Float64> bestGain{std::numeric_limits<Id>::min(), 0};
    const auto consider = [&](const Vec3f_64& apex) {
      if ((effort_ += std::ssize(walls) * std::ssize(walls)) > MostEffort) return;
      Walls seen = FindVisibleWalls(places_, walls, apex);
      Float64 thinnest = std::numeric_limits<Float64>::max();
      for (const Id3& wall : seen) thinnest = std::min(thinnest, places_.GetConeVolume(wall, apex));
      const std::pair gain{std::ssize(seen) - std::ssize(FindRim(seen)), thinnest};
      if (seen.empty() || gain <= bestGain) return;
      best = apex;
      bestSeen = std::move(seen);
      bestGain = gain;
    };
    const std::size_t stride = 1 + walls.size() / ProbesPerStep;
    for (std::size_t i = places_.size() % stride; i < walls.size() && effort_ <= MostEffort; i += stride) {
      const Vec3f_64 inside = StepInside(places_, walls, walls[i]);
      consider(inside);
      // A point that sees all the walls at both ends of an edge leaves fewer walls behind.
      Walls near;
      const auto edge = static_cast<IdComponent>(i % 3);
      std::ranges::copy_if(walls, std::back_inserter(near), [&](const Id3& wall) {
        return HasCorner(wall, walls[i][edge]) || HasCorner(wall, walls[i][(edge + 1) % 3]);
      });
      if (const std::optional<Vec3f_64> lookout = FindLookout(places_, near, inside)) consider(*lookout);
    }
    if (bestSeen.empty()) return false;
    const Id apex = AddPoint(best);
    AddCones(bestSeen, apex);
    for (const Id3& wall : bestSeen) walls.erase(std::ranges::find(walls, wall));
    for (const Id2& edge : FindRim(bestSeen)) walls.emplace_back(edge[0], edge[1], apex);
    return true;
  }

  void AddCones(const Walls& walls, Id apex) {
    for (const Id3& wall : walls) {
      if (!HasCorner(wall, apex))
        filling_.Tetrahedra.emplace_back(IdOf(wall[0]), IdOf(wall[2]), IdOf(wall[1]), IdOf(apex));
    }
  }

  /// The cones from any corner to the outer walls cover the polyhedron. The point's weights are those in the
  /// nearest corner's cone that holds it.
  Id AddPoint(const Vec3f_64& place) {
    const auto cornerCount = std::ranges::count_if(ids_, [](Id id) { return id >= 0; });
    const Id apex =
        std::ranges::min_element(places_.begin(), places_.begin() + cornerCount, {},
                                 [&](const Vec3f_64& corner) { return MagnitudeSquared(corner - place); }) -
        places_.begin();
    InnerPoint point{Id4(IdOf(apex)), {1, 0, 0, 0}};
    Float64 bestLeast = -1;
    for (const Id3& wall : outer_) {
      const Float64 volume = places_.GetConeVolume(wall, places_.At(apex));
      if (volume < 1e-12) continue;
      const auto share = [&](const Id3& opposite) { return places_.GetConeVolume(opposite, place) / volume; };
      const Vec4f_64 weights(share(wall), share({wall[2], wall[1], apex}), share({wall[0], wall[2], apex}),
                             share({wall[1], wall[0], apex}));
      if (const Float64 least = std::min({weights[0], weights[1], weights[2], weights[3]});
          least > bestLeast) {
        bestLeast = least;
        point.Sources = {IdOf(apex), IdOf(wall[0]), IdOf(wall[1]), IdOf(wall[2])};
        point.Weights = weights;
      }
    }
    ids_.push_back(-1 - std::ssize(filling_.InnerPoints));
    filling_.InnerPoints.push_back(point);
    places_.push_back(place);
    return std::ssize(places_) - 1;
  }

  Id IdOf(Id place) const { return ids_[static_cast<std::size_t>(place)]; }

  Filling& filling_;
  std::vector<Id> ids_;
  Places places_;
  Walls outer_;
  Id effort_ = 0;
};

}  // namespace

bool FillPolyhedron(const std::vector<Id3>& triangles, const exec::ArrayPortalAnyPoints<Float64>& points,
                    Filling& filling) {
  return triangles.empty() || Filler(triangles, points, filling).Fill();
}

}  // namespace vizlet::reshape
