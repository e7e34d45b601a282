#include <vizlet/cont/BoxTree.h>

#include <algorithm>

#include <vizlet/core/Math.h>

namespace vizlet::cont {

BoxTree::BoxTree(std::span<const Bounds> boxes) {
  for (Id index = 0; const Bounds& box : boxes) {
    if (box.IsNonEmpty()) items_.push_back({box, index});
    ++index;
  }
  Build(0, items_);
}

void BoxTree::Build(std::size_t node, std::span<Item> items) {
  // An endless box has no middle, and a NaN could not be sorted.
  const auto middleOf = [](const Range& range) {
    return IsFinite(range.Min + range.Max) ? (range.Min + range.Max) / 2 : 0.0;
  };
  Bounds all;
  Bounds middles;
  for (const Item& item : items) {
    all.Include(item.Box);
    middles.Include(Vec3f_64(middleOf(item.Box.X), middleOf(item.Box.Y), middleOf(item.Box.Z)));
  }
  nodes_.resize(std::max(nodes_.size(), node + 1));
  nodes_[node] = all;
  if (items.size() <= LeafSize) return;
  const Vec3f_64 size = middles.MaxCorner() - middles.MinCorner();
  const auto axis = size[0] >= Max(size[1], size[2]) ? &Bounds::X
                    : size[1] >= size[2]             ? &Bounds::Y
                                                     : &Bounds::Z;
  std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                           [&](const Item& item) { return middleOf(item.Box.*axis); });
  Build(2 * node + 1, items.first(items.size() / 2));
  Build(2 * node + 2, items.subspan(items.size() / 2));
}

}  // namespace vizlet::cont
