#include <vizlet/cont/Append.h>

#include "Measures.h"

namespace vizlet::test::upright {

using cont::DataSet;
using testing::Each;
using testing::Gt;

TEST(Upright, ALeftHandedGridGivesCellsOfPositiveVolume) {
  for (const char* kind : {"mirrored", "rectilinear"}) {
    SCOPED_TRACE(kind);
    const DataSet grid = WithField(MakeCube(kind, Id3(4)), "x", [](auto point) { return point[0]; });
    for (const DataSet& cells :
         {Filtered("threshold", {{"min", "-0.5"}}, grid), Filtered("clip", {{"origin", "0.1,0,0"}}, grid),
          Filtered("clip", {{"origin", "-5,0,0"}}, grid), Filtered("isovolume", {{"min", "-0.9"}}, grid),
          Filtered("extract-cells", {{"radius", "5"}}, grid), Filtered("triangulate", {}, grid),
          Filtered("reflect", {{"origin", "5,0,0"}, {"keep-original", "true"}}, grid),
          cont::Append(std::vector{grid, grid})}) {
      EXPECT_GT(cells.GetNumberOfCells(), 0);
      EXPECT_THAT(SizesOf(cells), Each(Gt(0)));
    }
    EXPECT_THAT(NumbersOf(Filtered("mesh-quality", {}, grid).GetField("scaled-jacobian")),
                Each(testing::DoubleNear(1, 1e-12)));
  }
}

TEST(Upright, AClipWindsTheWedgesThatItPassesOnLikeThoseThatItMakes) {
  for (const char* origin : {"0.1,0,0", "-5,0,0"}) {
    EXPECT_THAT(
        SizesOf(Filtered("clip", {{"origin", origin}, {"normal", "1,0.2,0.1"}}, MakeCube("wedges", Id3(5)))),
        Each(Gt(0)));
  }
}

TEST(Upright, TheBracketHasOnlyCellsOfPositiveVolume) {
  EXPECT_THAT(SizesOf(Filtered("bracket", {{"detail", "2"}}, {})), Each(Gt(0)));
}

}  // namespace vizlet::test::upright
