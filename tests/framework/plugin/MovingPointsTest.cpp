#include <gmock/gmock.h>

#include <vizlet/vizlet.h>

namespace vizlet::test::moving_points {

using testing::ElementsAre;

struct Shear : worklet::WorkletMapField {
  using ControlSignature = void(FieldInOut);
  void operator()(Vec3f_64& point) const { point[0] += point[1]; }
};

struct ToNeighbors : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, NeighborsIn, FieldOut);
  using ExecutionSignature = void(ValuesAt<_1, _2>, _3);
  void operator()(const auto& around, Vec3f_64& moved) const {
    moved = ReduceSum(around) / around.GetNumberOfComponents();
  }
};

struct Count : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, AtomicArrayInOut);
  void operator()(Float64, const auto&) const {}
};

class MovingPoints : public testing::Test {
protected:
  MovingPoints() {
    plugin::Plugin worklets("worklets", "1");
    worklets.AddWorklet<Shear>({"shear", "Shears.", {"coordinates"}});
    worklets.AddWorklet<ToNeighbors, Vec3f_64, void, Vec3f_64>(
        {"relax", "Relaxes.", {"coordinates", "around", "coordinates"}});
    worklets.AddWorklet<Count, Float64, Int64>({"count", "Counts."});
    Plugins.Add(worklets);
  }

  std::vector<cont::DataSet> Filtered(const std::string& name, const cont::DataTree& input) const {
    return pipeline::RunFilter(Plugins, *Plugins.GetFilter(name), {}, input).Output.GetLeaves();
  }

  /// The unit square from `x` on.
  static cont::DataSet MakePixel(Float64 x) {
    return cont::DataSetBuilderExplicit::Create(
        std::vector<Vec3f_64>{{x, 0, 0}, {x + 1, 0, 0}, {x, 1, 0}, {x + 1, 1, 0}},
        CellShapeTagGeneric(CELL_SHAPE_PIXEL), 4, std::vector<Id>{0, 1, 2, 3});
  }

  static std::vector<Float64> ListX(const cont::DataSet& mesh) {
    const auto points = mesh.GetCoordinateSystem().GetPoints();
    std::vector<Float64> xs;
    for (Id point = 0; point < points.GetNumberOfValues(); ++point)
      xs.push_back(points.ReadPortal().Get(point)[0]);
    return xs;
  }

  plugin::Registry Plugins;
};

TEST_F(MovingPoints, AnOutputNamedCoordinatesMovesTheResultsPointsAndNotTheInputs) {
  for (const cont::DataSet& square : {MakePixel(0), cont::DataSetBuilderUniform::Create(Id2(2, 2))}) {
    const cont::DataSet sheared = Filtered("shear", square).at(0);
    EXPECT_THAT(ListX(sheared), ElementsAre(0, 1, 1, 2));
    EXPECT_EQ(sheared.GetCellSet().GetCellShape(0), CELL_SHAPE_QUAD);
    EXPECT_FALSE(sheared.HasField("coordinates"));
    EXPECT_THAT(ListX(square), ElementsAre(0, 1, 0, 1));
  }
}

TEST_F(MovingPoints, BlocksThatTouchMoveAsOneMesh) {
  cont::DataTree blocks;
  blocks.Blocks = {MakePixel(0), MakePixel(1)};
  const std::vector<cont::DataSet> relaxed = Filtered("relax", blocks);
  EXPECT_THAT(ListX(relaxed.at(0)), ElementsAre(0.5, 1, 0.5, 1));
  EXPECT_THAT(ListX(relaxed.at(1)), ElementsAre(1, 1.5, 1, 1.5));
  EXPECT_EQ(relaxed.at(1).GetCellSet().GetCellShape(0), CELL_SHAPE_QUAD);
}

TEST_F(MovingPoints, AWorkletThatCannotBeAFilterSaysWhy) {
  EXPECT_THAT([&] { Plugins.GetFilter("count"); },
              testing::ThrowsMessage<cont::ErrorUsage>(testing::HasSubstr("is no filter by itself")));
}

}  // namespace vizlet::test::moving_points
