#include "surface/contact/Faces.h"

#include <algorithm>

namespace vizlet::cut::skin {
namespace {

/// Two unit vectors that make a right-handed frame with the normal.
Vec<Vec3f_64, 2> SpanPlane(const Vec3f_64& normal) {
  const Vec3f_64 first =
      Normal(PlainCross(normal, Abs(normal[0]) < 0.5 ? Vec3f_64(1, 0, 0) : Vec3f_64(0, 1, 0)));
  return {first, PlainCross(normal, first)};
}

/// The place on a bilinear face that lies along its normal from another.
struct BilinearFoot {
  /// From -1 to 1 within the face. Not finite if it is too far from convex.
  Float64 S = 0;
  Float64 T = 0;
  Float64 Height = 0;

  /// `offset` is from the face's center. Newton's method.
  BilinearFoot(const Vec3f_64& offset, const Face& face, std::span<const Node> corners) {
    const Vec3f_64 bottom = corners[1].Place - corners[0].Place;
    const Vec3f_64 top = corners[2].Place - corners[3].Place;
    const Vec3f_64 a = (bottom + top) / 4;
    const Vec3f_64 b = ((corners[3].Place - corners[0].Place) + (corners[2].Place - corners[1].Place)) / 4;
    const Vec3f_64 twist = (top - bottom) / 4;
    for (int step = 0; step < 8; ++step) {
      const Vec3f_64 miss = offset - a * S - b * T - twist * (S * T);
      const Vec3f_64 alongS = a + twist * T;
      const Vec3f_64 alongT = b + twist * S;
      const Float64 scale = Dot(PlainCross(alongS, alongT), face.Normal);
      S += Dot(PlainCross(miss, alongT), face.Normal) / scale;
      T += Dot(PlainCross(alongS, miss), face.Normal) / scale;
    }
    Height = Dot(offset - twist * (S * T), face.Normal);
  }
};

}  // namespace

void FaceList::Add(Face face, std::span<const Node> corners) {
  face.First = std::ssize(Nodes);
  face.Count = static_cast<IdComponent>(corners.size());
  const Vec3f_64 normal = PolygonNormal(face.Count, [&](IdComponent i) { return corners[i].Place; });
  face.Area = Magnitude(normal) / 2;
  if (!(face.Area > 0) || !IsFinite(face.Area)) return;
  face.Normal = normal / (2 * face.Area);
  Vec3f_64 sum(0);
  for (const Node* before = &corners.back(); const Node& corner : corners) {
    sum += corner.Place - corners[0].Place;
    face.Perimeter += Magnitude(corner.Place - before->Place);
    before = &corner;
  }
  face.Center = corners[0].Place + sum / face.Count;
  for (const Node& corner : corners)
    face.Warp = Max(face.Warp, Abs(Dot(corner.Place - face.Center, face.Normal)));
  Nodes.insert(Nodes.end(), corners.begin(), corners.end());
  Faces.push_back(face);
}

Bounds FaceList::GetBounds(const Face& face) const {
  Bounds box;
  for (const Node& corner : GetCorners(face)) box.Include(corner.Place);
  return cont::Widen(box, face.Rounding + JoinedTolerance * face.GetSize());
}

Float64 FaceList::FindTolerance(const Face& a, const Face& b) const {
  const bool isLoose = a.IsOfSolid && b.IsOfSolid && a.Cell[0] != b.Cell[0];
  const Float64 tolerance = Max(a.Rounding, b.Rounding) +
                            (isLoose ? LooseTolerance : JoinedTolerance) * Max(a.GetSize(), b.GetSize());
  // It must not swallow the side of a cell in a boundary layer.
  return Min(tolerance, Min(a.Area / a.Perimeter, b.Area / b.Perimeter) / 2);
}

bool FaceList::LiesOn(const Node& node, const Face& face, Float64 tolerance) const {
  const Vec3f_64 offset = node.Place - face.Center;
  const Float64 height = Abs(Dot(offset, face.Normal));
  if (face.Warp <= tolerance || height > face.Warp + tolerance) return height <= face.Warp + tolerance;
  const std::span<const Node> corners = GetCorners(face);
  if (std::ranges::any_of(corners, [&](const Node& corner) { return Coincide(node, corner, tolerance); }))
    return true;
  if (face.Count == 4) return Abs(BilinearFoot(offset, face, corners).Height) <= tolerance;
  // A warped polygon has a definite height only at its corners.
  return std::ranges::none_of(corners, [&](const Node& corner) {
    const Vec3f_64 apart = node.Place - corner.Place;
    return Magnitude(PlainCross(apart, face.Normal)) < Abs(Dot(apart, face.Normal));
  });
}

bool FaceList::AreFlush(const Face& a, const Face& b, Float64 tolerance) const {
  const auto isOn = [&](const Face& one, const Face& other) {
    return std::ranges::all_of(GetCorners(one),
                               [&](const Node& node) { return LiesOn(node, other, tolerance); });
  };
  return isOn(a, b) || isOn(b, a);
}

Vec2f_64 FaceList::Project(const Vec3f_64& place, const Face& onto) {
  const Vec<Vec3f_64, 2> axes = SpanPlane(onto.Normal);
  return {Dot(place - onto.Center, axes[0]), Dot(place - onto.Center, axes[1])};
}

Shadow FaceList::Project(const Face& face, const Face& onto) const {
  const Vec<Vec3f_64, 2> axes = SpanPlane(onto.Normal);
  Shadow shadow;
  shadow.reserve(face.Count);
  for (const Node& corner : GetCorners(face))
    shadow.emplace_back(Dot(corner.Place - onto.Center, axes[0]), Dot(corner.Place - onto.Center, axes[1]));
  return shadow;
}

FacePlace FaceList::Locate(const Vec2f_64& seen, const Face& face, Float64 tolerance) const {
  const Shadow corners = Project(face, face);
  for (IdComponent i = 0; i < face.Count; ++i) {
    if (Magnitude(corners[i] - seen) <= tolerance) return {{i, i, i, i}};
  }
  if (face.Count == 4) {
    const Vec<Vec3f_64, 2> axes = SpanPlane(face.Normal);
    const BilinearFoot foot(axes[0] * seen[0] + axes[1] * seen[1], face, GetCorners(face));
    if (Abs(foot.S) < 1.001 && Abs(foot.T) < 1.001) return {{0, 1, 2, 3}, (foot.S + 1) / 2, (foot.T + 1) / 2};
  }
  // The triangle of the fan that it is deepest in.
  FacePlace best{{0, 0, 0, 0}};
  Float64 depth = NegativeInfinity64();
  for (IdComponent i = 2; i < face.Count; ++i) {
    const Float64 whole = Turn(corners[0], corners[i - 1], corners[i]);
    if (whole == 0) continue;
    const Float64 second = Turn(corners[0], seen, corners[i]) / whole;
    const Float64 third = Turn(corners[0], corners[i - 1], seen) / whole;
    if (const Float64 least = std::min({second, third, 1 - second - third}); least > depth) {
      depth = least;
      best = {{i - 1, i, 0, 0}, second + third > 0 ? third / (second + third) : 0, 1 - second - third};
    }
  }
  return best;
}

}  // namespace vizlet::cut::skin
