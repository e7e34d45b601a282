#include <vizlet/comm/detail/Job.h>

#include <algorithm>
#include <thread>

#include <fmt/core.h>
#include <unistd.h>

#include <vizlet/comm/Ranks.h>

namespace vizlet::comm::detail {
namespace {

using namespace std::chrono_literals;

thread_local Job* jobOfThread = nullptr;

/// Never destroyed: MPI may still read from its buffers while a failed process ends.
Job& GetJobOfProcess() {
  static Job* const job = new Job;
  return *job;
}

std::string GetHostName() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace

Job::Job(std::unique_ptr<Transport> transport) : transport_(std::move(transport)) {
  if (!transport_) return;
  rank_ = transport_->GetRank();
  ranks_ = transport_->GetNumberOfRanks();
}

std::vector<int> Job::GetChildren() const {
  std::vector<int> children;
  for (int step = 1; (rank_ & step) == 0 && rank_ + step < ranks_; step *= 2)
    children.push_back(rank_ + step);
  // The child with the most below it is served first.
  std::ranges::reverse(children);
  return children;
}

/// Letters keep their order only between two ranks. So a known failure goes ahead of each, or else its
/// consequence could arrive first, and be taken for the cause.
void Job::Post(int to, Subject about, const Message& contents) {
  if (!failures_.empty()) PostFailure(to);
  transport_->Send(to, about, contents);
}

void Job::PostFailure(int to) {
  const auto& [rank, failure] = *failures_.begin();
  transport_->Send(to, Subject::Failure, Serialize(std::pair(rank, failure)));
}

void Job::ReadLetters() {
  if (!transport_) return;
  while (const std::optional<Letter> letter = transport_->Poll()) {
    heardAt_ = Clock::now();
    if (letter->About == Subject::Data) {
      data_[letter->From].push_back(letter->Contents);
    } else if (letter->About == Subject::End) {
      ends_[letter->From] = letter->Contents;
    } else if (letter->About == Subject::Failure) {
      if (failures_.empty()) failedAt_ = Clock::now();
      failures_.insert(Deserialize<std::pair<int, Failure>>(letter->Contents));
    } else if (letter->About == Subject::Told) {
      isTold_ = true;
    } else if (failures_.empty()) {
      const auto [id, contents] = Deserialize<std::pair<UInt64, Message>>(letter->Contents);
      if (letter->About == Subject::Call) {
        Post(letter->From, Subject::Reply, Serialize(id, AnswerCall(contents)));
      } else {
        *replies_.at(id) = contents;
        replies_.erase(id);
      }
    }
  }
}

void Job::Poll() {
  ReadLetters();
  if (!failures_.empty()) throw ErrorOnOtherRank();
}

/// MPI's own waits spin, and would take the processor from the rank that is waited for. A nap of a tenth of
/// the wait so far costs little of either time.
void Job::Pause(Clock::time_point idleSince) const {
  const Clock::duration idle = Clock::now() - std::max(idleSince, heardAt_);
  if (idle < 50us) return std::this_thread::yield();
  const Clock::duration longest = transport_ && transport_->IsBusy() ? 200us : 2ms;
  std::this_thread::sleep_for(std::min(idle / 10, longest));
}

void Job::WaitUntil(const std::function<bool()>& isDone) {
  const Clock::time_point start = Clock::now();
  for (Poll(); !isDone(); Poll()) Pause(start);
}

void Job::Send(int to, const Message& data) {
  sent_ = {sent_.Messages + 1, sent_.Bytes + std::ssize(data.GetBytes())};
  Post(to, Subject::Data, data);
}

Message Job::Receive(int from) {
  std::deque<Message>& waiting = data_[from];
  WaitUntil([&] { return !waiting.empty() || ends_.contains(from); });
  if (waiting.empty()) {
    throw cont::ErrorInternal(fmt::format(
        "rank {} waits for rank {}, which has finished; every rank must call the same collectives", rank_,
        from));
  }
  Message data = std::move(waiting.front());
  waiting.pop_front();
  return data;
}

void Job::Flush() {
  if (transport_) WaitUntil([this] { return !transport_->IsBusy(); });
}

void Job::Call(int to, const Message& call, std::shared_ptr<std::optional<Message>> reply) {
  replies_[++calls_] = std::move(reply);
  Post(to, Subject::Call, Serialize(calls_, call));
}

void Job::WaitForReplies() {
  WaitUntil([this] { return replies_.empty(); });
}

/// The first rank is the first to lose patience, and tells. If it is the busy one, the lowest rank that
/// failed does so later; the rest wait longer still, so that their end does not cut it short.
bool Job::WaitForEnd(const std::function<bool()>& hasCome) {
  const Clock::time_point start = Clock::now();
  for (ReadLetters(); !hasCome(); ReadLetters()) {
    if (!failures_.empty()) {
      const int turn = rank_ == 0 ? 1 : rank_ == failures_.begin()->first ? 2 : 4;
      if (Clock::now() - failedAt_ > turn * transport_->GetPatience()) return false;
    }
    Pause(start);
  }
  return true;
}

int Job::End(const std::optional<Failure>& own, const std::function<void(const Failure&)>& tell) {
  // A failure that follows news of another is only its echo. News that is still unread did not cause it.
  if (own && failures_.empty()) {
    Failure& placed = failures_[rank_] = *own;
    if (rank_ > 0) placed.Place = fmt::format("rank {} on {}", rank_, GetHostName());
    failedAt_ = Clock::now();
    for (int rank = 0; rank < ranks_; ++rank) {
      if (rank != rank_) PostFailure(rank);
    }
  }
  WaitForEnd([this] { return replies_.empty() || !failures_.empty(); });

  // The children hear of the end too, in case they wait for a broadcast.
  std::vector<int> listeners = GetChildren();
  if (rank_ != 0) listeners.push_back(0);
  for (const int rank : listeners) Post(rank, Subject::End, {});
  const auto hasVerdict = [this] { return ends_.contains(0) && !ends_[0].GetBytes().empty(); };
  bool isOrderly = WaitForEnd([&] { return rank_ == 0 ? std::ssize(ends_) == ranks_ - 1 : hasVerdict(); });
  if (!failures_.empty() && !isTold_ && (rank_ == 0 || !isOrderly)) {
    // A busy rank may still get here before the launcher ends it.
    for (int rank = 0; !isOrderly && rank < ranks_; ++rank) {
      if (rank != rank_) Post(rank, Subject::Told, {});
    }
    const Failure& first = failures_.begin()->second;
    tell(rank_ == 0 && own && own->Cause == first.Cause ? *own : first);
  }
  int status = failures_.empty() ? 0 : failures_.begin()->second.Status;
  if (!isOrderly || !transport_) return status;

  if (rank_ != 0) status = Deserialize<int>(ends_[0]);
  for (int rank = 1; rank_ == 0 && rank < ranks_; ++rank) Post(rank, Subject::End, Serialize(status));
  if (WaitForEnd([this] { return !transport_->IsBusy(); })) transport_->Close();
  return status;
}

Job& GetJob() { return jobOfThread != nullptr ? *jobOfThread : GetJobOfProcess(); }

void JoinJob(std::unique_ptr<Transport> transport) { GetJobOfProcess() = Job(std::move(transport)); }

ScopedJob::ScopedJob(std::unique_ptr<Transport> transport)
    : job_(std::move(transport)), outer_(std::exchange(jobOfThread, &job_)) {}

ScopedJob::ScopedJob(Job& job) : outer_(std::exchange(jobOfThread, &job)) {}

ScopedJob::~ScopedJob() { jobOfThread = outer_; }

}  // namespace vizlet::comm::detail
