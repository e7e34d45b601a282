#include "engine/server/Counted.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>

#include <vizlet/cont/Components.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::engine {
namespace {

/// The points and the cells that count; unset where all do.
struct CountedIds {
  std::optional<cont::ArrayHandle<Id>> Points;
  std::optional<cont::ArrayHandle<Id>> Cells;

  const std::optional<cont::ArrayHandle<Id>>& Get(bool ofCells) const { return ofCells ? Cells : Points; }
};

void ReadCellPoints(const cont::DataSet& leaf, Id cell, std::vector<Id>& points) {
  points.resize(static_cast<std::size_t>(leaf.GetCellSet().GetNumberOfPointsInCell(cell)));
  leaf.GetCellSet().GetCellPointIds(cell, points.data());
}

cont::ArrayHandle<Id> ListPointsOfCells(const cont::DataSet& leaf, const cont::ArrayHandle<Id>& cells) {
  cont::ArrayHandle<UInt8> isUsed;
  isUsed.AllocateAndFill(leaf.GetNumberOfPoints(), 0);
  cont::ForEachRange(cells.GetNumberOfValues(),
                     [&, ids = cells.ReadSpan().data(), flags = isUsed.WriteSpan().data()](Id begin, Id end) {
                       std::vector<Id> points;
                       for (Id i = begin; i < end; ++i) {
                         ReadCellPoints(leaf, ids[i], points);
                         for (const Id point : points)
                           std::atomic_ref(flags[point]).store(1, std::memory_order_relaxed);
                       }
                     });
  return cont::ListIf(isUsed, [](UInt8 flag) { return flag != 0; });
}

CountedIds FindCounted(const cont::DataSet& leaf) {
  CountedIds counted;
  if (leaf.GetNumberOfCells() == 0) return counted;
  if (const cont::ArrayHandle<bool> visible = cont::FindVisibleCells(leaf); visible.GetNumberOfValues() > 0) {
    counted.Cells = cont::ListTrue(visible);
    counted.Points = ListPointsOfCells(leaf, *counted.Cells);
  } else if (leaf.GetCellSet().GetKind() != cont::CellSetKind::Structured && !leaf.IsPolygonal()) {
    const cont::ArrayHandle<Id> used = leaf.GetCellSet().GetConnectivity().CastAndCall([&](const auto& ids) {
      return cont::UsedPoints(std::vector{ids}, leaf.GetNumberOfPoints()).GetOldNumbers();
    });
    if (used.GetNumberOfValues() < leaf.GetNumberOfPoints()) counted.Points = used;
  }
  return counted;
}

/// Reads one component of a field, or its magnitude.
class SpotValues {
public:
  SpotValues(const cont::Field& field, IdComponent component)
      : field_(field),
        bytes_(field.GetData().GetBuffer().Lend()),
        weights_(cont::WeighSquares(field)),
        component_(component) {}

