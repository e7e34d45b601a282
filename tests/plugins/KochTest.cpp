#include "../../plugins/segments/WorkletSplitSegments.h"
#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/OnEachDevice.h"
#include "support/Shell.h"

namespace vizlet::test::koch {

VIZLET_DEVICE_SUITE(Segments);

static_assert(cont::arg::TypeCheck<cont::arg::TypeCheckTag2DCoordinates, cont::ArrayHandle<Vec2f_32>>::value);
static_assert(!cont::arg::TypeCheck<cont::arg::TypeCheckTag2DCoordinates, cont::ArrayHandle<Id2>>::value);
static_assert(!cont::arg::TypeCheck<cont::arg::TypeCheckTag2DCoordinates, cont::ArrayHandle<Vec3f>>::value);

TEST_P(Segments, EachIterationMakesThePerimeterFourThirdsAsLong) {
  const cont::ScopedRuntimeDeviceTracker device(Device);
  const cont::DataSet triangle = Filtered("polygon", {});
  const Float64 side = Sqrt(3.0);
  for (int n = 0; n <= 5; ++n) {
    const Shell snowflake(Filtered("koch", {{"iterations", std::to_string(n)}}, triangle));
    EXPECT_NEAR(snowflake.Length, 3 * side * Pow(4.0 / 3, 1.0 * n), 1e-11) << n;
    EXPECT_NEAR(snowflake.EnclosedArea, Sqrt(3.0) / 4 * side * side * (8 - 3 * Pow(4.0 / 9, 1.0 * n)) / 5,
                1e-11)
        << "the bumps point outwards";
  }
}

TEST_P(Segments, FieldsFollowTheCurve) {
  const cont::ScopedRuntimeDeviceTracker device(Device);
  cont::DataSet line(cont::CellSetStructured<1>(2), {"points", UniformGrid{{2, 1, 1}, {0, 0, 7}}});
  line.AddPointField("t", std::vector{0.0, 8.0});
  line.AddCellField("tag", std::vector{5});
  const cont::DataSet curve = Filtered("koch", {{"iterations", "1"}}, line);
  EXPECT_THAT(ValuesOf(curve.GetField("t").GetData().GetComponents<Float64>()),
              testing::ElementsAre(0, 2, 4, 6, 8));
  EXPECT_THAT(ValuesOf(curve.GetField("tag").GetData().GetComponents<Int32>()),
              testing::ElementsAre(5, 5, 5, 5));
  EXPECT_EQ(curve.GetCoordinateSystem().GetBounds().Z, Range(7, 7));
}

TEST(Koch, SolidsAndHugeResultsAreRefused) {
  EXPECT_THAT([] { Filtered("koch", {}, MakeCube("uniform", Id3(2))); },
              Refuses<cont::ErrorFilterExecution>("hexahedron", "lines or polygons"));
  EXPECT_THAT(
      [] {
        Filtered("koch", {{"iterations", "13"}}, Filtered("polygon", {}));
      },
      Refuses<cont::ErrorUsage>("201326592 segments"));
}

struct Span : segments::WorkletSplitSegments<1> {
  using ControlSignature = void(SegmentsIn, FieldOut);
  using ExecutionSignature = _2(_1);
  VIZLET_EXEC Vec2f_32 operator()(const Vec<Vec2f_32, 2>& ends) const { return ends[1] - ends[0]; }
};

TEST_P(Segments, TheArgumentPairsPointsAndRefusesAnOddOne) {
  const cont::ArrayHandle<Vec2f_32> spans;
  Invoke(Span{}, cont::make_ArrayHandle<Vec2f_32>({{1, 1}, {4, 5}, {0, 0}, {0, 2}}), spans);
  EXPECT_THAT(ValuesOf(spans), testing::ElementsAre(Vec2f_32(3, 4), Vec2f_32(0, 2)));
  EXPECT_THAT([&] { Invoke(Span{}, cont::AllocateArrayHandle<Vec2f_32>(3), spans); },
              Refuses<cont::ErrorArgumentSize>("argument 1 (SegmentsIn)", "3 values", "2 ends"));
}

}  // namespace vizlet::test::koch
