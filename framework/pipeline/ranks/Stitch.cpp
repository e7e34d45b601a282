#include <vizlet/pipeline/ranks/Census.h>
#include <vizlet/pipeline/ranks/Stitch.h>

#include <algorithm>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/Append.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/pipeline/ranks/Numbering.h>

namespace vizlet::pipeline::ranks {
namespace {

using cont::DataSet;

/// The mesh with one point for each original, here or elsewhere, which has the original's values.
DataSet MergePoints(DataSet mesh, const Copies& copies, Ids& newPoints) {
  const Id count = mesh.GetNumberOfPoints();
  const std::span<const Id> originals = copies.GetOriginals().ReadSpan();
  const Ids carried = GetIds(mesh, PointIdName);
  const Ids numbers =
      NumberItems(std::ssize(originals),
                  carried.GetNumberOfValues() > 0 ? GatherIds(carried, copies.GetOriginals()) : Ids());
  const Ids ownIds = CountFrom(0, count);
  Id* const ownId = ownIds.GetWritePointer();
  for (std::size_t index = 0; const Id number : numbers.ReadSpan()) ownId[originals[index++]] = number;
  mesh.RemoveField(PointIdName);
  mesh.AddPointField(PointIdName, ownIds);

  Arrays arrays = GetArrays(mesh, Association::Points);
  arrays.push_back(mesh.GetCoordinateSystem().GetData().Freeze());
  arrays = copies.Extend(arrays);

  const Ids extendedIds = arrays[arrays.size() - 2].GetComponents<Id>();
  const auto isBefore = [id = extendedIds.GetReadPointer()](Id a, Id b) { return id[a] < id[b]; };
  const Ids foreign = CountFrom(count, copies.CountForeign());
  std::ranges::sort(foreign.WriteSpan(), isBefore);
  const Ids order = cont::AllocateArrayHandle<Id>(std::ssize(originals) + copies.CountForeign());
  std::ranges::merge(originals, foreign.ReadSpan(), order.GetWritePointer(), isBefore);

  const Ids places = cont::AllocateArrayHandle<Id>(count + copies.CountForeign());
  Id* const place = places.GetWritePointer();
  for (Id next = 0; const Id point : order.ReadSpan()) place[point] = next++;
  newPoints = GatherIds(places, copies.GetSources());

  auto array = arrays.begin();
  DataSet merged = WithChangedFields(
      {cont::RenumberPoints(mesh.GetCellSet(), newPoints, order.GetNumberOfValues()),
       {mesh.GetCoordinateSystem().GetName(), cont::Gather(std::exchange(arrays.back(), {}), order)}},
      mesh, [&](const cont::Field& field) {
        return field.IsPointField() ? cont::Gather(std::exchange(*array++, {}), order) : field.GetData();
      });
  merged.AddPointField(
      OwnedName, Tabulate<UInt8>(order.GetNumberOfValues(),
                                 [count, point = order.GetReadPointer()](Id i) { return point[i] < count; }));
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
  share_ = MergePoints(pieces, FindPointCopies(pieces, Sameness::OfPieces, boxes), newPoints_);
  if (HasGhostFlagAnywhere(share_, Association::Cells, DuplicateBit)) {
    cells_ = FindCellCopies(share_, boxes);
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
    return cells_ ? cont::Gather(cells_->Extend({field.GetData()})[0], cells_->GetSources())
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

}  // namespace vizlet::pipeline::ranks
