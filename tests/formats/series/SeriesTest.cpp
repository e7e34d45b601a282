#include "converters/Series.h"

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

class Series : public FileTest {
protected:
  /// Tables whose one value is their place among the names.
  std::vector<std::string> PutTables(const std::vector<std::string>& names) const {
    std::vector<std::string> paths(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) paths[i] = Folder.Put(names[i], "i\n" + std::to_string(i));
    return paths;
  }
  cont::TimeSeries Open(const std::string& name) const {
    return converters::OpenFile(GetFormats(), Folder / name);
  }
  std::vector<Float64> Order(const std::string& name) const {
    const cont::TimeSeries series = Open(name);
    std::vector<Float64> order(series.Times.size());
    for (std::size_t step = 0; step < order.size(); ++step)
      order[step] = NumbersOf(series.Read(step).GetLeaves().at(0).GetField("i").GetData()).at(0);
    return order;
  }
  void WriteAt(Float64 time, const std::string& name, const WriteOptions& options = {}) const {
    const cont::DataSet data = Parse("tet.vtk", LegacyTetrahedron);
    converters::WriteFile(GetFormats(), cont::TimeSeries{{time}, [&](std::size_t) { return data; }},
                          Folder / name, options);
  }
};

TEST_F(Series, StepsComeInTheOrderOfTheirNumbers) {
  PutTables({"s_10_v2.csv", "s_2_v2.csv", "s_-1_v2.csv", "t0.5.csv", "t0.25.csv", "t1.csv", "t1e-05.csv",
             "m2.10.csv", "m2.9.csv"});
  EXPECT_THAT(Order("s_*.csv"), ElementsAre(2, 1, 0));
  EXPECT_THAT(Open("s_*.csv").Times, ElementsAre(-1, 2, 10));
  EXPECT_THAT(Open("t*.csv").Times, ElementsAre(1e-5, 0.25, 0.5, 1));
  EXPECT_THAT(Open("t0.*.csv").Times, ElementsAre(0.25, 0.5));
  EXPECT_THAT(Order("m*"), ElementsAre(8, 7));
  EXPECT_THAT(Open("s_[0-9]_v2.csv").Times, ElementsAre(2));
}

TEST_F(Series, FilesOwnTimesCountOnlyIfAllRise) {
  for (const auto& [extension, isAscii] :
       {std::pair<std::string, bool>(".vtu", false), {".vtk", false}, {".vtk", true}}) {
    WriteAt(0.5, "s1" + extension, {.Ascii = isAscii});
    WriteAt(0.75, "s2" + extension, {.Ascii = isAscii});
    EXPECT_THAT(Open("s*" + extension).Times, ElementsAre(0.5, 0.75));
    WriteAt(0.5, "s2" + extension);
    EXPECT_THAT(Open("s*" + extension).Times, ElementsAre(1, 2));
  }
}

TEST_F(Series, ALegacyFilesTimeMayFollowLongFieldData) {
  cont::DataSet data = Parse("tet.vtk", LegacyTetrahedron);
  data.AddField("history", cont::Field::Association::WholeDataSet,
                cont::make_ArrayHandleMove(std::vector(10'000, 0.125)));
  for (const auto& [name, time] : {std::pair("s1.vtk", 0.5), {"s2.vtk", 0.75}})
    converters::WriteFile(GetFormats(), cont::TimeSeries{{time}, [&](std::size_t) { return data; }},
                          Folder / name);
  EXPECT_THAT(Open("s*.vtk").Times, ElementsAre(0.5, 0.75));
}

TEST_F(Series, ALastFileThatIsCutBeforeItsTimeIsRefused) {
  WriteAt(0.5, "s1.vtk");
  Folder.Put("s2.vtk", "# vtk DataFile Version 3.0\n");
  EXPECT_THAT(ErrorOf([&] { Open("s*.vtk"); }), HasSubstr("s2.vtk"));
}

TEST_F(Series, ARestartWithStepsOfItsOwnReplacesTheAbandonedOnes) {
  PutTables({"a.csv", "b.csv"});
  const auto list = [](const std::string& file, const std::string& first, const std::string& second) {
    return R"({"files": [{"name": ")" + file + R"(", "time": )" + first + R"(}, {"name": ")" + file +
           R"(", "time": )" + second + "}]}";
  };
  Folder.Put("run1.series", list("a.csv", "0", "2"));
  Folder.Put("run2.series", list("b.csv", "1", "3"));
  EXPECT_THAT(Open("run*.series").Times, ElementsAre(0, 1, 3));
  EXPECT_THAT(Order("run*.series"), ElementsAre(0, 1, 1));
  Folder.Put("run2.series", list("b.csv", "0", "3"));
  EXPECT_THAT(ErrorOf([&] { Open("run*.series"); }), HasSubstr("run2.series do not follow"));
}

TEST_F(Series, AListGivesItsOwnTimesAndIsRefusedOnceCut) {
  PutTables({"a.csv", "b.csv"});
  const std::string list = R"({"files": [{"name": "a.csv", "time": 2.5}, {"name": "b.csv", "time": "1"},]})";
  Folder.Put("a.series", "\xef\xbb\xbf" + list);
  EXPECT_THAT(Open("a.series").Times, ElementsAre(1, 2.5));
  EXPECT_THAT(Order("a.series"), ElementsAre(1, 0));
  for (std::size_t size = 1; size < list.size(); ++size)
    ExpectRefused("a.series", list.substr(0, size), "damaged");
  ExpectRefused("a.series", Replaced(list, "a.csv", "a.series"), "a series itself");
  ExpectRefused("a.series", Replaced(list, R"(, "time": "1")", ""), R"(no "time")");
}

