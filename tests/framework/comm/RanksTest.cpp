#include <gmock/gmock.h>

#include <vizlet/comm/Rpc.h>

#include "support/OnRanks.h"

namespace vizlet::comm {
namespace {

void UseEveryCollective() {
  const int rank = GetRank();
  const int ranks = GetNumberOfRanks();
  std::vector<std::string> names;
  std::vector<int> outgoing;
  std::vector<int> incoming;
  std::string joined;
  for (int other = 0; other < ranks; ++other) {
    joined += names.emplace_back(std::to_string(other));
    outgoing.push_back(10 * rank + other);
    incoming.push_back(10 * other + rank);
  }
  EXPECT_EQ(Broadcast(names[rank]), "0");
  EXPECT_EQ(Gather(names[rank]), rank == 0 ? names : std::vector<std::string>());
  EXPECT_EQ(AllGather(names[rank]), names);
  EXPECT_EQ(AllReduce(names[rank], std::plus()), joined);
  EXPECT_EQ(AllReduceEach(std::vector{rank, 1}, std::plus()), (std::vector{ranks * (ranks - 1) / 2, ranks}));
  EXPECT_EQ(AllGatherJoined(std::vector{names[rank]}), names);
  const auto longText = [](int of) { return std::string(static_cast<std::size_t>(700 * of + 300), 'a'); };
  for (int other = 0; const std::string& text : AllGather(longText(rank))) EXPECT_EQ(text, longText(other++));
  EXPECT_EQ(AllToAll(outgoing), incoming);
  const int before = (rank + ranks - 1) % ranks;
  EXPECT_EQ(Exchange(std::map<int, int>{{(rank + 1) % ranks, rank}}), (std::map<int, int>{{before, before}}));
  Barrier();
}

TEST(Ranks, CollectivesWorkAloneAndOnAnyNumber) {
  UseEveryCollective();
  for (const int ranks : {1, 2, 3, 5, 12})
    EXPECT_THAT(test::RunOnRanks(ranks, UseEveryCollective), testing::IsEmpty());
}

TEST(Ranks, AFailureEndsThoseThatWaitAndIsToldOnce) {
  for (const int failing : {0, 3, -1}) {
    EXPECT_THAT(test::RunOnRanks(5,
                                 [failing] {
                                   if (GetRank() == failing || failing < 0) throw cont::ErrorFile("damaged");
                                   AllGather(1);
                                 }),
                testing::ElementsAre("damaged"));
  }
}

/// Calls `check` with each way between two of `ranks` ranks.
void ForEachLink(int ranks, const std::function<void(test::SlowLink)>& check) {
  for (int from = 0; from < ranks; ++from) {
    for (int to = 0; to < ranks; ++to) {
      SCOPED_TRACE(testing::Message() << "slow from " << from << " to " << to);
      if (from != to) check({from, to});
    }
  }
}

TEST(Ranks, CollectivesWorkWhicheverLinkIsSlow) {
  ForEachLink(4, [](test::SlowLink slow) {
    EXPECT_THAT(test::RunOnRanks(4, UseEveryCollective, slow), testing::IsEmpty());
  });
}

TEST(Ranks, TheCauseIsToldEvenIfOthersEndBeforeItArrives) {
  ForEachLink(5, [](test::SlowLink slow) {
    const auto failOrGather = [slow] {
      if (GetRank() == slow.From) throw cont::ErrorFile("damaged");
      AllGather(1);
    };
    EXPECT_THAT(test::RunOnRanks(5, failOrGather, slow), testing::ElementsAre("damaged"));
  });
}

TEST(Ranks, TheFirstRanksOwnFailureIsToldThoughAnotherArrivedWhileItCleanedUp) {
  const auto work = [] {
    if (GetRank() == 1) throw cont::ErrorFile("the folder is gone");
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    throw cont::ErrorFile("the disk is full");
  };
  EXPECT_THAT(test::RunOnRanks(2, work), testing::ElementsAre("the disk is full"));
}

TEST(Ranks, OneThatWasNotWaitedForDoesNotTellAgain) {
  for (const int busy : {0, 1}) {
    std::vector<test::ThreadTransport::Inbox> inboxes(2);
    int told = 0;
    const auto leave = [&](int rank) {
      const detail::ScopedJob job(std::make_unique<test::ThreadTransport>(rank, inboxes, test::SlowLink{},
                                                                          std::chrono::milliseconds(5)));
      return LeaveRanks(Failure{"damaged", 3}, [&](const Failure&) { ++told; });
    };
    EXPECT_EQ(leave(1 - busy), 3);
    EXPECT_EQ(told, 1);
    EXPECT_EQ(leave(busy), 3);
    EXPECT_EQ(told, 1) << "rank " << busy << " was the busy one";
  }
}

TEST(Ranks, ACollectiveThatOneRankSkipsIsAnError) {
  for (const int skipping : {0, 1, 2}) {
    EXPECT_THAT(test::RunOnRanks(3,
                                 [skipping] {
                                   if (GetRank() != skipping) Barrier();
                                 }),
                testing::ElementsAre(testing::HasSubstr("same collectives")));
  }
}

TEST(Ranks, DifferentCollectivesAreAnError) {
  EXPECT_THAT(test::RunOnRanks(3, [] { GetRank() == 1 ? void(Gather(1)) : void(Broadcast(1)); }),
              testing::ElementsAre(testing::HasSubstr("same collectives")));
}

TEST(Ranks, TheFirstSendsNoMoreMessagesThanAnother) {
  const auto work = [] {
    UseEveryCollective();
    const Id sent = detail::GetJob().GetTraffic().Messages;
    EXPECT_THAT(AllGather(sent), testing::Each(sent));
  };
  EXPECT_THAT(test::RunOnRanks(12, work), testing::IsEmpty());
}

thread_local std::vector<float> consumed;

TEST(Rpc, SendsTheColumnsOfAMatrix) {
  const auto sendColumns = [] {
    float matrix[10][10];
    std::vector<float> transposed;
    for (int col = 0; col < 10; col++) {
      for (int row = 0; row < 10; row++)
        transposed.push_back(matrix[row][col] = static_cast<float>(10 * row + col));
    }
    consumed.clear();
    const int rank = (GetRank() + 1) % GetNumberOfRanks();
    for (int col = 0; col < 10; col++) {
      vizlet::rpc(
          rank,
          [](const vizlet::view<float>& column) {
            for (int row = 0; row < 10; row++) consumed.push_back(column[row]);
          },
          vizlet::make_view(10, [&](vizlet::view_emitter<float> emit) {
            for (int row = 0; row < 10; row++) emit(matrix[row][col]);
          }));
    }
    Barrier();
    EXPECT_EQ(consumed, transposed);
  };
  sendColumns();
  EXPECT_THAT(test::RunOnRanks(3, sendColumns), testing::IsEmpty());
}

std::string Greet(const std::string& name) { return name + " from " + std::to_string(GetRank()); }

TEST(Rpc, CarriesResultsAndExceptionsBack) {
  const auto call = [] {
    const int last = GetNumberOfRanks() - 1;
    EXPECT_EQ(rpc(last, Greet, "hello").get(), "hello from " + std::to_string(last));
    const auto relayed = [last](int number) { return rpc(0, [=] { return number + last; }).get(); };
    EXPECT_EQ(rpc(last, relayed, 40).get(), 40 + last);
    EXPECT_THAT([&] { rpc(last, [] { throw cont::ErrorFile("no disk"); }).get(); },
                testing::ThrowsMessage<cont::ErrorFile>("no disk"));
    EXPECT_THROW(rpc(last, [] { return std::vector<int>().at(1); }).get(), std::out_of_range);
    EXPECT_THROW(rpc(last, [] { throw 1; }).get(), std::runtime_error);
    EXPECT_THROW(rpc(last + 1, [] {}), cont::ErrorBadValue);
    const future<void> done = rpc(last, [] {});
    while (!done.ready()) std::this_thread::yield();
  };
  call();
  EXPECT_THAT(test::RunOnRanks(3, call), testing::IsEmpty());
}

thread_local bool wasCalled = false;

TEST(Rpc, TheCauseIsToldEvenIfACallThatItEndedIsAnsweredFirst) {
  const auto callLastForEver = [] {
    while (true) rpc(2, [] { wasCalled = true; }).get();
  };
  const auto work = [=] {
    if (GetRank() == 0) rpc(1, callLastForEver).get();
    if (GetRank() != 2) return;
    detail::GetJob().WaitUntil([] { return wasCalled; });
    throw cont::ErrorFile("damaged");
  };
  EXPECT_THAT(test::RunOnRanks(3, work, {.From = 2, .To = 0}), testing::ElementsAre("damaged"));
}

}  // namespace
}  // namespace vizlet::comm
