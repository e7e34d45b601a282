#include "plugins/derive/Checks.h"

namespace vizlet::test::derived {

/// One triangle, whose first point is (1, 2, 3).
DataSet MakeOperands() {
  DataSet mesh = MakeMesh({{1, 2, 3}, {4, 2, 3}, {1, 5, 3}}, {{CELL_SHAPE_TRIANGLE, {0, 1, 2}}});
  mesh.AddPointField("p", Numbers{2, 4, 9});
  mesh.AddPointField("U", Tuples(3, {3, 4, 0, 0, 0, 0, 1, 1, 1}));
  mesh.AddPointField("V", Tuples(2, {1, 2, 0, 0, 0, 0}));
  for (const char* name : {"wall temp", "alpha.water", "a<b&\"c\"", "q-criterion", "\xcf\x81"})
    mesh.AddPointField(name, std::vector<Int16>{7, 0, 0});
  mesh.AddCellField("stress", Tuples(6, {1, 2, 3, 4, 5, 6}));
  mesh.AddCellField("label", cont::UnknownArrayHandle(std::vector<std::string>{"a"}));
  mesh.AddField("time", Field::Association::WholeDataSet, Tuples(1, {0.5}));
  return mesh;
}

Field Calculated(const std::string& expression, const DataSet& input = MakeOperands(),
                 const std::string& on = "auto") {
  return Filtered("calculator", {{"expression", expression}, {"on", on}}, input).GetField("result");
}

TEST(Calculator, GivesWhatMathematicsDoes) {
  const std::vector<std::pair<std::string, Numbers>> cases{
      {"1 + 2*p - 6/p", {2}},
      {"-p^2 + 2^3^2 + p**-1", {508.5}},
      {"+1.5e1 + .5", {15.5}},
      {"x + 10*y + 100*coords.z + coordsX", {322}},
      {"p > 1 && p <= 2 ? 5 : 6", {5}},
      {"p < 1 ? 1 : p < 2 ? 2 : 3", {3}},
      {"vec(p == 2, p != 2, !(p >= 3), 0 or 1, 1 and 0, isnan(nan))", {1, 0, 1, 1, 0, 1}},
      {"if(p > 5, U, 0)", {0, 0, 0}},
      {"2*U - coords/2 + kHat", {5.5, 7, -0.5}},
      {"vec(mag(U), dot(U, V), mag(-p))", {5, 11, 2}},
      {"cross(U, V)", {0, 0, 2}},
      {"norm(U)", {0.6, 0.8, 0}},
      {"norm(0*U)", {0, 0, 0}},
      {"vec(U.x, U_Y, U[1], 'U'.z, V.y)", {3, 4, 4, 0, 2}},
      {"vec(stress.zz, stress_XY, stress.zy, stress[5])", {3, 4, 5, 6}},
      {"'wall temp' + alpha.water + \"a<b&\\\"c\\\"\" + \xcf\x81", {28}},
      {"p * time", {1}},
      {"vec(min(3, p, 5), max(U, 3.5), max(1, nan))", {2, 3.5, 4, 3.5, Nan64()}},
      {"vec(abs(-2), sign(-3), floor(1.7), ceil(1.2), round(2.6), mod(7, 4), pow(2, 3))",
       {2, -1, 1, 2, 3, 3, 8}},
      {"vec(sqrt(9), cbrt(8), ln(exp(2)), log(1), log2(8), log10(100), sqrt(-1))",
       {3, 2, 2, 0, 3, 2, Nan64()}},
      {"vec(sin(pi/6), cos(pi/3), tan(pi/4), asin(1)/pi, acos(-1)/pi, atan(1)/pi, atan2(1, -1)/pi)",
       {0.5, 0.5, 1, 0.5, 1, 0.25, 0.75}},
      {"vec(sinh(ln(2)), cosh(ln(2)), tanh(ln(2)))", {0.75, 1.25, 0.6}}};
  for (const auto& [expression, wanted] : cases) {
    const Field result = Calculated(expression);
    Numbers first = NumbersOf(result);
    first.resize(static_cast<std::size_t>(result.GetNumberOfComponents()));
    EXPECT_THAT(first, IsNear(wanted)) << expression;
  }
}

TEST(Calculator, RefusesAMistakeWithItsPosition) {
  const std::vector<std::array<std::string, 3>> cases{
      {"1 + stres.xx", "position 5", "did you mean \"stress\""},
      {"\xcf\x81 + * 2", "position 5", "\"*\" is out of place"},
      {"2*wall temp", "position 8", "needs quotes"},
      {"2*q-criterion", "position 3", "\"q-criterion\" needs quotes"},
      {"sin(p", "position 6", "is missing"},
      {"p)", "position 2", "out of place"},
      {"p +", "position 4", "it ends"},
      {"1 + sqr(p)", "position 5", "did you mean \"sqrt\""},
      {"sin()", "position", "needs an argument"},
      {"1+dot(U)", "position 3", "takes 2 arguments"},
      {"1 + U.w", "position 5", "no component \"w\""},
      {"U * U", "position 5", "dot(a,b)"},
      {"U + stress", "position 5", "3 components and a value of 6"},
      {"1 < U", "position 5", "needs a number"},
      {"cross(U, p)", "position 10", "needs a vector"},
      {"p = 2", "position 3", "=="},
      {"1,5", "position 1", "decimal point"},
      {"(1,2,3)", "position", "vec(1,2,3)"},
      {"p ? 1", "position 6", "lacks its"},
      {"1 + 'p", "position 5", "not closed"},
      {"p # 2", "position 3", "no meaning"},
      {"1e999", "position 1", "beyond the range"},
      {"label", "position 1", "holds text"},
      {" ", "expression", "is needed"}};
  for (const auto& entry : cases)
    EXPECT_THAT([&] { Calculated(entry[0]); }, Refuses<cont::ErrorUsage>(entry[1], entry[2])) << entry[0];
}

TEST(Calculator, AnyRunOfTokensGivesAResultOrARefusal) {
  const std::array tokens{"p", "U", "2", "(", ")", ")", "max(", ",", "+", "-", "!", "?", ":", "<", "^"};
  const DataSet mesh = MakeOperands();
  std::mt19937 random(3);
  int results = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    std::string expression;
    for (auto left = 1 + random() % 7; left > 0; --left)
      (expression += tokens[random() % tokens.size()]) += " ";
    try {
      results += Calculated(expression, mesh).GetNumberOfValues() == 3 ? 1 : 0;
    } catch (const cont::ErrorUsage& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("at position"));
    }
  }
  EXPECT_GT(results, 50);
}

