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
      data_[letter->From] = letter->Contents;
    } else if (letter->About == Subject::End) {
      ends_[letter->From] = Deserialize<Id>(letter->Contents);
    } else if (letter->About == Subject::Verdict) {
      verdict_ = Deserialize<int>(letter->Contents);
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
  const Clock::duration longest = isCarrying_ || (transport_ && transport_->IsBusy()) ? 200us : 2ms;
  std::this_thread::sleep_for(std::min(idle / 10, longest));
}

void Job::WaitUntil(const std::function<bool()>& isDone) {
  const Clock::time_point start = Clock::now();
  for (Poll(); !isDone(); Poll()) Pause(start);
}

void Job::CountSent(std::size_t bytes) { sent_ = {sent_.Messages + 1, sent_.Bytes + static_cast<Id>(bytes)}; }

std::vector<UInt64> Job::Meet(Purpose purpose, std::vector<UInt64> numbers) {
  if (ranks_ == 1) return numbers;
  const auto refuse = [this](const std::string& cause) {
    throw cont::ErrorInternal(
        fmt::format("rank {} waits for {}; every rank must call the same collectives", rank_, cause));
  };
  // A collective that a failure has cut short is never over, so no other may start.
  Poll();
  ++meetings_;
  // The purposes are alike if their mean and the mean of their squares are this one's.
  const auto own = static_cast<UInt64>(purpose);
  numbers.insert(numbers.end(), {own, own * own});
  const auto sums = std::make_shared<std::vector<UInt64>>(std::move(numbers));
  CountSent(sums->size() * sizeof(UInt64));
  transport_->Start(
      {Collective::Operation::Sum, {sums, sums->data()}, sizeof(UInt64), static_cast<int>(sums->size())});
  WaitUntil([&] {
    for (const auto& [rank, meetings] : ends_) {
      if (meetings < meetings_) refuse(fmt::format("rank {}, which has finished", rank));
    }
    return transport_->PollCollective();
  });
  const auto ranks = static_cast<std::size_t>(ranks_);
  if ((*sums)[ranks] != ranks * own || (*sums)[ranks + 1] != ranks * own * own)
    refuse("ranks that are in another collective");
  sums->resize(ranks);
  return std::move(*sums);
}

void Job::Run(const Collective& collective, std::size_t bytes) {
  CountSent(bytes);
  transport_->Start(collective);
  isCarrying_ = true;
  WaitUntil([this] { return transport_->PollCollective(); });
  isCarrying_ = false;
}

/// No rank can send the data of a later exchange yet, because this one has not come to its meeting.
std::map<int, Message> Job::Trade(const std::map<int, Message>& outgoing, std::size_t senders) {
  for (const auto& [rank, message] : outgoing) {
    CountSent(message.GetBytes().size());
    Post(rank, Subject::Data, message);
  }
  // What has not left would stall while this rank computes.
  WaitUntil([&] { return data_.size() == senders && !(transport_ && transport_->IsBusy()); });
  return std::exchange(data_, {});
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

  // The next rank hears of the end too, in case it waits for a collective that this one has left out.
  if (rank_ != 0) Post(0, Subject::End, Serialize(meetings_));
  if (rank_ + 1 < ranks_) Post(rank_ + 1, Subject::End, Serialize(meetings_));
  const bool isOrderly =
      WaitForEnd([this] { return rank_ == 0 ? std::ssize(ends_) == ranks_ - 1 : verdict_.has_value(); });
  if (!failures_.empty() && !isTold_ && (rank_ == 0 || !isOrderly)) {
    // A busy rank may still get here before the launcher ends it.
    for (int rank = 0; !isOrderly && rank < ranks_; ++rank) {
      if (rank != rank_) Post(rank, Subject::Told, {});
    }
    const Failure& first = failures_.begin()->second;
    tell(rank_ == 0 && own && own->Cause == first.Cause ? *own : first);
  }
  const int status = verdict_.value_or(failures_.empty() ? 0 : failures_.begin()->second.Status);
  if (!isOrderly || !transport_) return status;

  for (int rank = 1; rank_ == 0 && rank < ranks_; ++rank) Post(rank, Subject::Verdict, Serialize(status));
  // After a failure, a collective may be under way for ever, and MPI must not be closed then.
  if (WaitForEnd([this] { return !transport_->IsBusy(); }) && status == 0) transport_->Close();
  return status;
}

Job& GetJob() { return jobOfThread != nullptr ? *jobOfThread : GetJobOfProcess(); }

void JoinJob(std::unique_ptr<Transport> transport) { GetJobOfProcess() = Job(std::move(transport)); }

ScopedJob::ScopedJob(std::unique_ptr<Transport> transport)
    : job_(std::move(transport)), outer_(std::exchange(jobOfThread, &job_)) {}

ScopedJob::ScopedJob(Job& job) : outer_(std::exchange(jobOfThread, &job)) {}

ScopedJob::~ScopedJob() { jobOfThread = outer_; }

}  // namespace vizlet::comm::detail
