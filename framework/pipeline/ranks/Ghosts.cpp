#include <vizlet/pipeline/ranks/Ghosts.h>

#include <algorithm>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Seams.h>
#include <vizlet/pipeline/ranks/Numbering.h>
#include <vizlet/pipeline/ranks/Slabs.h>

namespace vizlet::pipeline::detail {
namespace {

using cont::DataSet;

constexpr std::array Places{Association::Points, Association::Cells};

/// Sets each ghost flag to `change(index, flag)`. Flags that are then all 0 are removed, unless `keepsZeros`.
template <std::invocable<Id, UInt8> Change>
void ChangeFlags(DataSet& mesh, Association place, bool keepsZeros, const Change& change) {
  const auto old = mesh.GetGhostFlags(place);
  mesh.AddField(cont::GhostFieldName, place,
                Tabulate<UInt8>(CountItems(mesh, place), [&, flag = old.ReadSpan()](Id i) {
                  return change(i, flag.empty() ? UInt8{0} : flag[i]);
                }));
  if (!keepsZeros && !HasGhostFlag(mesh, place, 0xff)) mesh.RemoveField(cont::GhostFieldName, place);
}

/// The points or cells in each layer of a grid.
Id CountPerLayer(const DataSet& grid, Association place) {
  const Slab slab = GetSlab(grid);
  return CountItems(grid, place) / (slab.Last - slab.First + (place == Association::Points ? 1 : 0));
}

/// The cells whose `codes` have the value `wanted` in `bits`. Whole layers of a grid stay a grid, and a point
/// that no cell used stays unless it is flagged as another rank's.
DataSet KeepCells(const DataSet& mesh, const cont::ArrayHandle<UInt8>& codes, UInt8 bits, UInt8 wanted) {
  const Ids kept = cont::ListIf(codes, [=](UInt8 code) { return (code & bits) == wanted; });
  const std::span<const Id> cells = kept.ReadSpan();
  if (std::ssize(cells) == codes.GetNumberOfValues()) return mesh;
  if (mesh.GetCellSet().GetKind() == cont::CellSetKind::Structured) {
    const Id first = GetSlab(mesh).First;
    const Id size = CountPerLayer(mesh, Association::Cells);
    if (!cells.empty() && cells.front() % size == 0 && std::ssize(cells) % size == 0 &&
        cells.back() - cells.front() + 1 == std::ssize(cells))
      return CropGrid(mesh, {first + cells.front() / size, first + (cells.back() + 1) / size});
    return cont::ExtractCells(mesh, kept).Data;
  }

  const auto flags = mesh.GetGhostFlags(Association::Points);
  const auto stays = Tabulate<bool>(mesh.GetNumberOfPoints(), [flag = flags.ReadSpan()](Id point) {
    return flag.empty() || (flag[point] & DuplicateBit) == 0;
  });
  const CellPoints pointsOf(mesh.GetCellSet());
  bool* const stay = stays.GetWritePointer();
  for (Id cell = 0; const UInt8 code : codes.ReadSpan()) {
    if ((code & bits) != wanted) pointsOf.ForEach(cell, [stay](Id point) { stay[point] = false; });
    ++cell;
  }
  for (const Id cell : cells) pointsOf.ForEach(cell, [stay](Id point) { stay[point] = true; });
  const Ids points = cont::ListTrue(stays);
  const Ids newPoints = CountFrom(0, mesh.GetNumberOfPoints());
  Id* const newPoint = newPoints.GetWritePointer();
  for (Id next = 0; const Id point : points.ReadSpan()) newPoint[point] = next++;
  return WithChangedFields({cont::RenumberPoints(cont::GatherCells(mesh.GetCellSet(), kept), newPoints,
                                                 points.GetNumberOfValues()),
                            cont::GatherPoints(mesh.GetCoordinateSystem(), points)},
                           mesh, [&](const cont::Field& field) {
                             return cont::Gather(field.GetData(), field.IsPointField() ? points : kept);
                           });
}

}  // namespace

PaddedShare::PaddedShare(const DataSet& share, const std::vector<Holding>& holders, IdComponent layers)
    : share_(share),
      layers_(layers),
      isSlab_(AreSlabs(holders)),
      whole_(AddUp(holders)),
      mesh_(WithoutNumbering(share)) {
  isSlab_ ? PadSlab(holders) : PadNumbered();
  unflagged_ = mesh_;
  if (layers == 0) return;
  for (const Association place : Places) {
    const auto owned = GetOwned(place);
    ChangeFlags(mesh_, place, true, [isOwned = owned.ReadSpan()](Id i, UInt8 flag) {
      return isOwned[i] != 0 ? flag : flag | DuplicateBit;
    });
  }
}

void PaddedShare::PadSlab(const std::vector<Holding>& holders) {
  wholeExtent_ = holders[0].Extent;
  wholeExtent_.PointDimensions[GetSlabAxis(wholeExtent_.PointDimensions)] =
      GetSlab(holders.back().Extent).Last - GetSlab(holders[0].Extent).First + 1;
  if (layers_ == 0) return;
  const bool holds = share_.GetNumberOfPoints() > 0;
  std::map<int, DataSet> slabs;
  for (const Holding& holder : holders) {
    if (!holds || holder.Rank == comm::GetRank()) continue;
    const Slab theirs = GetSlab(holder.Extent);
    const Slab wanted = Slab{theirs.First - layers_, theirs.Last + layers_}.Within(GetSlab(share_));
    if (!wanted.IsEmpty()) slabs[holder.Rank] = CropGrid(share_, wanted);
  }
  slabs = comm::Exchange(slabs);
  if (!holds) return;
  slabs[comm::GetRank()] = share_;
  std::vector<DataSet> parts;
  parts.reserve(slabs.size());
  for (const auto& slab : slabs) parts.push_back(slab.second);
  mesh_ = JoinSlabs(parts);
}

void PaddedShare::PadNumbered() {
  numbered_ = share_;
  // The holders' counts are from before the stitching.
  whole_ = {};
  for (int rank = 0; const cont::Piece& part :
                     comm::AllGather(cont::Piece{CountOwnedPoints(share_), share_.GetNumberOfCells()})) {
    if (rank++ == comm::GetRank()) firstCell_ = whole_.Cells;
    whole_ = {whole_.Points + part.Points, whole_.Cells + part.Cells};
  }
  if (layers_ == 0) return;
  numbered_.AddCellField(CellIdName, GetGlobalIds(Association::Cells));
  std::vector<DataSet> parts = FetchLayers(numbered_, layers_);
  parts.insert(parts.begin(), numbered_);
  const Assembly padded(parts);
  const auto listOwn = [](const Ids& sources, Id count) {
    return ListIf(sources.GetNumberOfValues(),
                  [count, source = sources.GetReadPointer()](Id i) { return source[i] < count; });
  };
  ownPoints_ = listOwn(padded.PointSources, share_.GetNumberOfPoints());
  ownCells_ = listOwn(padded.CellSources, share_.GetNumberOfCells());
  numbered_ = padded.Mesh;
  mesh_ = WithoutNumbering(numbered_);
}

Ids PaddedShare::GetGlobalIds(Association place) const {
  if (CountItems(mesh_, place) == 0) return {};
  if (isSlab_)
    return CountFrom((GetSlab(mesh_).First - GetSlab(wholeExtent_).First) * CountPerLayer(mesh_, place),
                     CountItems(mesh_, place));
  if (place == Association::Points) return GetIds(numbered_, PointIdName);
  return numbered_.HasCellField(CellIdName) ? GetIds(numbered_, CellIdName)
                                            : CountFrom(firstCell_, mesh_.GetNumberOfCells());
}

cont::ArrayHandle<UInt8> PaddedShare::GetOwned(Association place) const {
  const Id count = CountItems(mesh_, place);
  const bool isPoints = place == Association::Points;
  if (count == 0) return {};
  if (isSlab_) {
    // The layer of points between two slabs is the lower one's.
    const Slab own = GetSlab(share_);
    const Id start = GetSlab(mesh_).First;
    const Id first = (own.First - start + (isPoints && own.First > GetSlab(wholeExtent_).First ? 1 : 0)) *
                     CountPerLayer(mesh_, place);
    const Id end = (own.Last - start + (isPoints ? 1 : 0)) * CountPerLayer(mesh_, place);
    return Tabulate<UInt8>(count, [=](Id i) { return i >= first && i < end; });
  }
  auto inShare = isPoints ? share_.GetField(OwnedName).GetData().GetComponents<UInt8>()
                          : MakeFlags(share_.GetNumberOfCells(), 1);
  if (layers_ == 0) return inShare;
  auto owned = MakeFlags(count, 0);
  UInt8* const to = owned.GetWritePointer();
  for (const UInt8* from = inShare.GetReadPointer();
       const Id item : (isPoints ? ownPoints_ : ownCells_).ReadSpan())
    to[item] = *from++;
  return owned;
}

Id PaddedShare::CountWhole(Association place) const {
  return place == Association::Points ? whole_.Points : whole_.Cells;
}

DataSet PaddedShare::WithOrigins(DataSet leaf) const {
  if (layers_ == 0) return WithIds(leaf);
  for (const Association place : Places) {
    if (const cont::Field* flags = unflagged_.FindField(cont::GhostFieldName, place)) {
      leaf.AddField(*flags);
    } else {
      leaf.RemoveField(cont::GhostFieldName, place);
    }
  }
  leaf.AddCellField(CellOwnedName, GetOwned(Association::Cells));
  return WithIds(leaf);
}

DataSet PaddedShare::WithIds(DataSet mesh) const {
  // Only explicit points can coincide, so a regular grid needs no ids to tell them apart.
  if (!isSlab_ || mesh.GetCoordinateSystem().GetKind() == cont::CoordinatesKind::Explicit)
    mesh.AddPointField(PointIdName, GetGlobalIds(Association::Points));
  if (share_.HasCellField(CellIdName)) mesh.AddCellField(CellIdName, GetGlobalIds(Association::Cells));
  return mesh;
}

DataSet PaddedShare::Trim(const DataSet& result) const {
  if (layers_ == 0) return result;
  DataSet trimmed =
      isSlab_ ? CropGrid(result, GetSlab(share_))
              : WithChangedFields(
                    {share_.GetCellSet(), cont::GatherPoints(result.GetCoordinateSystem(), ownPoints_)},
                    result, [&](const cont::Field& field) {
                      return cont::Gather(field.GetData(), field.IsPointField() ? ownPoints_ : ownCells_);
                    });
  for (const Association place : Places) {
    if (!trimmed.HasField(cont::GhostFieldName, place)) continue;
    const auto given = share_.GetGhostFlags(place);
    ChangeFlags(trimmed, place, given.GetNumberOfValues() > 0, [old = given.ReadSpan()](Id i, UInt8 flag) {
      return (flag & ~DuplicateBit) | (old.empty() ? 0 : old[i] & DuplicateBit);
    });
  }
  return trimmed;
}

DataSet DropGhosts(const DataSet& result, const DataSet& source) {
  if (result.GetNumberOfCoordinateSystems() == 0) return result;
  if (const cont::Field* owned = result.FindField(CellOwnedName, Association::Cells))
    return KeepCells(result, owned->GetData().GetComponents<UInt8>(), 0xff, 1);
  DataSet own = KeepCells(result, result.GetGhostFlags(Association::Cells), DuplicateBit, 0);
  for (const Association place : Places) {
    if (own.HasField(cont::GhostFieldName, place))
      ChangeFlags(own, place, source.HasField(cont::GhostFieldName, place),
                  [](Id, UInt8 flag) { return flag & ~DuplicateBit; });
  }
  return own;
}

}  // namespace vizlet::pipeline::detail
