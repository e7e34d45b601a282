#include "contour/CutSolid.h"

#include <numbers>

namespace vizlet::cut {
namespace {

using cont::EdgeKey;

constexpr std::size_t MostCornersOfShortLoop = 32;

struct Corner {
  EdgeKey Edge;
  Vec3f_64 Position;
  /// The two faces that the edge lies between.
  std::size_t FaceBefore;
  std::size_t FaceAfter;
};

/// A chord that lies in a face may be drawn by the cell beyond it too, and four triangles would then meet
/// along it. So such chords count before area does. Among equal areas, even triangles beat slivers.
struct Cost {
  int ChordsInFaces = 0;
  Float64 Area = 0;
  Float64 SquaredAreas = 0;
  std::size_t Apex = 0;

  bool IsBelow(const Cost& other) const {
    constexpr Float64 rounding = 1e-9;
    if (ChordsInFaces != other.ChordsInFaces) return ChordsInFaces < other.ChordsInFaces;
    if (std::abs(Area - other.Area) > rounding * Area) return Area < other.Area;
    return SquaredAreas < other.SquaredAreas * (1 - rounding);
  }
};

bool ShareFace(const Corner& a, const Corner& b) {
  return a.FaceBefore == b.FaceBefore || a.FaceBefore == b.FaceAfter || a.FaceAfter == b.FaceBefore ||
         a.FaceAfter == b.FaceAfter;
}

void Collect(const std::vector<Corner>& loop, const std::vector<Cost>& best, std::size_t first,
             std::size_t last, std::vector<Triangle>& triangles) {
  if (last - first < 2) return;
  const std::size_t apex = best[first * loop.size() + last].Apex;
  triangles.push_back({loop[first].Edge, loop[apex].Edge, loop[last].Edge});
  Collect(loop, best, first, apex, triangles);
  Collect(loop, best, apex, last, triangles);
}

/// Finds the cheapest filling of each stretch of the loop from those of shorter ones. Where the loop is
/// flat but concave, only the fillings that stay inside it have the least area.
void Fill(const std::vector<Corner>& loop, std::vector<Triangle>& triangles) {
  const std::size_t size = loop.size();
  std::vector<Cost> best(size * size);
  for (std::size_t span = 2; span < size; ++span) {
    for (std::size_t first = 0, last = span; last < size; ++first, ++last) {
      Cost& cost = best[first * size + last];
      for (std::size_t apex = first + 1; apex < last; ++apex) {
        const Cost& left = best[first * size + apex];
        const Cost& right = best[apex * size + last];
        const Float64 area =
            Magnitude(TriangleNormal(loop[first].Position, loop[apex].Position, loop[last].Position));
        const Cost tried{
            left.ChordsInFaces + right.ChordsInFaces + (ShareFace(loop[first], loop[last]) ? 1 : 0),
            left.Area + right.Area + area, left.SquaredAreas + right.SquaredAreas + area * area, apex};
        if (apex == first + 1 || tried.IsBelow(cost)) cost = tried;
      }
    }
  }
  Collect(loop, best, 0, size - 1, triangles);
}

using Loop = std::vector<Corner>;

std::vector<Loop> FindLoops(const Faces& faces, const Level& level) {
  struct OnFace : Segment {
    std::size_t Face;
  };
  std::vector<OnFace> segments;
  segments.reserve(2 * faces.size());
  for (std::size_t face = 0; face < faces.size(); ++face) {
    for (const Segment& segment : CutFace(faces[face], level)) segments.push_back({segment, face});
  }
  EdgeIndex starts;
  for (std::size_t i = 0; i < segments.size(); ++i) starts.Add(segments[i].Start, i);
  starts.Sort();
  std::vector<bool> isTaken(segments.size());
  const auto findNext = [&](EdgeKey start) {
    for (const auto& entry : starts.Find(start)) {
      if (!isTaken[entry.second]) return entry.second;
    }
    return segments.size();
  };
  std::vector<Loop> loops;
  for (std::size_t first = 0; first < segments.size(); ++first) {
    if (isTaken[first]) continue;
    Loop& loop = loops.emplace_back();
    for (std::size_t next = first; next < segments.size();) {
      const OnFace& taken = segments[next];
      isTaken[next] = true;
      loop.push_back(
          {taken.Start, level.Locate(taken.Start), loop.empty() ? 0 : loop.back().FaceAfter, taken.Face});
      next = taken.End == loop.front().Edge ? segments.size() : findNext(taken.End);
    }
    loop.front().FaceBefore = loop.back().FaceAfter;
  }
  return loops;
}

Vec3f_64 GetAreaVector(const Loop& loop) {
  Vec3f_64 sum(0);
  for (std::size_t i = 2; i < loop.size(); ++i)
    sum += TriangleNormal(loop[0].Position, loop[i - 1].Position, loop[i].Position);
  return sum;
}

/// The least area costs the cube of a loop's length, so a long one is filled as its shadow on its mean plane.
void FillLong(const Loop& loop, std::vector<Triangle>& triangles) {
  const Vec3f_64 area = GetAreaVector(loop);
  const IdComponent across = FindNearestAxis(area);
  const Vec3f_64 normal = Abs(area[across]) > 0 ? Normal(area) : Vec3f_64(0, 0, 1);
  std::vector<Vec2f_64> shadow(loop.size());
  std::ranges::transform(loop, shadow.begin(), [&](const Corner& corner) {
    const Vec3f_64 offset = corner.Position - loop[0].Position;
    const Vec3f_64 flat = offset - normal * Dot(offset, normal);
    return Vec2f_64(flat[(across + 1) % 3], flat[(across + 2) % 3]);
  });
  const auto edge = [&](Id corner) { return loop[static_cast<std::size_t>(corner)].Edge; };
  for (const Id3& ear : cont::ClipEars(shadow))
    triangles.push_back({edge(ear[0]), edge(ear[1]), edge(ear[2])});
}

/// Whether `inner` lies in the plane of `outer`, which has this area, and inside it.
bool LiesIn(const Loop& inner, const Loop& outer, const Vec3f_64& area) {
  const Vec3f_64 normal = Normal(area);
  const Float64 slack = 1e-4 * std::sqrt(Magnitude(area));
  const auto isInPlane = [&](const Corner& corner) {
    return std::abs(Dot(corner.Position - outer[0].Position, normal)) < slack;
  };
  if (!std::ranges::all_of(inner, isInPlane) || !std::ranges::all_of(outer, isInPlane)) return false;
  Float64 turned = 0;
  for (std::size_t i = 0; i < outer.size(); ++i) {
    const Vec3f_64 from = outer[i].Position - inner[0].Position;
    const Vec3f_64 to = outer[(i + 1) % outer.size()].Position - inner[0].Position;
    turned += std::atan2(Dot(Cross(from, to), normal), Dot(from, to));
  }
  return turned > std::numbers::pi;
}

/// Makes one loop of two, by a bridge between corners that are near each other.
void Bridge(Loop& inner, Loop& outer) {
  const auto findNearest = [](Loop& loop, const Corner& to) {
    return std::ranges::min_element(
        loop, {}, [&](const Corner& corner) { return MagnitudeSquared(corner.Position - to.Position); });
  };
  const auto to = findNearest(inner, *findNearest(outer, inner.front()));
  const auto from = findNearest(outer, *to);
  std::rotate(inner.begin(), to, inner.end());
  inner.insert(inner.end(), {inner.front(), *from});
  outer.insert(from + 1, inner.begin(), inner.end());
  inner.clear();
}

/// A plane through a cup gives a loop inside a loop, which runs the other way.
void BridgeHoles(std::vector<Loop>& loops) {
  if (loops.size() < 2) return;
  std::vector<Vec3f_64> areas(loops.size());
  std::vector<Bounds> firstCorners(loops.size());
  std::vector<std::size_t> order(loops.size());
  for (std::size_t i = 0; i < loops.size(); ++i) {
    areas[i] = GetAreaVector(loops[i]);
    if (IsNan(MagnitudeSquared(areas[i]))) return;
    firstCorners[i].Include(loops[i].front().Position);
    order[i] = i;
  }
  // From the largest inwards, so that a hole is not taken for the outside of an island in it.
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return MagnitudeSquared(areas[i]); });
  const cont::BoxTree tree(firstCorners);
  for (const std::size_t outer : order) {
    Bounds box;
    for (const Corner& corner : loops[outer]) box.Include(corner.Position);
    const Float64 slack = 1e-4 * std::sqrt(Magnitude(areas[outer]));
    std::vector<std::size_t> holes;
    tree.ForEachTouching(cont::Widen(box, slack), [&](Id index) {
      const auto inner = static_cast<std::size_t>(index);
      if (!loops[inner].empty() && Dot(areas[inner], areas[outer]) < 0 &&
          LiesIn(loops[inner], loops[outer], areas[outer]))
        holes.push_back(inner);
    });
    for (const std::size_t inner : holes) Bridge(loops[inner], loops[outer]);
  }
  std::erase_if(loops, [](const Loop& loop) { return loop.empty(); });
}

}  // namespace

std::vector<Cap> CutSolid(const Faces& faces, const Level& level) {
  std::vector<Loop> loops = FindLoops(faces, level);
  BridgeHoles(loops);
  std::vector<Cap> caps;
  for (const Loop& loop : loops) {
    Cap& cap = caps.emplace_back();
    cap.Rim.resize(loop.size());
    std::ranges::transform(loop, cap.Rim.begin(), &Corner::Edge);
    loop.size() <= MostCornersOfShortLoop ? Fill(loop, cap.Triangles) : FillLong(loop, cap.Triangles);
  }
  return caps;
}

}  // namespace vizlet::cut
