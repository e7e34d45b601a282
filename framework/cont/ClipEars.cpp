// An ear is a convex corner whose triangle holds no other corner, and only hollow corners can lie in one. So
// ears are clipped one by one while the hollow corners are few; with more, a sweep finds them.
#include <vizlet/cont/ClipEars.h>

#include <algorithm>
#include <utility>

#include <vizlet/cont/detail/SweepPolygon.h>

namespace vizlet::cont {
namespace {

using detail::FindTurn;

constexpr std::size_t MostHollowsToClip = 32;

class EarRing {
public:
  explicit EarRing(std::span<const Vec2f_64> places) : places_(places) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      corners_.push_back({(i + places.size() - 1) % places.size(), (i + 1) % places.size()});
      Classify(i);
    }
  }

  std::size_t CountHollows() const { return hollows_.size(); }

  std::vector<Id3> Clip() {
    std::vector<Id3> triangles;
    triangles.reserve(corners_.size() - 2);
    // A polygon that crosses itself, or has no area, runs out of ears. Then any convex corner will do, and
    // then any.
    int laxity = 0;
    std::size_t refusals = 0;
    for (std::size_t left = corners_.size(), next = 1; left >= 3;) {
      const std::size_t at = next;
      Corner& tip = corners_[at];
      next = tip.After;
      const bool isRepeated = places_[at] == places_[next];
      if (left > 3 && laxity < 2 && !isRepeated && (!tip.IsConvex || (laxity == 0 && IsBlocked(at)))) {
        if (++refusals < left) continue;
        ++laxity;
      } else {
        triangles.emplace_back(static_cast<Id>(tip.Before), static_cast<Id>(at), static_cast<Id>(tip.After));
        tip.IsConvex = true;
        corners_[tip.Before].After = tip.After;
        corners_[tip.After].Before = tip.Before;
        Classify(tip.Before);
        Classify(tip.After);
        --left;
      }
      refusals = 0;
    }
    return triangles;
  }

private:
  struct Corner {
    std::size_t Before;
    std::size_t After;
    bool IsConvex = true;
  };

  void Classify(std::size_t corner) {
    Corner& own = corners_[corner];
    const bool isConvex = FindTurn(places_[own.Before], places_[corner], places_[own.After]) > 0;
    if (std::exchange(own.IsConvex, isConvex) && !isConvex) hollows_.push_back(corner);
  }

  bool IsBlocked(std::size_t tip) {
    const Vec2f_64& a = places_[corners_[tip].Before];
    const Vec2f_64& b = places_[tip];
    const Vec2f_64& c = places_[corners_[tip].After];
    std::erase_if(hollows_, [&](std::size_t corner) { return corners_[corner].IsConvex; });
    return std::ranges::any_of(hollows_, [&](std::size_t corner) {
      // Where a slit leads to a hole, the polygon passes one place twice.
      const Vec2f_64& at = places_[corner];
      return FindTurn(c, a, at) >= 0 && FindTurn(a, b, at) >= 0 && FindTurn(b, c, at) >= 0 && at != a &&
             at != b && at != c;
    });
  }

  std::span<const Vec2f_64> places_;
  std::vector<Corner> corners_;
  /// The corners that are, or were, not convex.
  std::vector<std::size_t> hollows_;
};

}  // namespace

std::vector<Id3> ClipEars(std::span<const Vec2f_64> corners) {
  const std::size_t count = corners.size();
  if (count < 3) return {};
  Float64 area = 0;
  bool isConvex = true;
  for (std::size_t before = count - 2, at = count - 1, after = 0; after < count; before = at, at = after++) {
    const Vec2f_64 from = corners[at] - corners[0];
    const Vec2f_64 to = corners[after] - corners[0];
    area += from[0] * to[1] - from[1] * to[0];
    isConvex = isConvex && FindTurn(corners[before], corners[at], corners[after]) > 0;
  }
  if (isConvex) {
    std::vector<Id3> fan(count - 2);
    for (Id corner = 1; Id3 & triangle : fan) {
      triangle = {0, corner, corner + 1};
      ++corner;
    }
    return fan;
  }
  std::vector<Vec2f_64> anticlockwise(corners.begin(), corners.end());
  for (Vec2f_64& corner : anticlockwise) corner[0] = area < 0 ? -corner[0] : corner[0];
  EarRing ring(anticlockwise);
  if (ring.CountHollows() > MostHollowsToClip) {
    if (auto swept = detail::SweepPolygon(anticlockwise)) return std::move(*swept);
  }
  return ring.Clip();
}

}  // namespace vizlet::cont
