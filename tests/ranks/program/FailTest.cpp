#include "ranks/program/Launched.h"

namespace vizlet::test {

/// Starts with an earlier output too, `old.pvtu`.
class FailingRank : public Launched {
protected:
  FailingRank() { Save(InPieces(MakeMeshWithField("wedges"), 2), "old.pvtu"); }

  /// Runs a line that must fail, and leave the folder as it was. Gives all of standard error.
  std::string Fail(const std::string& line, int status = 1) const {
    const std::string sum = "find . | sort; cat old.pvtu old_pvtu/* | cksum";
    const std::string before = Output(sum);
    const Ended ended = Shell(line);
    EXPECT_EQ(ended.Status, status) << line << '\n' << ended.Err;
    EXPECT_EQ(Output(sum), before) << line;
    return ended.Err;
  }

  /// The lines that are the program's own, and not mpirun's.
  static std::vector<std::string> Told(const std::string& err) {
    std::vector<std::string> told;
    std::istringstream lines(err);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("vizlet:")) told.push_back(line);
    }
    return told;
  }
};

TEST_F(FailingRank, ADamagedPieceIsNamedOnce) {
  std::filesystem::resize_file(PathOf("mesh_pvtu/part-3.vtu"), 900);
  EXPECT_THAT(Told(Fail(On(3, "mesh.pvtu -f surface -o old.pvtu"))),
              ElementsAre(AllOf(HasSubstr("error: rank 2 on "), HasSubstr("part-3.vtu"))));
}

TEST_F(FailingRank, APluginThatOneRankLacksIsNamedOnce) {
  const std::string run = "vizlet run mesh.pvtu -f blur -o old.pvtu";
  EXPECT_THAT(
      Told(Fail(Mpirun(2) + "env VIZLET_PLUGIN_PATH='" VIZLET_REMOTE "' " + run + " : -n 1 " + run, 2)),
      ElementsAre(AllOf(HasSubstr("error: rank 2 on "), HasSubstr("\"blur\""))));
}

TEST_F(FailingRank, DifferentCommandsAreRefused) {
  EXPECT_THAT(
      Told(Fail(Mpirun(2) + "vizlet run mesh.pvtu -o a.vtu : -n 1 vizlet run old.pvtu -o a.vtu", 2)),
      ElementsAre(AllOf(HasSubstr("rank 2 on "), HasSubstr(R"("old.pvtu" where the first has "mesh.pvtu")"),
                        HasSubstr("VIZLET_ALONE=1"))));
}

TEST_F(FailingRank, WorkingFoldersMayDifferOnlyIfThePathsLeadToTheSameFiles) {
  Output("mkdir other && cp -r mesh.pvtu mesh_pvtu other");
  const auto inTwoFolders = [](const std::string& words) {
    return Mpirun(1) + "vizlet run " + words + " : -n 1 env -C other vizlet run " + words;
  };
  EXPECT_THAT(Told(Fail(inTwoFolders("mesh.pvtu -o $PWD/a.vtu"), 2)),
              ElementsAre(HasSubstr("other/mesh.pvtu")));
  EXPECT_THAT(Told(Fail(inTwoFolders("$PWD/mesh.pvtu -o a.vtu"), 2)), ElementsAre(HasSubstr("other/a.vtu")));
  Output(inTwoFolders("$PWD/mesh.pvtu -o $PWD/a.vtu"));
}

TEST_F(FailingRank, ALauncherThatCannotBeJoinedIsNamed) {
  for (const std::string variable : {"PMI_SIZE=4", "SLURM_STEP_NUM_TASKS=2", "PALS_RANKID=1"}) {
    for (const char* command : {" vizlet run mesh.pvtu -o old.pvtu", " vizlet convert mesh.pvtu old.pvtu"})
      EXPECT_THAT(Told(Fail(variable + command, 2)), ElementsAre(HasSubstr(variable)));
  }
  Output("PMI_SIZE=1 SLURM_STEP_NUM_TASKS=2 vizlet run mesh.pvtu -o a.vtu");
  Output("PMI_SIZE=4 VIZLET_ALONE=1 vizlet convert mesh.pvtu b.vtu");
}

TEST_F(FailingRank, AMistakeOfAllIsToldOnce) {
  EXPECT_THAT(Told(Fail(On(5, "mesh.pvtu -f contour field=haet -o old.pvtu"), 2)),
              ElementsAre(HasSubstr("did you mean \"heat\"")));
}

TEST_F(FailingRank, AnErrorEndsRanksThatAreBusy) {
  EXPECT_THAT(Told(Fail(On(3, "mesh.pvtu -f fail rank=1 others-busy=true -o old.pvtu"))),
              ElementsAre(HasSubstr("fail: it was asked to fail")));
}

TEST_F(FailingRank, ACrashIsToldOnce) {
  EXPECT_THAT(Told(Fail(On(3, "mesh.pvtu -f fail rank=1 how=crash -o old.pvtu"))),
              ElementsAre(HasSubstr("crashed (invalid memory access) while running fail")));
}

TEST_F(FailingRank, AKilledOneIsNamedByMpirunAlone) {
  for (const std::string rank : {"0", "2"}) {
    const std::string err =
        Fail(On(3, "mesh.pvtu -f fail how=kill rank=" + rank + " -o old.pvtu"), 128 + SIGKILL);
    EXPECT_THAT(err, AllOf(HasSubstr("rank " + rank), Not(HasSubstr("vizlet:"))));
  }
}

TEST_F(FailingRank, APieceThatCannotBeWrittenLeavesTheEarlierOutput) {
  // The limit leaves room for the file in which MPI shares memory. A piece has about 34 MB.
  const std::string words = "-f gyroid size=100 --compress none -o old.pvtu";
  EXPECT_THAT(
      Told(Fail(Mpirun(1) + "vizlet run " + words + " : -n 1 prlimit --fsize=24000000 vizlet run " + words)),
      ElementsAre(AllOf(HasSubstr("rank 1 on "), HasSubstr("cannot write old.pvtu"))));
}

}  // namespace vizlet::test
