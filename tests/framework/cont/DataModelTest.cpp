#include <random>
#include <set>

#include "support/OnEachDevice.h"

namespace vizlet::test::data_model {

using cont::ArrayHandle;
using cont::make_ArrayHandle;
using testing::ElementsAre;

TEST(UnknownArrayHandle, GivesBackOnlyTheTypeThatItHolds) {
  const cont::UnknownArrayHandle vectors = make_ArrayHandle<Vec3f_32>({{1, 2, 3}});
  EXPECT_TRUE(vectors.IsType<ArrayHandle<Vec3f_32>>());
  EXPECT_THAT(ValuesOf(vectors.ConvertTo(cont::ScalarType::Int16).GetComponents<Int16>()),
              ElementsAre(1, 2, 3));
  EXPECT_THAT([&] { vectors.AsArrayHandle<ArrayHandle<Float32>>(); },
              Refuses<cont::ErrorBadType>("3 x float32"));
  const cont::UnknownArrayHandle fancy = cont::ArrayHandleIndex(2);
  EXPECT_TRUE(fancy.IsType<cont::ArrayHandleIndex>());
  EXPECT_FALSE(fancy.IsType<ArrayHandle<Id>>());
  EXPECT_THAT(ValuesOf(fancy.Freeze().AsArrayHandle<ArrayHandle<Id>>()), ElementsAre(0, 1));
}

TEST(ArrayHandleIndices, IsNarrowExactlyWhereEveryValueFits) {
  EXPECT_TRUE(cont::ArrayHandleIndices(make_ArrayHandle<Id>({0, 0x7fffffff})).IsNarrow());
  const cont::ArrayHandleIndices wide(make_ArrayHandle<Id>({0, 0x80000000}));
  EXPECT_FALSE(wide.IsNarrow());
  EXPECT_THAT(ValuesOf(wide), ElementsAre(0, 0x80000000));
}

TEST(CellSet, SizesThatDoNotAgreeAreRefused) {
  const auto ids = make_ArrayHandle<Id>({0, 1, 2, 3});
  EXPECT_THAT([&] { cont::CellSetSingleType<>().Fill(4, CELL_SHAPE_TRIANGLE, 3, ids); },
              Refuses<cont::ErrorBadValue>("4 point ids"));
  EXPECT_THAT([&] { cont::CellSetSingleType<>().Fill(4, CELL_SHAPE_WEDGE, 4, ids); },
              Refuses<cont::ErrorBadValue>("wedge"));
  EXPECT_THAT(
      [&] {
        cont::CellSetExplicit<>().Fill(4, make_ArrayHandle<UInt8>({5}), ids, make_ArrayHandle<Id>({0, 3}));
      },
      Refuses<cont::ErrorBadValue>("last offset is 3"));
}

TEST(CoordinateSystem, ARotatedGridWithAStartHasItsTrueBounds) {
  const UniformGrid grid{{3, 2, 1}, {10, 20, 30}, {1, 2, 1}, {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}, {1, 0, 0}};
  const cont::CoordinateSystem coordinates("points", grid);
  EXPECT_EQ(coordinates.GetBounds(), Bounds(8, 10, 21, 23, 30, 30));
  EXPECT_EQ(coordinates.GetPoints().ReadPortal().Get(4), Vec3f_64(8, 22, 30));
}

TEST(Field, IdsAreKnownByTheirNamesButOnlyAsWholeNumbers) {
  const auto holdsLabels = [](const char* name) {
    return cont::make_FieldPoint(name, ArrayHandle<Int32>()).HoldsLabels();
  };
  for (const char* name :
       {"id", "PointId", "node_ids", "ElementID", "MaterialIDs", "cell id", "vtkGhostType"})
    EXPECT_TRUE(holdsLabels(name)) << name;
  for (const char* name : {"grid", "FLUID", "solids", "count", ""}) EXPECT_FALSE(holdsLabels(name)) << name;
  EXPECT_FALSE(cont::make_FieldPoint("id", cont::make_ArrayHandle<Float32>({1, 2.5F})).HoldsLabels());
}

TEST(DataSet, ANewFieldReplacesItsNamesakeAndTakesItsRoles) {
  cont::DataSet data;
  for (const char* name : {"pressure", "speed", "pressure"}) {
    cont::Field field = cont::make_FieldPoint(name, ArrayHandle<Float32>());
    field.SetRole(cont::FieldRole::Scalars);
    data.AddField(field);
  }
  EXPECT_EQ(data.GetFields().size(), 2);
  EXPECT_FALSE(data.GetField("speed").HasRole(cont::FieldRole::Scalars));
  EXPECT_THAT([&] { data.GetField("presure"); }, Refuses<cont::ErrorBadValue>(R"(did you mean "pressure"?)"));
}

TEST(DataTree, AnErrorInALeafNamesItsBlocks) {
  cont::DataTree tree;
  tree.Blocks.resize(2);
  tree.Blocks[1].Blocks.emplace_back(cont::DataSet(), "inlet");
  EXPECT_THAT(
      [&] { tree.MapLeaves([](const cont::DataSet&) -> cont::DataSet { throw cont::ErrorBadValue("no"); }); },
      Refuses<cont::ErrorBadValue>(R"(block 1: block "inlet": no)"));
}

TEST(Classify, ComparesExactlyInTheValuesOwnType) {
  const auto bits = [](const cont::UnknownArrayHandle& values, Float64 level,
                       cont::Tie tie = cont::Tie::Above) {
    const cont::Sides sides = cont::Classify(values, level, values.GetNumberOfValues(), tie);
    return std::pair(static_cast<int>(sides.Words.ReadPortal().Get(0)), sides.HasNanOrTie);
  };
  constexpr Int64 large = Int64{1} << 60;
  EXPECT_EQ(bits(make_ArrayHandle<Int64>({large - 1, large + 1}), 0x1p60), std::pair(0b10, false));
  EXPECT_EQ(bits(make_ArrayHandle<UInt8>({0, 255}), 255), std::pair(0b10, true));
  EXPECT_EQ(bits(make_ArrayHandle<UInt8>({0, 255}), 255, cont::Tie::Below), std::pair(0b00, true));
  EXPECT_EQ(bits(make_ArrayHandle<Int8>({-128, 127}), -128.5), std::pair(0b11, false));
  EXPECT_EQ(bits(make_ArrayHandle({0.7F, 0.6F}), 0.7), std::pair(0b01, true));
  EXPECT_EQ(bits(make_ArrayHandle({Nan64(), 1.0}), 0), std::pair(0b10, true));
}

TEST(MergeEdges, NumbersEachDistinctKeyOnceByItsFirstPointAndThenAsItOccurs) {
  std::mt19937 random(3);
  for (const Id points : {Id{3}, Id{400}, Id{1} << 32}) {
    std::vector<cont::EdgeKey> keys(70000);
    for (cont::EdgeKey& key : keys)
      key = {(points - 1) * static_cast<Id>(random() % 3001) / 3000, static_cast<Id>(random() % 3)};
    const cont::MergedEdges merged = cont::MergeEdges(make_ArrayHandle(keys, CopyFlag::On), points);
    const auto edges = merged.Edges.ReadPortal();
    const auto indices = merged.Indices.ReadSpan();
    std::set<std::pair<UInt32, UInt32>> distinct;
    std::vector<cont::EdgeKey> wanted;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      ASSERT_TRUE(edges.Get(indices[i]) == keys[i]) << i;
      if (distinct.emplace(keys[i].From, keys[i].To).second) wanted.push_back(keys[i]);
    }
    std::stable_sort(wanted.begin(), wanted.end(), [](auto a, auto b) { return a.From < b.From; });
    EXPECT_TRUE(std::ranges::equal(merged.Edges.ReadSpan(), wanted));
  }
}

TEST(Interpolate, RoundsIntegersAndKeepsTheEndsExact) {
  const auto points = make_ArrayHandle<cont::EdgePoint>({{0, 1, 0}, {0, 1, 0.31}, {1, 0, 0.31}, {0, 1, 1}});
  const auto blend = [&]<typename T>(T from, T to) {
    return ValuesOf(cont::Interpolate(cont::make_FieldPoint("f", make_ArrayHandle({from, to})), points)
                        .GetData()
                        .template GetComponents<T>());
  };
  EXPECT_THAT(blend(Int8{-128}, Int8{127}), ElementsAre(-128, -49, 48, 127));
  EXPECT_THAT(blend(~UInt64{0}, ~UInt64{10}), ElementsAre(~UInt64{0}, ~UInt64{3}, ~UInt64{7}, ~UInt64{10}));
  EXPECT_THAT(blend(1.0, Infinity64()), ElementsAre(1, Infinity64(), Infinity64(), Infinity64()));
}

}  // namespace vizlet::test::data_model
