// Ranks as threads of one program, for trying filters and collectives without starting MPI.
#pragma once

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>
#include <thread>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Job.h>

namespace vizlet::trials {

/// A way from one rank to another that takes so long that letters which go by a third rank overtake it. The
/// rank at its end is also the last to leave each collective.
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
    /// By the collective's number, a copy of the memory that each rank started it with.
    std::map<int, std::map<int, std::vector<std::byte>>> Given;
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
  void Start(const comm::detail::Collective& collective) override {
    collective_ = collective;
    ++started_;
    const auto* bytes = static_cast<const std::byte*>(collective.Memory.get());
    for (Inbox& inbox : inboxes_) {
      const std::lock_guard lock(inbox.Mutex);
      inbox.Given[started_][rank_].assign(bytes, bytes + Id{collective.Size} * collective.Unit);
    }
    overAt_ = Clock::now() + std::chrono::milliseconds(rank_ == slow_.To ? 2 : 0);
  }
  bool PollCollective() override {
    using enum comm::detail::Collective::Operation;
    Inbox& inbox = inboxes_[rank_];
    const std::lock_guard lock(inbox.Mutex);
    if (inbox.Given[started_].size() < inboxes_.size() || Clock::now() < overAt_) return false;
    const auto& [does, memory, unit, size, starts, counts] = collective_;
    for (const auto& [rank, given] : inbox.Given[started_]) {
      if (rank == rank_) continue;
      if (does == Sum) {
        for (int i = 0; i < size; ++i)
          static_cast<UInt64*>(memory.get())[i] += reinterpret_cast<const UInt64*>(given.data())[i];
      } else if (does != Gather || rank_ == 0) {
        const Id start = Id{starts[rank]} * unit;
        std::copy_n(given.data() + (does == Gather ? 0 : start), Id{counts[rank]} * unit,
                    static_cast<std::byte*>(memory.get()) + start);
      }
    }
    inbox.Given.erase(started_);
    return true;
  }
  void Close() override {}
  std::chrono::milliseconds GetPatience() const override { return patience_; }

private:
  int rank_;
  std::vector<Inbox>& inboxes_;
  SlowLink slow_;
  std::chrono::milliseconds patience_;
  comm::detail::Collective collective_{};
  int started_ = 0;
  Clock::time_point overAt_;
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

}  // namespace vizlet::trials
