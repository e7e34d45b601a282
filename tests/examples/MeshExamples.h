#pragma once

#include "examples/Examples.h"
#include "plugins/cut/Measures.h"
#include "ranks/filters/Inputs.h"
#include "support/OnRanks.h"
#include "support/SameData.h"

namespace vizlet::test {

/// Expects that three ranks, each with its share, give what one process does.
inline void ExpectSameMeshOnRanks(const std::string& filter, const plugin::Settings& settings,
                                  const cont::DataTree& input) {
  const cont::DataTree wanted = RunExample(filter, settings, input);
  const auto compare = [&] {
    const cont::DataTree found = pipeline::GatherWhole(RunExample(filter, settings, ReadShare(input)));
    EXPECT_EQ(comm::GetRank() == 0 ? FindDifference(wanted, found) : "", "");
  };
  EXPECT_THAT(RunOnRanks(3, compare), testing::IsEmpty());
}

}  // namespace vizlet::test
