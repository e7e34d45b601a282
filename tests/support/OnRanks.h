// Ranks as threads of the test program, for trying collectives without starting MPI.
#pragma once

#include <mutex>
#include <thread>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Job.h>

namespace vizlet::test {

class ThreadTransport : public comm::detail::Transport {
public:
  struct Inbox {
    std::mutex Mutex;
    std::deque<comm::detail::Letter> Letters;
  };

  ThreadTransport(int rank, std::vector<Inbox>& inboxes) : rank_(rank), inboxes_(inboxes) {}

  int GetRank() const override { return rank_; }
  int GetNumberOfRanks() const override { return static_cast<int>(inboxes_.size()); }
  void Send(int to, comm::detail::Subject about, const comm::Message& contents) override {
    const std::lock_guard lock(inboxes_[to].Mutex);
    inboxes_[to].Letters.push_back({rank_, about, contents});
  }
  std::optional<comm::detail::Letter> Poll() override {
    Inbox& inbox = inboxes_[rank_];
    const std::lock_guard lock(inbox.Mutex);
    if (inbox.Letters.empty()) return std::nullopt;
    comm::detail::Letter letter = inbox.Letters.front();
    inbox.Letters.pop_front();
    return letter;
  }
  bool IsBusy() const override { return false; }
  void Close() override {}

private:
  int rank_;
  std::vector<Inbox>& inboxes_;
};

/// Runs `work` on each of `ranks` ranks, and gives the failures that the user would be told.
inline std::vector<std::string> RunOnRanks(int ranks, const std::function<void()>& work) {
  std::vector<ThreadTransport::Inbox> inboxes(ranks);
  std::vector<std::string> told;
  std::vector<std::jthread> threads;
  threads.reserve(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    threads.emplace_back([&, rank] {
      const comm::detail::ScopedJob job(std::make_unique<ThreadTransport>(rank, inboxes));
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
