// What the filters make of fields whose components are named or lie in a plane.
#include "plugins/derive/Checks.h"

namespace vizlet::test::derived::named {

/// A triangle between the origin, the x axis and `corner`.
DataSet MakeSheet(const Vec3f_64& corner = {0, 1, 0}) {
  return MakeMesh({{0, 0, 0}, {1, 0, 0}, corner}, {{CELL_SHAPE_TRIANGLE, {0, 1, 2}}});
}

DataSet WithValue(DataSet mesh, const std::string& name, const std::vector<std::string>& names,
                  const Numbers& value) {
  Field field = cont::make_FieldCell(name, Tuples(static_cast<IdComponent>(value.size()), value));
  field.SetComponentNames(names);
  mesh.AddField(field);
  return mesh;
}

Numbers PlacesOf(const DataSet& mesh) {
  return NumbersOf(cont::make_FieldPoint("", cont::Snapshot(mesh.GetCoordinateSystem().GetPoints())));
}

TEST(Transform, TurnsATensorInItsOwnOrderAndLeavesPrincipalValues) {
  DataSet mesh = WithValue(MakeSheet(), "S", {"XX", "XY", "XZ", "YY", "YZ", "ZZ"}, {1, 4, 6, 2, 5, 3});
  mesh = WithValue(WithValue(mesh, "plane", {"11", "22", "12"}, {1, 2, 4}), "P", {"Max", "Mid", "Min"},
                   {3, 2, 1});
  const DataSet turned = Filtered("transform", {{"angle", "90"}}, mesh);
  EXPECT_THAT(NumbersOf(turned.GetField("S")), ElementsAre(2, -4, -5, 1, 6, 3));
  EXPECT_THAT(NumbersOf(turned.GetField("plane")), ElementsAre(2, 1, -4));
  EXPECT_THAT(NumbersOf(turned.GetField("P")), ElementsAre(3, 2, 1));
}

TEST(Transform, GivesPlaneFieldsAllTheirComponentsWhenItTiltsThePlane) {
  const DataSet mesh = WithValue(WithValue(MakeSheet(), "S", {"XX", "YY", "XY"}, {1, 2, 4}), "U", {}, {1, 2});
  const DataSet turned = Filtered("transform", {{"angle", "90"}, {"axis", "1,0,0"}}, mesh);
  EXPECT_THAT(NumbersOf(turned.GetField("S")), ElementsAre(1, 0, 2, 0, 0, 4));
  EXPECT_THAT(NumbersOf(turned.GetField("U")), ElementsAre(1, 0, 2));
  const DataSet both =
      Filtered("reflect", {{"origin", "0,0,5"}, {"normal", "0,1,1"}, {"keep-original", "true"}}, mesh);
  EXPECT_THAT(NumbersOf(both.GetField("U")), IsNear({1, 2, 0, 1, 0, -2}));
}

TEST(TwoComponents, LieInThePlaneOfTheMeshForEveryFilter) {
  const DataSet mesh = WithValue(MakeSheet({0, 0, 1}), "U", {}, {1, 2});
  EXPECT_THAT(PlacesOf(Filtered("warp", {}, mesh)), IsNear({1, 0, 2, 2, 0, 2, 1, 0, 3}));
  EXPECT_THAT(Derived("reflect", {{"normal", "0,0,1"}}, mesh, "U"), ElementsAre(1, -2));
  EXPECT_THAT(Derived("components", {}, mesh, "U_z"), ElementsAre(2));
  EXPECT_THAT(Derived("calculator", {{"expression", "cross(U,iHat)"}}, mesh, "result"), IsNear({0, 2, 0}));
  EXPECT_THAT(Derived("calculator", {{"expression", "U+vec(10,20)"}}, mesh, "result"), IsNear({11, 0, 22}));
  EXPECT_THAT(Derived("calculator", {{"expression", "U.z+10*U.y"}}, mesh, "result"), ElementsAre(2));
}

TEST(Tensors, HaveOneMagnitudeAndOneSetOfInvariantsInEveryForm) {
  const DataSet flow = WithValue(MakeSheet(), "U", {}, {1, 2, 3});
  for (const DataSet& mesh :
       {WithValue(flow, "S", {"XX", "YY", "XY"}, {2, 2, 3}),
        WithValue(flow, "S", {"xx", "xy", "yx", "yy"}, {2, 3, 3, 2}),
        WithValue(flow, "S", {"00", "01", "02", "11", "12", "22"}, {2, 3, 0, 2, 0, 0})}) {
    EXPECT_THAT(Derived("tensor-invariants", {}, mesh, "principal-1"), IsNear({5}));
    EXPECT_THAT(Derived("tensor-invariants", {}, mesh, "principal-3"), IsNear({-1}));
    EXPECT_THAT(Derived("magnitude", {{"field", "S"}}, mesh, "magnitude"), IsNear({Sqrt(26.0)}));
    EXPECT_THAT(Derived("calculator", {{"expression", "mag(S)"}}, mesh, "result"), IsNear({Sqrt(26.0)}));
    const DataSet doubled = Filtered("calculator", {{"expression", "2*S"}}, mesh);
    EXPECT_THAT(Derived("calculator", {{"expression", "result.yx"}}, doubled, "result"), ElementsAre(6));
  }
  EXPECT_THAT(([&] {
                Filtered("tensor-invariants", {{"field", "U"}}, flow);
              }),
              Refuses<cont::ErrorUsage>("no tensor"));
}

TEST(PrincipalValues, StayNoVectorWhenTheyAreScaled) {
  const DataSet scaled = Filtered("calculator", {{"expression", "2*P"}},
                                  WithValue(MakeSheet(), "P", {"Max", "Mid", "Min"}, {3, 2, 1}));
  EXPECT_THAT(Derived("reflect", {}, scaled, "result"), ElementsAre(6, 4, 2));
  EXPECT_THAT(([&] {
                Filtered("warp", {{"field", "P"}}, scaled);
              }),
              Refuses<cont::ErrorUsage>("no vector", "Max, Mid, Min"));
}

TEST(MovingFields, ReplacesWhatTheSolverWroteOnlyByItsFullName) {
  DataSet mesh = WithValue(WithValue(MakeSheet(), "p", {}, {7}), "q", {}, {8});
  mesh.AddPointField("p", Numbers{1, 2, 3});
  const DataSet moved = Filtered("cell-to-point", {}, mesh);
  EXPECT_THAT(NumbersOf(moved.GetPointField("p")), ElementsAre(1, 2, 3));
  EXPECT_THAT(NumbersOf(moved.GetCellField("p")), ElementsAre(7));
  EXPECT_THAT(NumbersOf(moved.GetPointField("q")), ElementsAre(8, 8, 8));
  EXPECT_THAT(NumbersOf(Filtered("point-to-cell", {}, mesh).GetCellField("p")), ElementsAre(7));
  EXPECT_THAT(NumbersOf(Filtered("point-to-cell", {{"fields", "p"}}, mesh).GetCellField("p")),
              ElementsAre(2));
}

TEST(Floats, KeepTheirShapeAtMapCoordinates) {
  const auto axis = cont::make_ArrayHandle<Float32>({0, 0.125F});
  DataSet grid(cont::CellSetStructured<3>(Id3(2)), {"points", axis, axis, axis});
  grid = WithTuples(grid, "U", [](const Vec3f_64&) { return Numbers{5e5, 6e6, 0}; });
  for (const DataSet& mesh : {grid, Filtered("triangulate", {}, grid)}) {
    for (const DataSet& moved :
         {Filtered("transform", {{"translate", "5e5,6e6,0"}}, mesh), Filtered("warp", {}, mesh),
          Filtered("reflect", {{"origin", "0,3e6,0"}, {"normal", "0,1,0"}}, mesh)})
      EXPECT_EQ(moved.GetCoordinateSystem().GetBounds().Y.Length(), 0.125);
    EXPECT_EQ(Filtered("transform", {{"scale", "1000"}}, mesh).GetCoordinateSystem().GetComponentType(),
              cont::ScalarType::Float32);
  }
}

}  // namespace vizlet::test::derived::named
