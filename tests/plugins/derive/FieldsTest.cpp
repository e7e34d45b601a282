#include "plugins/derive/Checks.h"

namespace vizlet::test::derived {

constexpr Int64 LargeId = (Int64{1} << 60) + 1;

/// Two lines in a row, and a point that neither uses.
DataSet MakeTwoLines() {
  DataSet mesh = MakeMesh({{0, 0, 0}, {1, 0, 0}, {3, 0, 4}, {9, 9, 9}},
                          {{CELL_SHAPE_LINE, {0, 1}}, {CELL_SHAPE_LINE, {1, 2}}});
  mesh.AddCellField("count", std::vector<Int32>{1, 4});
  mesh.AddCellField("ElementId", std::vector<Int64>{LargeId, LargeId + 1});
  mesh.AddPointField("p [Pa]", std::vector<Float32>{1, 2, 6, 0});
  return mesh;
}

TEST(CellToPoint, AveragesNumbersAndPicksLabels) {
  const DataSet found = Filtered("cell-to-point", {}, MakeTwoLines());
  EXPECT_THAT(NumbersOf(found.GetPointField("count")), IsNear({1, 2.5, 4, 0}));
  EXPECT_THAT(ValuesOf(found.GetPointField("ElementId").GetData().GetComponents<Int64>()),
              ElementsAre(LargeId, LargeId + 1, LargeId + 1, testing::_));
  EXPECT_FALSE(found.HasCellField("count"));
  EXPECT_THAT(NamesOf(Filtered("cell-to-point", {{"fields", "count"}, {"keep", "true"}}, MakeTwoLines())),
              ElementsAre("count", "ElementId", "p [Pa]", "count"));
}

TEST(CellToPoint, UsesDuplicateGhostsButNotHiddenCellsAndLeavesTheFlags) {
  DataSet mesh = MakeTwoLines();
  mesh.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 1});
  EXPECT_THAT(Derived("cell-to-point", {}, mesh, "count"), IsNear({1, 2.5, 4, 0}));
  mesh.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 32});
  EXPECT_THAT(Derived("cell-to-point", {}, mesh, "count"), IsNear({1, 1, 0, 0}));
  EXPECT_TRUE(Filtered("cell-to-point", {}, mesh).HasCellField(cont::GhostFieldName));
}

