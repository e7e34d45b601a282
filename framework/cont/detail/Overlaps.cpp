// The boxes are halved again and again into a tree, and each box is looked up in it.
#include <vizlet/cont/detail/Overlaps.h>

#include <algorithm>
#include <span>

#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cont::detail {
namespace {

/// A box that meets more is taken to be covered, so that boxes which all overlap cost no more than others.
constexpr std::size_t MostOverlaps = 32;

/// A run of nodes is a tree. Its root is in the middle, and has the box around them all.
struct BoxNode {
  const Bounds* Own;
  Bounds Around = {};
};

void BuildBoxTree(std::span<BoxNode> nodes) {
  if (nodes.empty()) return;
  Bounds around;
  for (const BoxNode& node : nodes) around.Include(*node.Own);
  const Vec3f_64 sides = around.MaxCorner() - around.MinCorner();
  const IdComponent axis = sides[0] >= std::max(sides[1], sides[2]) ? 0 : sides[1] >= sides[2] ? 1 : 2;
  const std::size_t middle = nodes.size() / 2;
  std::ranges::nth_element(nodes, nodes.begin() + static_cast<std::ptrdiff_t>(middle), {},
                           [axis](const BoxNode& node) { return node.Own->Center()[axis]; });
  nodes[middle].Around = around;
  BuildBoxTree(nodes.first(middle));
  BuildBoxTree(nodes.subspan(middle + 1));
}

void CollectOverlaps(std::span<const BoxNode> nodes, const Bounds& box, std::vector<Bounds>& found) {
  const std::size_t middle = nodes.size() / 2;
  if (nodes.empty() || found.size() > MostOverlaps || !box.Intersection(nodes[middle].Around).IsNonEmpty())
    return;
  const Bounds* const other = nodes[middle].Own;
  if (other != &box && box.Intersection(*other).IsNonEmpty()) found.push_back(*other);
  CollectOverlaps(nodes.first(middle), box, found);
  CollectOverlaps(nodes.subspan(middle + 1), box, found);
}

}  // namespace

Bounds Widened(Bounds box) {
  if (!box.IsNonEmpty()) return box;
  const Vec3f_64 margin(1e-12 * ReduceSum(Abs(box.MinCorner()) + Abs(box.MaxCorner())));
  box.Include(box.MinCorner() - margin);
  box.Include(box.MaxCorner() + margin);
  return box;
}

std::vector<std::vector<Bounds>> ListOverlaps(const std::vector<Bounds>& boxes) {
  std::vector<BoxNode> nodes;
  for (const Bounds& box : boxes) {
    if (box.IsNonEmpty()) nodes.push_back({&box});
  }
  BuildBoxTree(nodes);
  std::vector<std::vector<Bounds>> overlaps(boxes.size());
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    CollectOverlaps(nodes, boxes[index], overlaps[index]);
    if (overlaps[index].size() > MostOverlaps) overlaps[index] = {boxes[index]};
  }
  return overlaps;
}

}  // namespace vizlet::cont::detail
