#pragma once

#include <chrono>
#include <functional>
#include <map>

#include <vizlet/comm/Launch.h>
#include <vizlet/comm/detail/Transport.h>

namespace vizlet::comm::detail {

/// What a rank has sent in collectives. One of the transport's counts as a message of what the rank puts in.
struct Traffic {
  Id Messages = 0;
  Id Bytes = 0;
};

/// One rank's end of a job. All its waiting is in one loop, which also serves calls and hears of failures.
class VIZLET_EXPORT Job {
public:
  /// A process on its own.
  Job() = default;
  explicit Job(std::unique_ptr<Transport> transport);

  int GetRank() const { return rank_; }
  int GetNumberOfRanks() const { return ranks_; }

  /// The start of every collective: waits until all ranks have called it, and gives the sums of their
  /// `numbers`, of which there is one for each rank. Throws `ErrorInternal` if their purposes differ.
  enum class Purpose { Barrier, Broadcast, Gather, AllGather, Exchange };
  std::vector<UInt64> Meet(Purpose purpose, std::vector<UInt64> numbers);
  /// After a meeting: takes part in a collective, to which this rank gives so many `bytes`.
  void Run(const Collective& collective, std::size_t bytes);
  /// After a meeting: sends each message to another rank, and waits for those of so many `senders`.
  std::map<int, Message> Trade(const std::map<int, Message>& outgoing, std::size_t senders);
  const Traffic& GetTraffic() const { return sent_; }

  /// Has another rank answer `call`, and fills `reply` when it has.
  void Call(int to, const Message& call, std::shared_ptr<std::optional<Message>> reply);
  void WaitForReplies();

  /// Handles what has arrived. Throws `ErrorOnOtherRank` once a rank has failed.
  void Poll();
  void WaitUntil(const std::function<bool()>& isDone);

  /// See `LeaveRanks`.
  int End(const std::optional<Failure>& own, const std::function<void(const Failure&)>& tell);

private:
  using Clock = std::chrono::steady_clock;

  void Post(int to, Subject about, const Message& contents);
  void PostFailure(int to);
  void ReadLetters();
  void CountSent(std::size_t bytes);
  void Pause(Clock::time_point idleSince) const;
  bool WaitForEnd(const std::function<bool()>& hasCome);

  std::unique_ptr<Transport> transport_;
  int rank_ = 0;
  int ranks_ = 1;
  Id meetings_ = 0;
  bool isCarrying_ = false;
  std::map<int, Message> data_;
  std::map<UInt64, std::shared_ptr<std::optional<Message>>> replies_;
  UInt64 calls_ = 0;
  Traffic sent_;
  /// By the rank that failed, whichever passed the news on.
  std::map<int, Failure> failures_;
  bool isTold_ = false;
  Clock::time_point failedAt_;
  Clock::time_point heardAt_;
  /// How many meetings each rank that has finished took part in.
  std::map<int, Id> ends_;
  std::optional<int> verdict_;
};

/// The job of the calling thread: the process's, unless a `ScopedJob` says otherwise.
VIZLET_EXPORT Job& GetJob();
/// Makes this process a rank of the job that `transport` carries.
void JoinJob(std::unique_ptr<Transport> transport);

/// Gives the calling thread another job until the end of a scope; without one, it is on its own.
class VIZLET_EXPORT ScopedJob {
public:
  explicit ScopedJob(std::unique_ptr<Transport> transport = nullptr);
  /// Goes back to a job that an outer scope has left.
  explicit ScopedJob(Job& job);
  ScopedJob(const ScopedJob&) = delete;
  ScopedJob& operator=(const ScopedJob&) = delete;
  ~ScopedJob();

private:
  Job job_;
  Job* outer_;
};

/// Runs a call that `rpc` made, and gives its result or its exception.
Message AnswerCall(const Message& call);

}  // namespace vizlet::comm::detail
