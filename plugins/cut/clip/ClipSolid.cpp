#include "clip/ClipSolid.h"

#include <map>

namespace vizlet::cut {
namespace {

using cont::EdgeKey;

bool IsCorner(EdgeKey key) { return key.From == key.To; }

/// The sides to keep, as whether each is the one above.
std::vector<bool> ListSides(Keep keep) {
  return keep == Keep::Both ? std::vector{true, false} : std::vector<bool>(1, keep == Keep::Above);
}

/// The points under their names in the result, without those that this makes the same as the one before.
Ring Rename(Ring ring, const Clipper& clipper) {
  std::ranges::transform(ring, ring.begin(), clipper.Name);
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
  return ring;
}

/// Walks round the face on one side of the level and, on reaching it, follows its line across the face.
std::vector<Ring> TraceParts(const Face& face, const Level& level, bool above) {
  const std::vector<Segment> segments = CutFace(face, level);
  const std::size_t size = face.size();
  const auto isKept = [&](std::size_t corner) { return level.IsAbove(face[corner]) == above; };
  const auto crossing = [&](std::size_t kept, std::size_t other) {
    return EdgeKey(face[above ? other : kept], face[above ? kept : other]);
  };
  EdgeIndex exits;
  EdgeIndex entries;
  for (std::size_t i = 0; i < segments.size(); ++i) exits.Add(above ? segments[i].Start : segments[i].End, i);
  for (std::size_t corner = 0, before = size - 1; !segments.empty() && corner < size; before = corner++) {
    if (isKept(corner) && !isKept(before)) entries.Add(crossing(corner, before), corner);
  }
  exits.Sort();
  entries.Sort();
  std::vector<Ring> parts;
  std::vector<bool> isSeen(size);
  for (std::size_t first = 0; first < size; ++first) {
    if (isSeen[first] || !isKept(first)) continue;
    Ring& part = parts.emplace_back();
    part.reserve(8);
    for (std::size_t corner = first; !isSeen[corner];) {
      isSeen[corner] = true;
      part.emplace_back(face[corner], face[corner]);
      const std::size_t last = std::exchange(corner, (corner + 1) % size);
      if (isKept(corner)) continue;
      const EdgeKey out = crossing(last, corner);
      const Segment& across = segments[exits.Find(out).front().second];
      const EdgeKey in = above ? across.End : across.Start;
      part.insert(part.end(), {out, in});
      corner = entries.Find(in).front().second;
    }
  }
  return parts;
}

/// Adds what a face has on one side. A quadrilateral that has lost a corner is cut between the corners next
/// to that one, so that only triangles and quadrilaterals are left, and the same ones from either side.
void AddParts(const Face& face, const Clipper& clipper, bool above, std::vector<Ring>& rings) {
  const auto add = [&](Ring ring) {
    if (ring.size() >= 3) rings.push_back(std::move(ring));
  };
  for (Ring& part : TraceParts(face, clipper.Where, above)) {
    Ring named = Rename(part, clipper);
    if (face.size() != 4 || named.size() <= 4) {
      add(std::move(named));
      continue;
    }
    // A part starts with a corner, so this is the one before a line across the face.
    std::rotate(part.begin(), std::ranges::find_if_not(part, IsCorner) - 1, part.end());
    add(Rename({part.begin(), part.begin() + 4}, clipper));
    part.erase(part.begin() + 1, part.begin() + 3);
    add(Rename(part, clipper));
  }
}

/// Whether a cap of four points is bent between four of the solid's own. What it cuts off may have only two
/// other faces.
bool IsBentOverCorners(const Cap& cap, const Clipper& clipper) {
  std::vector<Vec3f_64> at;
  for (const EdgeKey key : cap.Rim) {
    if (!IsCorner(clipper.Name(key))) return false;
    const Vec3f_64 corner = clipper.Where.Locate({key.To, key.To});
    if (std::ranges::count(at, corner) == 0) at.push_back(corner);
  }
  if (at.size() < 4) return false;
  const Vec3f_64 normal = TriangleNormal(at[0], at[1], at[2]);
  return Abs(Dot(normal, at[3] - at[0])) > 1e-9 * Magnitude(normal) * Magnitude(at[3] - at[0]);
}

/// A cap of four points stays one face, so that a cell that is cut straight through gives one of its own
/// kind.
void AddCap(const Cap& cap, const Clipper& clipper, bool above, std::vector<Ring>& rings) {
  const auto add = [&](Ring ring) {
    if (above) std::ranges::reverse(ring);
    if (ring.size() >= 3) rings.push_back(std::move(ring));
  };
  const Ring rim = Rename(cap.Rim, clipper);
  if (rim.size() < 4 ||
      (rim.size() == 4 && rim[0] != rim[2] && rim[1] != rim[3] && !IsBentOverCorners(cap, clipper)))
    return add(rim);
  for (const Triangle& triangle : cap.Triangles)
    add(Rename({triangle[0], triangle[1], triangle[2]}, clipper));
}

/// Where the level runs along a face, the cap lies back to back with it and encloses nothing.
void DropPairs(std::vector<Ring>& rings) {
  std::map<std::vector<UInt64>, Ring*> unpaired;
  for (Ring& ring : rings) {
    if (!std::ranges::all_of(ring, IsCorner)) continue;
    std::vector<UInt64> points(ring.size());
    std::ranges::transform(ring, points.begin(), Pack);
    std::ranges::sort(points);
    const auto [twin, isNew] = unpaired.emplace(std::move(points), &ring);
    if (isNew) continue;
    twin->second->clear();
    ring.clear();
    unpaired.erase(twin);
  }
  std::erase_if(rings, [](const Ring& ring) { return ring.empty(); });
}

/// Sorts faces into the sets that are joined along edges.
std::vector<std::vector<Ring>> GroupConnected(std::vector<Ring> rings) {
  using Side = std::pair<UInt64, UInt64>;
  std::vector<std::pair<Side, std::size_t>> sides;
  for (std::size_t index = 0; index < rings.size(); ++index) {
    const Ring& ring = rings[index];
    for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++)
      sides.push_back({{Pack(ring[before]), Pack(ring[i])}, index});
  }
  std::ranges::sort(sides);
  std::vector<std::vector<Ring>> groups;
  for (Ring& seed : rings) {
    if (seed.empty()) continue;
    std::vector<Ring>& group = groups.emplace_back();
    group.push_back(std::exchange(seed, {}));
    for (std::size_t reached = 0; reached < group.size(); ++reached) {
      for (std::size_t i = 0, before = group[reached].size() - 1; i < group[reached].size(); before = i++) {
        const Side back(Pack(group[reached][i]), Pack(group[reached][before]));
        for (auto side = std::ranges::lower_bound(sides, std::pair(back, std::size_t{0}));
             side != sides.end() && side->first == back; ++side) {
          if (!rings[side->second].empty()) group.push_back(std::exchange(rings[side->second], {}));
        }
      }
    }
  }
  return groups;
}

bool Has(const Ring& ring, EdgeKey point) { return std::ranges::find(ring, point) != ring.end(); }

/// Where three faces or more meet at each point, the numbers of points and faces tell these shapes.
UInt8 FindShape(const Piece& solid) {
  const auto countFaces = [&](std::size_t size) {
    return std::ranges::count(solid.Faces, size, &Ring::size);
  };
  const auto is = [&](std::size_t points, Id triangles, Id quadrilaterals) {
    return solid.Points.size() == points && countFaces(3) == triangles && countFaces(4) == quadrilaterals &&
           std::ssize(solid.Faces) == triangles + quadrilaterals &&
           std::ranges::all_of(solid.Points, [&](EdgeKey point) {
             return std::ranges::count_if(solid.Faces,
                                          [point](const Ring& face) { return Has(face, point); }) >= 3;
           });
  };
  return is(4, 4, 0)   ? CELL_SHAPE_TETRA
         : is(5, 4, 1) ? CELL_SHAPE_PYRAMID
         : is(6, 2, 3) ? CELL_SHAPE_WEDGE
         : is(8, 0, 6) ? CELL_SHAPE_HEXAHEDRON
                       : CELL_SHAPE_POLYHEDRON;
}

/// The far end of the edge that leaves the base at `corner`.
EdgeKey FindAbove(const std::vector<Ring>& faces, const Ring& base, EdgeKey corner) {
  for (const Ring& face : faces) {
    for (std::size_t i = 0, before = face.size() - 1; i < face.size(); before = i++) {
      if (face[before] == corner && !Has(base, face[i])) return face[i];
    }
  }
  return corner;
}

/// The cell that has these faces.
Piece Recognize(std::vector<Ring> faces) {
  Piece solid{CELL_SHAPE_POLYHEDRON, {}, std::move(faces)};
  for (const Ring& face : solid.Faces) solid.Points.insert(solid.Points.end(), face.begin(), face.end());
  std::ranges::sort(solid.Points, {}, Pack);
  solid.Points.erase(std::unique(solid.Points.begin(), solid.Points.end()), solid.Points.end());
  solid.Shape = FindShape(solid);
  if (solid.Shape == CELL_SHAPE_POLYHEDRON) return solid;
  const bool standsOnTriangle = solid.Shape == CELL_SHAPE_TETRA || solid.Shape == CELL_SHAPE_WEDGE;
  const Ring& base = *std::ranges::find(solid.Faces, std::size_t{standsOnTriangle ? 3U : 4U}, &Ring::size);
  // Each of these shapes lists its base anticlockwise as seen from inside, and then what lies above each
  // corner.
  std::ranges::reverse_copy(base, solid.Points.begin());
  for (std::size_t i = base.size(); i < solid.Points.size(); ++i)
    solid.Points[i] = FindAbove(solid.Faces, base, solid.Points[i - base.size()]);
  return solid;
}

}  // namespace

