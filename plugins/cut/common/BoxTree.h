#pragma once

#include <algorithm>
#include <vector>

#include <vizlet/core/Bounds.h>

namespace vizlet::cut {

/// Finds the boxes that meet a given one. They are sorted into halves again and again, so it makes no
/// difference how unequal they are.
class BoxTree {
public:
  explicit BoxTree(const std::vector<Bounds>& boxes) {
    for (std::size_t index = 0; index < boxes.size(); ++index) {
      if (boxes[index].IsNonEmpty()) nodes_.push_back({boxes[index], {}, index});
    }
    Build(0, nodes_.size());
  }

  /// Calls `visit` with the index of each box that touches `box`.
  template <std::invocable<std::size_t> Visit>
  void ForEachMeeting(const Bounds& box, const Visit& visit) const {
    Search(0, nodes_.size(), box, visit);
  }

private:
  /// The node in the middle of a stretch has the box round all of it.
  struct Node {
    Bounds Own;
    Bounds All;
    std::size_t Index;
  };

  void Build(std::size_t first, std::size_t end) {
    if (first == end) return;
    Bounds all;
    Bounds corners;
    for (std::size_t i = first; i < end; ++i) {
      all.Include(nodes_[i].Own);
      corners.Include(nodes_[i].Own.MinCorner());
    }
    const Vec3f_64 size = corners.MaxCorner() - corners.MinCorner();
    const IdComponent axis = size[0] >= std::max(size[1], size[2]) ? 0 : size[1] >= size[2] ? 1 : 2;
    const std::size_t middle = (first + end) / 2;
    std::ranges::nth_element(nodes_.data() + first, nodes_.data() + middle, nodes_.data() + end, {},
                             [axis](const Node& node) { return node.Own.MinCorner()[axis]; });
    nodes_[middle].All = all;
    Build(first, middle);
    Build(middle + 1, end);
  }

  template <std::invocable<std::size_t> Visit>
  void Search(std::size_t first, std::size_t end, const Bounds& box, const Visit& visit) const {
    const std::size_t middle = (first + end) / 2;
    if (first == end || !nodes_[middle].All.Intersection(box).IsNonEmpty()) return;
    Search(first, middle, box, visit);
    if (nodes_[middle].Own.Intersection(box).IsNonEmpty()) visit(nodes_[middle].Index);
    Search(middle + 1, end, box, visit);
  }

  std::vector<Node> nodes_;
};

}  // namespace vizlet::cut