  Float64 operator()(Id index) const {
    const IdComponent width = field_.GetNumberOfComponents();
    return cont::CallWithScalarType(field_.GetComponentType(), [&]<typename T>(T) {
      const T* values = static_cast<const T*>(bytes_.get()) + index * width;
      if (component_ >= 0) return static_cast<Float64>(values[component_]);
      Float64 square = 0;
      for (IdComponent i = 0; i < width; ++i)
        square +=
            (i < 9 ? weights_[i] : 1) * static_cast<Float64>(values[i]) * static_cast<Float64>(values[i]);
      return std::sqrt(square);
    });
  }

private:
  const cont::Field& field_;
  std::shared_ptr<const void> bytes_;
  Vec<Float64, 9> weights_;
  IdComponent component_;
};

/// Gives a point's position, or the mean of a cell's points.
auto MakeLocator(const cont::DataSet& leaf, bool ofCells) {
  const auto coordinates = leaf.GetCoordinateSystem().GetPoints();
  return [&leaf, ofCells, coordinates, portal = coordinates.ReadPortal()](Id index) -> Vec3f_64 {
    if (!ofCells) return portal.Get(index);
    thread_local std::vector<Id> points;
    ReadCellPoints(leaf, index, points);
    Vec3f_64 sum(0);
    for (const Id point : points) sum += portal.Get(point);
    return sum / static_cast<Float64>(points.size());
  };
}

/// The least finite cost of the points or cells that count, and the first that has it; -1 if none has any.
std::pair<Float64, Id> FindCheapest(const cont::DataSet& leaf, bool ofCells,
                                    const std::function<Float64(Id)>& cost) {
  const CountedIds counted = FindCounted(leaf);
  const std::optional<cont::ArrayHandle<Id>>& some = counted.Get(ofCells);
  const Id all = ofCells ? leaf.GetNumberOfCells() : leaf.GetNumberOfPoints();
  const std::pair<Float64, Id> none{std::numeric_limits<Float64>::infinity(), -1};
  std::pair<Float64, Id> best = none;
  std::mutex mutex;
  cont::ForEachRange(some ? some->GetNumberOfValues() : all,
                     [&, ids = some ? some->ReadSpan().data() : nullptr](Id begin, Id end) {
                       std::pair<Float64, Id> own = none;
                       for (Id i = begin; i < end; ++i) {
                         const Id index = ids != nullptr ? ids[i] : i;
                         if (const Float64 one = cost(index); std::isfinite(one) && one < own.first)
                           own = {one, index};
                       }
                       const std::lock_guard lock(mutex);
                       best = std::min(best, own);
                     });
  return best;
}

/// Up to a few dozen of the places that have the value at `index` but for rounding, spread over all of them.
std::vector<Vec3f_64> ListPlacesOf(const cont::DataSet& leaf, bool ofCells, const SpotValues& read,
                                   Id index) {
  const CountedIds counted = FindCounted(leaf);
  const std::optional<cont::ArrayHandle<Id>>& some = counted.Get(ofCells);
  const Id* const ids = some ? some->ReadSpan().data() : nullptr;
  const Id count = some      ? some->GetNumberOfValues()
                   : ofCells ? leaf.GetNumberOfCells()
                             : leaf.GetNumberOfPoints();
  const auto areEqual = cont::AllocateArrayHandle<bool>(count);
  cont::ForEachRange(count, [&, value = read(index), flags = areEqual.WriteSpan().data()](Id begin, Id end) {
    for (Id i = begin; i < end; ++i)
      flags[i] = std::abs(read(ids != nullptr ? ids[i] : i) - value) <= 4e-7 * std::abs(value);
  });
  const cont::ArrayHandle<Id> listed = cont::ListTrue(areEqual);
  const std::span<const Id> equal = listed.ReadSpan();
  const auto locate = MakeLocator(leaf, ofCells);
  std::vector<Vec3f_64> places{locate(index)};
  for (std::size_t i = 0; i < equal.size(); i += equal.size() / 64 + 1)
    places.push_back(locate(ids != nullptr ? ids[equal[i]] : equal[i]));
  return places;
}

Id FindPinned(const cont::DataSet& leaf, const Pin& pin, bool ofCells) {
  const bool isKept =
      pin.Index < pin.Count && pin.Count == (pin.IsCell ? leaf.GetNumberOfCells() : leaf.GetNumberOfPoints());
  if (isKept && pin.IsCell == ofCells) return pin.Index;
  const Vec3f_64 wanted = isKept ? MakeLocator(leaf, pin.IsCell)(pin.Index) : pin.Position;
  const auto locate = MakeLocator(leaf, ofCells);
  return FindCheapest(leaf, ofCells, [&](Id index) { return MagnitudeSquared(locate(index) - wanted); })
      .second;
}

}  // namespace

std::vector<FieldDescription> DescribeCounted(const std::vector<cont::DataSet>& leaves,
                                              const DataDescription* known) {
  std::vector<CountedIds> counted(leaves.size());
  std::ranges::transform(leaves, counted.begin(), FindCounted);
  if (known != nullptr &&
      std::ranges::none_of(counted, [](const auto& ids) { return ids.Points.has_value(); }))
    return known->Fields;
  std::vector<FieldDescription> fields;
  for (std::size_t block = 0; block < leaves.size(); ++block) {
    for (const cont::Field& field : leaves[block].GetFields()) {
      if (!CanColor(field)) continue;
      const std::optional<cont::ArrayHandle<Id>>& ids = counted[block].Get(field.IsCellField());
      Include(DescribeField(ids ? field.WithData(cont::Gather(field.GetData(), *ids)) : field), fields);
    }
  }
  return fields;
}

std::optional<Mark> FindMark(const std::vector<cont::DataSet>& leaves, const Spot& spot) {
  const bool isPinned = spot.Where == Spot::Rule::Pinned;
  const Float64 sign = spot.Where == Spot::Rule::Greatest ? -1 : 1;
  std::optional<Mark> best;
  for (std::size_t block = 0; block < leaves.size(); ++block) {
    if (std::ranges::count(spot.Hidden, block) > 0) continue;
    const cont::DataSet& leaf = leaves[block];
    const cont::Field* field = leaf.FindField(spot.Field, spot.Place);
    if (field == nullptr) field = leaf.FindField(spot.Field, cont::Field::Association::Any);
    if (field == nullptr || !CanColor(*field) || spot.Component >= field->GetNumberOfComponents() ||
        field->GetNumberOfValues() == 0 || (isPinned && block != spot.Pinned.Block))
      continue;
    const SpotValues read(*field, spot.Component);
    const bool ofCells = field->IsCellField();
    const Id index = isPinned ? FindPinned(leaf, spot.Pinned, ofCells)
                              : FindCheapest(leaf, ofCells, [&](Id one) { return sign * read(one); }).second;
    if (index >= 0 && (!best || sign * read(index) < sign * best->Value))
      best = Mark{spot,
                  isPinned ? std::vector{MakeLocator(leaf, ofCells)(index)}
                           : ListPlacesOf(leaf, ofCells, read, index),
                  read(index)};
  }
  return best;
}

}  // namespace vizlet::engine
