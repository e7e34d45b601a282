// Most series keep their numbering, which a sum of hashes shows at once. Otherwise the first rank gathers the
// cells and ids of both steps. It pairs points by their ids, or by their places if those are only shuffled,
// or as the corners of cells with the same id, or in order. It then pairs cells that have the same shape and
// points. If any is left over, it is another mesh.
#include "statistics/SameMesh.h"

#include <bit>
#include <numeric>

#include <vizlet/vizlet.h>

namespace vizlet::measure {

/// The whole block, in the order of its numbers.
struct MeshInStep::Skeleton {
  std::vector<Id> PointIds;
  std::vector<Id> CellIds;
  /// Each cell's shape, and then its points.
  std::vector<std::vector<Id>> Cells;
};

namespace {

using Association = cont::Field::Association;
/// For each point or cell of the reference, its partner; nothing if one has none.
using Pairing = std::optional<std::vector<Id>>;

/// SplitMix64's mixing step.
UInt64 Stir(UInt64 hash, Id value) {
  hash += static_cast<UInt64>(value) + 0x9e3779b97f4a7c15;
  hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9;
  hash = (hash ^ hash >> 27) * 0x94d049bb133111eb;
  return hash ^ hash >> 31;
}

struct HashPlace : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn place, FieldOut hash);

  void operator()(const Vec3f_64& place, Id& hash) const {
    hash = 0;
    // Adding 0 takes the sign from -0.
    for (const Float64 along : place)
      hash = static_cast<Id>(Stir(static_cast<UInt64>(hash), std::bit_cast<Id>(along + 0.0)));
  }
};

template <std::invocable<Id> Hash>
UInt64 SumOwned(const cont::ArrayHandle<UInt8>& owned, const Hash& hash) {
  const cont::Chunks chunks(owned.GetNumberOfValues(), 4096);
  std::vector<UInt64> sums(static_cast<std::size_t>(chunks.GetNumberOfChunks()));
  cont::ForEachTask(chunks.GetNumberOfChunks(), [&, isOwned = owned.GetReadPointer()](Id chunk) {
    UInt64 sum = 0;
    for (Id i = chunks.Begin(chunk); i < chunks.End(chunk); ++i) sum += isOwned[i] != 0 ? hash(i) : 0;
    sums[static_cast<std::size_t>(chunk)] = sum;
  });
  return std::accumulate(sums.begin(), sums.end(), UInt64{0});
}

/// How surely a field tells points or cells apart for good; 0 if it does not.
int RateAsIds(const cont::Field& field) {
  if (field.GetNumberOfComponents() != 1 || !cont::IsNumeric(field.GetComponentType())) return 0;
  if (field.HasRole(cont::FieldRole::GlobalIds)) return 4;
  if (field.HasRole(cont::FieldRole::PedigreeIds)) return 3;
  std::string name = Lowered(field.GetName());
  std::erase_if(name, [](char c) { return c == '_' || c == ' ' || c == '-'; });
  if (name.ends_with('s')) name.pop_back();
  if (name.find("global") != std::string::npos && name.ends_with("id")) return field.HoldsLabels() ? 2 : 0;
  for (const char* known : {"id", "nodeid", "particleid", "elementid"}) {
    if (name == known) return field.HoldsLabels() ? 1 : 0;
  }
  return 0;
}

template <std::totally_ordered Key>
std::vector<std::size_t> SortByKey(const std::vector<Key>& keys) {
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) -> const Key& { return keys[i]; });
  return order;
}

/// Equal keys are paired in their order.
template <std::totally_ordered Key>
Pairing PairByKey(const std::vector<Key>& reference, const std::vector<Key>& keys) {
  std::vector<Id> partners(keys.size());
  const std::vector<std::size_t> order = SortByKey(keys);
  for (auto partner = order.begin(); const std::size_t own : SortByKey(reference)) {
    if (reference[own] != keys[*partner]) return std::nullopt;
    partners[own] = static_cast<Id>(*partner++);
  }
  return partners;
}

/// Ids that repeat, as those of a material or of a discontinuous mesh's points do, tell nothing apart.
bool TellApart(const std::vector<Id>& reference, const std::vector<Id>& ids) {
  std::vector<Id> sorted = reference;
  std::ranges::sort(sorted);
  return !reference.empty() && !ids.empty() && std::ranges::adjacent_find(sorted) == sorted.end();
}

