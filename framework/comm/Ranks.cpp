// A collective has two steps. First the ranks meet in a sum of one number for each, which tells all of them
// the sizes of the messages, or how many each will receive. Then the bytes move.
#include <vizlet/comm/Ranks.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include <fmt/core.h>

#include <vizlet/comm/detail/Job.h>

namespace vizlet::comm {
namespace {

using detail::Collective;
using Operation = Collective::Operation;
using Purpose = detail::Job::Purpose;

/// Open MPI's non-blocking all-gather sends from each rank to each other, but its sum takes logarithmic
/// steps. So messages of up to this mean size are gathered as a sum, in which the other ranks give zeros.
constexpr UInt64 MostBytesToSum = 256;

/// Puts messages of these sizes one after another, each aligned, in units of which an `int` counts them all.
Collective LayOut(Operation operation, const std::vector<UInt64>& sizes) {
  const UInt64 total = std::reduce(sizes.begin(), sizes.end());
  UInt64 unit = MessageAlignment;
  while (total / unit + sizes.size() > UInt64{std::numeric_limits<int>::max()}) unit *= 2;
  Collective layout{operation, nullptr, static_cast<int>(unit), 0};
  for (const UInt64 size : sizes) {
    layout.Starts.push_back(layout.Size);
    layout.Size += layout.Counts.emplace_back(static_cast<int>((size + unit - 1) / unit));
  }
  return layout;
}

/// Every rank's message, or none on a rank that the operation brings nothing.
std::vector<Message> Collect(Purpose purpose, Operation operation, const Message& own) {
  detail::Job& job = detail::GetJob();
  if (job.GetNumberOfRanks() == 1) return {own};
  const auto self = static_cast<std::size_t>(job.GetRank());
  std::vector<UInt64> sizes(static_cast<std::size_t>(job.GetNumberOfRanks()));
  sizes[self] = own.GetBytes().size();
  sizes = job.Meet(purpose, std::move(sizes));

  Collective all = LayOut(operation, sizes);
  const bool onlyGives = operation == Operation::Gather && self > 0;
  if (onlyGives) all.Size = all.Counts[self];
  const auto inBytes = [unit = static_cast<std::size_t>(all.Unit)](int units) {
    return static_cast<std::size_t>(units) * unit;
  };
  const std::size_t length = inBytes(all.Size);
  all.Memory = detail::AllocateMessage(length);
  auto* const bytes = static_cast<std::byte*>(all.Memory.get());
  const bool isSum = operation == Operation::AllGather && length <= MostBytesToSum * sizes.size();
  if (isSum) std::fill_n(bytes, length, std::byte{0});
  std::ranges::copy(own.GetBytes(), bytes + (onlyGives ? 0 : inBytes(all.Starts[self])));
  if (isSum) {
    job.Run({Operation::Sum, all.Memory, sizeof(UInt64), static_cast<int>(length / sizeof(UInt64))}, length);
  } else {
    job.Run(all, sizes[self]);
  }

  std::vector<Message> messages;
  for (std::size_t rank = 0; !onlyGives && rank < sizes.size(); ++rank)
    messages.emplace_back(std::span(bytes + inBytes(all.Starts[rank]), sizes[rank]), all.Memory);
  return messages;
}

}  // namespace

int GetRank() { return detail::GetJob().GetRank(); }

int GetNumberOfRanks() { return detail::GetJob().GetNumberOfRanks(); }

void Barrier() {
  detail::Job& job = detail::GetJob();
  job.WaitForReplies();
  job.Meet(Purpose::Barrier, std::vector<UInt64>(static_cast<std::size_t>(job.GetNumberOfRanks())));
}

std::vector<Message> detail::GatherMessages(const Message& own) {
  return Collect(Purpose::Gather, Operation::Gather, own);
}

std::vector<Message> detail::AllGatherMessages(const Message& own) {
  return Collect(Purpose::AllGather, Operation::AllGather, own);
}

Message detail::BroadcastMessage(const Message& first) {
  return Collect(Purpose::Broadcast, Operation::Broadcast, first).front();
}

std::map<int, Message> detail::ExchangeMessages(const std::map<int, Message>& outgoing) {
  Job& job = GetJob();
  std::map<int, Message> toOthers = outgoing;
  auto toSelf = toOthers.extract(job.GetRank());
  std::vector<UInt64> senders(static_cast<std::size_t>(job.GetNumberOfRanks()));
  for (const auto& [rank, message] : toOthers) {
    if (rank < 0 || rank >= job.GetNumberOfRanks())
      throw cont::ErrorBadValue(fmt::format("there is no rank {} among {}", rank, job.GetNumberOfRanks()));
    senders[static_cast<std::size_t>(rank)] = 1;
  }
  senders = job.Meet(Purpose::Exchange, std::move(senders));
  std::map<int, Message> incoming = job.Trade(toOthers, senders[static_cast<std::size_t>(job.GetRank())]);
  incoming.insert(std::move(toSelf));
  return incoming;
}

}  // namespace vizlet::comm
