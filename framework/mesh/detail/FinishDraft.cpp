// Makes a data set of what worklets have emitted, in four steps.
// 1. The points on edges and the blends are merged.
// 2. The points are numbered: the old ones that are named, then those on edges, the inner ones, the blends
//    and the placed ones. The batches' lists are joined with those numbers.
// 3. All but the placed points get their positions and fields.
// 4. If some points are placed, or have no use, those that the cells use are picked.
// Each list is let go once it has been read, so that its memory serves for the result.
#include <algorithm>

#include <fmt/core.h>

#include <vizlet/comm/Layers.h>
#include <vizlet/cont/Append.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/data/CellSetExplicit.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/mesh/Results.h>
#include <vizlet/mesh/detail/MeshDraft.h>

namespace vizlet::cont::detail {
namespace {

using MeshList = ArrayHandle<Int32> MeshBatch::*;

/// The lists of all the batches, with the points' numbers.
struct NumberedLists {
  ArrayHandle<Int32> Corners;
  ArrayHandle<Int32> FaceCorners;
  ArrayHandle<Int32> Models;
};

/// For each new point that was emitted, its place among those that are left after merging.
ArrayHandle<Int32> NumberNewPoints(const MeshDraft& draft, const ArrayHandle<Int32>& ofEdges, Id edgeCount,
                                   const ArrayHandle<Int32>& ofBlends, Id blendCount) {
  if (draft.PointCount == draft.OldCount) return JoinRuns({IndexRun{1}});
  if (draft.PointCount == draft.OldCount + ofEdges.GetNumberOfValues()) return ofEdges;
  Id firstBlend = edgeCount;
  for (const MeshBatch& batch : draft.Batches) firstBlend += batch.InnerEnds.GetNumberOfValues();
  std::array next{IndexRun{0, AsStored(ofEdges)}, IndexRun{0, {}, 0, 1, edgeCount},
                  IndexRun{0, AsStored(ofBlends), 0, 0, firstBlend},
                  IndexRun{0, {}, 0, 1, firstBlend + blendCount}};
  std::vector<IndexRun> runs;
  for (const MeshBatch& batch : draft.Batches) {
    const Id4 counts(batch.EdgeCount, batch.InnerEnds.GetNumberOfValues(),
                     batch.BlendEnds.GetNumberOfValues(), batch.Places.GetNumberOfValues());
    for (IdComponent kind = 0; IndexRun & run : next) {
      run.First += std::exchange(run.Count, counts[kind++]);
      runs.push_back(run);
    }
  }
  return JoinRuns(runs);
}

UsedPoints FindNamedPoints(const MeshDraft& draft) {
  if (draft.Options.Unused == UnusedPoints::Keep)
    return {std::vector{JoinRuns({{draft.OldCount, {}, 0, 1}})}, draft.OldCount};
  std::vector<ArrayHandle<Int32>> lists;
  for (const MeshBatch& batch : draft.Batches) {
    lists.insert(lists.end(), {batch.Corners, batch.FaceCorners, batch.Models});
    if (!draft.Options.IsTrusted) lists.push_back(batch.InnerPoints);
  }
  std::erase_if(lists, [](const ArrayHandle<Int32>& list) { return list.GetNumberOfValues() == 0; });
  return {lists, draft.OldCount};
}

void CheckKindsOf(const ArrayHandle<Int32>& points, Id end, const char* cause) {
  if (std::ranges::any_of(points.ReadSpan(), [end](Int32 point) { return point >= end; }))
    throw ErrorBadValue(cause);
}

DataSet AppendClouds(DataSet first, DataSet second) {
  first.SetCellSet(CellSetExplicit<>());
  second.SetCellSet(CellSetExplicit<>());
  return Append(std::array{first, second});
}

/// Steps 1 to 3.
DataSet MakeNamedPoints(MeshDraft& draft, NewPoints& points, NumberedLists& lists) {
  DataSet blends;
  {
    ArrayHandle<Int32> ofEdges;
    ArrayHandle<Int32> ofBlends;
    points.OnEdges = MergeEdgePoints(draft, ofEdges);
    blends = MergeBlends(draft, ofBlends);
    PointNumbering numbering{
        FindNamedPoints(draft), draft.OldCount,
        NumberNewPoints(draft, std::exchange(ofEdges, {}), points.OnEdges.GetNumberOfValues(), ofBlends,
                        blends.GetNumberOfPoints())};
    Id corners = 0;
    for (const MeshBatch& batch : draft.Batches) corners += batch.Corners.GetNumberOfValues();
    if (IsWorthATable(corners, draft.PointCount))
      numbering.Table = TabulateNumbers(numbering.Used, draft.OldCount, std::exchange(numbering.OfNew, {}));
    const auto join = [&](MeshList member) {
      std::vector<NamedPoints> parts;
      parts.reserve(draft.Batches.size());
      for (MeshBatch& batch : draft.Batches)
        parts.push_back({std::exchange(batch.*member, {}), batch.HasOnlyOldPoints});
      return JoinNumbered(std::move(parts), numbering);
    };
    points.Kept = numbering.Used.GetOldNumbers();
    points.MeanOffsets = JoinEnds(draft.Batches, &MeshBatch::InnerEnds);
    const ArrayHandle<Int32> ofInner = join(&MeshBatch::InnerPoints);
    if (!draft.Options.IsTrusted) {
      CheckKindsOf(ofInner, points.Kept.GetNumberOfValues() + points.OnEdges.GetNumberOfValues(),
                   "AddInnerPoint takes only the input's points and those on edges, but was given another");
    }
    points.MeanPoints = ofInner;
    lists = {join(&MeshBatch::Corners), join(&MeshBatch::FaceCorners), join(&MeshBatch::Models)};
  }
  const DataSet made = MakePoints(draft.Input, points);
  return blends.GetNumberOfPoints() > 0 ? AppendClouds(made, blends) : made;
}

/// The same where they are the input's own.
DataSet PassAllPoints(MeshDraft& draft, NumberedLists& lists) {
  lists.Corners = TakeJoined(draft.Batches, &MeshBatch::Corners);
  lists.FaceCorners = TakeJoined(draft.Batches, &MeshBatch::FaceCorners);
  const CoordinateSystem& coordinates = draft.Input.GetCoordinateSystem();
  DataSet passed;
  passed.AddCoordinateSystem(coordinates.GetName(), coordinates.GetData().Freeze());
  PassFields(draft.Input, Field::Association::Points, passed);
  return passed;
}

/// A placed point is no other's copy, and its model's global id is not its own.
void DisownModels(Id firstPlaced, DataSet& output) {
  for (const std::vector<Field> fields = output.GetFields(); Field field : fields) {
    field.SetRole(FieldRole::GlobalIds, false);
    output.AddField(field);
  }
  const ArrayHandle<UInt8> flags = output.GetGhostFlags(Field::Association::Points);
  if (flags.GetNumberOfValues() == 0) return;
  for (UInt8& flag : flags.WriteSpan().subspan(static_cast<std::size_t>(firstPlaced))) flag &= UInt8{0xfe};
  output.AddField(output.GetPointField(GhostFieldName).WithData(flags));
}

/// Whether one call has placed points for the cells of later calls to share.
bool SharesPlacedPoints(const MeshDraft& draft) {
  const auto placing = std::ranges::find_if(draft.Batches, [](const MeshBatch& batch) {
    return batch.Places.GetNumberOfValues() > 0 && batch.CellEnds.Count == 0;
  });
  return std::any_of(placing, draft.Batches.end(),
                     [](const MeshBatch& batch) { return batch.CellEnds.Count > 0; });
}

/// Step 4. `picks` rise, and count the `named` points and then the placed ones.
DataSet PickMadePoints(const DataSet& input, bool arePlacedShared, const DataSet& named,
                       const ArrayHandle<Id>& picks, const ArrayHandle<Vec3f_64>& places,
                       const ArrayHandle<Int32>& models) {
  const Id count = picks.GetNumberOfValues();
  const Id namedCount = named.GetNumberOfPoints();
  const CoordinateSystem& old = named.GetCoordinateSystem();
  const auto sources = AllocateArrayHandle<Id>(count);
  const auto place = [&]<typename T>(T) {
    const auto positions = AllocateArrayHandle<Vec<T, 3>>(count);
    const ArrayHandle<Vec3f_64, StorageTagAnyPoints> oldPoints = old.GetPoints();
    ForEachRange(count,
                 [namedCount, from = oldPoints.ReadPortal(), pick = picks.GetReadPointer(),
                  placed = places.GetReadPointer(), model = models.GetReadPointer(),
                  source = sources.GetWritePointer(), to = positions.GetWritePointer()](Id begin, Id end) {
                   for (Id i = begin; i < end; ++i) {
                     const Id own = pick[i] - namedCount;
                     source[i] = own < 0 ? pick[i] : model[own];
                     to[i] = Vec<T, 3>(own < 0 ? from.Get(pick[i]) : placed[own]);
                   }
                 });
    return UnknownArrayHandle(positions);
  };
  DataSet output;
  output.AddCoordinateSystem(
      old.GetName(), old.GetComponentType() == ScalarType::Float32 ? place(Float32{}) : place(Float64{}));
  MapPointFields(named, sources, output);
  const Id firstPlaced = std::ranges::lower_bound(picks.ReadSpan(), namedCount) - picks.ReadSpan().begin();
  if (places.GetNumberOfValues() > 0) DisownModels(firstPlaced, output);
  if (firstPlaced == count) return output;
  if (firstPlaced == 0 && !arePlacedShared) return comm::WithOwnPoints(output);
  // Ranks merge either all their points that are alike or none, so a mix of both kinds needs one rank.
  comm::AskForWhole(input);
  return output;
}

/// Where the faces of each of a batch's cells end.
IndexRun FindFacesOfCells(const MeshBatch& batch) {
  const Id count = batch.CellEnds.Count;
  const std::span<const Id> cells = batch.FaceCells.ReadSpan();
  if (cells.empty()) return batch.FacesOfCells.Count > 0 ? batch.FacesOfCells : IndexRun{count};
  if (cells.back() >= count) throw ErrorBadValue("AddFace was called, but no AddCell followed it");
  const auto ends = AllocateArrayHandle<Id>(count);
  ForEachRange(count, [cells, to = ends.GetWritePointer()](Id begin, Id end) {
    auto face = std::ranges::lower_bound(cells, begin);
    for (Id cell = begin; cell < end; ++cell) {
      while (face != cells.end() && *face == cell) ++face;
      to[cell] = face - cells.begin();
    }
  });
  return {count, AsStored(ends)};
}

/// The offsets of the cells' points and faces.
ArrayHandleIndices JoinCellEnds(MeshDraft& draft, PolyhedronFaces& faces) {
  std::vector<IndexRun> cellEnds;
  std::vector<IndexRun> facesOfCells;
  std::vector<IndexRun> faceEnds;
  for (MeshBatch& batch : draft.Batches) {
    facesOfCells.push_back(FindFacesOfCells(batch));
    faceEnds.push_back(std::exchange(batch.FaceEnds, {}));
    cellEnds.push_back(std::exchange(batch.CellEnds, {}));
  }
  if (std::ranges::any_of(faceEnds, &IndexRun::Count))
    faces = {{}, JoinOffsets(std::move(facesOfCells)), JoinOffsets(std::move(faceEnds)), {}};
  return JoinOffsets(std::move(cellEnds));
}

UnknownCellSet MakeAlikeCells(UInt8 shape, Id cellCount, Id pointCount, const ArrayHandle<Int32>& corners) {
  const CellTypeInfo type = GetCellTypeInfo(shape);
  if (corners.GetNumberOfValues() != cellCount * type.PointCount) {
    throw ErrorBadValue(fmt::format("the new mesh's OnlyShape is a {}, but its {} cells have {} points",
                                    type.Name, cellCount, corners.GetNumberOfValues()));
  }
  CellSetSingleType<> cells;
  cells.Fill(pointCount, shape, type.PointCount, corners);
  return cells;
}

bool CanBePolygonal(const CellSet& cells) {
  return std::ranges::all_of(cells.GetShapeCounts(),
                             [](const ShapeCount& count) { return count.Shape <= CELL_SHAPE_QUAD; });
}

}  // namespace

ArrayHandleIndices JoinEnds(const std::vector<MeshBatch>& batches, ArrayHandle<Id> MeshBatch::*ends) {
  std::vector<IndexRun> runs;
  runs.reserve(batches.size());
  for (const MeshBatch& batch : batches)
    runs.push_back({(batch.*ends).GetNumberOfValues(), AsStored(batch.*ends)});
  return JoinOffsets(std::move(runs));
}

DataSet FinishDraft(MeshDraft draft, NewPoints& points) {
  DataSet& input = draft.Input;
  const NewMeshOptions& options = draft.Options;
  if (input.GetNumberOfCoordinateSystems() == 0) input.AddCoordinateSystem({});
  Id cellCount = 0;
  for (const MeshBatch& batch : draft.Batches) cellCount += batch.CellEnds.Count;
  const bool isMixed = options.OnlyShape == CELL_SHAPE_EMPTY;
  const bool arePlacedShared = SharesPlacedPoints(draft);
  PolyhedronFaces faces;
  const ArrayHandleIndices offsets = isMixed ? JoinCellEnds(draft, faces) : ArrayHandleIndices();

  NumberedLists lists;
  const bool addsPoints = draft.PointCount > draft.OldCount;
  const bool drops = options.Unused == UnusedPoints::Drop;
  DataSet output = addsPoints || drops ? MakeNamedPoints(draft, points, lists) : PassAllPoints(draft, lists);
  const ArrayHandle<Vec3f_64> places = TakeJoined(draft.Batches, &MeshBatch::Places);
  if (places.GetNumberOfValues() > 0 || (addsPoints && drops && !options.IsTrusted)) {
    const Id named = output.GetNumberOfPoints();
    CheckKindsOf(lists.Models, named, "AddPoint cannot take its fields from a point that AddPoint has made");
    const Id all = named + places.GetNumberOfValues();
    const ArrayHandle<Id> picks =
        drops ? NumberUsedPoints({lists.Corners, lists.FaceCorners}, all) : Snapshot(ArrayHandleIndex(all));
    if (all > named || picks.GetNumberOfValues() < all)
      output = PickMadePoints(input, arePlacedShared, output, picks, places, lists.Models);
  }

  const Id pointCount = output.GetCoordinateSystem().GetNumberOfPoints();
  if (isMixed) {
    if (!faces.IsEmpty()) faces.Connectivity = lists.FaceCorners;
    CellSetExplicit<> cells;
    cells.Fill(pointCount, TakeJoined(draft.Batches, &MeshBatch::Shapes), lists.Corners, offsets, faces);
    output.SetCellSet(options.IsTrusted ? UnknownCellSet(cells) : SimplifyCells(cells));
  } else {
    output.SetCellSet(MakeAlikeCells(options.OnlyShape, cellCount, pointCount, lists.Corners));
  }
  const ArrayHandle<Id> sources = TakeJoined(draft.Batches, &MeshBatch::Sources);
  if (sources.GetNumberOfValues() == cellCount) MapCellFields(input, sources, output);
  PassFields(input, Field::Association::WholeDataSet, output);
  output.SetHasJumps(input.HasJumps());
  return input.IsPolygonal() && CanBePolygonal(output.GetCellSet()) ? AsPolygonal(output) : output;
}

}  // namespace vizlet::cont::detail
