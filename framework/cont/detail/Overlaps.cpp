#include <vizlet/cont/detail/Overlaps.h>

#include <vizlet/cont/BoxTree.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cont::detail {

Bounds Widened(Bounds box) {
  return Widen(box, 1e-12 * ReduceSum(Abs(box.MinCorner()) + Abs(box.MaxCorner())));
}

std::vector<std::vector<Bounds>> ListOverlaps(const std::vector<Bounds>& boxes) {
  // A box that meets more is taken to be covered, so that boxes which all overlap cost no more than others.
  constexpr std::size_t mostOverlaps = 32;
  const BoxTree tree(boxes);
  std::vector<std::vector<Bounds>> overlaps(boxes.size());
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    std::vector<Bounds>& found = overlaps[index];
    const bool isCrowded = tree.AnyTouching(boxes[index], [&](Id id) {
      if (const auto other = static_cast<std::size_t>(id); other != index) found.push_back(boxes[other]);
      return found.size() > mostOverlaps;
    });
    if (isCrowded) found = {boxes[index]};
  }
  return overlaps;
}

}  // namespace vizlet::cont::detail
