#include <vizlet/mesh/NewMesh.h>

#include <algorithm>

#include <fmt/core.h>

#include <vizlet/cont/Winding.h>
#include <vizlet/cont/arg/ControlSignatureTagBase.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/mesh/Results.h>
#include <vizlet/mesh/detail/MeshDraft.h>

namespace vizlet::cont {
namespace {

void CheckDraftSize(Id points) {
  if (!FitsNarrowIndices(points)) {
    throw ErrorBadValue(
        "the mesh has 2^31 points or more, with the new ones; work on a sub-grid or on blocks of it");
  }
}

const bool* ReadFlags(const ArrayHandle<bool>& flags, DeviceAdapterId device, Token& token) {
  return flags.GetNumberOfValues() > 0 ? flags.PrepareForInput(device, token).GetArray() : nullptr;
}

/// Those of a cell set that was gathered from fewer than 2^31 points.
ArrayHandle<Int32> AsNarrow(const ArrayHandleIndices& indices) {
  return make_ArrayHandleOver<Int32>(indices.GetBuffer());
}

detail::IndexRun EndsOf(const ArrayHandleIndices& offsets) {
  return {std::max<Id>(offsets.GetNumberOfValues() - 1, 0), offsets.GetStorage(), 1};
}

}  // namespace

NewMesh::NewMesh(const DataSet& input, const NewMeshOptions& options) {
  const CellTypeInfo type = GetCellTypeInfo(options.OnlyShape);
  if (type.Name == nullptr || type.IsVariable) {
    throw ErrorBadValue(fmt::format("a new mesh's OnlyShape must have a fixed number of points, but it is {}",
                                    options.OnlyShape));
  }
  CheckDraftSize(input.GetNumberOfPoints());
  draft_ = std::make_shared<detail::MeshDraft>(
      detail::MeshDraft{input, options, input.GetNumberOfPoints(),
                        options.IsTrusted ? ArrayHandle<bool>() : FindVisibleCells(input),
                        std::ranges::any_of(input.GetFields(), &Field::IsCellField)});
}

NewMesh::NewMesh(const NewMesh&) = default;
NewMesh& NewMesh::operator=(const NewMesh&) = default;
NewMesh::~NewMesh() = default;

void NewMesh::KeepCells(const ArrayHandle<Id>& ids) const {
  const DataSet& input = draft_->Input;
  const ArrayHandle<Id> shown = detail::KeepShown(ids, draft_->IsCellShown);
  const Id count = shown.GetNumberOfValues();
  if (count == 0) return;
  const UnknownCellSet kept = TurnUpright(GatherCells(input.GetCellSet(), shown), input);
  const PolyhedronFaces& faces = kept.GetPolyhedronFaces();
  detail::MeshBatch& batch = draft_->Batches.emplace_back();
  batch.Shapes = kept.GetShapes();
  batch.CellEnds = kept.GetKind() == CellSetKind::Explicit
                       ? EndsOf(kept.GetOffsets())
                       : detail::IndexRun{count, {}, 1, kept.GetNumberOfPointsInCell(0)};
  batch.Corners = AsNarrow(kept.GetConnectivity());
  if (draft_->KeepsSources) batch.Sources = Snapshot(shown);
  batch.FaceEnds = EndsOf(faces.FaceOffsets);
  batch.FaceCorners = AsNarrow(faces.Connectivity);
  batch.FacesOfCells = EndsOf(faces.CellOffsets);
}

exec::detail::MeshSetting NewMesh::PrepareToCount(const CellSet* cells, Field::Association visited, Id inputs,
                                                  DeviceAdapterId device, Token& token) const {
  using enum Field::Association;
  const DataSet& input = draft_->Input;
  const NewMeshOptions& options = draft_->Options;
  const bool visitsInput = cells != nullptr && cells->IsCopyOf(input.GetCellSet());
  const Field::Association place = visitsInput ? visited : options.Inputs;
  if (place == Cells) arg::CheckArgumentSize(input.GetNumberOfCells(), inputs, "inputs");
  if (place == Points) arg::CheckArgumentSize(input.GetNumberOfPoints(), inputs, "inputs");

  const bool* isCellShown = ReadFlags(draft_->IsCellShown, device, token);
  const bool* isInputShown = place == Cells ? isCellShown : nullptr;
  if (place == Points && !options.IsTrusted)
    isInputShown = ReadFlags(draft_->IsPointShown = detail::FindShownPoints(input), device, token);
  // Only a worklet that visits cells can copy their faces.
  return {.OldFaces = visited == Cells
                          ? input.GetCellSet().GetPolyhedronFaces().PrepareForExecution(device, token)
                          : exec::PolyhedronFaces{},
          .OldCellCount = input.GetNumberOfCells(),
          .IsCellShown = isCellShown,
          .IsInputShown = isInputShown,
          .InputsAreCells = place == Cells,
          .KeepsSources = draft_->KeepsSources,
          .KeepsShapes = options.OnlyShape == CELL_SHAPE_EMPTY,
          .Mirror = visitsInput && visited == Cells && IsLeftHandedGrid(input) ? 4 : 0};
}

exec::detail::MeshArrays NewMesh::PrepareToWrite(const Id* totals, DeviceAdapterId device,
                                                 Token& token) const {
  using Lists = exec::detail::MeshLists;
  exec::detail::MeshArrays arrays;
  arrays.FirstEdge = draft_->PointCount;
  arrays.FirstInner = arrays.FirstEdge + totals[Lists::Edges];
  arrays.FirstBlend = arrays.FirstInner + totals[Lists::Inner];
  arrays.FirstPlaced = arrays.FirstBlend + totals[Lists::Blends];
  CheckDraftSize(arrays.FirstPlaced + totals[Lists::Placed]);
  draft_->PointCount = arrays.FirstPlaced + totals[Lists::Placed];

  detail::MeshBatch& batch = draft_->Batches.emplace_back();
  const auto make = [&]<typename T>(const ArrayHandle<T>& array, std::size_t list) {
    return totals[list] > 0 ? array.PrepareForOutput(totals[list], device, token).GetArray() : nullptr;
  };
  const auto makeEnds = [&](detail::IndexRun& run, std::size_t list) {
    const ArrayHandle<Id> ends;
    Id* const first = make(ends, list);
    run = {totals[list], detail::AsStored(ends)};
    return first;
  };
  batch.EdgeCount = totals[Lists::Edges];
  batch.HasOnlyOldPoints = draft_->PointCount == draft_->OldCount;
  arrays.Edges = make(batch.Edges, Lists::Edges);
  if (!draft_->Options.WeighCrossings) arrays.EdgeWeights = make(batch.EdgeWeights, Lists::Edges);
  arrays.InnerEnds = make(batch.InnerEnds, Lists::Inner);
  arrays.InnerPoints = make(batch.InnerPoints, Lists::InnerPoints);
  arrays.BlendEnds = make(batch.BlendEnds, Lists::Blends);
  arrays.BlendPoints = make(batch.BlendPoints, Lists::BlendPoints);
  arrays.BlendWeights = make(batch.BlendWeights, Lists::BlendPoints);
  arrays.Places = make(batch.Places, Lists::Placed);
  arrays.Models = make(batch.Models, Lists::Placed);
  batch.CellEnds.Count = totals[Lists::Cells];
  if (draft_->Options.OnlyShape == CELL_SHAPE_EMPTY) {
    arrays.Shapes = make(batch.Shapes, Lists::Cells);
    arrays.CellEnds = makeEnds(batch.CellEnds, Lists::Cells);
  }
  arrays.Corners = make(batch.Corners, Lists::Corners);
  arrays.Sources = make(batch.Sources, Lists::Sources);
  arrays.FaceEnds = makeEnds(batch.FaceEnds, Lists::Faces);
  arrays.FaceCells = make(batch.FaceCells, Lists::Faces);
  arrays.FaceCorners = make(batch.FaceCorners, Lists::FaceCorners);
  return arrays;
}

DataSet NewMesh::Finish() const {
  NewPoints sources;
  return Finish(sources);
}

DataSet NewMesh::Finish(NewPoints& sources) const {
  detail::MeshDraft draft = *draft_;
  draft_->Batches.clear();
  draft_->PointCount = draft_->OldCount;
  if (!draft.Options.IsTrusted) detail::CheckDraft(draft);
  return detail::FinishDraft(std::move(draft), sources);
}

}  // namespace vizlet::cont
