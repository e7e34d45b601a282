// Each rank gets the others' points and cells that lie in its box. It then sees every copy of its own, in the
// order in which one process would, and so all come to the same choice of originals by one process's rules.
#include <algorithm>
#include <unordered_map>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/Append.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Weld.h>
#include <vizlet/cont/detail/Cracks.h>
#include <vizlet/pipeline/ranks/Copies.h>
#include <vizlet/pipeline/ranks/Numbering.h>

namespace vizlet::pipeline::detail {
namespace {

using cont::DataSet;

/// The field of a cloud that has each point's index in its share.
constexpr const char* IndexName = "vizletIndex";
/// The one that has those of `FindLeanings`.
constexpr const char* LeaningName = "vizletLeaning";

/// `items` says where each of `standIns` is.
Copies MakeCopies(Id count, const std::vector<Address>& items, const Ids& standIns) {
  std::vector<std::pair<Id, Address>> copies;
  const int rank = comm::GetRank();
  for (Id item = 0; const Id standIn : standIns.ReadSpan()) {
    if (standIn != item && items[item].Rank == rank) copies.emplace_back(items[item].Index, items[standIn]);
    ++item;
  }
  return {count, copies};
}

void MixIn(std::span<UInt64> keys, const cont::UnknownArrayHandle& values) {
  const auto mix = [&](std::size_t row, std::string_view bytes) {
    keys[row] = keys[row] * 0x9e3779b97f4a7c15 + std::hash<std::string_view>{}(bytes);
  };
  const std::size_t width = values.GetNumberOfComponents();
  if (values.GetComponentType() == cont::ScalarType::String) {
    for (std::size_t index = 0; const std::string& text : values.GetStrings()) mix(index++ / width, text);
    return;
  }
  const auto bytes = cont::make_ArrayHandleOver<char>(values.GetBuffer());
  const std::size_t size = width * GetSize(values.GetComponentType());
  const char* const first = bytes.GetReadPointer();
  for (std::size_t row = 0; row < keys.size(); ++row) mix(row, {first + row * size, size});
}

/// Equal for points with equal values. A filter may have its reasons to make such a point twice, so the
/// second on one rank matches only the second on another.
cont::ArrayHandle<UInt64> HashValues(const DataSet& share, const Ids& points) {
  std::vector<UInt64> keys(points.GetNumberOfValues());
  MixIn(keys, cont::GatherPoints(share.GetCoordinateSystem(), points).GetData());
  for (const cont::UnknownArrayHandle& values : GetArrays(share, Association::Points))
    MixIn(keys, cont::Gather(values, points));
  std::unordered_map<UInt64, UInt64> seen(keys.size());
  for (UInt64& key : keys) key += seen[key]++;
  return cont::make_ArrayHandleMove(std::move(keys));
}

/// Some rising points, with a piece for each of the share's, and what tells whether they are the same as
/// others.
DataSet MakeCloud(const DataSet& share, const Ids& points, Sameness sameness) {
  DataSet cloud(cont::CellSetExplicit<>(), cont::GatherPoints(share.GetCoordinateSystem(), points));
  cloud.AddPointField(IndexName, points);
  std::vector<cont::Piece> pieces = share.GetPieces();
  const std::span<const Id> rising = points.ReadSpan();
  for (Id end = 0; cont::Piece & piece : pieces) {
    const auto first = std::ranges::lower_bound(rising, std::exchange(end, end + piece.Points));
    piece = {std::ranges::lower_bound(rising, end) - first, 0};
  }
  if (pieces.size() > 1) cloud.SetPieces(pieces);
  if (sameness == Sameness::OfValues) {
    cont::Field keys = cont::make_FieldPoint("keys", HashValues(share, points));
    keys.SetRole(cont::FieldRole::GlobalIds);
    cloud.AddField(keys);
    return cloud;
  }
  for (const cont::Field& field : share.GetFields()) {
    const bool isWanted = field.GetName() == cont::GhostFieldName ||
                          field.HasRole(cont::FieldRole::GlobalIds) ||
                          (sameness == Sameness::OfPieces && cont::detail::CanJump(field));
    if (field.IsPointField() && isWanted)
      cloud.AddField(field.WithData(cont::Gather(field.GetData(), points)));
  }
  return cloud;
}

/// The points that may have a copy.
DataSet MakeOwnCloud(const DataSet& share, Sameness sameness, const std::map<int, Ids>& nearOthers) {
  std::vector<Id> points;
  const auto add = [&points](const Ids& near) {
    std::vector<Id> united;
    std::ranges::set_union(points, near.ReadSpan(), std::back_inserter(united));
    points = std::move(united);
  };
  for (const auto& near : nearOthers) add(near.second);
  if (share.GetPieces().size() > 1) add(cont::detail::ListNearOtherPieces(share));
  return MakeCloud(share, cont::make_ArrayHandleMove(std::move(points)), sameness);
}

/// A collective: the twins among all the points that this rank sees. `items` gets where each of those is.
cont::detail::TwinPoints FindTwinsInSight(const DataSet& share, Sameness sameness,
                                          const std::map<int, Ids>& nearOthers, std::vector<Address>& items) {
  std::map<int, DataSet> clouds;
  for (const auto& [rank, points] : nearOthers) clouds[rank] = MakeCloud(share, points, sameness);
  clouds = comm::Exchange(clouds);
  clouds[comm::GetRank()] = MakeOwnCloud(share, sameness, nearOthers);

  items.clear();
  std::vector<DataSet> parts;
  for (auto& [rank, cloud] : clouds) {
    for (const Ids indices = GetIds(cloud, IndexName); const Id index : indices.ReadSpan())
      items.push_back({rank, index});
    cloud.RemoveField(IndexName);
    parts.push_back(cloud);
  }
  DataSet all = cont::Append(parts, {.RecordsPieces = true});
  if (all.GetPieces().size() < 2) return {};
  cont::ArrayHandle<Vec3f_64> leanings;
  if (all.HasPointField(LeaningName)) {
    leanings = all.GetPointField(LeaningName).GetData().AsArrayHandle<cont::ArrayHandle<Vec3f_64>>();
    all.RemoveField(LeaningName);
  }
  return cont::detail::FindTwinPoints(all, leanings);
}

/// Cells as lists of points.
struct CellList {
  std::vector<Id> Indices;
  std::vector<UInt8> Flags;
  std::vector<Id> Offsets{0};
  std::vector<Id> Points;

