#include "cli/Program.h"

namespace vizlet::test {

using ReadFlags = ProgramTest;

TEST_F(ReadFlags, EachCommandReadsOnlyTheChosenFields) {
  Write("a.vtk", Tetrahedron() + "SCALARS other double\nLOOKUP_TABLE default\n0 0 0 0\n");
  const auto onlyOther = AllOf(HasSubstr("other"), Not(HasSubstr("pressure")));
  EXPECT_THAT(Output("vizlet info a.vtk --fields 'ot*'"), onlyOther);
  EXPECT_THAT(Output("vizlet convert a.vtk b.vtu --fields other --strict && vizlet info b.vtu"), onlyOther);
  EXPECT_THAT(Output("vizlet run a.vtk --fields other -f surface -o c.vtp && vizlet info c.vtp"), onlyOther);
}

TEST_F(ReadFlags, WhatTheFileOrItsFormatLacksIsWrongUsage) {
  Write("a.vtk", Tetrahedron());
  EXPECT_THAT(Complaint(2, "vizlet convert a.vtk b.vtu --fields presure"), HasSubstr(R"(mean "pressure")"));
  EXPECT_THAT(Complaint(2, "vizlet run a.vtk --blocks wall -o b.vtu"), HasSubstr(R"(no block "wall")"));
  EXPECT_THAT(Complaint(2, "vizlet info a.vtk --read level=2"), HasSubstr("has no options"));
  EXPECT_THAT(Complaint(2, "vizlet info a.vtk --read level"), HasSubstr("KEY=VALUE"));
  EXPECT_THAT(Complaint(2, "vizlet run --fields p -f gyroid -o b.vtu"), HasSubstr("source"));
  EXPECT_THAT(List(), ElementsAre("a.vtk"));
}

TEST_F(ReadFlags, FormatsListsThoseOfPluginsToo) {
  EXPECT_THAT(Output("vizlet formats"), AllOf(HasSubstr(".pvtu"), HasSubstr(".deadly")));
  EXPECT_THAT(Output("vizlet formats .HTG"), HasSubstr("vthb: "));
  EXPECT_THAT(Output("vizlet formats deadly --json | tr -d ' \n'"),
              HasSubstr(R"("read":true,"write":false)"));
  EXPECT_THAT(Complaint(2, "vizlet formats vtuu"), HasSubstr(R"("vtu")"));
}

}  // namespace vizlet::test
