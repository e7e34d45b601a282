// Ranks as threads of the test program, for trying collectives without starting MPI.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <thread>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Job.h>

namespace vizlet::test {

/// A way from one rank to another that takes so long that letters which go by a third rank overtake it.
struct SlowLink {
  int From = -1;
  int To = -1;
};

class ThreadTransport : public comm::detail::Transport {
public:
  using Clock = std::chrono::steady_clock;
  struct Inbox {
    std::mutex Mutex;
    std::multimap<Clock::time_point, comm::detail::Letter> LettersByArrival;
  };

  ThreadTransport(int rank, std::vector<Inbox>& inboxes, SlowLink slow,
                  std::chrono::milliseconds patience = std::chrono::minutes(1))
      : rank_(rank), inboxes_(inboxes), slow_(slow), patience_(patience) {}

  int GetRank() const override { return rank_; }
  int GetNumberOfRanks() const override { return static_cast<int>(inboxes_.size()); }
  void Send(int to, comm::detail::Subject about, const comm::Message& contents) override {
    const std::lock_guard lock(inboxes_[to].Mutex);
    const std::chrono::milliseconds delay(rank_ == slow_.From && to == slow_.To ? 20 : 0);
    inboxes_[to].LettersByArrival.emplace(Clock::now() + delay, comm::detail::Letter{rank_, about, contents});
  }
  std::optional<comm::detail::Letter> Poll() override {
    Inbox& inbox = inboxes_[rank_];
    const std::lock_guard lock(inbox.Mutex);
    auto& letters = inbox.LettersByArrival;
    if (letters.empty() || letters.begin()->first > Clock::now()) return std::nullopt;
    return letters.extract(letters.begin()).mapped();
  }
  bool IsBusy() const override { return false; }
  void Close() override {}
  std::chrono::milliseconds GetPatience() const override { return patience_; }

private:
  int rank_;
  std::vector<Inbox>& inboxes_;
  SlowLink slow_;
  std::chrono::milliseconds patience_;
};

/// Runs `work` on each of `ranks` ranks, and gives the failures that the user would be told.
inline std::vector<std::string> RunOnRanks(int ranks, const std::function<void()>& work, SlowLink slow = {}) {
  std::vector<ThreadTransport::Inbox> inboxes(ranks);
  std::vector<std::string> told;
  std::vector<std::jthread> threads;
  threads.reserve(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    threads.emplace_back([&, rank] {
      const comm::detail::ScopedJob job(std::make_unique<ThreadTransport>(rank, inboxes, slow));
      std::optional<comm::Failure> failure;
      try {
        work();
      } catch (const std::exception& error) {
        failure = {error.what()};
      }
      comm::LeaveRanks(failure, [&](const auto& first) { told.push_back(first.Cause); });
    });
  }
  threads.clear();
  return told;
}

}  // namespace vizlet::test
