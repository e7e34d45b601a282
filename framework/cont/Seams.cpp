#include <vizlet/cont/Seams.h>

#include <algorithm>
#include <tuple>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/Weld.h>
#include <vizlet/cont/data/detail/Memo.h>
#include <vizlet/cont/detail/Cracks.h>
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

bool HasGhostFlag(const DataSet& mesh, Association place, UInt8 bits) {
  const ArrayHandle<UInt8> flags = mesh.GetGhostFlags(place);
  return std::ranges::any_of(flags.ReadSpan(), [bits](UInt8 flag) { return (flag & bits) != 0; });
}

/// All that joining looks at, besides the cells.
detail::MemoKey DescribeForJoining(const DataSet& mesh) {
  detail::MemoKey key{"joined pieces " + mesh.GetCoordinateSystem().GetName(),
                      {mesh.IsPolygonal() ? 1.0 : 0, mesh.HasJumps() ? 1.0 : 0}};
  key.Add(mesh.GetCoordinateSystem().GetData());
  for (const Piece& piece : mesh.GetPieces())
    key.Numbers.insert(key.Numbers.end(),
                       {static_cast<Float64>(piece.Points), static_cast<Float64>(piece.Cells)});
  for (const Field& field : mesh.GetFields()) {
    if (field.IsWholeDataSetField()) continue;
    key.Add(field.GetData()).Name += ' ' + field.GetName();
    key.Numbers.push_back((field.IsPointField() ? 1 : 0) + (field.HasRole(FieldRole::GlobalIds) ? 2 : 0) +
                          (detail::CanJump(field) ? 4 : 0));
  }
  return key;
}

}  // namespace

JoinedPieces::JoinedPieces(const DataSet& partitioned) : partitioned_(partitioned), joined_(partitioned) {
  if (!HasSeams(partitioned)) return;
  std::tie(joined_, newPoints_, newCells_) =
      partitioned.GetCellSet().GetMemo().Remember(DescribeForJoining(partitioned), [this] {
        Join();
        return std::tuple(joined_, newPoints_, newCells_);
      });
  // Only the values are remembered. What is said about them may have changed.
  DataSet described;
  described.CopyStructure(joined_);
  for (const Field& field : partitioned.GetFields()) {
    if (field.IsWholeDataSetField()) {
      described.AddField(field);
    } else if (const Field* joined = joined_.FindField(field.GetName(), field.GetAssociation())) {
      described.AddField(field.WithData(joined->GetData()));
    }
  }
  joined_ = described;
}

void JoinedPieces::Join() {
  const bool isDiscontinuous = IsDiscontinuous(partitioned_);
  detail::TwinPoints twins = detail::FindTwinPoints(partitioned_);
  if (twins.MeetsCracks && !isDiscontinuous)
    twins = detail::FindTwinPoints(partitioned_, detail::FindLeanings(partitioned_));
  newPoints_ = twins.OfValues;
  joined_.SetHasJumps(twins.HasJumps || isDiscontinuous);
  const ArrayHandle<Id> points = NumberStandIns(newPoints_);
  joined_.SetPieces({});
  joined_.SetCellSet(RenumberPoints(partitioned_.GetCellSet(), newPoints_, points.GetNumberOfValues()));
  joined_.AddCoordinateSystem(GatherPoints(partitioned_.GetCoordinateSystem(), points));
  MapPointFields(partitioned_, points, joined_);
  if (HasGhostFlag(joined_, Association::Cells, DuplicateBit)) {
    DataSet placed = joined_;
    if (twins.HasJumps || twins.MeetsCracks)
      placed.SetCellSet(
          RenumberPoints(partitioned_.GetCellSet(), twins.OfPlaces, partitioned_.GetNumberOfPoints()));
    newCells_ = detail::FindTwinCells(placed);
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
