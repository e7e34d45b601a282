// Chooses the skins that may touch themselves or each other, has their faces judged, and rebuilds them. The
// first rank judges for all, since faces that touch need share no point, and so no ghost layer holds them.
#include <algorithm>

#include <vizlet/comm/Layers.h>
#include <vizlet/comm/Ranks.h>
#include <vizlet/core/CellTypes.h>

#include "common/Skin.h"
#include "surface/contact/Faces.h"

namespace vizlet::cut::skin {
namespace {

/// What all ranks know of a block.
struct BlockOutline {
  Bounds Box;
  bool HasSolids = false;
  bool HasFaces = false;
  bool MayTouchItself = false;
};

std::vector<BlockOutline> OutlineBlocks(const std::vector<Skin>& skins) {
  std::vector<BlockOutline> blocks;
  for (const Skin& skin : skins) {
    BlockOutline& block =
        blocks.emplace_back(BlockOutline{{}, skin.HasSolids, skin.HasFaces, skin.MayTouchItself});
    if (skins.size() == 1 || skin.Facets.GetNumberOfCells() == 0) continue;
    const cont::CoordinateSystem& points = skin.Facets.GetCoordinateSystem();
    const Bounds box = points.GetBounds();
    if (!box.IsNonEmpty()) continue;
    block.Box =
        cont::Widen(box, Max(FindRounding(points, box.MinCorner()), FindRounding(points, box.MaxCorner())) +
                             JoinedTolerance * Magnitude(box.MaxCorner() - box.MinCorner()));
  }
  return comm::AllReduce(blocks, [](std::vector<BlockOutline> all, const std::vector<BlockOutline>& next) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i] = {all[i].Box + next[i].Box, all[i].HasSolids || next[i].HasSolids,
                all[i].HasFaces || next[i].HasFaces, all[i].MayTouchItself || next[i].MayTouchItself};
    }
    return all;
  });
}

std::vector<Id> ListBlocksInContact(const std::vector<BlockOutline>& blocks) {
  const auto makeTree = [&](bool BlockOutline::*has) {
    std::vector<Bounds> boxes(blocks.size());
    std::ranges::transform(blocks, boxes.begin(),
                           [&](const BlockOutline& block) { return block.*has ? block.Box : Bounds(); });
    return cont::BoxTree(boxes);
  };
  const cont::BoxTree solids = makeTree(&BlockOutline::HasSolids);
  const cont::BoxTree faces = makeTree(&BlockOutline::HasFaces);
  std::vector<Id> chosen;
  for (Id index = 0; index < std::ssize(blocks); ++index) {
    const BlockOutline& block = blocks[index];
    const auto isOther = [&](Id other) { return other != index; };
    if (block.MayTouchItself || (block.HasSolids && block.HasFaces) ||
        ((block.HasSolids || block.HasFaces) && solids.AnyTouching(block.Box, isOther)) ||
        (block.HasSolids && faces.AnyTouching(block.Box, isOther)))
      chosen.push_back(index);
  }
  return chosen;
}

