#include <vizlet/cont/Subset.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include <fmt/core.h>

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Winding.h>
#include <vizlet/cont/array/ArrayValues.h>
#include <vizlet/cont/array/Offsets.h>
#include <vizlet/cont/data/detail/JoinOverCells.h>
#include <vizlet/cont/detail/GpuMeshes.h>

namespace vizlet::cont {
namespace {

/// Where each chunk's output starts, and then the total, from `count(begin, end)` of each.
template <std::invocable<Id, Id> Count>
std::vector<Id> FindStarts(const Chunks& chunks, const Count& count) {
  std::vector<Id> starts(static_cast<std::size_t>(chunks.GetNumberOfChunks()) + 1);
  ForEachTask(chunks.GetNumberOfChunks(), [&, start = starts.data()](Id chunk) {
    start[chunk] = count(chunks.Begin(chunk), chunks.End(chunk));
  });
  CountsToOffsets(starts);
  return starts;
}

/// Calls `function` with a value of the narrowest index type that holds `largest`.
decltype(auto) WithIndexType(Id largest, const auto& function) {
  return FitsNarrowIndices(largest) ? function(Int32{}) : function(Int64{});
}

[[noreturn, gnu::noinline]] void ThrowNoCell(Id id, Id count) {
  throw ErrorBadValue(fmt::format("cannot select cell {} among {} cells", id, count));
}

Id Checked(Id id, Id count) {
  if (static_cast<UInt64>(id) >= static_cast<UInt64>(count)) ThrowNoCell(id, count);
  return id;
}

/// The cells that are picked lie too far apart for the processor to guess, so it is told so many ahead.
constexpr Id PicksAhead = 96;

/// Copies the cells `ids[begin]` up to `ids[end]`, of `Size` points each.
template <Id Size>
void CopyAlike(const Int32* all, Id cellCount, const Id* ids, Id begin, Id end, Int32* to) {
  for (Id i = begin; i < end; ++i) {
    __builtin_prefetch(all + std::clamp<Id>(ids[std::min(i + PicksAhead, end - 1)], 0, cellCount - 1) * Size);
    std::memcpy(to + i * Size, all + Checked(ids[i], cellCount) * Size, Size * sizeof(Int32));
  }
}

template <std::signed_integral Index>
struct Lists {
  ArrayHandleIndices Offsets;
  ArrayHandle<Index> Entries;
};

/// Some of the lists that `offsets` bounds in `entries` or, if that is null, among the places themselves.
template <std::signed_integral Index, std::signed_integral Stored>
Lists<Index> PickListsOnHost(const ArrayHandleIndices& offsets, const Stored* entries,
                             const ArrayHandle<Id>& ids) {
  const Chunks chunks(ids.GetNumberOfValues(), 4096);
  const Id* id = ids.ReadSpan().data();
  const exec::ArrayPortalIndices from = offsets.ReadPortal();
  const std::vector<Id> starts = FindStarts(chunks, [id, from](Id begin, Id end) {
    Id sum = 0;
    for (Id i = begin; i < end; ++i)
      sum += from.Get(Checked(id[i], from.GetNumberOfValues() - 1) + 1) - from.Get(id[i]);
    return sum;
  });
  const Id stored = from.GetNumberOfValues() > 0 ? from.Get(from.GetNumberOfValues() - 1) : 0;
  const auto copy = [=]<typename Offset>(Id begin, Id end, Id next, Id stop, Offset* ends, Index* to) {
    exec::ArrayPortalIndices bounds = from;
    for (Id i = begin; i < end; ++i) {
      const Id first = bounds.Get(id[i]);
      const Id size = bounds.Get(id[i] + 1) - first;
      if (entries == nullptr) {
        std::iota(to + next, to + next + size, static_cast<Index>(first));
      } else if (std::same_as<Index, Stored> && size <= 8 && next + 8 <= stop && first + 8 <= stored) {
        // Always eight, since the processor cannot guess a mixed cell's size. The next list overwrites the
        // rest.
        __builtin_prefetch(entries + bounds.Get(id[std::min(i + PicksAhead, end - 1)]));
        std::memcpy(to + next, entries + first, 8 * sizeof(Index));
      } else {
        for (Id k = 0; k < size; ++k) to[next + k] = static_cast<Index>(entries[first + k]);
      }
      ends[i] = static_cast<Offset>(next += size);
    }
  };
  return WithIndexType(starts.back(), [&]<typename Offset>(Offset) -> Lists<Index> {
    const auto bounds = AllocateArrayHandle<Offset>(chunks.Count + 1);
    const auto picked = AllocateArrayHandle<Index>(starts.back());
    bounds.WriteSpan()[0] = 0;
    ForEachTask(chunks.GetNumberOfChunks(), [&, start = starts.data(), ends = bounds.WriteSpan().data() + 1,
                                             to = picked.WriteSpan().data()](Id chunk) {
      const auto own = copy;
      own(chunks.Begin(chunk), chunks.End(chunk), start[chunk], start[chunk + 1], ends, to);
    });
    return {bounds, picked};
  });
}

/// `PickListsOnHost`, on the device in use.
template <std::signed_integral Index>
Lists<Index> PickLists(const ArrayHandleIndices& offsets, const ArrayHandleIndices* entries,
                       const ArrayHandle<Id>& ids) {
  if (auto* gpu = detail::FindGpuMeshes()) {
    const ArrayHandle<Index> picked;
    return {gpu->PickLists(offsets, entries, ids, detail::AsStored(picked)), picked};
  }
  if (entries == nullptr) return PickListsOnHost<Index, Index>(offsets, nullptr, ids);
  return entries->CastAndCall(
      [&](const auto& typed) { return PickListsOnHost<Index>(offsets, typed.ReadSpan().data(), ids); });
}

/// The point ids of cells that all have as many.
template <std::signed_integral Index>
ArrayHandle<Index> PickAlike(const CellSet& cells, const ArrayHandle<Id>& ids) {
  const Id size = cells.GetNumberOfPointsInCell(0);
  const Id count = cells.GetNumberOfCells();
  auto picked = AllocateArrayHandle<Index>(size * ids.GetNumberOfValues());
  if (auto* gpu = detail::FindGpuMeshes()) {
    gpu->PickAlike(cells, ids, detail::AsStored(picked));
    return picked;
  }
  Index* to = picked.WriteSpan().data();
  const Id* id = ids.ReadSpan().data();
  if (cells.GetKind() == CellSetKind::Structured) {
    ForEachRange(ids.GetNumberOfValues(), [&, to, id, size, count](Id begin, Id end) {
      // Along a row, each corner's id rises with the cell's, so a cell is looked up only in a new row.
      const Id length = detail::GetRowLength(cells);
      Id first = -length;
      Id corners[8] = {};
      for (Id i = begin; i < end; ++i) {
        if (Checked(id[i], count) < first || id[i] >= first + length)
          cells.GetCellPointIds(first = id[i] - id[i] % length, corners);
        for (Id corner = 0; corner < size; ++corner)
          to[i * size + corner] = static_cast<Index>(corners[corner] + id[i] - first);
      }
    });
    return picked;
  }
  const ArrayHandleIndices connectivity = cells.GetConnectivity();
  if constexpr (std::same_as<Index, Int32>) {
    if (connectivity.IsNarrow() && count > 0 && (size == 4 || size == 8)) {
      const Int32* all = make_ArrayHandleOver<Int32>(connectivity.GetBuffer()).ReadSpan().data();
      ForEachRange(ids.GetNumberOfValues(), [=](Id begin, Id end) {
        (size == 4 ? CopyAlike<4> : CopyAlike<8>)(all, count, id, begin, end, to);
      });
      return picked;
    }
  }
  ForEachRange(ids.GetNumberOfValues(), [=, all = connectivity.ReadPortal()](Id begin, Id end) {
    for (Id i = begin; i < end; ++i) {
      const Id first = Checked(id[i], count) * size;
      for (Id k = 0; k < size; ++k) to[i * size + k] = static_cast<Index>(all.Get(first + k));
    }
  });
  return picked;
}

/// Gives `used` the points that stay, if it is not null.
template <std::signed_integral Index>
UnknownCellSet PickCells(const CellSet& cells, const ArrayHandle<Id>& ids, ArrayHandle<Id>* used) {
  const auto countPoints = [&](const std::vector<ArrayHandle<Index>>& lists) {
    if (used == nullptr) return cells.GetNumberOfPoints();
    *used = NumberUsedPoints(lists, cells.GetNumberOfPoints());
    return used->GetNumberOfValues();
  };
  CellSetExplicit<> mixed;
  if (ids.GetNumberOfValues() == 0) {
    mixed.Fill(countPoints({}), {}, {}, {});
    return mixed;
  }
  if (cells.GetKind() != CellSetKind::Explicit) {
    const ArrayHandle<Index> connectivity = PickAlike<Index>(cells, ids);
    const Id pointCount = countPoints({connectivity});
    CellSetSingleType<> alike;
    alike.Fill(pointCount, cells.GetCellShape(0), cells.GetNumberOfPointsInCell(0), connectivity);
    return alike;
  }
  const ArrayHandleIndices connectivity = cells.GetConnectivity();
  const Lists<Index> points = PickLists<Index>(cells.GetOffsets(), &connectivity, ids);
  Lists<Id> faces;
  Lists<Index> corners;
  if (const PolyhedronFaces& all = cells.GetPolyhedronFaces(); !all.IsEmpty()) {
    faces = PickLists<Id>(all.CellOffsets, nullptr, ids);
    corners = PickLists<Index>(all.FaceOffsets, &all.Connectivity, faces.Entries);
  }
  const Id pointCount = countPoints({points.Entries, corners.Entries});
  mixed.Fill(pointCount, Gather(cells.GetShapes(), ids).GetComponents<UInt8>(), points.Entries,
             points.Offsets,
             faces.Entries.GetNumberOfValues() > 0
                 ? PolyhedronFaces{{}, faces.Offsets, corners.Offsets, corners.Entries}
                 : PolyhedronFaces{});
  return mixed;
}

UnknownCellSet PickCells(const CellSet& cells, const ArrayHandle<Id>& ids, ArrayHandle<Id>* used) {
  if (auto* gpu = detail::FindGpuMeshes()) {
    const ArrayHandle<Id> wrong = gpu->ListOutside(ids, cells.GetNumberOfCells());
    if (wrong.GetNumberOfValues() > 0)
      ThrowNoCell(ArrayGetValue(ArrayGetValue(0, wrong), ids), cells.GetNumberOfCells());
  }
  return WithIndexType(cells.GetNumberOfPoints(),
                       [&]<typename Index>(Index) { return PickCells<Index>(cells, ids, used); });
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

}  // namespace

Subset ExtractCells(const DataSet& mesh, const ArrayHandle<Id>& ids, UnusedPoints unused) {
  const bool drops = unused == UnusedPoints::Drop;
  Subset subset;
  subset.Data.SetCellSet(
      TurnUpright(PickCells(mesh.GetCellSet(), ids, drops ? &subset.PointSources : nullptr), mesh));
  subset.Data.SetPolygonal(mesh.IsPolygonal());
  subset.Data.SetHasJumps(mesh.HasJumps());
  if (mesh.GetNumberOfCoordinateSystems() > 0) {
    const CoordinateSystem& all = mesh.GetCoordinateSystem();
    subset.Data.AddCoordinateSystem(drops ? GatherPoints(all, subset.PointSources)
                                    : all.GetKind() == CoordinatesKind::Explicit
                                        ? all
                                        : CoordinateSystem(all.GetName(), all.GetData().Freeze()));
  }
  for (const Field& field : mesh.GetFields()) {
    const bool isPicked = field.IsCellField() || (field.IsPointField() && drops);
    subset.Data.AddField(
        isPicked ? field.WithData(Gather(field.GetData(), field.IsCellField() ? ids : subset.PointSources))
                 : field);
  }
  return subset;
}

UnknownCellSet GatherCells(const CellSet& cells, const ArrayHandle<Id>& ids) {
  return PickCells(cells, ids, nullptr);
}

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

DataSet KeepVisibleCells(const DataSet& mesh, UnusedPoints unused) {
  const ArrayHandle<bool> visible = FindVisibleCells(mesh);
  return visible.GetNumberOfValues() == 0 ? mesh : ExtractCells(mesh, ListTrue(visible), unused).Data;
}

}  // namespace vizlet::cont