std::vector<Id> CountUpTo(Id count) {
  std::vector<Id> numbers(static_cast<std::size_t>(count));
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

Pairing PairCorners(const std::vector<std::vector<Id>>& reference, const std::vector<std::vector<Id>>& cells,
                    const std::vector<Id>& partners, Id pointCount) {
  std::vector<Id> points = CountUpTo(pointCount);
  for (std::size_t cell = 0; cell < reference.size(); ++cell) {
    const std::vector<Id>& partner = cells[static_cast<std::size_t>(partners[cell])];
    if (partner.size() != reference[cell].size()) return std::nullopt;
    for (std::size_t i = 1; i < partner.size(); ++i)
      points[static_cast<std::size_t>(reference[cell][i])] = partner[i];
  }
  return points;
}

/// Gives the reference's cells the other step's points, and takes away the order of every cell's points.
void MakeComparable(std::vector<std::vector<Id>>& reference, std::vector<std::vector<Id>>& cells,
                    const std::vector<Id>& partnersOfPoints) {
  for (std::vector<Id>& cell : reference) {
    for (Id& point : std::span(cell).subspan(1)) point = partnersOfPoints[static_cast<std::size_t>(point)];
    std::sort(cell.begin() + 1, cell.end());
  }
  for (std::vector<Id>& cell : cells) std::sort(cell.begin() + 1, cell.end());
}

}  // namespace

MeshInStep::MeshInStep(const cont::DataSet& block)
    : mesh_(block),
      points_(ListItems(Association::Points)),
      cells_(ListItems(Association::Cells)),
      signature_(Sign()) {
  if (block.GetNumberOfPoints() > 0 && points_.Ids.GetNumberOfValues() == 0 &&
      block.GetCellSet().GetKind() != cont::CellSetKind::Structured) {
    cont::Invoker{}(HashPlace{}, block.GetCoordinateSystem().GetPoints(), places_);
    const Id* const hashes = places_.GetReadPointer();
    const Id* const numbers = points_.Numbers.GetReadPointer();
    placesInAnyOrder_ = SumOwned(points_.Owned, [&](Id i) { return static_cast<UInt64>(hashes[i]); });
    placesInOrder_ =
        SumOwned(points_.Owned, [&](Id i) { return Stir(static_cast<UInt64>(hashes[i]), numbers[i]); });
  }
  placesInAnyOrder_ = comm::AllReduce(placesInAnyOrder_, std::plus());
  placesInOrder_ = comm::AllReduce(placesInOrder_, std::plus());
}

MeshInStep::Items MeshInStep::ListItems(Association place) const {
  Items items{comm::GetGlobalIds(mesh_, place),
              comm::GetOwned(mesh_, place),
              {},
              comm::AllReduce(comm::CountWhole(mesh_, place), std::ranges::max),
              {}};
  for (int best = 0; const cont::Field& field : mesh_.GetFields()) {
    const int rating = field.GetAssociation() == place ? RateAsIds(field) : 0;
    if (rating <= best) continue;
    best = rating;
    items.Ids = field.GetData().ConvertTo(cont::ScalarType::Int64).GetComponents<Id>();
  }
  return items;
}

UInt64 MeshInStep::Sign() const {
  UInt64 sum = 0;
  for (const Items* items : {&points_, &cells_}) {
    if (items->Ids.GetNumberOfValues() == 0) continue;
    sum +=
        SumOwned(items->Owned,
                 [salt = UInt64{items == &points_}, numbers = items->Numbers.GetReadPointer(),
                  ids = items->Ids.GetReadPointer()](Id i) { return Stir(Stir(salt, numbers[i]), ids[i]); });
  }
  const cont::UnknownCellSet& cells = mesh_.GetCellSet();
  if (cells.GetNumberOfCells() > 0 && cells.GetKind() == cont::CellSetKind::Structured) {
    const Id3 size = comm::GetWholeExtent(mesh_).PointDimensions;
    sum += SumOwned(cells_.Owned, [hash = Stir(Stir(2, size[0]), size[1])](Id) { return hash; });
  } else if (cells.GetNumberOfCells() > 0) {
    const cont::ArrayHandle<UInt8> shapes = cells.GetShapes();
    const cont::ArrayHandleIndices offsets = cells.GetOffsets();
    const cont::ArrayHandleIndices connectivity = cells.GetConnectivity();
    sum += SumOwned(cells_.Owned, [shape = shapes.GetReadPointer(), offset = offsets.ReadPortal(),
                                   ids = connectivity.ReadPortal(), cell = cells_.Numbers.GetReadPointer(),
                                   point = points_.Numbers.GetReadPointer()](Id i) {
      UInt64 hash = Stir(Stir(3, cell[i]), shape[i]);
      for (Id at = offset.Get(i); at < offset.Get(i + 1); ++at) hash = Stir(hash, point[ids.Get(at)]);
      return hash;
    });
  }
  return comm::AllReduce(sum, std::plus());
}

