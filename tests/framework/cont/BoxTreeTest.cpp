#include <algorithm>
#include <random>

#include <gmock/gmock.h>

#include <vizlet/cont/BoxTree.h>
#include <vizlet/core/Math.h>

namespace vizlet::test::box_tree {

TEST(BoxTree, FindsWhatComparingEveryPairFinds) {
  std::mt19937 random(7);
  const auto draw = [&](unsigned limit) { return static_cast<Float64>(random() % limit); };
  std::vector<Bounds> boxes{Bounds(), cont::Widen({Vec3f_64(0), Vec3f_64(0)}, Infinity64())};
  while (boxes.size() < 300) {
    const Vec3f_64 low{draw(20), draw(20), draw(3)};
    boxes.emplace_back(low, low + Vec3f_64{draw(9), draw(3), draw(2)});
  }
  const cont::BoxTree tree(boxes);
  for (const Bounds& box : boxes) {
    std::vector<Id> expected;
    for (Id index = 0; const Bounds& other : boxes) {
      if (box.Intersection(other).IsNonEmpty()) expected.push_back(index);
      ++index;
    }
    std::vector<Id> found;
    tree.ForEachTouching(box, [&](Id index) { found.push_back(index); });
    std::ranges::sort(found);
    EXPECT_EQ(found, expected);
  }
}

TEST(BoxTree, StopsAtTheFirstBoxThatPassesATest) {
  const Bounds box(Vec3f_64(0), Vec3f_64(1));
  int calls = 0;
  EXPECT_TRUE(cont::BoxTree(std::vector(100, box)).AnyTouching(box, [&](Id) { return ++calls == 3; }));
  EXPECT_EQ(calls, 3);
  EXPECT_FALSE(cont::BoxTree(std::vector<Bounds>()).AnyTouching(box, [](Id) { return true; }));
}

}  // namespace vizlet::test::box_tree
