#include <vizlet/pipeline/RunFilter.h>

#include "support/OnEachDevice.h"

namespace vizlet::test::parameters {

using namespace plugin;
using testing::ElementsAre;

const std::vector<Parameter> EveryKind{NumberParameter("gain", 0.5, "A number.", {0, 1}),
                                       IntegerParameter("count", 3, "An integer.", {1, 9}),
                                       FlagParameter("invert", false, "A flag."),
                                       ChoiceParameter("mode", {"all", "any"}, "A choice."),
                                       TextParameter("label", "x", "Text."),
                                       VectorParameter("shift", {1, 2, 3}, "A vector."),
                                       ListParameter("steps", {1, 2}, "A list."),
                                       FieldParameter("field", FieldFit::PointScalar(), "A field."),
                                       LevelParameter("value", "field", "A level."),
                                       PlaneParameter("plane", "A plane."),
                                       BoxParameter("box", "A box."),
                                       SphereParameter("sphere", "A sphere."),
                                       LineParameter("line", "A line."),
                                       FileParameter("table", "A file."),
                                       InputParameter("other", "An input.")};

cont::DataSet Sheet() {
  cont::DataSet sheet(cont::CellSetStructured<2>({2, 2}), {"points", Id3(2, 2, 1), Vec3f(0), Vec3f(6, 8, 1)});
  sheet.AddPointField("pressure", std::vector{1.0, 2.0, 3.0, 9.0});
  sheet.AddPointField("velocity", std::vector<Vec3f>(4));
  return sheet;
}

void With(const Settings& settings, const std::function<void(const Arguments&)>& look = {},
          const cont::DataSet& input = Sheet()) {
  const auto run = [&](const cont::DataSet& data, const Arguments& arguments) {
    if (look) look(arguments);
    return data;
  };
  pipeline::RunFilter(Registry(), {"every", "Has all.", EveryKind, run}, settings, {input, "wing.vtu"},
                      [](const std::string& path) { return cont::DataTree({}, path); });
}

TEST(Parameters, DefaultsComeFromTheDeclarationOrTheData) {
  With({}, [](const Arguments& given) {
    EXPECT_EQ(given.GetNumber("gain"), 0.5);
    EXPECT_EQ(given.GetText("mode"), "all");
    EXPECT_THAT(given.GetList("steps"), ElementsAre(1, 2));
    EXPECT_EQ(given.GetText("field"), "pressure");
    EXPECT_EQ(given.GetNumber("value"), 5);
    EXPECT_EQ(given.GetPlane("plane").Origin, Vec3f_64(3, 4, 0));
    EXPECT_EQ(given.GetBox("box"), Bounds(0, 6, 0, 8, 0, 0));
    EXPECT_EQ(given.GetSphere("sphere").Radius, 2.5);
    EXPECT_EQ(given.GetLine("line").End, Vec3f_64(6, 8, 0));
    EXPECT_FALSE(given.IsGiven("plane"));
    EXPECT_THROW(given.GetInput("other"), cont::ErrorUsage);
    EXPECT_THROW(given.GetFlag("gain"), cont::ErrorBadValue);
  });
}

TEST(Parameters, TypedValuesArriveAsTheirKind) {
  With({{"count", "+7"},
        {"invert", "yes"},
        {"shift", "-1, 2e1 ,.5"},
        {"normal", "0,0,2"},
        {"label", "a=b, c"},
        {"steps", ""},
        {"other", "/"}},
       [](const Arguments& given) {
         EXPECT_EQ(given.GetInteger("count"), 7);
         EXPECT_TRUE(given.GetFlag("invert"));
         EXPECT_EQ(given.GetVector("shift"), Vec3f_64(-1, 20, 0.5));
         EXPECT_EQ(given.GetPlane("plane").Normal, Vec3f_64(0, 0, 2));
         EXPECT_TRUE(given.IsGiven("plane"));
         EXPECT_EQ(given.GetText("label"), "a=b, c");
         EXPECT_TRUE(given.GetList("steps").empty());
         EXPECT_EQ(given.GetInput("other").Name, "/");
       });
}

TEST(Parameters, EachBadValueIsRefusedWithWhatWouldWork) {
  const std::vector<std::array<std::string, 3>> cases{
      {"gian", "1", R"(every: no parameter "gian"; did you mean "gain"?)"},
      {"gain", "2", "from 0 to 1"},
      {"gain", "0,1", "decimal mark"},
      {"gain", "nan", "not a finite number"},
      {"gain", "", "one number"},
      {"count", "2.5", "whole number"},
      {"invert", "maybe", "true or false"},
      {"mode", "al", R"("all")"},
      {"shift", "1,2", "three numbers"},
      {"steps", "1,,2", "not a finite number"},
      {"normal", "0,0,0", "cannot be zero"},
      {"radius", "-1", "at least 0"},
      {"field", "presure", R"(every: no field "presure" in wing.vtu; did you mean "pressure"?)"},
      {"field", "velocity", "holds 3 x float32, but a numeric field of 1 component is needed"}};
  for (const auto& item : cases)
    EXPECT_THAT([&] { With({{item[0], item[1]}}); }, Refuses<cont::ErrorUsage>(item[2]));
  EXPECT_THAT([] { With({{"table", "/no/such.csv"}}); }, Refuses<cont::ErrorFile>("table=/no/such.csv"));
}

TEST(Parameters, OfSeveralFieldsOnlyAnActiveOneIsChosen) {
  cont::DataSet sheet = Sheet();
  cont::Field second = cont::make_FieldCell("load", cont::make_ArrayHandle({1.0}));
  sheet.AddField(second);
  EXPECT_THAT([&] { With({}, {}, sheet); }, Refuses<cont::ErrorUsage>("field=NAME", R"("pressure", "load")"));
  second.SetRole(cont::FieldRole::Scalars);
  sheet.AddField(second);
  With(
      {}, [](const Arguments& given) { EXPECT_EQ(given.GetText("field"), "load"); }, sheet);
}

TEST(Parameters, ADeclarationThatCouldNotWorkIsRefused) {
  const auto adding = [](const std::string& name, const std::vector<Parameter>& parameters) {
    return [=] {
      Plugin("p", "1").AddFilter(
          {name, "Does.", parameters, [](const cont::DataSet& data, const Arguments&) { return data; }});
    };
  };
  EXPECT_THAT(adding("two words", {}), Refuses<cont::ErrorPlugin>("cannot name a filter"));
  EXPECT_THAT(adding("f", {NumberParameter("n", 5, "Out of range.", {0, 1})}),
              Refuses<cont::ErrorPlugin>("n=5"));
  EXPECT_THAT(adding("f", {PlaneParameter("a", "One."), PlaneParameter("b", "Two.")}),
              Refuses<cont::ErrorPlugin>(R"("origin" is declared twice)"));
  EXPECT_THAT(
      [] {
        Plugin("p", "1").AddFilter({"f", "Does nothing."});
      },
      Refuses<cont::ErrorPlugin>("exactly one of"));
}

}  // namespace vizlet::test::parameters
