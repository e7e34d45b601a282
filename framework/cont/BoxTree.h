#pragma once

#include <concepts>
#include <span>
#include <vector>

#include <vizlet/core/Bounds.h>
#include <vizlet/core/Config.h>

namespace vizlet::cont {

/// The box with `margin` added on every side. An empty one stays so.
inline Bounds Widen(const Bounds& box, Float64 margin) {
  if (!box.IsNonEmpty()) return box;
  return {box.MinCorner() - Vec3f_64(margin), box.MaxCorner() + Vec3f_64(margin)};
}

/// Finds the boxes that touch another, on the host. Each node has half of its parent's boxes, so it makes no
/// difference how unequal they are.
class VIZLET_EXPORT BoxTree {
public:
  /// A box is known by its index here. An empty one touches nothing.
  explicit BoxTree(std::span<const Bounds> boxes);

  /// Whether `test(index)` holds for a box that touches `box`. The search ends at the first that it holds
  /// for.
  bool AnyTouching(const Bounds& box, const std::predicate<Id> auto& test) const {
    return box.IsNonEmpty() && Search(0, items_, box, test);
  }

  /// Calls `visit(index)` for each box that touches `box`.
  void ForEachTouching(const Bounds& box, const std::invocable<Id> auto& visit) const {
    AnyTouching(box, [&](Id index) {
      visit(index);
      return false;
    });
  }

private:
  static constexpr std::size_t LeafSize = 8;

  struct Item {
    Bounds Box;
    Id Index;
  };

  static bool Touch(const Bounds& a, const Bounds& b) {
    return a.X.Min <= b.X.Max && b.X.Min <= a.X.Max && a.Y.Min <= b.Y.Max && b.Y.Min <= a.Y.Max &&
           a.Z.Min <= b.Z.Max && b.Z.Min <= a.Z.Max;
  }

  void Build(std::size_t node, std::span<Item> items);

  bool Search(std::size_t node, std::span<const Item> items, const Bounds& box, const auto& test) const {
    if (!Touch(nodes_[node], box)) return false;
    if (items.size() > LeafSize) {
      return Search(2 * node + 1, items.first(items.size() / 2), box, test) ||
             Search(2 * node + 2, items.subspan(items.size() / 2), box, test);
    }
    for (const Item& item : items) {  // NOLINT(readability-use-anyofallof)
      if (Touch(item.Box, box) && test(item.Index)) return true;
    }
    return false;
  }

  std::vector<Item> items_;
  /// The box around each node's items. Node `n` has the children `2n + 1` and `2n + 2`.
  std::vector<Bounds> nodes_;
};

}  // namespace vizlet::cont
