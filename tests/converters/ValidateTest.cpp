#include <vizlet/cont/data/Validate.h>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

cont::DataSet WithPoints(const cont::CellSet& cells) {
  return {cells,
          {"points", cont::make_ArrayHandleMove(
                         std::vector<Vec3f_32>(static_cast<std::size_t>(cells.GetNumberOfPoints())))}};
}

std::string FaultOf(const cont::DataTree& tree) {
  return ErrorOf([&] { cont::Validate(tree); });
}

TEST(Validate, NamesTheFirstOfManyFaults) {
  std::vector<Int32> ids(300'000, 1);
  for (std::size_t i = 123'457; i < ids.size(); i += 1000) ids[i] = 2;
  cont::CellSetSingleType<> lines;
  lines.Fill(2, CELL_SHAPE_LINE, 2, cont::make_ArrayHandleMove(std::move(ids)));
  cont::DataTree tree;
  tree.Blocks.emplace_back(WithPoints(lines), "wing");
  EXPECT_THAT(FaultOf(tree), HasSubstr(R"(block "wing": cell 61728 uses point 2)"));
}

TEST(Validate, AllowsSurplusPointsButNoFallingOffsets) {
  const auto faultWith = [](Int32 middle) {
    cont::CellSetExplicit<> cells;
    cells.Fill(1, cont::make_ArrayHandle<UInt8>({CELL_SHAPE_LINE, CELL_SHAPE_VERTEX}),
               cont::make_ArrayHandle<Int32>({0, 0, 0, 0}), cont::make_ArrayHandle<Int32>({0, middle, 4}));
    return FaultOf(WithPoints(cells));
  };
  EXPECT_EQ(faultWith(3), "nothing was thrown");
  EXPECT_THAT(faultWith(1), HasSubstr("cell 0 has 1 points"));
  EXPECT_THAT(faultWith(9), HasSubstr("fall from 9 to 4 at cell 1"));
}

TEST(Validate, ChecksTheFacesOfPolyhedra) {
  const auto indices = [](std::vector<Int32> values) {
    return cont::make_ArrayHandleMove(std::move(values));
  };
  const auto faultWith = [&](const cont::PolyhedronFaces& faces) {
    cont::CellSetExplicit<> cells;
    cells.Fill(5, cont::make_ArrayHandle<UInt8>({CELL_SHAPE_POLYHEDRON}), indices({0, 1, 2, 3}),
               indices({0, 4}), faces);
    return FaultOf(WithPoints(cells));
  };
  EXPECT_THAT(faultWith({}), HasSubstr("without faces"));
  EXPECT_THAT(faultWith({{}, indices({0, 1}), indices({0, 2}), indices({0, 1})}), HasSubstr("fewer than 3"));
  EXPECT_THAT(faultWith({{}, indices({0, 1}), indices({0, 3}), indices({0, 1, 4})}),
              HasSubstr("not one of the cell's"));
  EXPECT_THAT(faultWith({{}, indices({0, 2}), indices({0, 3}), indices({0, 1, 2})}),
              HasSubstr("last offset"));
}

TEST(Validate, ChecksThatPiecesAddUp) {
  cont::DataSet data = MakeRandomTriangles(1);
  data.SetPieces({{1, 0}, {data.GetNumberOfPoints(), data.GetNumberOfCells()}});
  EXPECT_THAT(FaultOf(data), HasSubstr("do not add up"));
}

}  // namespace
}  // namespace vizlet::testing
