#include <vizlet/pipeline/ranks/Census.h>
#include <vizlet/pipeline/ranks/Stitch.h>

#include <algorithm>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/Append.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/Weld.h>
#include <vizlet/pipeline/ranks/Numbering.h>

namespace vizlet::pipeline::detail {
namespace {

using cont::DataSet;

cont::UnknownArrayHandle Extend(const cont::UnknownArrayHandle& own,
                                const cont::UnknownArrayHandle& foreign) {
  return foreign.GetNumberOfValues() > 0 ? JoinArrays({own, foreign}) : own;
}

/// A collective: the global id of each original. A copy's entry is not to be read.
Ids NumberOriginals(const DataSet& mesh, const Ids& originals) {
  const Ids carried = GetIds(mesh, PointIdName);
  const Ids numbers = NumberItems(originals.GetNumberOfValues(),
                                  carried.GetNumberOfValues() > 0 ? GatherIds(carried, originals) : Ids());
  Ids ids = CountFrom(0, mesh.GetNumberOfPoints());
  Id* const id = ids.GetWritePointer();
  for (const Id* original = originals.GetReadPointer(); const Id number : numbers.ReadSpan())
    id[*original++] = number;
  return ids;
}

/// The originals' places in an extended array, by rising id.
Ids OrderOriginals(const Ids& originals, std::span<const Id> ids, std::span<const Id> foreignIds) {
  const Id count = std::ssize(ids);
  const auto idOf = [&](Id place) { return place < count ? ids[place] : foreignIds[place - count]; };
  const Ids foreign = CountFrom(count, std::ssize(foreignIds));
  std::ranges::sort(foreign.WriteSpan(), {}, idOf);
  Ids order = cont::AllocateArrayHandle<Id>(originals.GetNumberOfValues() + std::ssize(foreignIds));
  std::ranges::merge(originals.ReadSpan(), foreign.ReadSpan(), order.GetWritePointer(), {}, idOf, idOf);
  return order;
}

/// The mesh, still with its old cells, with one point for each original, here or elsewhere, which has the
/// original's values.
DataSet KeepOriginals(DataSet mesh, const Copies& copies, Ids& newPoints) {
  const Id count = mesh.GetNumberOfPoints();
  const Ids ids = NumberOriginals(mesh, copies.GetOriginals());
  mesh.RemoveField(PointIdName);
  mesh.AddPointField(PointIdName, ids);
  Arrays own = GetArrays(mesh, Association::Points);
  own.push_back(mesh.GetCoordinateSystem().GetData().Freeze());
  const Arrays foreign = copies.FetchForeign(own);
  const Ids order = OrderOriginals(copies.GetOriginals(), ids.ReadSpan(),
                                   foreign[own.size() - 2].GetComponents<Id>().ReadSpan());

  // One array at a time, so that each takes the memory that the one before has left.
  const auto pick = [&](std::size_t array) {
    return cont::Gather(Extend(own[array], foreign[array]), order);
  };
  std::size_t next = 0;
  DataSet kept = WithChangedFields(
      {mesh.GetCellSet(), {mesh.GetCoordinateSystem().GetName(), pick(own.size() - 1)}}, mesh,
      [&](const cont::Field& field) { return field.IsPointField() ? pick(next++) : field.GetData(); });
  kept.AddPointField(
      OwnedName, Tabulate<UInt8>(order.GetNumberOfValues(),
                                 [count, point = order.GetReadPointer()](Id i) { return point[i] < count; }));

  const Ids places = cont::AllocateArrayHandle<Id>(count + copies.CountForeign());
  Id* const place = places.GetWritePointer();
  for (Id index = 0; const Id point : order.ReadSpan()) place[point] = index++;
  newPoints = GatherIds(places, copies.GetSources());
  return kept;
}

/// A collective that gives `mesh` one point for each that is the same, and numbers them.
DataSet MergePoints(const DataSet& mesh, const PointCopies& copies, Ids& newPoints) {
  DataSet merged = KeepOriginals(mesh, copies.Points, newPoints);
  merged.SetHasJumps(mesh.HasJumps() || copies.HasJumps);
  merged.SetCellSet(
      cont::RenumberPoints(mesh.GetCellSet(), newPoints, merged.GetCoordinateSystem().GetNumberOfPoints()));
  return merged;
}

bool HasGhostFlagAnywhere(const DataSet& share, Association place, UInt8 bits) {
  return share.HasField(cont::GhostFieldName, place) &&
         comm::AllReduce(HasGhostFlag(share, place, bits), std::logical_or());
}

/// For each point or cell field of `result`, whether any rank has other values than it was `given`.
std::vector<bool> FindChanged(const DataSet& given, const DataSet& result) {
  std::vector<bool> changed;
  for (const cont::Field& field : result.GetFields()) {
    if (!IsOnMesh(field)) continue;
    const cont::Field* old = given.FindField(field.GetName(), field.GetAssociation());
    changed.push_back(old == nullptr || !cont::HaveSameValues(old->GetData(), field.GetData()));
  }
  return comm::AllReduce(changed, [](std::vector<bool> any, const std::vector<bool>& next) {
    for (std::size_t index = 0; index < any.size(); ++index) any[index] = any[index] || next.at(index);
    return any;
  });
}

}  // namespace

StitchedPieces::StitchedPieces(const DataSet& pieces) : pieces_(pieces) {
  const std::vector<Bounds> boxes = GetOthersBoxes(pieces);
  const PointCopies copies = FindPointCopies(pieces, Sameness::OfPieces, boxes);
  share_ = MergePoints(pieces, copies, newPoints_);
  share_.SetHasJumps(comm::AllReduce(share_.HasJumps() || cont::IsDiscontinuous(pieces), std::logical_or()));
  if (HasGhostFlagAnywhere(share_, Association::Cells, DuplicateBit)) {
    Ids places;
    cells_ =
        FindCellCopies(share_.HasJumps() || copies.HasCracks
                           ? MergePoints(pieces, FindPointCopies(pieces, Sameness::OfPlaces, boxes), places)
                           : share_,
                       boxes);
    cells_->DropCopies();
    share_ = cont::ExtractCells(share_, cells_->GetOriginals(), cont::UnusedPoints::Keep).Data;
  }
  for (const Association place : {Association::Points, Association::Cells}) {
    if (!HasGhostFlagAnywhere(share_, place, 0xff)) share_.RemoveField(cont::GhostFieldName, place);
  }
}

DataSet StitchedPieces::Restore(const DataSet& result) const {
  DataSet structure;
  structure.CopyStructure(pieces_);
  structure.AddCoordinateSystem(cont::GatherPoints(result.GetCoordinateSystem(), newPoints_));
  const std::vector<bool> changed = FindChanged(share_, result);
  auto isChanged = changed.begin();
  DataSet restored = WithChangedFields(structure, result, [&](const cont::Field& field) {
    if (!*isChanged++) return pieces_.GetField(field.GetName(), field.GetAssociation()).GetData();
    if (field.IsPointField()) return cont::Gather(field.GetData(), newPoints_);
    return cells_ ? cont::Gather(Extend(field.GetData(), cells_->FetchForeign({field.GetData()})[0]),
                                 cells_->GetSources())
                  : field.GetData();
  });
  for (const cont::Field& field : pieces_.GetFields()) {
    if (field.GetName() == cont::GhostFieldName &&
        !restored.HasField(field.GetName(), field.GetAssociation()))
      restored.AddField(field);
  }
  return restored;
}

DataSet StitchResult(DataSet result) {
  bool isByRank = true;
  if (result.HasCellField(CellIdName))
    result.AddCellField(CellIdName,
                        NumberItems(result.GetNumberOfCells(), GetIds(result, CellIdName), &isByRank));
  if (isByRank) result.RemoveField(CellIdName);
  result.SetPieces({});
  const bool isApart = result.HasField(ApartName);
  result.RemoveField(ApartName);
  std::vector<Bounds> boxes = GetOthersBoxes(isApart ? MakeEmpty(result) : result);
  if (isApart) boxes.clear();
  Ids newPoints;
  return MergePoints(result, FindPointCopies(result, Sameness::OfValues, boxes), newPoints);
}

}  // namespace vizlet::pipeline::detail
