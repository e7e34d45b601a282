// A line rises through the corners. It meets the polygon in some spans, each between a left and a right edge.
// Below each span hangs a chain of the corners that still lack triangles, which bends away on both sides of
// its highest. A new corner starts a span, moves one of its ends, splits it at that highest corner, joins
// two, or closes one; then it takes the ears of the chain that it can see.
//
// Which corner comes first, and which span holds it, is judged on a turned and slightly shrunken copy, in
// which no two corners are level and no slit has zero width. The ears are judged on the polygon itself. If
// there are n - 2 and none is inside out, they cover it exactly once.
#include <vizlet/cont/detail/SweepPolygon.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace vizlet::cont::detail {
namespace {

class PolygonSweep {
public:
  explicit PolygonSweep(std::span<const Vec2f_64> corners) : corners_(corners) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (corners[i] != corners[(i + 1) % corners.size()]) kept_.push_back(i);
    }
    spanOfEdge_.resize(kept_.size());
  }

  std::optional<std::vector<Id3>> Run() {
    if (kept_.size() < 3 || !MakeShrunkenCopy()) return {};
    // A repeated corner is a triangle without area.
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      const std::size_t from = kept_[Before(i)];
      for (std::size_t at = (from + 1) % corners_.size(); at != kept_[i]; at = (at + 1) % corners_.size())
        AddTriangle(from, at, (at + 1) % corners_.size());
    }
    std::vector<std::size_t> order(kept_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](std::size_t a, std::size_t b) { return IsBelow(a, b); });
    for (const std::size_t corner : order) Pass(corner_ = corner);
    if (!isSound_ || triangles_.size() + 2 != corners_.size()) return {};
    return std::move(triangles_);
  }

