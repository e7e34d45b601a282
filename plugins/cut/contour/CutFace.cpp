#include <tuple>

#include "contour/CutSolid.h"
#include "contour/TraceFace.h"

namespace vizlet::cut {
namespace {

bool IsConcave(const Face& face, const Level& level) {
  std::vector<Vec3f_64> corners(face.size());
  std::ranges::transform(face, corners.begin(), [&](Id point) { return level.Locate({point, point}); });
  const auto at = [&](std::size_t i) { return corners[i % corners.size()]; };
  Vec3f_64 normal(0);
  for (std::size_t i = 2; i < corners.size(); ++i) normal += TriangleNormal(at(0), at(i - 1), at(i));
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Float64 size = Magnitude(normal) * Magnitude(at(i + 1) - at(i)) * Magnitude(at(i + 2) - at(i + 1));
    if (Dot(TriangleNormal(at(i), at(i + 1), at(i + 2)), normal) < -1e-4 * size) return true;
  }
  return false;
}

/// Joins the nth start along the crossings' longest axis to the nth end, unless lines would then cross.
void PairInSpace(std::vector<Segment>& segments, const Level& level) {
  struct Crossing {
    cont::EdgeKey Edge;
    Vec3f_64 Place;
    /// Among all the crossings, round the face.
    std::size_t Order;
  };
  std::vector<Crossing> starts;
  std::vector<Crossing> ends;
  Bounds bounds;
  for (const Segment& segment : segments) {
    ends.push_back({segment.End, level.Locate(segment.End), 2 * ends.size()});
    starts.push_back({segment.Start, level.Locate(segment.Start), 2 * starts.size() + 1});
    bounds.Include(ends.back().Place);
    bounds.Include(starts.back().Place);
    if (IsNan(MagnitudeSquared(ends.back().Place + starts.back().Place))) return;
  }
  const Vec3f_64 size = bounds.MaxCorner() - bounds.MinCorner();
  const IdComponent axis = size[0] >= Max(size[1], size[2]) ? 0 : size[1] >= size[2] ? 1 : 2;
  const auto along = [axis](const Crossing& at) {
    return std::tuple(at.Place[axis], at.Edge.From, at.Edge.To);
  };
  std::ranges::sort(starts, {}, along);
  std::ranges::sort(ends, {}, along);
  // Lines that do not cross are nested like brackets, round the face.
  std::vector<std::size_t> lineAt(2 * starts.size());
  for (std::size_t i = 0; i < starts.size(); ++i) lineAt[starts[i].Order] = lineAt[ends[i].Order] = i;
  std::vector<std::size_t> open;
  for (const std::size_t line : lineAt)
    !open.empty() && open.back() == line ? open.pop_back() : open.push_back(line);
  if (!open.empty()) return;
  for (std::size_t i = 0; i < starts.size(); ++i) segments[i] = {starts[i].Edge, ends[i].Edge};
}

}  // namespace

std::vector<Segment> CutFace(const Face& face, const Level& level) {
  std::vector<Segment> segments;
  TraceFace(
      static_cast<IdComponent>(face.size()),
      [&](IdComponent corner) { return face[static_cast<std::size_t>(corner)]; }, level.IsAbove,
      [&](cont::EdgeKey start, cont::EdgeKey end) {
        segments.push_back({start, end});
      });
  // A quadrilateral may be shared with a cell that is cut by a table, which knows nothing of its shape.
  if (segments.size() > 1 && face.size() > 4 && IsConcave(face, level)) PairInSpace(segments, level);
  return segments;
}

}  // namespace vizlet::cut
