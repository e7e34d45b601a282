#include "contour/CutSolid.h"

#include <algorithm>
#include <cmath>

#include <vizlet/core/VectorAnalysis.h>

#include "contour/LevelSet.h"
#include "contour/TraceFace.h"

namespace vizlet::cut {
namespace {

using cont::EdgeKey;

struct Segment {
  EdgeKey Start;
  EdgeKey End;
  std::size_t Face;
};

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

/// 1 if the faces run along a shared edge in the same direction, -1 if in opposite ones, 0 if they share
/// none.
int CompareDirections(const std::vector<Id>& a, const std::vector<Id>& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Id from = a[i];
    const Id to = a[(i + 1) % a.size()];
    for (std::size_t j = 0; j < b.size() && from != to; ++j) {
      if (b[j] == from && b[(j + 1) % b.size()] == to) return 1;
      if (b[j] == to && b[(j + 1) % b.size()] == from) return -1;
    }
  }
  return 0;
}

}  // namespace

std::vector<Triangle> CutSolid(const Faces& faces, const std::function<bool(Id)>& isAbove,
                               const std::function<Vec3f_64(EdgeKey)>& locate) {
  std::vector<Segment> segments;
  segments.reserve(2 * faces.size());
  for (std::size_t face = 0; face < faces.size(); ++face) {
    TraceFace(
        static_cast<IdComponent>(faces[face].size()),
        [&](IdComponent corner) { return faces[face][static_cast<std::size_t>(corner)]; }, isAbove,
        [&](EdgeKey start, EdgeKey end) {
          segments.push_back({start, end, face});
        });
  }
  std::vector<Triangle> triangles;
  std::vector<Corner> loop;
  loop.reserve(segments.size());
  while (!segments.empty()) {
    loop.clear();
    for (auto segment = segments.begin(); segment != segments.end();) {
      const Segment taken = *segment;
      segments.erase(segment);
      loop.push_back(
          {taken.Start, locate(taken.Start), loop.empty() ? 0 : loop.back().FaceAfter, taken.Face});
      segment = taken.End == loop.front().Edge ? segments.end()
                                               : std::ranges::find(segments, taken.End, &Segment::Start);
    }
    loop.front().FaceBefore = loop.back().FaceAfter;
    Fill(loop, triangles);
  }
  return triangles;
}

void OrientFaces(Faces& faces, const std::function<Vec3f_64(Id)>& position) {
  std::erase_if(faces, [](const std::vector<Id>& face) { return face.size() < 3; });
  // The faces before `settled` agree with each other; each in turn settles its neighbours.
  for (std::size_t face = 0, settled = 1; face < faces.size(); settled = std::max(settled, ++face + 1)) {
    for (std::size_t other = settled; other < faces.size(); ++other) {
      const int directions = CompareDirections(faces[face], faces[other]);
      if (directions > 0) std::ranges::reverse(faces[other]);
      if (directions != 0) std::swap(faces[other], faces[settled++]);
    }
  }
  Float64 volume = 0;
  for (const std::vector<Id>& face : faces) {
    const auto from = [&, origin = position(faces.front().front())](std::size_t corner) {
      return position(face[corner]) - origin;
    };
    for (std::size_t corner = 2; corner < face.size(); ++corner)
      volume += TripleProduct(from(0), from(corner - 1), from(corner));
  }
  for (std::vector<Id>& face : faces) {
    if (volume < 0) std::ranges::reverse(face);
  }
}

}  // namespace vizlet::cut
