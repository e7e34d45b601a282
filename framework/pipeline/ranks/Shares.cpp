#include <vizlet/pipeline/ranks/Shares.h>

#include <algorithm>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Job.h>
#include <vizlet/cont/Append.h>
#include <vizlet/pipeline/ranks/Census.h>
#include <vizlet/pipeline/ranks/Numbering.h>
#include <vizlet/pipeline/ranks/Slabs.h>
#include <vizlet/pipeline/ranks/Split.h>
#include <vizlet/plugin/ErrorNoField.h>

namespace vizlet::pipeline {
namespace {

using cont::DataSet;
using detail::Block;
using detail::Census;
using detail::Layout;

/// Meshes, each with the index of its block.
using Parcel = std::vector<std::pair<std::size_t, DataSet>>;

/// Delivers the parcels. This rank's own is not copied.
std::map<int, Parcel> Deliver(std::map<int, Parcel> outgoing) {
  auto own = outgoing.extract(comm::GetRank());
  std::map<int, Parcel> incoming = comm::Exchange(outgoing);
  incoming.insert(std::move(own));
  return incoming;
}

/// This rank, and the idle ones that follow it, if it holds anything.
int CountHelpers(const Census& census) {
  int next = comm::GetNumberOfRanks();
  for (const Block& block : census.Blocks) {
    for (const detail::Holding& holder : block.Holders)
      next = holder.Rank > comm::GetRank() ? std::min(next, holder.Rank) : next;
  }
  return next - comm::GetRank();
}

DataSet Join(const Block& block, const std::vector<DataSet>& shares) {
  switch (block.GetLayout()) {
    case Layout::Slabs:
      return detail::JoinSlabs(shares);
    case Layout::Numbered:
      return WithoutNumbering(detail::Assembly(shares).Mesh);
    default:
      return cont::Append(shares, {.Noun = "piece", .RecordsPieces = true});
  }
}

/// Joins each block on the rank that `takers` has for it.
cont::DataTree GatherBlocks(Census census, const std::vector<int>& takers) {
  std::map<int, Parcel> outgoing;
  for (std::size_t index = 0; Block & block : census.Blocks) {
    if (block.FindOwn() != nullptr)
      outgoing[takers[index]].emplace_back(index, std::exchange(block.Share, detail::MakeEmpty(block.Share)));
    ++index;
  }
  std::map<std::size_t, std::vector<DataSet>> arrived;
  for (const auto& sent : Deliver(std::move(outgoing))) {
    for (const auto& [index, share] : sent.second) arrived[index].push_back(share);
  }
  for (auto& [index, shares] : arrived)
    census.Blocks.at(index).Share = Join(census.Blocks.at(index), std::exchange(shares, {}));
  return census.GetShares();
}

}  // namespace

RankRange AssignRanks(Id item, Id count, int ranks) {
  const auto first = static_cast<int>(item * ranks / count);
  return {first, std::max(static_cast<int>((item + 1) * ranks / count) - first, 1)};
}

cont::DataTree ShareOut(const cont::DataTree& read) {
  if (comm::GetNumberOfRanks() == 1) return read;
  Census census = detail::TakeCensus(read);
  std::vector<std::size_t> wholes;
  for (std::size_t index = 0; index < census.Blocks.size(); ++index) {
    const Block& block = census.Blocks[index];
    if (block.FindOwn() != nullptr && block.GetLayout() == Layout::Whole) wholes.push_back(index);
  }
  const int helpers = CountHelpers(census);
  std::map<int, Parcel> outgoing;
  for (Id item = 0; const std::size_t index : wholes) {
    const RankRange takers = AssignRanks(item++, std::ssize(wholes), helpers);
    DataSet& share = census.Blocks[index].Share;
    for (int rank = comm::GetRank() + takers.First; const DataSet& part : detail::Split(share, takers.Count))
      outgoing[rank++].emplace_back(index, part);
    share = detail::MakeEmpty(share);
  }
  for (const auto& sent : Deliver(std::move(outgoing))) {
    for (const auto& [index, share] : sent.second) census.Blocks.at(index).Share = share;
  }
  return census.GetShares();
}

cont::Piece CountWhole(const cont::DataTree& shares) {
  if (comm::GetNumberOfRanks() == 1) return {shares.GetNumberOfPoints(), shares.GetNumberOfCells()};
  cont::Piece whole;
  for (const Block& block : detail::TakeCensus(shares).Blocks) {
    const cont::Piece size = detail::AddUp(block.Holders);
    whole = {whole.Points + size.Points, whole.Cells + size.Cells};
  }
  return whole;
}

cont::DataTree GatherWhole(const cont::DataTree& shares) {
  if (comm::GetNumberOfRanks() == 1) return shares;
  Census census = detail::TakeCensus(shares);
  const std::vector<int> first(census.Blocks.size());
  cont::DataTree whole = GatherBlocks(std::move(census), first);
  return comm::GetRank() == 0 ? std::move(whole) : cont::DataTree();
}

void WorkOnWhole(const cont::TimeSeries& shares, const std::function<void(const cont::TimeSeries&)>& work) {
  using Request = std::optional<std::size_t>;
  // The ranks may go on after this error, so all must hear of it.
  std::optional<std::string> lack;
  if (comm::GetRank() == 0) {
    const auto read = [&shares, &job = comm::detail::GetJob()](std::size_t step) {
      const comm::detail::ScopedJob together(job);
      comm::Broadcast(Request(step));
      return GatherWhole(shares.Read(step));
    };
    const comm::detail::ScopedJob alone;
    try {
      work({shares.Times, read});
    } catch (const plugin::ErrorNoField& error) {
      lack = error.GetMessage();
    }
  }
  while (const Request step = comm::Broadcast(Request())) GatherWhole(shares.Read(*step));
  lack = comm::Broadcast(lack);
  if (lack) throw plugin::ErrorNoField(*lack);
}

WholeBlocks GatherEachBlock(const cont::DataTree& shares) {
  if (comm::GetNumberOfRanks() == 1) return {shares, std::vector<int>(shares.GetLeaves().size())};
  Census census = detail::TakeCensus(shares);
  std::vector<int> takers(census.Blocks.size());
  std::ranges::transform(census.Blocks, takers.begin(), [](const Block& block) {
    return block.Holders.empty() ? 0 : block.Holders[0].Rank;
  });
  return {GatherBlocks(std::move(census), takers), takers};
}

}  // namespace vizlet::pipeline
