#include "converters/detail/Share.h"

#include "converters/detail/GridPieces.h"
#include "converters/detail/Unread.h"

namespace vizlet::converters::detail {
namespace {

thread_local Share shareOfThread;
thread_local bool needsWhole = false;

cont::AppendOptions ForPieces(const IsDeclared& isDeclared) {
  return {.Noun = "piece", .RecordsPieces = true, .OnLeftOut = [isDeclared](const Field& field) {
            if (isDeclared(field)) Fail("{} is not the same in every piece", Describe(field));
            LeaveUnread(Describe(field) + ", which only some pieces have");
          }};
}

}  // namespace

std::optional<Share> Share::OfItem(Id item, Id count) const {
  const pipeline::RankRange readers = pipeline::AssignRanks(item, count, Ranks);
  if (!readers.Contains(Rank)) return std::nullopt;
  return Share{Rank - readers.First, readers.Count};
}

std::optional<GridLayers> Share::OfGrid(const cont::GridExtent& extent) const {
  if (Layers) return GridLayers{Layers->Axis, Layers->In(extent)};
  const Slab whole = pipeline::detail::GetSlab(extent);
  const bool isDivided =
      Ranks > 1 && whole.Last - whole.First > 1 && cont::UnknownCellSet(extent).GetNumberOfCells() > 0;
  if (!isDivided) return Rank == 0 ? std::nullopt : std::optional(GridLayers());
  return GridLayers{pipeline::detail::GetSlabAxis(extent.PointDimensions),
                    pipeline::detail::DivideSlab(whole, Rank, Ranks)};
}

const Share& GetShare() { return shareOfThread; }

bool TakeNeedForWhole() { return std::exchange(needsWhole, false); }

ScopedShare::ScopedShare(const Share& share) : outer_(std::exchange(shareOfThread, share)) {}

ScopedShare::~ScopedShare() { shareOfThread = outer_; }

DataTree ReadShareOfPieces(Id count, const std::function<DataTree(Id piece)>& read,
                           const IsDeclared& isDeclared) {
  const Share share = GetShare();
  std::vector<DataSet> pieces;
  for (Id piece = 0; piece < count; ++piece) {
    const std::optional<Share> own = share.OfItem(piece, count);
    if (!own || (count > 1 && own->Rank > 0)) continue;
    const ScopedShare scoped(count > 1 ? Share() : *own);
    if (const DataTree tree = read(piece); tree.Leaf) pieces.push_back(*tree.Leaf);
  }
  if (pieces.empty() && (count > 0 || share.Rank > 0)) return {};
  DataSet data = cont::Append(pieces, ForPieces(isDeclared));
  if (count > 1 && data.GetPieces().empty())
    data.SetPieces({{data.GetNumberOfPoints(), data.GetNumberOfCells()}});
  return data;
}

DataTree ReadShareOfGrid(Id count, const cont::GridExtent& whole,
                         const std::function<DataTree(Id piece)>& read, const IsDeclared& isDeclared) {
  const std::optional<GridLayers> own = GetShare().OfGrid(whole);
  if (own && own->Range.IsEmpty()) return {};
  Share ofPiece;
  cont::GridExtent extent = whole;
  if (own) {
    // With a layer more on each side, every piece that has a say in the outer points is read.
    const Slab wider = GridLayers{own->Axis, {own->Range.First - 1, own->Range.Last + 1}}.In(whole);
    ofPiece.Layers = {own->Axis, wider};
    extent.Start[own->Axis] = wider.First;
    extent.PointDimensions[own->Axis] = wider.Last - wider.First + 1;
  }
  const ScopedShare scoped(ofPiece);
  std::vector<DataSet> pieces;
  for (Id piece = 0; piece < count; ++piece) {
    if (const DataTree tree = read(piece); tree.Leaf) pieces.push_back(*tree.Leaf);
  }
  const auto [grid, isTrue] = JoinGridPieces(pieces, extent, ForPieces(isDeclared));
  if (!own) return isTrue ? grid : KeepGridPiecesApart(pieces, extent, ForPieces(isDeclared));
  needsWhole = needsWhole || !isTrue;
  return pipeline::detail::CropGrid(grid, own->Range);
}

DataTree ReadShareOfTable(Id count, const std::function<DataTree(Id piece)>& read,
                          const IsDeclared& isDeclared) {
  if (GetShare().Rank > 0) return {};
  std::vector<DataSet> tables;
  for (Id piece = 0; piece < count; ++piece) {
    if (const DataTree tree = read(piece); tree.Leaf) tables.push_back(*tree.Leaf);
  }
  return JoinTables(tables, isDeclared);
}

DataTree ReadShareOfParts(Id count, const std::function<DataTree(Id part)>& read, PartsAre rule, bool spread,
                          const std::vector<Field>& fields) {
  const Share share = GetShare();
  DataTree group;
  group.Fields = fields;
  group.Blocks.resize(AsSize(count));
  bool hasAny = share.Rank == 0;
  for (Id part = 0; part < count; ++part) {
    const int reader = spread ? pipeline::AssignRanks(part, count, share.Ranks).First : 0;
    if (count > 1 && reader != share.Rank) continue;
    const ScopedShare scoped(count > 1 ? Share() : share);
    const DataTree& block = group.Blocks[AsSize(part)] = read(part);
    hasAny = hasAny || block.Leaf || !block.Blocks.empty();
  }
  return hasAny ? JoinParts(std::move(group), rule) : DataTree();
}

}  // namespace vizlet::converters::detail
