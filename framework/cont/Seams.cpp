#include <vizlet/cont/Seams.h>

#include <algorithm>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/detail/FindTwins.h>

namespace vizlet::cont {
namespace {

using Association = Field::Association;

bool HasSeams(const DataSet& mesh) {
  Id points = 0;
  for (const Piece& piece : mesh.GetPieces()) points += piece.Points;
  return mesh.GetPieces().size() > 1 && mesh.GetCellSet().GetKind() != CellSetKind::Structured &&
         points > 0 && points == mesh.GetNumberOfPoints();
}

/// Lists those that stand in for themselves, and turns each stand-in into its place in that list.
ArrayHandle<Id> NumberStandIns(const ArrayHandle<Id>& standIns) {
  return NumberUsedPoints(std::vector{standIns}, standIns.GetNumberOfValues());
}

ArrayHandleIndices Replace(const ArrayHandleIndices& ids, const ArrayHandle<Id>& newIds) {
  return ids.CastAndCall([&]<typename Index>(const ArrayHandle<Index>& from) {
    const auto to = AllocateArrayHandle<Index>(from.GetNumberOfValues());
    ForEachRange(from.GetNumberOfValues(), [old = from.ReadSpan().data(), replaced = to.WriteSpan().data(),
                                            newId = newIds.ReadSpan().data()](Id begin, Id end) {
      for (Id i = begin; i < end; ++i) replaced[i] = static_cast<Index>(newId[old[i]]);
    });
    return ArrayHandleIndices(to);
  });
}

bool HasGhostFlag(const DataSet& mesh, Association place, UInt8 bits) {
  const ArrayHandle<UInt8> flags = mesh.GetGhostFlags(place);
  return std::ranges::any_of(flags.ReadSpan(), [bits](UInt8 flag) { return (flag & bits) != 0; });
}

}  // namespace

UnknownCellSet RenumberPoints(const CellSet& cells, const ArrayHandle<Id>& newIds, Id pointCount) {
  const ArrayHandleIndices connectivity = Replace(cells.GetConnectivity(), newIds);
  if (cells.GetKind() != CellSetKind::Explicit && cells.GetNumberOfCells() > 0) {
    CellSetSingleType<> renumbered;
    renumbered.Fill(pointCount, cells.GetCellShape(0), cells.GetNumberOfPointsInCell(0), connectivity);
    return renumbered;
  }
  PolyhedronFaces faces = cells.GetPolyhedronFaces();
  faces.Connectivity = Replace(faces.Connectivity, newIds);
  CellSetExplicit<> renumbered;
  renumbered.Fill(pointCount, cells.GetShapes(), connectivity, cells.GetOffsets(), faces);
  return renumbered;
}

JoinedPieces::JoinedPieces(const DataSet& partitioned) : partitioned_(partitioned), joined_(partitioned) {
  if (!HasSeams(partitioned)) return;
  newPoints_ = detail::FindTwinPoints(partitioned);
  const ArrayHandle<Id> points = NumberStandIns(newPoints_);
  joined_.SetPieces({});
  joined_.SetCellSet(RenumberPoints(partitioned.GetCellSet(), newPoints_, points.GetNumberOfValues()));
  joined_.AddCoordinateSystem(GatherPoints(partitioned.GetCoordinateSystem(), points));
  MapPointFields(partitioned, points, joined_);
  if (HasGhostFlag(joined_, Association::Cells, detail::DuplicateBit)) {
    newCells_ = detail::FindTwinCells(joined_);
    joined_ = ExtractCells(joined_, NumberStandIns(newCells_), UnusedPoints::Keep).Data;
  }
  // Filters are faster where there are no flags to look at.
  for (const Association place : {Association::Points, Association::Cells}) {
    if (!HasGhostFlag(joined_, place, 0xff)) joined_.RemoveField(GhostFieldName, place);
  }
}

bool JoinedPieces::CanRestore(const DataSet& result) const {
  return newPoints_.GetNumberOfValues() > 0 && result.GetCellSet().IsCopyOf(joined_.GetCellSet());
}

Field JoinedPieces::Restore(const Field& field) const {
  const ArrayHandle<Id>& newIds = field.IsPointField() ? newPoints_ : newCells_;
  if (field.IsWholeDataSetField() || newIds.GetNumberOfValues() == 0) return field;
  const Field* given = joined_.FindField(field.GetName(), field.GetAssociation());
  const bool isUnchanged = given != nullptr && HaveSameValues(given->GetData(), field.GetData());
  return field.WithData(isUnchanged ? partitioned_.GetField(field.GetName(), field.GetAssociation()).GetData()
                                    : Gather(field.GetData(), newIds));
}

DataSet JoinedPieces::Restore(const DataSet& result) const {
  DataSet restored;
  restored.CopyStructure(partitioned_);
  restored.AddCoordinateSystem(GatherPoints(result.GetCoordinateSystem(), newPoints_));
  for (const Field& field : result.GetFields()) restored.AddField(Restore(field));
  for (const Field& field : partitioned_.GetFields()) {
    if (field.GetName() == GhostFieldName && !restored.HasField(GhostFieldName, field.GetAssociation()))
      restored.AddField(field);
  }
  return restored;
}

}  // namespace vizlet::cont
