#include "cli/Program.h"

namespace vizlet::test {

using Twin = ProgramTest;

TEST_F(Twin, IsBuiltOnRequestAndLeftOutOnceItsPluginHasChanged) {
  if (Shell("command -v nvcc || test -x /usr/local/cuda/bin/nvcc").Status != 0)
    GTEST_SKIP() << "there is no nvcc";
  const std::string devices = "vizlet filters twice --json --plugin twice";
  Output("vizlet plugin new twice && vizlet plugin build --cuda twice");
  EXPECT_THAT(Output(devices), HasSubstr("\"cuda\""));
  EXPECT_THAT(Complaint(1, devices + "/build/twice.cuda.so"), HasSubstr("is a CUDA twin"));

  Output("sed -i 's/Factor \\* value/Factor + value/' twice/plugin.cpp && vizlet plugin build twice");
  EXPECT_THAT(Output(devices), AllOf(HasSubstr("\"threads\""), Not(HasSubstr("\"cuda\""))));
}

}  // namespace vizlet::test
