// Small blocks that are filtered in parallel give what they give in turn.
#include <atomic>
#include <thread>

#include <gmock/gmock.h>

#include <vizlet/vizlet.h>

namespace vizlet::test::many_blocks {

using testing::ElementsAre;
using Work = decltype(plugin::Filter::Run);

class ManyBlocks : public testing::Test {
protected:
  ManyBlocks() {
    cont::SetThreadCount(4);
    for (int block = 0; block < 60; ++block) {
      cont::DataSet line = cont::DataSetBuilderUniform::Create(Id{2});
      line.AddPointField("p", std::vector<Float64>(2, block));
      Input.Blocks.emplace_back(line);
    }
  }
  ~ManyBlocks() override { cont::SetThreadCount(0); }

  pipeline::StepResult Apply(const Work& run, bool isThreadSafe = true) const {
    const plugin::Filter filter{
        .Name = "each",
        .Summary = "Runs on each block.",
        .Parameters = {plugin::FieldParameter("field", plugin::FieldFit::PointScalar(), "A field.")},
        .Run = run,
        .IsThreadSafe = isThreadSafe};
    return pipeline::RunFilter(plugin::Registry(), filter, {}, Input);
  }
  static int NumberOf(const cont::DataSet& block) {
    return static_cast<int>(cont::ComputeRanges(block.GetField("p").GetData())[0].Min);
  }

  cont::DataTree Input;
};

TEST_F(ManyBlocks, SeveralAreAtWorkAtOnceAndTheirResultsAndNotesComeInOrder) {
  std::atomic<int> started = 0;
  std::atomic<bool> hasMet = false;
  const pipeline::StepResult result =
      Apply([&](const cont::DataSet& block, const plugin::Arguments& arguments) {
        // The first block after the one that is done in turn waits for another.
        const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(20);
        if (++started == 2) {
          while (started == 2 && std::chrono::steady_clock::now() < limit) std::this_thread::yield();
          hasMet = started > 2;
        }
        arguments.Note(std::to_string(NumberOf(block) / 20) + " of " +
                       FormatNumber(arguments.GetFieldRange("field").Max));
        return block;
      });
  EXPECT_TRUE(hasMet);
  EXPECT_THAT(result.Report.Notes, ElementsAre("0 of 59", "1 of 59", "2 of 59"));
  for (int number = 0; const cont::DataSet& block : result.Output.GetLeaves())
    EXPECT_EQ(NumberOf(block), number++);
}

TEST_F(ManyBlocks, TheErrorIsThatOfTheFirstBlockThatFails) {
  const auto fail = [](const cont::DataSet& block, const plugin::Arguments&) {
    if (NumberOf(block) >= 17) throw cont::ErrorBadValue("bad " + std::to_string(NumberOf(block)));
    return block;
  };
  EXPECT_THAT([&] { Apply(fail); }, testing::ThrowsMessage<cont::ErrorBadValue>("each: block 17: bad 17"));
}

TEST_F(ManyBlocks, AHeldNumberIsThatOfTheFirstBlockThatGivesOne) {
  const pipeline::StepResult result =
      Apply([](const cont::DataSet& block, const plugin::Arguments& arguments) {
        if (NumberOf(block) >= 23)
          arguments.Note(FormatNumber(arguments.HoldThroughTime("scale", NumberOf(block))));
        return block;
      });
  EXPECT_THAT(result.Report.Notes, ElementsAre("23"));
}

TEST_F(ManyBlocks, ABlockThatOffersNoNumberGetsTheOneThatAnEarlierBlockGave) {
  const pipeline::StepResult result =
      Apply([](const cont::DataSet& block, const plugin::Arguments& arguments) {
        const int number = NumberOf(block);
        // Meanwhile the other threads get to the later blocks.
        if (number == 1) std::this_thread::sleep_for(std::chrono::milliseconds(30));
        const Float64 held = arguments.HoldThroughTime("scale", number == 1 ? 7 : Nan64());
        if (number > 0) arguments.Note(FormatNumber(held));
        return block;
      });
  EXPECT_THAT(result.Report.Notes, ElementsAre("7"));
}

TEST_F(ManyBlocks, AFieldThatALaterBlockReportsIsInTheReport) {
  const pipeline::StepResult result =
      Apply([](const cont::DataSet& block, const plugin::Arguments& arguments) {
        if (NumberOf(block) == 59) arguments.ReportField("field", "q");
        return block;
      });
  EXPECT_EQ(result.Report.Values.at("field"), "q");
}

TEST_F(ManyBlocks, AThreadThatWaitsForItsOwnLoopTakesNoOtherTask) {
  static thread_local bool isInTask = false;
  std::atomic<int> intruders = 0;
  std::atomic<bool> isWaiting = false;
  std::atomic<bool> isOver = false;
  // The loops of a reader that works ahead.
  std::thread other([&] {
    while (!isOver) {
      cont::ForEachTask(isWaiting ? 16 : 0, [&](Id) {
        intruders += isInTask ? 1 : 0;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      });
      std::this_thread::yield();
    }
  });
  isInTask = true;
  for (int round = 0; round < 5; ++round) {
    cont::ForEachTask(2, [&](Id) {
      // This thread is done with its task long before the one that helps it.
      isWaiting = isWaiting || !isInTask;
      std::this_thread::sleep_for(std::chrono::milliseconds(isInTask ? 5 : 20));
    });
    isWaiting = false;
  }
  isInTask = false;
  isOver = true;
  other.join();
  EXPECT_EQ(intruders, 0);
}

TEST_F(ManyBlocks, AFilterThatMayKeepStateGetsEachOnceAndInTurn) {
  int next = 0;
  const auto count = [&, own = std::this_thread::get_id()](const cont::DataSet& block,
                                                           const plugin::Arguments&) {
    EXPECT_EQ(std::this_thread::get_id(), own);
    EXPECT_EQ(NumberOf(block), next++);
    return block;
  };
  Apply(count, false);
  EXPECT_EQ(next, 60);
}

}  // namespace vizlet::test::many_blocks
