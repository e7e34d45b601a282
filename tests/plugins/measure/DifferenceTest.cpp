#include "support/Cubes.h"
#include "support/Sampling.h"

namespace vizlet::test::difference {

using cont::DataSet;
using testing::ElementsAre;

DataSet Less(const DataSet& own, const DataSet& other) {
  return FilteredWith("difference", {}, own, "other", other);
}

/// Segments along x between these places, with the point field "p" of `gain` times x.
DataSet MakeRod(const std::vector<Float64>& places, Float64 gain) {
  std::vector<Vec3f_64> points;
  std::vector<CellOf> cells;
  for (const Float64 x : places) {
    if (!points.empty()) cells.push_back({CELL_SHAPE_LINE, {std::ssize(points) - 1, std::ssize(points)}});
    points.emplace_back(x, 0, 0);
  }
  return WithValues(MakeMesh(points, cells), "p", [&](const Vec3f_64& at) { return gain * at[0]; });
}

TEST(Difference, OfACaseAndItselfIsExactlyZero) {
  const DataSet mesh =
      WithValues(MakeCube("tetrahedra", Id3(4)), "v", [](const Vec3f_64& at) { return Sin(at * 1.37); });
  EXPECT_THAT(NumbersOf(Less(mesh, mesh).GetField("v")), testing::Each(0));
}

TEST(Difference, SamplesAnotherMeshAndIsNanOutsideIt) {
  DataSet own = MakeRod({0, 1, 2, 5}, 3);
  own.AddCellField("c", std::vector<UInt8>{1, 2, 3});
  DataSet other = MakeRod({0, 0.75, 4}, 1);
  other.AddCellField("c", std::vector<UInt8>{10, 20});
  const DataSet result = Less(own, other);
  EXPECT_THAT(NumbersOf(result.GetPointField("p")),
              testing::Pointwise(testing::NanSensitiveDoubleNear(1e-12), {0.0, 2.0, 4.0, Nan64()}));
  EXPECT_THAT(NumbersOf(result.GetCellField("c")), ElementsAre(-9, -18, -17));
}

TEST(Difference, ComparesAPatchWithItsNamesakeAndNotWithTheCellsBesideIt) {
  const auto make = [](Id side, Float64 onWall) {
    DataSet fluid = MakeCube("uniform", Id3(side));
    DataSet wall = Filtered("surface", {}, fluid);
    fluid.AddCellField("u", std::vector<Float64>(static_cast<std::size_t>(fluid.GetNumberOfCells()), 1));
    wall.AddCellField("u", std::vector<Float64>(static_cast<std::size_t>(wall.GetNumberOfCells()), onWall));
    cont::DataTree whole;
    whole.Blocks = {{fluid, "fluid"}, {wall, "wall"}};
    return whole;
  };
  const cont::DataTree own = make(3, 7);
  const auto subtract = [&](const cont::DataTree& input) {
    return pipeline::RunFilter(GetBuiltIns(), *GetBuiltIns().GetFilter("difference"), {{"other", "."}}, input,
                               [&](const std::string&) { return make(4, 5); })
        .Output.GetLeaves();
  };
  const std::vector<DataSet> both = subtract(own);
  EXPECT_THAT(NumbersOf(both.at(0).GetField("u")), testing::Each(0));
  EXPECT_THAT(NumbersOf(both.at(1).GetField("u")), testing::Each(2));
  EXPECT_THAT(NumbersOf(subtract(own.Blocks[1]).at(0).GetField("u")), testing::Each(2));
}

TEST(Difference, KeepsLabelsAndLeavesOutWhatCannotBeCompared) {
  const auto make = [](const std::string& units) {
    DataSet rod = MakeRod({0, 1}, 1);
    rod.AddPointField("NodeId", std::vector<Int32>{7, 8});
    cont::Field heat = cont::make_FieldCell("T", cont::make_ArrayHandle<Float64>({300}));
    heat.SetUnits(units);
    rod.AddField(heat);
    return rod;
  };
  DataSet own = make("K");
  own.AddPointField("only here", std::vector<Float64>{1, 2});
  const DataSet result = Less(own, make("C"));
  EXPECT_THAT(NumbersOf(result.GetField("NodeId")), ElementsAre(7, 8));
  EXPECT_FALSE(result.HasField("T"));
  EXPECT_FALSE(result.HasField("only here"));
  own.RemoveField("p");
  EXPECT_THROW(Less(own, make("C")), cont::ErrorFilterExecution);
}

}  // namespace vizlet::test::difference