/// Adds the faces of the cells that this rank owns.
void ListFaces(const Skin& skin, Id block, FaceList& list) {
  if (skin.Facets.GetNumberOfCells() == 0) return;
  using Association = cont::Field::Association;
  const bool isShared = comm::GetNumberOfRanks() > 1;
  const auto owned = isShared ? comm::GetOwned(skin.Leaf, Association::Cells) : ArrayHandle<UInt8>();
  const auto cellIds = isShared ? comm::GetGlobalIds(skin.Leaf, Association::Cells) : ArrayHandle<Id>();
  const auto pointIds = isShared ? comm::GetGlobalIds(skin.Leaf, Association::Points) : ArrayHandle<Id>();
  const auto numberOf = [&, source = skin.PointSources.ReadSpan(), global = pointIds.ReadSpan()](Id point) {
    if (skin.Leaf.HasJumps()) return Id{-1};
    // The middles of curved faces have no global id, and need only differ from all other points.
    return source[point] < std::ssize(global) ? global[source[point]]
                                              : (Id{comm::GetRank()} + 1) << 44 | source[point];
  };
  const cont::UnknownCellSet& facets = skin.Facets.GetCellSet();
  const cont::CoordinateSystem& coordinates = skin.Facets.GetCoordinateSystem();
  const auto pointArray = coordinates.GetPoints();
  const auto points = pointArray.ReadPortal();
  const std::span<const Id> sources = skin.CellSources.ReadSpan();
  const std::span<const UInt8> isOwned = owned.ReadSpan();
  const std::span<const Id> cellId = cellIds.ReadSpan();
  std::vector<Id> ids;
  std::vector<Node> corners;
  for (Id facet = 0; facet < std::ssize(sources); ++facet) {
    const Id cell = sources[facet];
    const CellTypeInfo type = GetCellTypeInfo(skin.Leaf.GetCellSet().GetCellShape(cell));
    if (type.Dimension < 2 || (isShared && isOwned[cell] == 0)) continue;
    Face face{.IsOfSolid = type.Dimension == 3,
              .IsOfCurvedCell = !type.IsLinear,
              .Cell = {block, isShared ? cellId[cell] : cell},
              .Facet = facet};
    ReadCell(facets, facet, ids);
    corners.clear();
    for (const Id point : ids) {
      corners.push_back({points.Get(point), block, numberOf(point)});
      face.Rounding = Max(face.Rounding, FindRounding(coordinates, corners.back().Place));
    }
    if (facets.GetCellShape(facet) != CELL_SHAPE_TRIANGLE_STRIP) {
      list.Add(face, corners);
      continue;
    }
    for (std::size_t i = 2; i < corners.size(); ++i)
      list.Add(face, std::array{corners[i - 2 + i % 2], corners[i - 1 - i % 2], corners[i]});
  }
}

/// A collective.
Verdicts JudgeOnFirstRank(const FaceList& own) {
  if (comm::GetNumberOfRanks() == 1) return JudgeFaces(own);
  const std::vector<FaceList> lists = comm::Gather(own);
  FaceList all;
  for (const FaceList& list : lists) {
    for (const Face& face : list.Faces) all.Faces.emplace_back(face).First += std::ssize(all.Nodes);
    all.Nodes.insert(all.Nodes.end(), list.Nodes.begin(), list.Nodes.end());
  }
  const Verdicts verdicts = JudgeFaces(all);
  std::map<int, Verdicts> ofRanks;
  auto rest = verdicts.Rests.begin();
  Id first = 0;
  for (int rank = 0; rank < std::ssize(lists); ++rank) {
    const Id end = first + std::ssize(lists[rank].Faces);
    Verdicts& theirs = ofRanks[rank];
    theirs.Fates.assign(verdicts.Fates.begin() + first, verdicts.Fates.begin() + end);
    for (; rest != verdicts.Rests.end() && rest->Face < end; ++rest)
      theirs.Rests.emplace_back(*rest).Face -= first;
    first = end;
  }
  return comm::Exchange(ofRanks).at(0);
}

}  // namespace

void HideCovered(std::vector<Skin>& skins) {
  const std::vector<Id> blocks = ListBlocksInContact(OutlineBlocks(skins));
  if (blocks.empty()) return;
  const cont::ScopedHost here;
  FaceList list;
  std::vector<Id> firsts{0};
  for (const Id block : blocks) {
    ListFaces(skins[block], block, list);
    firsts.push_back(std::ssize(list.Faces));
  }
  const Verdicts verdicts = JudgeOnFirstRank(list);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    Skin& skin = skins[blocks[i]];
    skin.Facets = ApplyVerdicts(skin.Facets, list, verdicts, firsts[i], firsts[i + 1]);
    skin.WasJudged = true;
  }
}

}  // namespace vizlet::cut::skin
