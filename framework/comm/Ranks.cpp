#include <vizlet/comm/Ranks.h>

#include <fmt/core.h>

#include <vizlet/comm/detail/Job.h>

namespace vizlet::comm {

int GetRank() { return detail::GetJob().GetRank(); }

int GetNumberOfRanks() { return detail::GetJob().GetNumberOfRanks(); }

void Barrier() {
  detail::GetJob().WaitForReplies();
  detail::GatherMessages({});
  detail::BroadcastMessage({});
}

std::vector<Message> detail::GatherMessages(const Message& own) {
  Job& job = GetJob();
  if (job.GetRank() != 0) {
    job.Send(0, own);
    job.Flush();
    return {};
  }
  std::vector<Message> all(job.GetNumberOfRanks(), own);
  for (int rank = 1; rank < job.GetNumberOfRanks(); ++rank) all[rank] = job.Receive(rank);
  return all;
}

Message detail::BroadcastMessage(const Message& first) {
  Job& job = GetJob();
  Message message = job.GetRank() == 0 ? first : job.Receive(job.GetParent());
  for (const int child : job.GetChildren()) job.Send(child, message);
  job.Flush();
  return message;
}

std::map<int, Message> detail::ExchangeMessages(const std::map<int, Message>& outgoing) {
  Job& job = GetJob();
  const int self = job.GetRank();
  std::vector<int> targets;
  for (const auto& [rank, message] : outgoing) {
    if (rank < 0 || rank >= job.GetNumberOfRanks())
      throw cont::ErrorBadValue(fmt::format("there is no rank {} among {}", rank, job.GetNumberOfRanks()));
    if (rank != self) targets.push_back(rank);
  }

  // The first rank tells each whom to expect.
  const std::vector<std::vector<int>> allTargets = Gather(targets);
  std::vector<std::vector<int>> allSenders(allTargets.size());
  for (int sender = 0; sender < std::ssize(allTargets); ++sender) {
    for (const int target : allTargets[sender]) allSenders.at(target).push_back(sender);
  }
  for (int rank = 1; rank < std::ssize(allSenders); ++rank) job.Send(rank, Serialize(allSenders[rank]));
  for (const int target : targets) job.Send(target, outgoing.at(target));

  std::map<int, Message> incoming;
  if (outgoing.contains(self)) incoming[self] = outgoing.at(self);
  for (const int sender : self == 0 ? allSenders[0] : Deserialize<std::vector<int>>(job.Receive(0)))
    incoming[sender] = job.Receive(sender);
  job.Flush();
  return incoming;
}

}  // namespace vizlet::comm
