#include <gmock/gmock.h>

#include "support/BuiltInFilters.h"

namespace vizlet::test::keywords {

TEST(Keywords, AnotherProgramsWordLeadsToOurFilter) {
  const std::map<std::string, std::string> meant{{"isosurface", "contour"},
                                                 {"plot-over-line", "sample-line"},
                                                 {"StreamTracer", "streamlines"},
                                                 {"Q-criterion", "gradient q-criterion=true"},
                                                 {"vorticity", "gradient vorticity=true"},
                                                 {"deform", "warp"},
                                                 {"section", "slice"},
                                                 {"flux", "integrate"},
                                                 {"shear", "force"}};
  for (const auto& entry : meant) {
    EXPECT_THAT([&] { GetBuiltIns().GetFilter(entry.first); },
                testing::ThrowsMessage<cont::ErrorUsage>(
                    testing::HasSubstr("did you mean \"" + entry.second + "\"?")));
  }
}

}  // namespace vizlet::test::keywords