std::vector<Piece> Clipper::ClipPolygon(const Face& face) const {
  std::vector<Ring> rings;
  for (const bool above : ListSides(Kept)) AddParts(face, *this, above, rings);
  std::vector<Piece> pieces(rings.size());
  std::ranges::transform(rings, pieces.begin(), [](const Ring& ring) {
    return Piece{ring.size() == 3   ? CELL_SHAPE_TRIANGLE
                 : ring.size() == 4 ? CELL_SHAPE_QUAD
                                    : CELL_SHAPE_POLYGON,
                 ring};
  });
  return pieces;
}

std::vector<Piece> Clipper::ClipPath(const Face& path) const {
  std::vector<Piece> pieces;
  for (const bool above : ListSides(Kept)) {
    Ring run;
    for (std::size_t i = 0; i < path.size(); ++i) {
      const auto add = [&](EdgeKey key) {
        if (run.empty() || run.back() != Name(key)) run.push_back(Name(key));
      };
      const bool isAbove = Where.IsAbove(path[i]);
      if (i > 0 && isAbove != Where.IsAbove(path[i - 1]))
        add({path[isAbove ? i - 1 : i], path[isAbove ? i : i - 1]});
      if (isAbove == above) add({path[i], path[i]});
      if (isAbove == above && i + 1 < path.size()) continue;
      if (run.size() > 1) pieces.push_back({run.size() == 2 ? CELL_SHAPE_LINE : CELL_SHAPE_POLY_LINE, run});
      run.clear();
    }
  }
  return pieces;
}

std::vector<Piece> Clipper::ClipSolid(const Faces& faces, bool isMirrored) const {
  const std::vector<Cap> caps = CutSolid(faces, Where);
  std::vector<Piece> pieces;
  for (const bool above : ListSides(Kept)) {
    std::vector<Ring> rings;
    for (const Face& face : faces) AddParts(face, *this, above, rings);
    for (const Cap& cap : caps) AddCap(cap, *this, above, rings);
    if (isMirrored) std::ranges::for_each(rings, std::ranges::reverse);
    DropPairs(rings);
    for (std::vector<Ring>& connected : GroupConnected(std::move(rings))) {
      if (connected.size() >= 4) pieces.push_back(Recognize(std::move(connected)));
    }
  }
  return pieces;
}

}  // namespace vizlet::cut