TEST(PointToCell, AveragesInSinglePrecisionAndSkipsSurplusPoints) {
  const Field found = Filtered("point-to-cell", {}, MakeTwoLines()).GetCellField("p [Pa]");
  EXPECT_THAT(NumbersOf(found), IsNear({1.5, 4}));
  EXPECT_EQ(found.GetComponentType(), cont::ScalarType::Float32);
  DataSet overfull = MakeMesh({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, {{CELL_SHAPE_LINE, {0, 1, 2}}});
  overfull.AddPointField("f", Numbers{1, 3, Nan64()});
  EXPECT_THAT(Derived("point-to-cell", {}, overfull, "f"), IsNear({2}));
}

TEST(PointToCell, ThereAndBackKeepsALinearFieldInsideAnEvenMesh) {
  for (const char* kind : {"uniform", "hexahedra", "tetrahedra", "polyhedra"}) {
    const DataSet cube = WithTuples(MakeCube(kind, {3, 3, 3}), "f", [](const Vec3f_64& p) {
      return Numbers{1 + p[0], 2 + p[1], 3 + p[2], 4 - p[0]};
    });
    const Numbers found = Derived("cell-to-point", {}, Filtered("point-to-cell", {}, cube), "f");
    EXPECT_THAT(Numbers(&found.at(52), &found.at(56)), IsNear({1, 2, 3, 4})) << kind;
  }
}

TEST(Vectors, HaveAMagnitudeAndComponentsInTheirOwnType) {
  DataSet mesh = MakeTwoLines();
  mesh.AddCellField("U", std::vector<Id2>{{3, -4}, {LargeId, 0}});
  EXPECT_EQ(Derived("magnitude", {}, mesh, "magnitude").at(0), 5);
  const DataSet parts = Filtered("components", {}, mesh);
  EXPECT_THAT(ValuesOf(parts.GetCellField("U_x").GetData().GetComponents<Int64>()), ElementsAre(3, LargeId));
  EXPECT_THAT(NumbersOf(parts.GetCellField("U_y")), IsNear({-4, 0}));
}

TEST(TensorInvariants, AreThoseOfTheTensorInEveryLayout) {
  // The principal values of [[2, 3, 0], [3, 2, 0], [0, 0, 1]] are 5, 1 and -1.
  const auto expect = [](const Numbers& components, const std::vector<std::string>& names) {
    DataSet mesh = MakeMesh({{0, 0, 0}}, {});
    Field field = cont::make_FieldPoint("S", Tuples(static_cast<IdComponent>(components.size()), components));
    field.SetComponentNames(names);
    mesh.AddField(field);
    const DataSet found = Filtered("tensor-invariants", {{"prefix", "S "}}, mesh);
    Numbers all;
    for (const std::string name :
         {"principal-1", "principal-2", "principal-3", "von-mises", "hydrostatic", "max-shear"})
      all.insert(all.end(), NumbersOf(found.GetField("S " + name)).at(0));
    EXPECT_THAT(all, IsNear({5, 1, -1, Sqrt(28.0), 5.0 / 3, 3}, 1e-14));
  };
  expect({2, 2, 1, 3, 0, 0}, {});
  expect({2, 3, 0, 2, 0, 1}, {"Sxx", "Sxy", "Sxz", "Syy", "Syz", "Szz"});
  expect({1, 2, 2, 0, 0, 3}, {"S11", "S22", "S33", "S12", "S13", "S23"});
  expect({2, 2, 1, 3, 0, 0}, {"a", "b", "c", "d", "e", "f"});
  expect({2, 4, 0, 2, 2, 0, 0, 0, 1}, {});
}

TEST(TensorInvariants, KeepTheirDigitsUnderTensionAlongASlant) {
  DataSet mesh = MakeMesh({{0, 0, 0}}, {});
  mesh.AddPointField("S", Tuples(6, {1, 4, 4, 2, 4, 2}));
  EXPECT_THAT(Derived("tensor-invariants", {}, mesh, "principal-1"), IsNear({9}, 1e-14));
  EXPECT_THAT(Derived("tensor-invariants", {}, mesh, "principal-2"), IsNear({0}, 1e-14));
}

TEST(Elevation, IsTheHeightAlongADirection) {
  EXPECT_THAT(Derived("elevation", {}, MakeTwoLines(), "elevation"), IsNear({0, 0, 4, 9}));
  EXPECT_THAT(
      Derived("elevation", {{"direction", "-2,0,0"}, {"origin", "1,5,5"}}, MakeTwoLines(), "elevation"),
      IsNear({1, 0, -2, -8}));
  EXPECT_THAT(
      [] {
        Filtered("elevation", {{"direction", "0,0,0"}}, MakeTwoLines());
      },
      Refuses<cont::ErrorUsage>("direction is zero"));
}

TEST(KeepFields, KeepsOrDropsByNameAndPatternButNotTheGhostFlags) {
  DataSet mesh = MakeTwoLines();
  mesh.AddCellField("a,b", Numbers{0, 0});
  mesh.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 0});
  const auto left = [&](const char* fields, const char* invert) {
    return NamesOf(Filtered("keep-fields", {{"fields", fields}, {"invert", invert}}, mesh));
  };
  EXPECT_THAT(left("a\\,b,* [Pa]", "false"), ElementsAre("p [Pa]", "a,b", cont::GhostFieldName));
  EXPECT_THAT(left("*", "true"), ElementsAre(cont::GhostFieldName));
  EXPECT_THAT(left("count,vtkGhostType", "true"), ElementsAre("ElementId", "p [Pa]", "a,b"));
  EXPECT_THAT([&] { left("cuont", "true"); }, Refuses<cont::ErrorUsage>("did you mean \"count\""));
}

TEST(RenameField, RenamesAColumnInPlaceAndOverwritesNothing) {
  DataSet table;
  for (const char* name : {"a", "b"}) table.AddField(name, Field::Association::WholeDataSet, Tuples(1, {1}));
  const DataSet found = Filtered("rename-field", {{"field", "a"}, {"name", "c"}}, table);
  EXPECT_TRUE(found.IsTable());
  EXPECT_THAT(NamesOf(found), ElementsAre("c", "b"));
  EXPECT_THAT(
      [&] {
        Filtered("rename-field", {{"field", "a"}, {"name", "b"}}, table);
      },
      Refuses<cont::ErrorUsage>("\"b\" already"));
  EXPECT_THAT(
      [&] {
        Filtered("rename-field", {{"field", "a"}}, table);
      },
      Refuses<cont::ErrorUsage>("name=NAME"));
}

TEST(Derive, EveryFilterTakesAMeshWithoutPoints) {
  DataSet empty = MakeMesh({}, {});
  empty.AddPointField("S", Tuples(6, {}));
  empty.AddCellField("cell_id", Ids{});
  for (const char* filter :
       {"calculator", "cell-size", "cell-to-point", "components", "elevation", "gradient", "keep-fields",
        "magnitude", "mesh-quality", "normals", "point-to-cell", "tensor-invariants"}) {
    const DataSet found = Filtered(
        filter, filter == std::string("gradient") ? plugin::Settings{{"field", "S"}} : plugin::Settings{},
        empty);
    EXPECT_GE(found.GetNumberOfFields(), 2) << filter;
  }
}

}  // namespace vizlet::test::derived
