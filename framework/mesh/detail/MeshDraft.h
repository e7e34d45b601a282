// What worklets have emitted to a `NewMesh`, and the steps that make a data set of it.
#pragma once

#include <vector>

#include <vizlet/cont/detail/JoinIndices.h>
#include <vizlet/mesh/NewMesh.h>

namespace vizlet::cont::detail {

/// What one call has added. The ids of its new points follow those of the calls before it: first its points
/// on edges, then the inner ones, the blends and the placed ones.
struct MeshBatch {
  ArrayHandle<EdgeKey> Edges;
  ArrayHandle<Float64> EdgeWeights;
  ArrayHandle<Id> InnerEnds;
  ArrayHandle<Int32> InnerPoints;
  ArrayHandle<Id> BlendEnds;
  ArrayHandle<Int32> BlendPoints;
  ArrayHandle<Float64> BlendWeights;
  ArrayHandle<Vec3f_64> Places;
  ArrayHandle<Int32> Models;

  Id EdgeCount = 0;
  /// Whether no new point had been added by the end of this call.
  bool HasOnlyOldPoints = true;

  ArrayHandle<UInt8> Shapes;
  IndexRun CellEnds;
  ArrayHandle<Int32> Corners;
  ArrayHandle<Id> Sources;
  IndexRun FaceEnds;
  ArrayHandle<Int32> FaceCorners;
  /// The cell of each face, for emitted ones. Kept cells say where their faces end instead.
  ArrayHandle<Id> FaceCells;
  IndexRun FacesOfCells;
};

struct MeshDraft {
  DataSet Input;
  NewMeshOptions Options;
  Id OldCount;
  /// Empty where all are, or where the worklets are trusted.
  ArrayHandle<bool> IsCellShown;
  bool KeepsSources;
  /// Found for a worklet that visits points.
  ArrayHandle<bool> IsPointShown = {};
  std::vector<MeshBatch> Batches = {};
  /// The old points and all that were added.
  Id PointCount = OldCount;
};

/// One member of every batch, as one array. The batches let go of theirs.
template <typename T>
ArrayHandle<T> TakeJoined(std::vector<MeshBatch>& batches, ArrayHandle<T> MeshBatch::*member) {
  std::vector<ArrayHandle<T>> parts;
  parts.reserve(batches.size());
  for (MeshBatch& batch : batches) parts.push_back(std::exchange(batch.*member, {}));
  return Concatenate(parts);
}

/// The offsets of every batch's lists of one kind.
ArrayHandleIndices JoinEnds(const std::vector<MeshBatch>& batches, ArrayHandle<Id> MeshBatch::*ends);

/// Throws `ErrorBadValue` for an id or a weight that is out of range.
void CheckDraft(const MeshDraft& draft);

/// Each merges the points of one kind that are the same, and gives `indices` the place of each that was
/// emitted among those that are left. The blends are a data set without cells.
ArrayHandle<EdgePoint> MergeEdgePoints(MeshDraft& draft, ArrayHandle<Int32>& indices);
DataSet MergeBlends(MeshDraft& draft, ArrayHandle<Int32>& indices);

DataSet FinishDraft(MeshDraft draft, NewPoints& points);

}  // namespace vizlet::cont::detail
