#include "cli/Program.h"

namespace vizlet::test {

using Kit = ProgramTest;

TEST_F(Kit, AMovedInstallationMakesBuildsEditsAndRunsAPlugin) {
  Write("tet.vtk", Tetrahedron() + "SCALARS other double\nLOOKUP_TABLE default\n0 0 0 0\n");
  Output("cmake --install '" VIZLET_BUILD_FOLDER "' --prefix first && mv first 'moved prefix'");
  const std::string moved = "unset VIZLET_PLUGIN_PATH; PATH=\"$PWD/moved prefix/bin:$PATH\"; ";
  const auto range = [&](const std::string& settings) {
    return Output(moved + "vizlet run tet.vtk --plugin 'my test' -f my-test " + settings +
                  " -o out.vtu && vizlet info out.vtu --json | tr -d ' \n'");
  };

  EXPECT_THAT(Output(moved + "vizlet plugins"),
              AllOf(HasSubstr("moved prefix"), Not(HasSubstr(VIZLET_BUILD_FOLDER))));
  Output(moved + "vizlet plugin new 'my test/'");
  EXPECT_EQ(Output(moved + "vizlet plugin build 'my test'"), PathOf("my test/build/my-test.so") + '\n');
  EXPECT_THAT(range(""), HasSubstr(R"("my-test":{"type":"float64","components":1,"ranges":[[2.0,8.0]]})"));
  EXPECT_THAT(Output("ninja -C 'my test/build' -t deps"),
              AllOf(HasSubstr("Invoker.h"),
                    Not(::testing::ContainsRegex("/(tbb|oneapi|boost|fmt|vtk-[0-9.]+|qt[56]|nlohmann)/"))));
  Output(moved + "vizlet plugin test 'my test'");

  Output("sed -i 's/Factor \\* value/Factor + vaule/' 'my test/plugin.cpp'");
  EXPECT_THAT(Complaint(1, moved + "vizlet plugin build 'my test'"),
              AllOf(HasSubstr("plugin.cpp:11:"), HasSubstr("vaule")));
  Output("sed -i 's/vaule/value/' 'my test/plugin.cpp'");
  EXPECT_THAT(Complaint(1, moved + "vizlet plugin test 'my test'"), HasSubstr("wanted 10, 20 and -40"));
  EXPECT_THAT(range("factor=10"), HasSubstr("[[11.0,14.0]]"));
}

TEST_F(Kit, NothingOfTheUsersIsOverwritten) {
  Write("mine/plugin.cpp", "my work");
  EXPECT_THAT(Complaint(1, "vizlet plugin new mine"), HasSubstr("already has a plugin.cpp"));
  EXPECT_THAT(List("mine"), ElementsAre("plugin.cpp"));
  EXPECT_EQ(Read("mine/plugin.cpp"), "my work");
  EXPECT_THAT(Complaint(1, "vizlet plugin build mine"), HasSubstr("no CMakeLists.txt"));
}

TEST_F(Kit, AFoldersNameStaysTextInTheFilesThatAreWritten) {
  Output("vizlet plugin new 'a\"); $b'");
  EXPECT_THAT(Read("a\"); $b/plugin.cpp"), HasSubstr(".Name = \"a-b\""));
  EXPECT_THAT(Complaint(2, "vizlet plugin new '+++'"), HasSubstr("use letters or digits"));
}

TEST_F(Kit, PluginsListsFiltersWorkletsAndTags) {
  EXPECT_THAT(Output("vizlet plugins --json | tr -d ' \n'"),
              AllOf(HasSubstr(R"("worklets":["point-spacing"])"), HasSubstr(R"("tags":["k-nearest"])")));
}

TEST_F(Kit, ABadPluginFailsWhenNamedAndWarnsWhenFound) {
  Write("vizlet/plugins/bad.so", "text");
  EXPECT_THAT(Complaint(0, "vizlet filters contour"), AllOf(HasSubstr("warning"), HasSubstr("bad.so")));
  EXPECT_THAT(Complaint(1, "vizlet filters --plugin vizlet/plugins/bad.so"),
              HasSubstr("not a shared object"));
}

}  // namespace vizlet::test