MeshInStep::Skeleton MeshInStep::GatherSkeleton(bool goesByPlace) const {
  const auto gatherIds = [](const Items& items, const cont::ArrayHandle<Id>& own) {
    std::vector<Id> all;
    for (const auto& [numbers, ids] : comm::Gather(std::pair(items.Numbers, own))) {
      if (ids.GetNumberOfValues() > 0) all.resize(static_cast<std::size_t>(items.Total));
      for (const Id* number = numbers.GetReadPointer(); const Id id : ids.ReadSpan())
        all[static_cast<std::size_t>(*number++)] = id;
    }
    return all;
  };
  Skeleton whole{gatherIds(points_, goesByPlace ? places_ : points_.Ids), gatherIds(cells_, cells_.Ids), {}};
  const cont::UnknownCellSet& cells = mesh_.GetCellSet();
  std::vector<std::vector<Id>> own;
  const Id* const numbers = points_.Numbers.GetReadPointer();
  for (Id cell = 0; cell < cells.GetNumberOfCells(); ++cell) {
    std::vector<Id>& row =
        own.emplace_back(static_cast<std::size_t>(1 + cells.GetNumberOfPointsInCell(cell)));
    row[0] = cells.GetCellShape(cell);
    cells.GetCellPointIds(cell, row.data() + 1);
    for (Id& point : std::span(row).subspan(1)) point = numbers[point];
  }
  for (auto& [places, rows] : comm::Gather(std::pair(cells_.Numbers, std::move(own)))) {
    whole.Cells.resize(static_cast<std::size_t>(cells_.Total));
    for (const Id* place = places.GetReadPointer(); std::vector<Id> & row : rows)
      whole.Cells[static_cast<std::size_t>(*place++)] = std::move(row);
  }
  return whole;
}

bool MeshInStep::Match(const MeshInStep& reference) {
  if (points_.Total != reference.points_.Total || cells_.Total != reference.cells_.Total) return false;
  const bool isShuffled =
      placesInAnyOrder_ == reference.placesInAnyOrder_ && placesInOrder_ != reference.placesInOrder_;
  if (signature_ == reference.signature_ && !isShuffled) {
    for (const auto& [own, other] : {std::pair(&points_, &reference.points_), {&cells_, &reference.cells_}}) {
      if (!comm::AllReduce(std::ranges::equal(own->Numbers.ReadSpan(), other->Numbers.ReadSpan()),
                           std::logical_and()))
        own->Wanted = other->Numbers;
    }
    return true;
  }

  Skeleton before = reference.GatherSkeleton(isShuffled);
  Skeleton now = GatherSkeleton(isShuffled);
  const auto pairAll = [&]() -> std::vector<std::vector<Id>> {
    const bool cellsHaveIds = TellApart(before.CellIds, now.CellIds);
    Pairing cells = cellsHaveIds ? PairByKey(before.CellIds, now.CellIds) : std::nullopt;
    // Many writers number the cells of a point cloud anew in each step, so ids of points come first.
    const Pairing points = TellApart(before.PointIds, now.PointIds) ? PairByKey(before.PointIds, now.PointIds)
                           : cells        ? PairCorners(before.Cells, now.Cells, *cells, points_.Total)
                           : cellsHaveIds ? std::nullopt
                                          : Pairing(CountUpTo(points_.Total));
    if (!points) return {};
    MakeComparable(before.Cells, now.Cells, *points);
    cells = PairByKey(before.Cells, now.Cells);
    if (!cells) return {};
    return {*points, *cells};
  };
  const std::vector<std::vector<Id>> partners =
      comm::Broadcast(comm::GetRank() == 0 ? pairAll() : std::vector<std::vector<Id>>());
  if (partners.empty()) return false;
  const auto pick = [](const std::vector<Id>& all, const Items& items) {
    return cont::Gather(cont::make_ArrayHandle(all, CopyFlag::On), items.Numbers).GetComponents<Id>();
  };
  points_.Wanted = pick(partners[0], reference.points_);
  cells_.Wanted = pick(partners[1], reference.cells_);
  return true;
}

cont::UnknownArrayHandle MeshInStep::Align(const cont::Field& field) const {
  const Items& items = field.IsPointField() ? points_ : cells_;
  if (field.IsWholeDataSetField() || !items.Wanted) return field.GetData();
  if (comm::GetNumberOfRanks() == 1) return cont::Gather(field.GetData(), *items.Wanted);
  const std::span<const Id> wanted = items.Wanted->ReadSpan();
  std::vector<Id> rising(wanted.begin(), wanted.end());
  std::ranges::sort(rising);
  rising.erase(std::unique(rising.begin(), rising.end()), rising.end());
  std::vector<Id> rows(wanted.size());
  std::ranges::transform(wanted, rows.begin(), [&](Id number) {
    return std::ranges::lower_bound(rising, number) - rising.begin();
  });
  return cont::Gather(comm::FetchValues(field.GetData(), items.Numbers,
                                        cont::make_ArrayHandleMove(std::move(rising)), items.Total),
                      cont::make_ArrayHandleMove(std::move(rows)));
}

}  // namespace vizlet::measure
