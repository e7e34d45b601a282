#include "contour/CutSolid.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cut {
namespace {

using cont::EdgeKey;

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
  std::vector<Loop> loops;
  while (!segments.empty()) {
    Loop& loop = loops.emplace_back();
    loop.reserve(segments.size());
    for (auto segment = segments.begin(); segment != segments.end();) {
      const OnFace taken = *segment;
      segments.erase(segment);
      loop.push_back(
          {taken.Start, level.Locate(taken.Start), loop.empty() ? 0 : loop.back().FaceAfter, taken.Face});
      segment = taken.End == loop.front().Edge ? segments.end()
                                               : std::ranges::find(segments, taken.End, &Segment::Start);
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

/// Whether `inner` lies in the plane of `outer`, inside it, and runs the other way.
bool IsHoleIn(const Loop& inner, const Loop& outer) {
  const Vec3f_64 area = GetAreaVector(outer);
  if (!(Dot(GetAreaVector(inner), area) < 0)) return false;
  const Vec3f_64 normal = Normal(area);
  const auto isInPlane = [&](const Corner& corner) {
    return std::abs(Dot(corner.Position - outer[0].Position, normal)) < 1e-4 * std::sqrt(Magnitude(area));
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

/// A plane through a cup gives a loop inside a loop. A bridge between their nearest corners makes them one.
void BridgeHoles(std::vector<Loop>& loops) {
  for (Loop& outer : loops) {
    for (Loop& inner : loops) {
      if (&inner == &outer || !IsHoleIn(inner, outer)) continue;
      auto from = outer.begin();
      auto to = inner.begin();
      for (auto a = outer.begin(); a != outer.end(); ++a) {
        for (auto b = inner.begin(); b != inner.end(); ++b) {
          if (MagnitudeSquared(a->Position - b->Position) < MagnitudeSquared(from->Position - to->Position))
            std::tie(from, to) = std::pair(a, b);
        }
      }
      std::rotate(inner.begin(), to, inner.end());
      inner.insert(inner.end(), {inner.front(), *from});
      outer.insert(from + 1, inner.begin(), inner.end());
      inner.clear();
    }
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
    Fill(loop, cap.Triangles);
  }
  return caps;
}

}  // namespace vizlet::cut
