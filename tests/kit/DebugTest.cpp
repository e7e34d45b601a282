#include "cli/Program.h"

namespace vizlet::test {

using Debugging = ProgramTest;

TEST_F(Debugging, ABadIndexNamesThePluginsLineAndThePlainBuildComesBack) {
  Write("my bug/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
    project(bug LANGUAGES CXX)
    find_package(vizlet REQUIRED)
    set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
    vizlet_add_plugin(bug SOURCES bug.cpp))");
  Write("my bug/bug.cpp", R"(#include <vizlet/plugin/Plugin.h>
    #include <vizlet/worklet/Invoker.h>
    #include <vizlet/worklet/WorkletMapTopology.h>
    using namespace vizlet;
    struct Bad : worklet::WorkletVisitCellsWithPoints {
      using ControlSignature = void(CellSetIn, FieldInPoint, WholeArrayIn, FieldOutCell);
      using ExecutionSignature = _4(_2, _3);
      Int64 How;
      Float64 operator()(const auto& corners, const auto& all) const {
        if (How == 10) return corners[8][0];
        if (How == 11) return all.Get(-1)[0];
        if (How == 12) return corners[0][static_cast<Id>(How)];
        if (How == 13) return *reinterpret_cast<volatile int*>(8);
        return 0;
      }
    };
    VIZLET_PLUGIN(plugin) {
      plugin.AddFilter({.Name = "bug", .Summary = "Fails.", .Parameters = {plugin::IntegerParameter("line", 0, "Where.")},
        .Run = [](const cont::DataSet& input, const plugin::Arguments& arguments) {
          cont::ArrayHandle<Float64> result;
          const auto points = input.GetCoordinateSystem().GetPoints();
          cont::Invoker{}(Bad{{}, arguments.GetInteger("line")}, input.GetCellSet().AsCellSet<cont::CellSetStructured<3>>(), points, points, result);
          return input;
        }});
    })");
  const auto fail = [&](const std::string& line) {
    return Complaint(1, "vizlet run -f gyroid size=20 --plugin 'my bug' -f bug line=" + line + " -o out.vti");
  };
  const std::string built = Output("vizlet plugin build --debug 'my bug'");
  for (const std::string line : {"10", "11", "12", "13"})
    EXPECT_THAT(fail(line),
                AllOf(HasSubstr("while running bug"), HasSubstr("my bug/bug.cpp:" + line + '\n')));
  EXPECT_THAT(fail("10"), HasSubstr("bad index: 8 where there are 8 values"));

  // It has no tests of its own, and takes only grids.
  EXPECT_THAT(Output("vizlet plugin test 'my bug'"),
              AllOf(HasSubstr("bug: passed on 3 kinds"), HasSubstr("refuses to run on")));
  EXPECT_THAT(fail("13"),
              AllOf(HasSubstr(built.substr(0, built.size() - 1)), HasSubstr("vizlet plugin build --debug")));
  EXPECT_THAT(Complaint(1, "vizlet plugin test 'my bug' -f bug line=13"),
              HasSubstr("while trying bug line=13 on a uniform grid"));
  EXPECT_THAT(Shell("gdb -nx -batch -iex 'set debuginfod enabled off' -ex run -ex backtrace --args vizlet "
                    "run -f gyroid size=2 "
                    "--plugin 'my bug' -f bug line=13 -o out.vti 2>&1")
                  .Out,
              AllOf(testing::ContainsRegex("#0 [^\n]*Bad"), Not(HasSubstr("No such file"))));
}

}  // namespace vizlet::test
