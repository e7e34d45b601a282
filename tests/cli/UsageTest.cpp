#include "cli/CommandLine.h"

namespace vizlet::test {

TEST_F(CommandLine, EveryCommandHasHelpAndTakesPlugins) {
  const std::string overview = Output("vizlet --help");
  for (const std::string command : {"info", "convert", "run", "render", "filters", "plugins", "gui"}) {
    EXPECT_THAT(overview, HasSubstr("  " + command + " "));
    EXPECT_THAT(Output("vizlet " + command + " --help"),
                AllOf(HasSubstr("vizlet " + command), HasSubstr("--plugin")));
  }
  EXPECT_EQ(Output("vizlet --version"), "vizlet " VIZLET_VERSION "\n");
}

TEST_F(CommandLine, WrongUsageIsStatusTwoWithTheNearestName) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "a command is needed"},
      {"convrt tet.vtk old.vtu", R"(did you mean "convert")"},
      {"info tet.vtk --jsn", R"(did you mean "--json")"},
      {"info", "FILE"},
      {"info tet.vtk more", "more"},
      {"convert tet.vtk", "IN OUT"},
      {"convert tet.vtk old.vtu --compress zlip", R"(did you mean "zlib")"},
      {"run tet.vtk", "--output"},
      {"run tet.vtk -o old.vtu -f", "--filter needs a value"},
      {"run tet.vtk -o old.vtu -o new.vtu", "given twice"},
      {"convert tet.vtk old.vtu --strict=false", "strict"},
      {"run -o old.vtu", "no input"},
      {"run tet.vtk -f ecko -o old.vtu", R"(did you mean "echo")"},
      {"run tet.vtk -f echo numbr=1 -o old.vtu", R"(did you mean "number")"},
      {"run tet.vtk -f echo number=11 -o old.vtu", "from -10 to 10"},
      {"run tet.vtk -f echo number 1 -o old.vtu", "KEY=VALUE"},
      {"run tet.vtk -f echo field=presure -o old.vtu", R"(did you mean "pressure")"},
      {"run tet.vtk -f block -o old.vtu", "source"},
      {"run tet.vtk --threads -1 -o old.vtu", "--threads -1"},
      {"run tet.vtk --time-step last -o old.vtu", "--time-step last"},
      {"run tet.vtk -o old.vtu --report ./old.vtu", "a name of its own"},
      {"filters ecko", R"(did you mean "echo")"}};
  for (const auto& [words, message] : cases) EXPECT_THAT(Refusal(2, "vizlet " + words), HasSubstr(message));
}

TEST_F(CommandLine, StepsAndOutputAreCheckedBeforeTheInputIsRead) {
  Write("in.deadly", "kills its reader");
  EXPECT_THAT(Refusal(2, "vizlet run in.deadly -f ecko -o old.vtu"), HasSubstr("ecko"));
  EXPECT_THAT(Refusal(2, "vizlet run in.deadly -o out.vtx"), HasSubstr(".vtx"));
  EXPECT_THAT(Refusal(2, "vizlet convert in.deadly out.vtx"), HasSubstr(".vtx"));
  EXPECT_THAT(Refusal(1, "vizlet run in.deadly -o absent/out.vtu"), HasSubstr("absent"));
  EXPECT_THAT(Refusal(1, "vizlet run in.deadly -o old.vtu --report absent/r.json"),
              HasSubstr("absent/r.json"));
}

TEST_F(CommandLine, AFailedInputPluginOrDeviceIsStatusOne) {
  Write("text.so", "not a plugin");
  EXPECT_THAT(Refusal(1, "vizlet convert absent.vtk old.vtu"), HasSubstr("absent.vtk"));
  EXPECT_THAT(Refusal(1, "vizlet info tet.vtk --plugin text.so"), HasSubstr("text.so"));
  EXPECT_THAT(Refusal(1, "vizlet run tet.vtk --device cuda -o old.vtu"), HasSubstr("serial and threads"));
  EXPECT_THAT(Refusal(1, "vizlet run tet.vtk -f misbehave -o old.vtu"),
              HasSubstr("error: misbehave: it was asked"));
  EXPECT_THAT(Complaint(0, "VIZLET_PLUGIN_PATH=text.so vizlet filters"),
              AllOf(HasSubstr("warning"), HasSubstr("text.so")));
}

TEST_F(CommandLine, ACrashOrAnInterruptInAFilterIsAMessage) {
  WriteSeries();
  for (const std::string how : {"crash", "abort", "interrupt"}) {
    for (const char* files : {"tet.vtk -o old.vtu", "series.pvd -o out.pvd"})
      EXPECT_THAT(Refusal(1, "vizlet run " + (files + (" -f misbehave how=" + how))),
                  HasSubstr(how == "interrupt" ? "interrupted" : "while running misbehave"));
  }
}

TEST_F(CommandLine, AFullDiskOrAClosedPipeIsStatusOne) {
  EXPECT_THAT(Refusal(1, "vizlet info tet.vtk >/dev/full"), HasSubstr("standard output"));
  EXPECT_THAT(Refusal(1, "exec 3> >(true); wait $!; vizlet filters >&3"), HasSubstr("standard output"));
  EXPECT_THAT(Refusal(1, "ulimit -f 4000; vizlet run -f block side=100 -o old.vtu --compress none"),
              HasSubstr("old.vtu"));
}

TEST_F(CommandLine, ItStartsWithoutQtOpenGLOrVtk) {
  EXPECT_THAT(Output("ldd \"$(command -v vizlet)\""),
              AllOf(HasSubstr("libvizlet"), Not(HasSubstr("libQt")), Not(HasSubstr("libGL")),
                    Not(HasSubstr("libvtk"))));
}

}  // namespace vizlet::test