private:
  static constexpr std::size_t None = std::numeric_limits<std::size_t>::max();
  static constexpr std::size_t Left = 0;
  static constexpr std::size_t Right = 1;

  struct Link {
    std::size_t Corner;
    std::array<std::size_t, 2> Beside{None, None};
  };

  /// Only ever compares the newest span, which begins at the current corner, with another.
  struct SpanOrder {
    const PolygonSweep* Sweep;

    bool operator()(std::size_t a, std::size_t b) const {
      return Sweep->IsInsideOf(Sweep->spans_[std::min(a, b)].Edges[Left]) == (a < b);
    }
  };
  using OpenSpans = std::multiset<std::size_t, SpanOrder>;

  /// An edge has the number of the corner that it leaves.
  struct Span {
    std::array<std::size_t, 2> Edges;
    /// Links of the chain.
    std::array<std::size_t, 2> Ends;
    std::size_t Highest;
    OpenSpans::iterator Place = {};
  };

  std::size_t Before(std::size_t corner) const { return (corner + kept_.size() - 1) % kept_.size(); }
  std::size_t After(std::size_t corner) const { return (corner + 1) % kept_.size(); }

  bool MakeShrunkenCopy() {
    const auto at = [&](std::size_t corner) { return corners_[kept_[corner]] - corners_[0]; };
    Float64 reach = 0;
    for (std::size_t i = 0; i < kept_.size(); ++i) reach = Max(reach, Magnitude(at(i)));
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      const auto edge = [&](std::size_t from) {
        return Normal(corners_[kept_[After(from)]] - corners_[kept_[from]]);
      };
      const Vec2f_64 along = edge(Before(i)) + edge(i);
      const Float64 length = Magnitude(along);
      const Vec2f_64 moved =
          at(i) + Vec2f_64(-along[1], along[0]) * (length > 0 ? 1e-12 * reach / length : 0);
      constexpr Float64 slope = 0.3819660112501051;
      shrunken_.emplace_back(moved[0] - slope * moved[1], moved[1] + slope * moved[0]);
      if (!IsFinite(ReduceSum(moved))) return false;
    }
    return true;
  }

  bool IsBelow(std::size_t a, std::size_t b) const {
    return std::pair(shrunken_[a][1], a) < std::pair(shrunken_[b][1], b);
  }

  /// Whether the current corner is on the inner side of an edge: right of a left one, or left of a right one.
  bool IsInsideOf(std::size_t edge) const {
    const Vec2f_64 along = shrunken_[After(edge)] - shrunken_[edge];
    const Vec2f_64 to = shrunken_[corner_] - shrunken_[edge];
    return along[0] * to[1] > along[1] * to[0];
  }

  void Pass(std::size_t corner) {
    const std::size_t in = Before(corner);
    const bool endsRight = IsBelow(in, corner);
    const bool endsLeft = IsBelow(After(corner), corner);
    if (endsRight && endsLeft) {
      Join(spanOfEdge_[in], spanOfEdge_[corner]);
    } else if (endsRight) {
      Extend(spanOfEdge_[in], Right, corner);
    } else if (endsLeft) {
      Extend(spanOfEdge_[corner], Left, in);
    } else {
      Open();
    }
  }

  void Open() {
    const std::size_t own = spans_.size();
    spans_.push_back({{Before(corner_), corner_}, {links_.size(), links_.size()}, links_.size()});
    links_.push_back({corner_});
    spanOfEdge_[Before(corner_)] = spanOfEdge_[corner_] = own;
    const auto place = spans_[own].Place = open_.insert(own);
    if (place == open_.begin()) return;
    const std::size_t split = *std::prev(place);
    Span& left = spans_[split];
    if (!IsInsideOf(left.Edges[Right])) return;
    // The corner is inside that span, whose chain from the highest link on goes to the new one.
    Span& right = spans_[own];
    const std::size_t next = links_[left.Highest].Beside[Right];
    links_.back() = {links_[left.Highest].Corner, {None, next}};
    if (next != None) {
      links_[next].Beside[Left] = right.Highest;
      right.Ends[Right] = left.Ends[Right];
    }
    links_[left.Highest].Beside[Right] = None;
    left.Ends[Right] = left.Highest;
    right.Edges[Right] = left.Edges[Right];
    spanOfEdge_[right.Edges[Right]] = own;
    Extend(split, Right, corner_);
    Extend(own, Left, Before(corner_));
  }

  void Join(std::size_t first, std::size_t second) {
    open_.erase(spans_[second].Place);
    Span& left = spans_[first];
    if (first == second) {
      for (std::size_t link = left.Ends[Left]; link != left.Ends[Right]; link = links_[link].Beside[Right])
        AddTriangle(kept_[corner_], GetCorner(link), GetCorner(links_[link].Beside[Right]));
      return;
    }
    const Span& right = spans_[second];
    Extend(second, Left, right.Edges[Left]);
    Extend(first, Right, right.Edges[Right]);
    const std::size_t next = links_[right.Highest].Beside[Right];
    links_[left.Highest].Beside[Right] = next;
    links_[next].Beside[Left] = left.Highest;
    left.Ends[Right] = right.Ends[Right];
  }

  /// Makes the current corner one end of a span's chain, and `edge` its side there.
  void Extend(std::size_t index, std::size_t side, std::size_t edge) {
    Span& span = spans_[index];
    const std::size_t inwards = 1 - side;
    std::size_t tip = span.Ends[side];
    // The corner sees the whole chain as far as its highest link.
    for (bool isSeen = true; links_[tip].Beside[inwards] != None; tip = links_[tip].Beside[inwards]) {
      isSeen = isSeen && tip != span.Highest;
      std::array ear{kept_[corner_], GetCorner(tip), GetCorner(links_[tip].Beside[inwards])};
      if (side == Right) std::swap(ear[0], ear[2]);
      if (!isSeen && FindTurn(corners_[ear[0]], corners_[ear[1]], corners_[ear[2]]) <= 0) break;
      AddTriangle(ear[0], ear[1], ear[2]);
    }
    links_[tip].Beside[side] = span.Ends[side] = span.Highest = links_.size();
    links_.push_back({corner_});
    links_.back().Beside[inwards] = tip;
    span.Edges[side] = edge;
    spanOfEdge_[edge] = index;
  }

  std::size_t GetCorner(std::size_t link) const { return kept_[links_[link].Corner]; }

  void AddTriangle(std::size_t a, std::size_t b, std::size_t c) {
    isSound_ = isSound_ && FindTurn(corners_[a], corners_[b], corners_[c]) >= 0;
    triangles_.emplace_back(static_cast<Id>(a), static_cast<Id>(b), static_cast<Id>(c));
  }

  std::span<const Vec2f_64> corners_;
  /// The corners that differ from the next. All other members number the corners by this list.
  std::vector<std::size_t> kept_;
  std::vector<Vec2f_64> shrunken_;
  std::size_t corner_ = 0;
  std::vector<Link> links_;
  std::vector<Span> spans_;
  std::vector<std::size_t> spanOfEdge_;
  OpenSpans open_{SpanOrder{this}};
  std::vector<Id3> triangles_;
  bool isSound_ = true;
};

}  // namespace

std::optional<std::vector<Id3>> SweepPolygon(std::span<const Vec2f_64> corners) {
  return PolygonSweep(corners).Run();
}

}  // namespace vizlet::cont::detail
