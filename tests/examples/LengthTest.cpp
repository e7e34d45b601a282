#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>

namespace vizlet::test {

TEST(Examples, AreThirtyLinesEachAndSixtyForTheClipWithOneHeader) {
  int examples = 0;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(VIZLET_EXAMPLE_SOURCES)) {
    if (path.extension() != ".cpp") continue;
    ++examples;
    int lines = 0;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line); ++lines)
      EXPECT_TRUE(!line.starts_with("#include") || line == "#include <vizlet/vizlet.h>") << path;
    EXPECT_LE(lines, path.stem().string().find("clip") != std::string::npos ? 60 : 30) << path;
  }
  EXPECT_GT(examples, 0);
}

}  // namespace vizlet::test
