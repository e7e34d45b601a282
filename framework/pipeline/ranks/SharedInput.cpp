#include <vizlet/pipeline/ranks/SharedInput.h>

#include <algorithm>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/Append.h>
#include <vizlet/cont/BlockSeams.h>
#include <vizlet/pipeline/ranks/Numbering.h>
#include <vizlet/pipeline/ranks/Slabs.h>

namespace vizlet::pipeline::detail {
namespace {

using cont::DataSet;

/// A filter that treats all fields alike may have moved or converted the ids.
DataSet WithoutSpoiltIds(DataSet result) {
  for (const std::vector<cont::Field> fields = result.GetFields(); const cont::Field& field : fields) {
    const bool isInPlace =
        field.GetName() == (field.IsPointField() ? PointIdName : CellIdName) && IsOnMesh(field);
    if (IsNumbering(field) && field.GetName() != ApartName &&
        !(isInPlace && field.GetData().IsValueType<Id>()))
      result.RemoveField(field.GetName(), field.GetAssociation());
  }
  return result;
}

/// A collective that makes shares of parts that a filter has made. A mirror turns the order of slabs round.
DataSet Tie(const Block& loose) {
  const std::vector<Holding> reversed(loose.Holders.rbegin(), loose.Holders.rend());
  if (!AreSlabs(reversed)) return StitchResult(loose.Share);
  std::map<int, DataSet> slabs;
  if (const Holding* own = loose.FindOwn())
    slabs[reversed[own - loose.Holders.data()].Rank] = WithoutNumbering(loose.Share);
  slabs = comm::Exchange(slabs);
  return slabs.empty() ? WithoutNumbering(loose.Share) : slabs.begin()->second;
}

bool HaveSameCells(const DataSet& a, const DataSet& b) {
  if (a.IsTable() != b.IsTable() || a.GetNumberOfPoints() != b.GetNumberOfPoints() ||
      a.GetNumberOfCells() != b.GetNumberOfCells())
    return false;
  const cont::UnknownCellSet& cells = a.GetCellSet();
  const cont::UnknownCellSet& others = b.GetCellSet();
  if (a.GetNumberOfCells() == 0 || cells.IsCopyOf(others)) return true;
  if (cells.GetKind() != others.GetKind()) return false;
  if (cells.GetKind() == cont::CellSetKind::Structured) return cells.GetExtent() == others.GetExtent();
  return cont::HaveSameValues(cells.GetShapes(), others.GetShapes()) &&
         cont::HaveSameValues(cells.GetConnectivity().Widen(), others.GetConnectivity().Widen());
}

}  // namespace

SharedInput::SharedInput(const cont::DataTree& shares) : census_(TakeCensus(shares)) {
  for (Id index = 0; index < std::ssize(census_.Blocks); ++index) {
    Block& block = census_.Blocks[index];
    if (block.GetLayout() == Layout::Whole) continue;
    Shared& shared = shared_[index];
    if (block.GetLayout() == Layout::Pieces) block.Share = shared.Stitched.emplace(block.Share).GetShare();
    if (block.GetLayout() == Layout::Loose) block.Share = StitchResult(block.Share);
  }
  for (Id index = 0; const Block& block : census_.Blocks)
    byCells_.emplace(block.Share.GetCellSet().GetIdentity(), index++);
}

void SharedInput::Pad(IdComponent layers) {
  for (auto& [index, shared] : shared_)
    shared.Padded.emplace(census_.Blocks[index].Share, census_.Blocks[index].Holders, layers);
  layers_ = layers;
  hasGhosts_ = layers > 0 && !shared_.empty();
}

cont::DataTree SharedInput::GetTree() const {
  Id index = 0;
  return census_.GetShares().MapLeaves([&](const DataSet& share) {
    const auto shared = shared_.find(index++);
    if (shared == shared_.end()) return share;
    const std::optional<PaddedShare>& padded = shared->second.Padded;
    return padded ? padded->GetMesh() : WithoutNumbering(share);
  });
}

bool SharedInput::HasShareWithoutCells() const {
  return std::ranges::any_of(shared_, [this](const auto& shared) {
    const std::vector<Holding>& holders = census_.Blocks[shared.first].Holders;
    const auto bare = std::ranges::count(holders, 0, &Holding::Cells);
    return bare > 0 && bare < std::ssize(holders);
  });
}

bool SharedInput::MayBlocksTouch() const {
  using Boxes = std::vector<std::pair<Bounds, IdComponent>>;
  Boxes own;
  for (const Block& block : census_.Blocks)
    own.emplace_back(cont::DataTree(block.Share).GetBounds(), cont::GetHighestDimension(block.Share));
  return cont::detail::MayTouch(comm::AllReduce(own, [](Boxes all, const Boxes& next) {
    for (std::size_t block = 0; block < all.size(); ++block)
      all[block] = {all[block].first + next.at(block).first, std::max(all[block].second, next[block].second)};
    return all;
  }));
}

bool SharedInput::WasTooLittle() const {
  return std::ranges::any_of(shared_, [](const auto& shared) {
    const std::optional<PaddedShare>& padded = shared.second.Padded;
    return padded && padded->IsTooLittle;
  });
}

Id SharedInput::FindSource(const DataSet& leaf) const {
  for (const auto& [index, shared] : shared_) {
    if (shared.Padded && leaf.GetCellSet().IsCopyOf(shared.Padded->GetMesh().GetCellSet()) &&
        leaf.GetNumberOfPoints() == shared.Padded->GetMesh().GetNumberOfPoints() &&
        leaf.GetNumberOfPoints() > 0)
      return index;
  }
  return -1;
}

const PaddedShare* SharedInput::FindShare(const DataSet& leaf) const {
  const Id source = FindSource(leaf);
  if (source < 0) return nullptr;
  const std::optional<PaddedShare>& padded = shared_.at(source).Padded;
  return padded ? &*padded : nullptr;
}

bool SharedInput::IsEmptyEverywhere(const DataSet& leaf) const {
  const auto found = byCells_.find(leaf.GetCellSet().GetIdentity());
  return found != byCells_.end() && census_.Blocks[found->second].Holders.empty();
}

bool SharedInput::IsWholeBlock(const DataSet& leaf) const {
  return byCells_.contains(leaf.GetCellSet().GetIdentity());
}

DataSet SharedInput::FinishBlock(const Block& result) const {
  const Id source = result.Holders.empty() ? -1 : result.Holders[0].Source;
  const bool keepsCells =
      source >= 0 && std::ranges::equal(result.Holders, census_.Blocks[source].Holders,
                                        [source](const Holding& made, const Holding& given) {
                                          return made.Rank == given.Rank && made.Source == source;
                                        });
  if (!keepsCells) return result.GetLayout() == Layout::Loose ? Tie(result) : WithoutNumbering(result.Share);

  DataSet share = WithoutNumbering(result.Share);
  if (const auto& stitched = shared_.at(source).Stitched) return stitched->Restore(share);
  for (const cont::Field& field : census_.Blocks[source].Share.GetFields()) {
    if (IsNumbering(field)) share.AddField(field);
  }
  return share;
}

cont::DataTree SharedInput::Finish(const cont::DataTree& output, bool isLeafByLeaf) const {
  std::vector<Id> sources;
  const cont::DataTree trimmed = output.MapLeaves([&](const DataSet& leaf) {
    const Id index = std::ssize(sources);
    const bool hasGhosts = hasGhosts_ && (isLeafByLeaf ? shared_.contains(index) : !IsWholeBlock(leaf));
    sources.push_back(FindSource(leaf));
    if (const PaddedShare* share = FindShare(leaf)) return WithoutSpoiltIds(share->Trim(leaf));
    if (!hasGhosts) return WithoutSpoiltIds(leaf);
    return WithoutSpoiltIds(
        DropGhosts(leaf, shared_.contains(index) ? census_.Blocks[index].Share : DataSet()));
  });
  // The first rank alone decides what a reduced result looks like.
  const bool hasSay = isLeafByLeaf || comm::GetRank() == 0 || trimmed.GetNumberOfPoints() > 0;
  Census results = TakeCensus(hasSay ? trimmed : cont::DataTree(), sources);
  for (Block& block : results.Blocks) block.Share = FinishBlock(block);
  return results.GetShares();
}

cont::DataTree SharedInput::RunStep(const cont::DataTree& padded,
                                    const std::function<cont::DataTree(const cont::DataTree&)>& step) const {
  SharedInput result(step(Finish(padded, true)));
  const std::vector<DataSet> given = padded.GetLeaves();
  const auto require = [](bool isSo) {
    if (!comm::AllReduce(isSo, std::logical_and())) throw ErrorUnlikeShares("the cells have changed");
  };
  require(result.CountBlocks() == given.size() && !result.HasShareWithoutCells());
  result.Pad(layers_);
  const cont::DataTree made = result.GetTree();
  require(std::ranges::equal(made.GetLeaves(), given, HaveSameCells));
  // A share is known by its very cells.
  return made.MapLeaves([source = given.begin()](DataSet leaf) mutable {
    leaf.SetCellSet(source->GetCellSet());
    for (const cont::Field& field : source++->GetFields()) {
      if (IsNumbering(field)) leaf.AddField(field);
    }
    return leaf;
  });
}

}  // namespace vizlet::pipeline::detail
