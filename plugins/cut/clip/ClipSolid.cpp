#include "clip/ClipSolid.h"

#include <algorithm>

#include <vizlet/core/VectorAnalysis.h>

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
  std::vector<Ring> parts;
  std::vector<bool> isSeen(size);
  for (std::size_t first = 0; first < size; ++first) {
    if (isSeen[first] || !isKept(first)) continue;
    Ring& part = parts.emplace_back();
    part.reserve(size + 2);
    for (std::size_t corner = first; !isSeen[corner];) {
      isSeen[corner] = true;
      part.emplace_back(face[corner], face[corner]);
      const std::size_t last = std::exchange(corner, (corner + 1) % size);
      if (isKept(corner)) continue;
      const EdgeKey out = crossing(last, corner);
      const Segment& across = *std::ranges::find(segments, out, above ? &Segment::Start : &Segment::End);
      const EdgeKey in = above ? across.End : across.Start;
      part.insert(part.end(), {out, in});
      while (crossing(corner, (corner + size - 1) % size) != in) corner = (corner + 1) % size;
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
  for (auto ring = rings.begin(); ring != rings.end(); ++ring) {
    const auto twin = std::find_if(ring + 1, rings.end(), [&](const Ring& other) {
      return other.size() == ring->size() && std::ranges::is_permutation(other, *ring);
    });
    if (twin == rings.end()) continue;
    twin->clear();
    ring->clear();
  }
  std::erase_if(rings, [](const Ring& ring) { return ring.empty(); });
}

bool ShareEdge(const Ring& a, const Ring& b) {
  for (std::size_t i = 0, beforeI = a.size() - 1; i < a.size(); beforeI = i++) {
    for (std::size_t j = 0, beforeJ = b.size() - 1; j < b.size(); beforeJ = j++) {
      if (a[i] == b[beforeJ] && a[beforeI] == b[j]) return true;
    }
  }
  return false;
}

/// Takes out the first face and all that are joined to it.
std::vector<Ring> TakeConnected(std::vector<Ring>& rings) {
  auto end = rings.begin() + 1;
  for (auto reached = rings.begin(); reached != end; ++reached)
    end = std::partition(end, rings.end(), [&](const Ring& ring) { return ShareEdge(ring, *reached); });
  std::vector<Ring> taken(std::make_move_iterator(rings.begin()), std::make_move_iterator(end));
  rings.erase(rings.begin(), end);
  return taken;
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
    while (!rings.empty()) {
      std::vector<Ring> connected = TakeConnected(rings);
      if (connected.size() >= 4) pieces.push_back(Recognize(std::move(connected)));
    }
  }
  return pieces;
}

}  // namespace vizlet::cut