  void VisitMembers(auto& visit) { visit(Indices, Flags, Offsets, Points); }
  std::span<const Id> GetPoints(std::size_t cell) const {
    return std::span(Points).subspan(Offsets[cell], Offsets[cell + 1] - Offsets[cell]);
  }
  /// Ends a cell whose points have been added.
  void Close(Id index, UInt8 flags) {
    Indices.push_back(index);
    Flags.push_back(flags);
    Offsets.push_back(std::ssize(Points));
  }
};

/// The cells whose points are all marked.
CellList ListMarkedCells(const DataSet& share, const CellPoints& cells, const std::vector<UInt8>& isMarked) {
  const auto flags = share.GetGhostFlags(Association::Cells);
  const Ids found = ListIf(share.GetNumberOfCells(), [&](Id cell) {
    return !cells.AnyOf(cell, [&](Id point) { return isMarked[point] == 0; });
  });
  CellList list;
  for (const UInt8* flag = flags.GetReadPointer(); const Id cell : found.ReadSpan()) {
    cells.ForEach(cell, [&](Id point) { list.Points.push_back(point); });
    list.Close(cell, flag[cell]);
  }
  return list;
}

/// The cells whose points this rank has too, with local ids for global ones.
CellList Localize(const CellList& sent, std::span<const Id> ids) {
  CellList local;
  for (std::size_t cell = 0; cell < sent.Indices.size(); ++cell) {
    if (!std::ranges::all_of(sent.GetPoints(cell),
                             [&](Id id) { return std::ranges::binary_search(ids, id); }))
      continue;
    for (const Id id : sent.GetPoints(cell))
      local.Points.push_back(std::ranges::lower_bound(ids, id) - ids.begin());
    local.Close(sent.Indices[cell], sent.Flags[cell]);
  }
  return local;
}

/// Each rank's cells that may have a copy here or be the original of one.
std::map<int, CellList> CollectCells(const DataSet& share, const std::vector<Bounds>& boxes) {
  const CellPoints cells(share.GetCellSet());
  const Ids pointIds = GetIds(share, PointIdName);
  const std::span<const Id> ids = pointIds.ReadSpan();
  std::map<int, CellList> lists;
  for (const auto& [rank, points] : ListInBoxes(share.GetCoordinateSystem(), boxes)) {
    std::vector<UInt8> isInside(ids.size());
    for (const Id point : points.ReadSpan()) isInside[point] = 1;
    lists[rank] = ListMarkedCells(share, cells, isInside);
    for (Id& point : lists[rank].Points) point = ids[point];
  }
  lists = comm::Exchange(lists);
  for (auto& list : lists) list.second = Localize(list.second, ids);

  // An own cell matters here only if it is a ghost, or the original of an own ghost.
  std::vector<UInt8> isOfGhost(ids.size());
  const auto flags = share.GetGhostFlags(Association::Cells);
  for (Id cell = 0; const UInt8 flag : flags.ReadSpan()) {
    if ((flag & DuplicateBit) != 0) cells.ForEach(cell, [&](Id point) { isOfGhost[point] = 1; });
    ++cell;
  }
  lists[comm::GetRank()] = ListMarkedCells(share, cells, isOfGhost);
  return lists;
}

}  // namespace

PointCopies FindPointCopies(const DataSet& mesh, Sameness sameness, const std::vector<Bounds>& boxes) {
  DataSet share = mesh;
  if (sameness != Sameness::OfValues && mesh.GetGhostFlags(Association::Cells).GetNumberOfValues() > 0)
    share.AddPointField(cont::GhostFieldName, cont::detail::FindGhostPoints(mesh));
  const std::map<int, Ids> nearOthers = ListInBoxes(share.GetCoordinateSystem(), boxes);
  std::vector<Address> items;
  cont::detail::TwinPoints twins = FindTwinsInSight(share, sameness, nearOthers, items);
  const bool hasCracks = sameness == Sameness::OfPieces &&
                         comm::AllReduce(twins.MeetsCracks, std::logical_or()) &&
                         !comm::AllReduce(cont::IsDiscontinuous(mesh), std::logical_or());
  if (hasCracks) {
    share.AddPointField(LeaningName, cont::detail::FindLeanings(mesh));
    twins = FindTwinsInSight(share, sameness, nearOthers, items);
  }
  return {MakeCopies(share.GetNumberOfPoints(), items, twins.OfValues), twins.HasJumps, hasCracks};
}

Copies FindCellCopies(const DataSet& share, const std::vector<Bounds>& boxes) {
  std::vector<Address> items;
  CellList all;
  for (const auto& [rank, list] : CollectCells(share, boxes)) {
    for (std::size_t cell = 0; cell < list.Indices.size(); ++cell) {
      all.Points.insert(all.Points.end(), list.GetPoints(cell).begin(), list.GetPoints(cell).end());
      all.Close(list.Indices[cell], list.Flags[cell]);
      items.push_back({rank, list.Indices[cell]});
    }
  }
  cont::CellSetExplicit<> cells;
  cells.Fill(share.GetNumberOfPoints(), MakeFlags(std::ssize(items), CELL_SHAPE_POLY_VERTEX),
             cont::make_ArrayHandleMove(std::move(all.Points)),
             cont::make_ArrayHandleMove(std::move(all.Offsets)));
  DataSet mesh(cells, share.GetCoordinateSystem());
  mesh.AddCellField(cont::GhostFieldName, all.Flags);
  return MakeCopies(share.GetNumberOfCells(), items, cont::detail::FindTwinCells(mesh));
}

}  // namespace vizlet::pipeline::detail