TEST_F(Series, SeveralFilesAreExactlyThose) {
  std::vector<std::string> paths =
      PutTables({"[a]08.csv", "[a]09.csv", "[a]10.csv", "[a]12.csv", "[a]13.csv"});
  EXPECT_EQ(converters::NameSeries(paths), Folder / "\\[a]*.csv");
  paths.pop_back();
  EXPECT_EQ(converters::NameSeries(paths), Folder / "\\[a]{08..10,12}.csv");
  EXPECT_THAT(Order("\\[a]{08..10,12}.csv"), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(ErrorOf([&] { Open("\\[a]{10..12}.csv"); }), HasSubstr("11.csv"));
  EXPECT_THROW(converters::NameSeries({"a1.csv", "b2.csv"}), cont::ErrorUsage);
  EXPECT_THROW(converters::NameSeries({"a1.csv", "a01.csv"}), cont::ErrorUsage);
}

TEST_F(Series, TheMembersOfASpreadSetAreNoSteps) {
  const std::vector<std::string> members{"noh.exo.3.1", "noh.exo.3.0", "noh.exo.3.2"};
  EXPECT_EQ(converters::NameSeries(members), "noh.exo.3.0");
  EXPECT_FALSE(converters::GroupFiles(members).at(0).IsSeries());
  EXPECT_EQ(converters::GroupFiles({"a.h4", "a.h5"}).size(), 2U);
}

TEST_F(Series, AFolderIsItsOneSeriesOrTheFileThatListsIt) {
  PutTables({"s1.csv", "s2.csv", "s_final.csv", "job-1.out", "job-2.out"});
  EXPECT_THAT(Open("").Times, ElementsAre(1, 2));
  EXPECT_THAT(Open("s*.csv").Read(0).Unread, ElementsAre(HasSubstr("s_final.csv")));
  PutTables({"t1.csv", "t2.csv"});
  EXPECT_THAT(ErrorOf([&] { Open(""); }), AllOf(HasSubstr("s*.csv"), HasSubstr("t*.csv")));
  Folder.Put("all.series", R"({"files": [{"name": "s1.csv"}, {"name": "t1.csv"}, {"name": "s_final.csv"}]})");
  EXPECT_THAT(Order(""), ElementsAre(0, 0, 2));
}

TEST_F(Series, EachStepsFormatGetsTheOptionsAndTheRequest) {
  plugin::Registry registry;
  converters::RegisterFormats(registry);
  plugin::Plugin own("own", "1");
  std::vector<std::string> gains;
  plugin::DataRequest asked;
  const auto open = [&](const std::string&, const plugin::Settings& options) {
    return plugin::FileReader{.Read = [&, options](std::size_t, const plugin::DataRequest& request) {
      gains.push_back(options.at("gain"));
      asked = request;
      return cont::DataTree(cont::DataSet());
    }};
  };
  own.AddFormat({.Name = "own",
                 .Summary = "Own",
                 .Extensions = {".own"},
                 .Options = {plugin::NumberParameter("gain", 1, "Gain.")},
                 .OpenReader = open});
  registry.Add(own);
  PutTables({"s1.own", "s2.own"});
  Folder.Put("a.series", R"({"files": [{"name": "s1.own"}, {"name": "s2.own"}]})");
  const plugin::DataRequest request{.Fields = std::vector<std::string>{"p"}};
  for (const char* name : {"s*.own", "a.series"}) {
    converters::OpenShares(registry, Folder / name, {{"gain", "3"}}).Read(1, request);
    EXPECT_EQ(std::exchange(asked, {}), request);
    EXPECT_THROW(converters::OpenFile(registry, Folder / name, {{"loss", "3"}}).Read(0), cont::ErrorUsage);
  }
  EXPECT_THAT(gains, ElementsAre("3", "3"));
}

TEST_F(Series, NoOutputReplacesAStepOrACompanion) {
  const std::string step = PutTables({"s1.csv", "s2.csv"})[1];
  const auto refusal = [&](const std::string& input) {
    return ErrorOf([&] { converters::CheckOutput(GetFormats(), step, {}, {Folder / input}); });
  };
  EXPECT_THAT(refusal(""), HasSubstr("a part of the input"));
  Folder.Put("a.series", R"({"files": [{"name": "s2.csv"}]})");
  Folder.Put("a.xdmf", "<Xdmf><DataItem>s2.csv:/mesh</DataItem></Xdmf>");
  Folder.Put("a.case", "VARIABLE\nscalar per node: 1 p s*.csv\n");
  for (const char* input : {"s*.csv", "s{1,2}.csv", "a.series", "a.xdmf", "a.case"})
    EXPECT_THAT(refusal(input), HasSubstr("a part of the input")) << input;
}

TEST_F(Series, ADecksPartsAreAllTheFilesThatItIncludes) {
  const std::vector<std::string> parts{
      Folder.Put("Mesh/all, new.txt", "*NODE, NSET=a,\n Input = near.txt\n*INCLUDE,INPUT=top.txt"),
      Folder.Put("Mesh/near.txt", "1"), Folder.Put("top.txt", "*INCLUDE,INPUT=top.txt")};
  PutTables({"old.txt", "global.frd", "a"});
  for (const char* name : {"a.inp", "a.msh"}) {
    const std::string deck =
        Folder.Put(name,
                   "*include, input=\"mesh\\ALL, new.txt\"\r\n**INCLUDE,INPUT=old.txt\r\n"
                   "*SUBMODEL,INPUT=global.frd\r\n*NSET,NSET=a");
    EXPECT_THAT(converters::ListParts(deck), ::testing::ElementsAreArray(parts)) << name;
  }
}

}  // namespace
}  // namespace vizlet::testing
