// Chooses the skins that may touch themselves or each other, has their faces judged, and rebuilds them. The
// first rank judges for all, since faces that touch need share no point, and so no ghost layer holds them.
#include <vizlet/comm/Layers.h>
#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/NewPoints.h>
#include <vizlet/core/CellTypes.h>

#include "surface/Skin.h"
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
    block.Box = Widen(box, Max(FindRounding(points, box.MinCorner()), FindRounding(points, box.MaxCorner())) +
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
    std::vector<BoxTree::Item> items;
    for (Id index = 0; index < std::ssize(blocks); ++index) {
      if (blocks[index].*has && blocks[index].Box.IsNonEmpty()) items.push_back({blocks[index].Box, index});
    }
    return BoxTree(std::move(items));
  };
  const BoxTree solids = makeTree(&BlockOutline::HasSolids);
  const BoxTree faces = makeTree(&BlockOutline::HasFaces);
  std::vector<Id> chosen;
  for (Id index = 0; index < std::ssize(blocks); ++index) {
    const BlockOutline& block = blocks[index];
    bool touches = block.MayTouchItself || (block.HasSolids && block.HasFaces);
    const auto note = [&](Id other) { touches = touches || other != index; };
    if (block.HasSolids || block.HasFaces) solids.ForEachTouching(block.Box, note);
    if (block.HasSolids) faces.ForEachTouching(block.Box, note);
    if (touches) chosen.push_back(index);
  }
  return chosen;
}

/// The points of a cell of a skin.
void ReadCell(const cont::UnknownCellSet& cells, Id cell, std::vector<Id>& ids) {
  ids.resize(cells.GetNumberOfPointsInCell(cell));
  cells.GetCellPointIds(cell, ids.data());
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

/// The cells of a skin while it is rebuilt, and the points that cut faces add to it.
class SkinBuilder {
public:
  explicit SkinBuilder(const cont::DataSet& facets) : facets_(facets) {}

  void AddWhole(Id facet, bool turns) {
    ReadCell(facets_.GetCellSet(), facet, ids_);
    const UInt8 shape = facets_.GetCellSet().GetCellShape(facet);
    if (turns && shape != CELL_SHAPE_TRIANGLE_STRIP) std::reverse(ids_.begin() + 1, ids_.end());
    // A triangle without area at its start turns all of a strip.
    if (turns && shape == CELL_SHAPE_TRIANGLE_STRIP) connectivity_.push_back(ids_[0]);
    connectivity_.insert(connectivity_.end(), ids_.begin(), ids_.end());
    EndCell(facet, shape);
  }

  void AddCorner(Id facet, const RestCorner& corner) {
    ReadCell(facets_.GetCellSet(), facet, ids_);
    const FacePlace& place = corner.Place;
    const auto at = [&](IdComponent i) { return ids_[place.Corners[i]]; };
    if (place.Corners[0] == place.Corners[1]) {
      connectivity_.push_back(at(0));
    } else {
      const Id first = facets_.GetNumberOfPoints() + std::ssize(onEdges_);
      connectivity_.push_back(facets_.GetNumberOfPoints() + std::ssize(between_));
      onEdges_.insert(onEdges_.end(), {{at(0), at(1), place.U}, {at(3), at(2), place.U}});
      between_.push_back({first, first + 1, place.V});
    }
    if (!corner.EndsPiece) return;
    const Id count = std::ssize(connectivity_) - offsets_.back();
    EndCell(facet, count == 3 ? CELL_SHAPE_TRIANGLE : count == 4 ? CELL_SHAPE_QUAD : CELL_SHAPE_POLYGON);
  }

  cont::DataSet Finish() {
    const auto connectivity = cont::make_ArrayHandleMove(std::move(connectivity_));
    const cont::DataSet source =
        WithEdgePoints(WithEdgePoints(facets_, onEdges_, facets_.GetNumberOfPoints()), between_,
                       facets_.GetNumberOfPoints());
    return Rebuild(source, connectivity, cont::make_ArrayHandleMove(std::move(sources_)),
                   [&](Id pointCount) {
                     cont::CellSetExplicit<> cells;
                     cells.Fill(pointCount, cont::make_ArrayHandleMove(std::move(shapes_)), connectivity,
                                cont::make_ArrayHandleMove(std::move(offsets_)));
                     return Simplify(cells);
                   })
        .Data;
  }

private:
  void EndCell(Id facet, UInt8 shape) {
    offsets_.push_back(std::ssize(connectivity_));
    shapes_.push_back(shape);
    sources_.push_back(facet);
  }

  cont::DataSet facets_;
  std::vector<Id> ids_;
  std::vector<Id> connectivity_;
  std::vector<Id> offsets_{0};
  std::vector<UInt8> shapes_;
  std::vector<Id> sources_;
  std::vector<cont::EdgePoint> onEdges_;
  std::vector<cont::EdgePoint> between_;
};

/// The skin whose faces are those from `first` up to `end` in the list.
cont::DataSet ApplyVerdicts(const cont::DataSet& facets, const FaceList& list, const Verdicts& verdicts,
                            Id first, Id end) {
  std::vector<Fate> fates(facets.GetNumberOfCells(), Fate::Stays);
  bool changes = false;
  for (Id face = first; face < end; ++face) {
    if (verdicts.Fates[face] == Fate::Stays) continue;
    fates[list.Faces[face].Facet] = verdicts.Fates[face];
    changes = true;
  }
  if (!changes) return facets;
  SkinBuilder builder(facets);
  auto rest = std::ranges::lower_bound(verdicts.Rests, first, {}, &RestCorner::Face);
  for (Id facet = 0; facet < std::ssize(fates); ++facet) {
    if (fates[facet] == Fate::Stays || fates[facet] == Fate::Turns)
      builder.AddWhole(facet, fates[facet] == Fate::Turns);
    for (; rest != verdicts.Rests.end() && rest->Face < end && list.Faces[rest->Face].Facet == facet; ++rest)
      builder.AddCorner(facet, *rest);
  }
  return builder.Finish();
}

}  // namespace

cont::DataSet WithEdgePoints(const cont::DataSet& mesh, const std::vector<cont::EdgePoint>& added, Id kept) {
  if (added.empty()) return mesh;
  cont::DataSet more = cont::MakePoints(
      mesh,
      {cont::Snapshot(cont::ArrayHandleIndex(kept)), cont::make_ArrayHandle(added, CopyFlag::On), {}, {}});
  cont::PassFields(mesh, cont::Field::Association::Cells, more);
  cont::PassFields(mesh, cont::Field::Association::WholeDataSet, more);
  return more;
}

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
