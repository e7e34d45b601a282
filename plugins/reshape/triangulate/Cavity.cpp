#include "triangulate/Cavity.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include <vizlet/core/VecVariable.h>

namespace vizlet::reshape {
namespace {

/// The side of a plane to which its unit normal does not point.
struct HalfSpace {
  Vec3f_64 Outwards;
  Float64 Offset;

  HalfSpace(const Vec3f_64& a, const Vec3f_64& b, const Vec3f_64& c)
      : Outwards(Normal(TriangleNormal(a, b, c))), Offset(Dot(Outwards, a)) {}
  Float64 GetDepth(const Vec3f_64& place) const { return Offset - Dot(Outwards, place); }
};

HalfSpace InnerSide(const Places& places, const Id3& wall) {
  return {places.At(wall[0]), places.At(wall[1]), places.At(wall[2])};
}

/// Whether any of a triangle is left after cutting away all that is not clearly inside the tetrahedron.
bool Intrudes(const std::array<HalfSpace, 4>& tetrahedron, const Vec<Vec3f_64, 3>& triangle) {
  constexpr Float64 clearly = 1e-10;
  for (const HalfSpace& side : tetrahedron) {
    if (std::max({side.GetDepth(triangle[0]), side.GetDepth(triangle[1]), side.GetDepth(triangle[2])}) <=
        clearly)
      return false;
  }
  // Each cut adds one corner, or under rounding up to half as many again.
  VecVariable<Vec3f_64, 16> left(triangle);
  for (const HalfSpace& side : tetrahedron) {
    VecVariable<Vec3f_64, 16> kept;
    for (IdComponent i = 0, count = left.GetNumberOfComponents(); i < count; ++i) {
      const Vec3f_64& next = left[(i + 1) % count];
      const Float64 here = side.GetDepth(left[i]) - clearly;
      const Float64 there = side.GetDepth(next) - clearly;
      if (here > 0) kept.Append(left[i]);
      if ((here > 0) != (there > 0)) kept.Append(Lerp(left[i], next, here / (here - there)));
    }
    left = kept;
  }
  return left.GetNumberOfComponents() > 0;
}

}  // namespace

Float64 Places::GetVolume(const Walls& walls) const {
  Float64 volume = 0;
  for (const Id3& wall : walls) volume += GetConeVolume(wall, At(walls[0][0]));
  return volume;
}

Vec3f_64 Places::GetMiddle(const Walls& walls) const {
  Vec3f_64 sum(0);
  for (const Id3& wall : walls) sum += At(wall[0]) + At(wall[1]) + At(wall[2]);
  return sum / static_cast<Float64>(3 * walls.size());
}

std::optional<Vec3f_64> FindLookout(const Places& places, const Walls& walls, Vec3f_64 start) {
  std::vector<HalfSpace> sides;
  sides.reserve(walls.size());
  for (const Id3& wall : walls) sides.push_back(InnerSide(places, wall));
  // Steps away from the nearest wall, again and again, and settles for less room each time that leads
  // nowhere.
  for (int shrink = 1; shrink <= 11; ++shrink) {
    const Float64 room = std::ldexp(1.0, -2 * shrink);
    for (int step = 0; step < 60; ++step) {
      const HalfSpace& nearest =
          *std::ranges::min_element(sides, {}, [&](const HalfSpace& side) { return side.GetDepth(start); });
      const Float64 depth = nearest.GetDepth(start);
      if (depth >= room / 2) return start;
      start -= nearest.Outwards * (1.5 * (room - depth));
    }
  }
  return {};
}

Vec3f_64 StepInside(const Places& places, const Walls& walls, const Id3& from) {
  // Uneven weights, so that the place lies in no plane of a regular cell's points.
  const Vec3f_64 start =
      places.At(from[0]) * 0.3617 + places.At(from[1]) * 0.3371 + places.At(from[2]) * 0.3012;
  const Vec3f_64 ray = Normal(places.GetNormal(from)) * -1.0;
  Float64 nearest = 10;
  for (const Id3& wall : walls) {
    const Float64 approach = Dot(places.GetNormal(wall), ray);
    const Float64 distance = places.GetConeVolume(wall, start) / approach;
    bool hits = approach > 0 && distance > 0 && distance < nearest;
    for (IdComponent edge = 0; hits && edge < 3; ++edge)
      hits = Dot(TriangleNormal(start, places.At(wall[edge]), places.At(wall[(edge + 1) % 3])), ray) >= 0;
    if (hits) nearest = distance;
  }
  return start + ray * (0.4793 * nearest);
}

Walls FindVisibleWalls(const Places& places, const Walls& walls, const Vec3f_64& apex) {
  Walls visible;
  for (const Id3& wall : walls) {
    const HalfSpace base = InnerSide(places, wall);
    if (!(base.GetDepth(apex) > 1e-7)) continue;
    const Vec3f_64& a = places.At(wall[0]);
    const Vec3f_64& b = places.At(wall[1]);
    const Vec3f_64& c = places.At(wall[2]);
    const std::array cone{base, HalfSpace(b, a, apex), HalfSpace(c, b, apex), HalfSpace(a, c, apex)};
    const auto intrudes = [&](const Id3& other) {
      return Intrudes(cone, {places.At(other[0]), places.At(other[1]), places.At(other[2])});
    };
    if (std::ranges::none_of(walls, intrudes)) visible.push_back(wall);
  }
  return visible;
}

std::vector<Id2> FindRim(const Walls& walls) {
  std::vector<Id2> rim;
  for (const Id3& wall : walls) {
    for (IdComponent edge = 0; edge < 3; ++edge) {
      const Id2 own(wall[edge], wall[(edge + 1) % 3]);
      if (const auto twin = std::ranges::find(rim, Id2(own[1], own[0])); twin != rim.end()) {
        rim.erase(twin);
      } else {
        rim.push_back(own);
      }
    }
  }
  return rim;
}

std::vector<Walls> SplitCavities(const Places& places, const Walls& walls) {
  std::vector<std::size_t> leader(walls.size());
  std::iota(leader.begin(), leader.end(), 0);
  const auto findLeader = [&](std::size_t wall) {
    while (leader[wall] != wall) wall = leader[wall] = leader[leader[wall]];
    return wall;
  };
  std::map<std::pair<Id, Id>, std::size_t> wallOfEdge;
  for (std::size_t wall = 0; wall < walls.size(); ++wall) {
    for (IdComponent edge = 0; edge < 3; ++edge) {
      const auto known =
          wallOfEdge.try_emplace(std::minmax(walls[wall][edge], walls[wall][(edge + 1) % 3]), wall).first;
      const std::size_t joined = findLeader(known->second);
      leader[findLeader(wall)] = joined;
    }
  }
  std::vector<Walls> cavities(walls.size());
  for (std::size_t wall = 0; wall < walls.size(); ++wall) cavities[findLeader(wall)].push_back(walls[wall]);
  std::erase(cavities, Walls());
  // Walls round a negative volume are an island, which belongs with the cavity round it.
  if (std::ranges::any_of(cavities, [&](const Walls& cavity) { return places.GetVolume(cavity) < 0; }))
    return {walls};
  return cavities;
}

}  // namespace vizlet::reshape