TEST(Calculator, WorksWhereItsFieldsAre) {
  EXPECT_TRUE(Calculated("stress.xx + x").IsCellField());
  EXPECT_THAT(NumbersOf(Calculated("stress.xx + x")), IsNear({3}));
  EXPECT_THAT(NumbersOf(Calculated("stress.xx + p")), IsNear({3, 5, 10}));
  EXPECT_THAT(NumbersOf(Calculated("p", MakeOperands(), "cells")), IsNear({5}));
  EXPECT_THAT(NumbersOf(Calculated("time")), IsNear({0.5, 0.5, 0.5}));
}

TEST(Calculator, ReachesEveryPointOfALargerGridAndKeepsSinglePrecision) {
  DataSet cube =
      WithField(MakeCube("rotated", {9, 7, 5}), "f", [](const Vec3f_64& p) { return p[0] * p[1]; });
  EXPECT_THAT(NumbersOf(Calculated("x*y", cube)), IsNear(NumbersOf(cube.GetField("f"))));
  cube.AddPointField("g", cube.GetField("f").GetData().ConvertTo(cont::ScalarType::Float32));
  EXPECT_EQ(Calculated("2*g", cube).GetComponentType(), cont::ScalarType::Float32);
  EXPECT_EQ(Calculated("f*g", cube).GetComponentType(), cont::ScalarType::Float64);
}

TEST(Calculator, AddsAColumnToATableWhichHasNoCoordinates) {
  DataSet table;
  table.AddField("x", Field::Association::WholeDataSet, Tuples(1, {1, 2, 3}));
  EXPECT_THAT(NumbersOf(Calculated("x^2", table)), IsNear({1, 4, 9}));
  EXPECT_THAT([&] { Calculated("x + y", table); }, Refuses<cont::ErrorUsage>("no field \"y\""));
}

TEST(Calculator, LeavesABlockThatLacksAFieldAsItIs) {
  cont::DataTree tree;
  tree.Blocks = {MakeCube("uniform", {2, 2, 2}), MakeOperands()};
  const auto result = RunBuiltIn("calculator", {{"expression", "2*p"}, {"name", "twice"}}, tree);
  EXPECT_EQ(result.Output.GetLeaves()[0].GetNumberOfPoints(), 8);
  EXPECT_THAT(NumbersOf(result.Output.GetLeaves()[1].GetField("twice")), IsNear({4, 8, 18}));
  EXPECT_THAT(result.Report.Notes, ElementsAre(testing::HasSubstr("lack a field")));
}

}  // namespace vizlet::test::derived
