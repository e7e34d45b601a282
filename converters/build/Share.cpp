#include "converters/build/Share.h"

#include "converters/build/GridPieces.h"
#include "converters/build/Unread.h"

namespace vizlet::converters::detail {
namespace {

cont::AppendOptions ForPieces(const IsDeclared& isDeclared) {
  return {.Noun = "piece", .RecordsPieces = true, .OnLeftOut = [isDeclared](const Field& field) {
            if (isDeclared(field)) Fail("{} is not the same in every piece", Describe(field));
            LeaveUnread(Describe(field) + ", which only some pieces have");
          }};
}

/// The layers of `extent` that a box has, along an axis.
Slab GetLayersIn(const RangeId3& box, IdComponent axis, const cont::GridExtent& extent) {
  return Slab{box[axis].Min, box[axis].Max - 1}.Within(
      {extent.Start[axis], extent.Start[axis] + extent.PointDimensions[axis] - 1});
}

}  // namespace

cont::GridExtent GridLayers::Of(cont::GridExtent extent) const {
  extent.Start[Axis] = Range.First;
  extent.PointDimensions[Axis] = Range.Last - Range.First + 1;
  return extent;
}

std::optional<GridLayers> ChooseLayers(const DataRequest& request, const cont::GridExtent& extent) {
  const auto [rank, ranks] = request.Share;
  const IdComponent axis = pipeline::detail::GetSlabAxis(extent.PointDimensions);
  const bool hasCells = cont::UnknownCellSet(extent).GetNumberOfCells() > 0;
  const bool isNarrowed = hasCells && request.Extent && !GetLayersIn(*request.Extent, axis, extent).IsEmpty();
  const Slab slab =
      isNarrowed ? GetLayersIn(*request.Extent, axis, extent) : pipeline::detail::GetSlab(extent);
  if (ranks > 1 && hasCells && slab.Last - slab.First > 1)
    return GridLayers{axis, pipeline::detail::DivideSlab(slab, rank, ranks)};
  if (rank > 0) return GridLayers();
  return isNarrowed ? std::optional(GridLayers{axis, slab}) : std::nullopt;
}

bool MissesLayers(const DataRequest& request, const cont::GridExtent& whole, const cont::GridExtent& piece) {
  return request.Extent &&
         GetLayersIn(*request.Extent, pipeline::detail::GetSlabAxis(whole.PointDimensions), piece).IsEmpty();
}

std::optional<plugin::RankShare> GetShareOfItem(const plugin::RankShare& share, Id item, Id count) {
  const pipeline::RankRange readers = pipeline::AssignRanks(item, count, share.Ranks);
  if (!readers.Contains(share.Rank)) return std::nullopt;
  return plugin::RankShare{share.Rank - readers.First, readers.Count};
}

DataTree ReadShareOfPieces(const DataRequest& request, Id count, const PieceReader& read,
                           const IsDeclared& isDeclared) {
  std::vector<DataSet> pieces;
  for (Id piece = 0; piece < count; ++piece) {
    const std::optional<plugin::RankShare> own = GetShareOfItem(request.Share, piece, count);
    if (!own || (count > 1 && own->Rank > 0)) continue;
    const DataTree tree =
        read(piece, {.Fields = request.Fields, .Share = count > 1 ? plugin::RankShare() : *own});
    if (tree.Leaf) pieces.push_back(*tree.Leaf);
  }
  if (pieces.empty() && (count > 0 || request.Share.Rank > 0)) return {};
  DataSet data = cont::Append(pieces, ForPieces(isDeclared));
  if (count > 1 && data.GetPieces().empty())
    data.SetPieces({{data.GetNumberOfPoints(), data.GetNumberOfCells()}});
  return data;
}

DataTree ReadShareOfGrid(const DataRequest& request, Id count, const cont::GridExtent& whole,
                         const PieceReader& read, const IsDeclared& isDeclared) {
  const std::optional<GridLayers> own = ChooseLayers(request, whole);
  if (own && own->Range.IsEmpty()) return {};
  DataRequest ofPiece{.Fields = request.Fields};
  GridLayers wider;
  if (own) {
    // With a layer more on each side, every piece that has a say in the outer points is read.
    wider = {own->Axis,
             Slab{own->Range.First - 1, own->Range.Last + 1}.Within(pipeline::detail::GetSlab(whole))};
    ofPiece.Extent.emplace(whole.Start, whole.Start + whole.PointDimensions);
    (*ofPiece.Extent)[wider.Axis] = {wider.Range.First, wider.Range.Last + 1};
  }
  std::vector<DataSet> pieces;
  for (Id piece = 0; piece < count; ++piece) {
    const DataTree tree = read(piece, ofPiece);
    if (!tree.Leaf) continue;
    const cont::UnknownCellSet& cells = tree.Leaf->GetCellSet();
    if (!own || cells.GetKind() != cont::CellSetKind::Structured) {
      pieces.push_back(*tree.Leaf);
    } else if (!MissesLayers(ofPiece, whole, cells.GetExtent())) {
      // A piece's format may give more layers than were asked for.
      pieces.push_back(CropToExtent(*tree.Leaf, wider.Of(cells.GetExtent())));
    }
  }
  const auto [grid, isTrue] = JoinGridPieces(pieces, own ? wider.Of(whole) : whole, ForPieces(isDeclared));
  if (!own) return isTrue ? grid : KeepGridPiecesApart(pieces, whole, ForPieces(isDeclared));
  if (!isTrue) LeaveUnread(NeedsWhole);
  return pipeline::detail::CropGrid(grid, own->Range);
}

DataTree ReadShareOfTable(const DataRequest& request, Id count, const PieceReader& read,
                          const IsDeclared& isDeclared) {
  if (request.Share.Rank > 0) return {};
  std::vector<DataSet> tables;
  for (Id piece = 0; piece < count; ++piece) {
    if (const DataTree tree = read(piece, {}); tree.Leaf) tables.push_back(*tree.Leaf);
  }
  return JoinTables(tables, isDeclared);
}

DataTree ReadShareOfParts(const DataRequest& request, Id count, const PieceReader& read, PartsAre rule,
                          bool spread, const std::vector<Field>& fields) {
  DataTree group;
  group.Fields = fields;
  group.Blocks.resize(AsSize(count));
  bool hasAny = request.Share.Rank == 0;
  for (Id part = 0; part < count; ++part) {
    const int reader = spread ? pipeline::AssignRanks(part, count, request.Share.Ranks).First : 0;
    if (count > 1 && reader != request.Share.Rank) continue;
    const DataTree& block = group.Blocks[AsSize(part)] =
        read(part, {.Fields = request.Fields, .Share = count > 1 ? plugin::RankShare() : request.Share});
    hasAny = hasAny || block.Leaf || !block.Blocks.empty();
  }
  return hasAny ? JoinParts(std::move(group), rule) : DataTree();
}

DataRequest AskOfPieces(const DataRequest& request, Id count, bool hasChosen) {
  if (count == 1) return request;
  return {.Fields = hasChosen ? request.Fields : std::nullopt, .Share = request.Share};
}

}  // namespace vizlet::converters::detail
