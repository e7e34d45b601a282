#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>
#include <unistd.h>

#include "examples/Examples.h"
#include "support/Meshes.h"

namespace vizlet::test {

class ReaderExample : public testing::Test {
protected:
  ~ReaderExample() override { std::filesystem::remove(path_); }

  const std::string& Save(const std::string& text) const {
    std::ofstream(path_, std::ios::binary) << text;
    return path_;
  }
  /// For each step its time, and then each particle's x and temperature.
  std::vector<Float64> ReadAll(const std::string& text) const {
    const auto formats = GetExamples().GetFormats();
    const auto format = *std::ranges::find(formats, "particles", &plugin::Format::Name);
    const plugin::FileReader file = format->OpenReader(Save(text), {});
    std::vector<Float64> numbers;
    for (std::size_t step = 0; step < file.Times.size(); ++step) {
      numbers.push_back(file.Times[step]);
      const cont::DataSet cloud = *file.Read(step, {}).Leaf;
      const auto points = cont::Snapshot(cloud.GetCoordinateSystem().GetPoints());
      for (Id point = 0; const Float64 temperature : NumbersOf(cloud.GetPointField("temperature")))
        numbers.insert(numbers.end(), {points.ReadPortal().Get(point++)[0], temperature});
    }
    return numbers;
  }

private:
  std::string path_ = testing::TempDir() + "vizlet-reader-" + std::to_string(getpid()) + ".particles";
};

TEST_F(ReaderExample, ReadsEachStepHoweverTheFileWasSaved) {
  for (const char* text :
       {"time 0.5 count 2\n1 0 0 300\n2 0 0 310\ntime 1 count 0\ntime 2 count 1\n3 0 0 320\n",
        "\xef\xbb\xbf# caf\xe9\r\nTIME +.5\tCount 2 # two\r\n\r\n1 0 1e-999 3.0D+2\r\n# note\r\n 2 0 0 "
        "310#hot\r"
        "time 1 count 0\rtime 2 count 1\r3 0 0 320"})
    EXPECT_THAT(ReadAll(text), testing::ElementsAre(0.5, 1, 300, 2, 310, 1, 2, 3, 320));
}

TEST_F(ReaderExample, RefusesAMistakeWithItsLine) {
  const std::map<std::string, std::string> causes{
      {"", R"(line 1: the word "time" is needed, but the file ends)"},
      {"\r\ntime soon", R"(line 2: a number for the time is needed, but there is "soon")"},
      {"time 0 count -1", "the count is -1, but cannot be negative"},
      {"time 0 count 9999999999\n", "but the file ends 1 bytes later"},
      {"time 0 count 1.5", "a whole number for the count"},
      {"time 0 count 2\n1 2 3 4\n", "line 2: the file ends after 1 of 2 rows"},
      {"time 0 count 2\n1 2 3\n1 2 3 4",
       "line 2: a number for temperature in row 1 of 2 is needed, but the line ends"},
      {"time 0 count 1\n1 2 3 4 5", R"(line 2: the end of the row is needed, but there is "5")"},
      {"time 0 count 1\n1 2 3 4,5", R"(but there is "4,5")"},
      {"time 0 count 1\n1 2 3 4\n5 6 7 8", R"(line 3: the word "time" is needed, but there is "5")"},
      {"\xff\xfet", "UTF-16"}};
  for (const auto& entry : causes)
    EXPECT_THAT([&] { ReadAll(entry.first); },
                testing::ThrowsMessage<cont::ErrorFile>(testing::HasSubstr(entry.second)));
}

TEST_F(ReaderExample, ItsToolAlsoReadsTitlesFreeListsAndOtherSeparators) {
  plugin::TextReader text(Save(" A # title \r\nname; 1,2\n3 ! three\n4;5;6\n"),
                          {.Comments = "!", .Separators = ",;"});
  EXPECT_EQ(text.ReadLine(), "A # title");
  EXPECT_EQ(text.ReadWord("a name"), "name");
  EXPECT_EQ(text.ReadNumbers(3, "the list").ReadPortal().Get(2), 3);
  EXPECT_THAT(NumbersOf(text.ReadTable(1, {"a", {"b", 2}}).GetField("b")), testing::ElementsAre(5, 6));
  EXPECT_TRUE(text.IsAtEnd());
}

}  // namespace vizlet::test
