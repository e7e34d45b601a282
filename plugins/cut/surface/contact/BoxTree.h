#pragma once

#include <algorithm>
#include <vector>

#include <vizlet/core/Bounds.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cut::skin {

/// The box with `margin` added on every side.
inline Bounds Widen(const Bounds& box, Float64 margin) {
  return {box.MinCorner() - Vec3f_64(margin), box.MaxCorner() + Vec3f_64(margin)};
}

/// Finds the boxes that touch another. Each node has half of its parent's.
class BoxTree {
public:
  struct Item {
    Bounds Box;
    Id Index;
  };

  /// The boxes must be finite.
  explicit BoxTree(std::vector<Item> items) : items_(std::move(items)) { Build(0, 0, std::ssize(items_)); }

  /// Calls `visit(index)` for each item that touches `box`.
  void ForEachTouching(const Bounds& box, const std::invocable<Id> auto& visit) const {
    Search(0, 0, std::ssize(items_), box, visit);
  }

private:
  static constexpr Id LeafSize = 8;

  static bool Touch(const Bounds& a, const Bounds& b) {
    return a.X.Min <= b.X.Max && b.X.Min <= a.X.Max && a.Y.Min <= b.Y.Max && b.Y.Min <= a.Y.Max &&
           a.Z.Min <= b.Z.Max && b.Z.Min <= a.Z.Max;
  }

  void Build(Id node, Id begin, Id end) {
    Bounds all;
    for (Id at = begin; at < end; ++at) all.Include(items_[at].Box);
    nodes_.resize(std::max<Id>(std::ssize(nodes_), node + 1));
    nodes_[node] = all;
    if (end - begin <= LeafSize) return;
    const Vec3f_64 size = all.MaxCorner() - all.MinCorner();
    const auto axis = size[0] >= Max(size[1], size[2]) ? &Bounds::X
                      : size[1] >= size[2]             ? &Bounds::Y
                                                       : &Bounds::Z;
    const Id middle = (begin + end) / 2;
    std::nth_element(items_.begin() + begin, items_.begin() + middle, items_.begin() + end,
                     [axis](const Item& a, const Item& b) {
                       return (a.Box.*axis).Min + (a.Box.*axis).Max < (b.Box.*axis).Min + (b.Box.*axis).Max;
                     });
    Build(2 * node + 1, begin, middle);
    Build(2 * node + 2, middle, end);
  }

  void Search(Id node, Id begin, Id end, const Bounds& box, const auto& visit) const {
    if (!Touch(nodes_[node], box)) return;
    if (end - begin > LeafSize) {
      Search(2 * node + 1, begin, (begin + end) / 2, box, visit);
      Search(2 * node + 2, (begin + end) / 2, end, box, visit);
      return;
    }
    for (Id at = begin; at < end; ++at) {
      if (Touch(items_[at].Box, box)) visit(items_[at].Index);
    }
  }

  std::vector<Item> items_;
  std::vector<Bounds> nodes_;
};

}  // namespace vizlet::cut::skin
