// Cuts one face or one solid of any shape. The case tables are derived by this, and cells that have none are
// cut by it directly.
#pragma once

#include <functional>
#include <span>

#include <vizlet/vizlet.h>

namespace vizlet::cut {

/// The ids of a face's points, anticlockwise from outside.
using Face = std::vector<Id>;
using Faces = std::vector<Face>;
using Triangle = Vec<cont::EdgeKey, 3>;
/// New points, round a polygon. The key from a point to itself stands for that point.
using Ring = std::vector<cont::EdgeKey>;

/// A number that tells an edge from all others.
inline UInt64 Pack(cont::EdgeKey edge) { return UInt64{edge.From} << 32 | edge.To; }

/// Finds the places in a list at which an edge occurs, so that a large cell need not be searched.
class EdgeIndex {
public:
  /// An edge, and a place.
  using Entry = std::pair<UInt64, std::size_t>;

  void Add(cont::EdgeKey edge, std::size_t place) { entries_.emplace_back(Pack(edge), place); }
  /// Call it after the last `Add`.
  void Sort() { std::ranges::sort(entries_); }

  /// The edge's places, rising.
  std::span<const Entry> Find(cont::EdgeKey edge) const {
    return FindRun(entries_, Pack(edge), &Entry::first);
  }

private:
  std::vector<Entry> entries_;
};

/// Where a level lies in a cell.
struct Level {
  std::function<bool(Id)> IsAbove;
  /// Where it crosses an edge, given from below to above; or where a point is.
  std::function<Vec3f_64(cont::EdgeKey)> Locate;
};

/// A line across a face, with the higher side on its left.
struct Segment {
  cont::EdgeKey Start;
  cont::EdgeKey End;
};

/// The lines of `TraceFace`, except that in a concave face of five corners or more they join the crossings
/// that follow each other in space. Two cells get the same lines for a face, however they list it.
std::vector<Segment> CutFace(const Face& face, const Level& level);

/// One connected part of a level's surface in a solid, facing the higher side.
struct Cap {
  Ring Rim;
  std::vector<Triangle> Triangles;
};

/// The surface that parts a solid's points above a level from those below. The segments on its faces join
/// into loops, and each loop is filled: a short one with the least area.
std::vector<Cap> CutSolid(const Faces& faces, const Level& level);

}  // namespace vizlet::cut
