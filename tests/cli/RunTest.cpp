#include "cli/CommandLine.h"

namespace vizlet::test {

TEST_F(CommandLine, ValuesMayBeNegativeAndHoldSpacesAndEqualsSigns) {
  EXPECT_THAT(
      Complaint(0, "vizlet run tet.vtk -f echo number=-2.5 'text=-o a = [b,c]' -f echo text=run -o old.vtu"),
      AllOf(HasSubstr("note: echo: text is [-o a = [b,c]], number is -2.5"),
            HasSubstr("note: echo: text is [run], number is 1.5")));
  EXPECT_EQ(LeastPressure("old.vtu"), 1);
}

TEST_F(CommandLine, ASourceNeedsNoInput) {
  Output("vizlet run -f block side=4 -o block.vti");
  EXPECT_EQ(Info("block.vti")["cells"], 27);
}

TEST_F(CommandLine, ATableIsPrintedForPeopleOrAsCsv) {
  Write("t.csv", "name,p\nfirst,0.123456789\n\"a,\x1b\",20\n");
  EXPECT_THAT(Output("vizlet run t.csv"),
              AllOf(testing::ContainsRegex("name +p\nfirst +0.1234568\n"), testing::Not(HasSubstr("\x1b"))));
  EXPECT_EQ(Output("vizlet run t.csv -o -"), Read("t.csv"));
  EXPECT_THAT(Output("vizlet run tet.vtk -f integrate"), testing::ContainsRegex("size +1\npressure +2.5\n"));
  WriteSeries();
  EXPECT_THAT(Complaint(0, "vizlet run series.pvd -f integrate"), HasSubstr("first of 2 time steps"));
  EXPECT_THAT(Output("vizlet run series.pvd -f integrate --time-step 1"),
              testing::ContainsRegex("pressure +21.5"));
  EXPECT_THAT(Complaint(0, "vizlet run tet.vtk -o -"), HasSubstr("warning: CSV cannot keep"));
}

TEST_F(CommandLine, TheReportHasEveryStepWithItsDeviceAndSize) {
  for (const std::string device : {"serial", "threads"}) {
    Output("vizlet run tet.vtk -f echo -f discard -o out.vtu --report r.json --threads 3 --device " + device);
    std::vector<std::string> steps;
    const Json report = Json::parse(Read("r.json"));
    for (const Json& step : report["steps"]) {
      EXPECT_EQ(step["device"], device);
      EXPECT_GT(step["milliseconds"], 0);
      steps.push_back(step["name"].get<std::string>() + ' ' + step["points"].dump() + ' ' +
                      step["cells"].dump());
    }
    EXPECT_THAT(steps, ElementsAre("read 4 1", "echo 4 1", "discard 0 0", "write 0 0"));
  }
}

TEST_F(CommandLine, TimeStepsArePickedByIndexOrAllKept) {
  WriteSeries();
  EXPECT_EQ(Complaint(0, "vizlet run series.pvd --time-step 1 -o second.vtu"), "");
  EXPECT_EQ(LeastPressure("second.vtu"), 20);
  EXPECT_THAT(Complaint(0, "vizlet run series.pvd -o first.vtu"), HasSubstr("time step"));
  EXPECT_EQ(LeastPressure("first.vtu"), 10);

  Output("vizlet run series.pvd --time-step all -f echo -o all.pvd");
  EXPECT_EQ(Info("all.pvd")["times"], Json::parse("[0.5, 2]"));
  Output("vizlet run all.pvd --time-step 1 -o last.vtu");
  EXPECT_EQ(LeastPressure("last.vtu"), 20);

  EXPECT_THAT(Refusal(2, "vizlet run series.pvd --time-step 2 -o old.vtu"), HasSubstr("from 0 to 1"));
  EXPECT_THAT(Refusal(2, "vizlet run series.pvd --time-step all -o old.vtu"), HasSubstr(".pvd"));
}

TEST_F(CommandLine, ProgressIsShownOnATerminalOnly) {
  EXPECT_EQ(Complaint(0, "vizlet run tet.vtk -f dawdle -o out.vtu"), "");
  EXPECT_THAT(Output("script -qec 'vizlet run tet.vtk -f dawdle -o out.vtu' /dev/null </dev/null"),
              HasSubstr("running dawdle (filter 1 of 1)"));
}

}  // namespace vizlet::test
