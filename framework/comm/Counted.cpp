// Ghost flags say most of it. Two further passes run only where they are needed. If cells are hidden, the
// points that only they use are left out. If cells differ in dimension, all ranks list the places of the
// lower cells' points and find the highest dimension at each. A cell all of whose places have a higher one
// bounds other cells. Where blocks touch, a value that several have at one point counts once.
#include <vizlet/comm/Counted.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

#include <vizlet/comm/Layers.h>
#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/BlockSeams.h>
#include <vizlet/cont/Components.h>
#include <vizlet/cont/data/VisibleCells.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/core/Math.h>

namespace vizlet::comm {
namespace {

/// What any rank has of a block: a bit for each dimension of cells, and these.
constexpr UInt8 DimensionBits = 15;
constexpr UInt8 HidesCellsBit = 16;
constexpr UInt8 HasFloatsBit = 32;

int GetTopDimension(UInt8 traits) {
  return static_cast<int>(std::bit_width<UInt32>(traits & DimensionBits)) - 1;
}

/// Calls `visit(cell, dimension, points)` for each cell that is not hidden.
template <std::invocable<std::size_t, int, std::span<const Id>> Visit>
void ForEachVisibleCell(const cont::DataSet& block, const Visit& visit) {
  const cont::CellSet& cells = block.GetCellSet();
  if (cells.GetNumberOfCells() == 0) return;
  const cont::ArrayHandle<bool> visible = cont::FindVisibleCells(block);
  const cont::ArrayHandle<UInt8> shapes = cells.GetShapes();
  const cont::ArrayHandle<Id> offsets = cells.GetOffsets().Widen();
  const cont::ArrayHandle<Id> connectivity = cells.GetConnectivity().Widen();
  const Id* const offset = offsets.GetReadPointer();
  const Id* const ids = connectivity.GetReadPointer();
  const std::span<const bool> isVisible = visible.ReadSpan();
  for (std::size_t cell = 0; const UInt8 shape : shapes.ReadSpan()) {
    if (isVisible.empty() || isVisible[cell])
      visit(cell, GetCellTypeInfo(shape).Dimension, std::span(ids + offset[cell], ids + offset[cell + 1]));
    ++cell;
  }
}

/// Goes by ownership and flags alone, and gives the block's traits on this rank.
UInt8 ReadFlags(const cont::DataSet& block, Counted& counted) {
  if (block.IsTable()) return 0;
  counted.Points = GetOwned(block, cont::Field::Association::Points);
  counted.Cells = GetOwned(block, cont::Field::Association::Cells);
  if (block.GetNumberOfPoints() == 0) return 0;
  if (const cont::ArrayHandle<UInt8> flags = block.GetGhostFlags(cont::Field::Association::Points);
      flags.GetNumberOfValues() > 0) {
    constexpr UInt8 duplicateOrHidden = cont::DuplicateBit | cont::HiddenPointBit;
    for (UInt8* own = counted.Points.GetWritePointer(); const UInt8 flag : flags.ReadSpan()) {
      if ((flag & duplicateOrHidden) != 0) *own = Counted::Not;
      ++own;
    }
  }
  UInt8 traits =
      block.GetCoordinateSystem().GetComponentType() == cont::ScalarType::Float32 ? HasFloatsBit : 0;
  if (block.GetNumberOfCells() == 0) return traits;
  if (const cont::ArrayHandle<bool> visible = cont::FindVisibleCells(block);
      visible.GetNumberOfValues() > 0) {
    traits |= HidesCellsBit;
    for (UInt8* own = counted.Cells.GetWritePointer(); const bool isVisible : visible.ReadSpan()) {
      if (!isVisible) *own = Counted::Not;
      ++own;
    }
  }
  for (const cont::ShapeCount& found : block.GetCellSet().GetShapeCounts())
    traits |= static_cast<UInt8>(1 << GetCellTypeInfo(found.Shape).Dimension);
  return traits;
}

/// A collective. A point's visible cells may all be on other ranks than its owner.
void LeaveOutPointsOfHiddenCells(const cont::DataSet& block, Counted& counted) {
  const auto count = static_cast<std::size_t>(block.GetNumberOfPoints());
  std::vector<bool> isHidden(count);
  if (block.GetNumberOfCells() > 0) {
    const cont::ArrayHandle<Id> used = block.GetCellSet().GetConnectivity().Widen();
    for (const Id point : used.ReadSpan()) isHidden[static_cast<std::size_t>(point)] = true;
  }
  ForEachVisibleCell(block, [&](std::size_t, int, std::span<const Id> points) {
    for (const Id point : points) isHidden[static_cast<std::size_t>(point)] = false;
  });
  const cont::ArrayHandle<Id> globalIds = GetGlobalIds(block, cont::Field::Association::Points);
  const std::span<const Id> ids = globalIds.ReadSpan();
  const std::span<UInt8> counts = counted.Points.WriteSpan();
  std::vector<Id> seen;
  for (std::size_t point = 0; point < count; ++point) {
    if (!isHidden[point] && counts[point] == Counted::Not) seen.push_back(ids[point]);
  }
  for (const Id id : AllGatherJoined(seen)) {
    const auto found = std::ranges::lower_bound(ids, id);
    if (found != ids.end() && *found == id) isHidden[static_cast<std::size_t>(found - ids.begin())] = false;
  }
  for (std::size_t point = 0; point < count; ++point) {
    if (isHidden[point]) counts[point] = Counted::Not;
  }
}

struct HashOfPlace {
  std::size_t operator()(const Vec3f_64& place) const {
    const std::hash<Float64> hash;
    return (hash(place[0]) * 31 + hash(place[1])) * 31 + hash(place[2]);
  }
};

/// A collective, for blocks whose cells are not all of the dimension `top`.
void MarkBoundaries(std::span<const cont::DataSet> blocks, const std::vector<UInt8>& traits, int top,
                    std::vector<Counted>& counted) {
  // A patch in floats and its solid in doubles meet only when both are rounded.
  const bool rounds = std::ranges::any_of(traits, [](UInt8 own) { return (own & HasFloatsBit) != 0; });
  const auto listPlaces = [&](const cont::DataSet& block) {
    if (block.GetNumberOfCells() == 0) return cont::ArrayHandle<Vec3f_64>();
    const cont::UnknownArrayHandle points = cont::Snapshot(block.GetCoordinateSystem().GetPoints());
    return points.ConvertTo(rounds ? cont::ScalarType::Float32 : cont::ScalarType::Float64)
        .ConvertTo(cont::ScalarType::Float64)
        .AsArrayHandle<cont::ArrayHandle<Vec3f_64>>();
  };

  std::vector<Vec3f_64> lower;
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    if ((traits[index] & DimensionBits) == 1 << top) continue;
    const cont::ArrayHandle<Vec3f_64> places = listPlaces(blocks[index]);
    const Vec3f_64* const place = places.GetReadPointer();
    std::vector<bool> isListed(static_cast<std::size_t>(places.GetNumberOfValues()));
    ForEachVisibleCell(blocks[index], [&](std::size_t, int dimension, std::span<const Id> points) {
      for (const Id point : dimension < top ? points : points.first(0)) {
        if (!isListed[static_cast<std::size_t>(point)] && IsFinite(ReduceSum(place[point])))
          lower.push_back(place[point]);
        isListed[static_cast<std::size_t>(point)] = true;
      }
    });
  }
  // Number 0 stands for every other place.
  std::unordered_map<Vec3f_64, std::size_t, HashOfPlace> numberOf;
  for (const Vec3f_64& place : AllGatherJoined(lower)) numberOf.try_emplace(place, numberOf.size() + 1);

  std::vector<std::vector<std::size_t>> numbers;
  std::vector<UInt8> highest(numberOf.size() + 1);
  for (const cont::DataSet& block : blocks) {
    std::vector<std::size_t>& own = numbers.emplace_back();
    for (const cont::ArrayHandle<Vec3f_64> places = listPlaces(block);
         const Vec3f_64& place : places.ReadSpan()) {
      const auto found = numberOf.find(place);
      own.push_back(found != numberOf.end() ? found->second : 0);
    }
    ForEachVisibleCell(block, [&](std::size_t, int dimension, std::span<const Id> points) {
      for (const Id point : points) {
        UInt8& most = highest[own[static_cast<std::size_t>(point)]];
        most = std::max(most, static_cast<UInt8>(dimension));
      }
    });
  }
  highest[0] = 0;
  highest = AllReduceEach(highest, std::ranges::max);

  for (std::size_t index = 0; index < blocks.size(); ++index) {
    if ((traits[index] & DimensionBits) == 1 << top) continue;
    const auto isUnder = [&, &own = numbers[index]](Id point, int dimension) {
      return highest[own[static_cast<std::size_t>(point)]] > dimension;
    };
    const auto mark = [&](UInt8& counts) {
      if (counts == Counted::Not) return;
      counts = Counted::OnBoundary;
      counted[index].HasBoundary = true;
    };
    const std::span<UInt8> cells = counted[index].Cells.WriteSpan();
    ForEachVisibleCell(blocks[index], [&](std::size_t cell, int dimension, std::span<const Id> points) {
      if (!points.empty() && std::ranges::all_of(points, [&](Id point) { return isUnder(point, dimension); }))
        mark(cells[cell]);
    });
    UInt8* const points = counted[index].Points.GetWritePointer();
    for (Id point = 0; point < std::ssize(numbers[index]); ++point) {
      if (isUnder(point, GetTopDimension(traits[index]))) mark(points[point]);
    }
  }
}

/// Equal but for the rounding of a calculation.
bool IsSameValue(Float64 a, Float64 b) {
  return a == b || (IsNan(a) && IsNan(b)) || (IsFinite(a) && Abs(a - b) <= 1e-12 * Abs(a));
}

void ListRepeatedPoints(std::span<const cont::DataSet> blocks, const std::string& name,
                        std::vector<Counted>& counted) {
  const auto isWanted = [&](const cont::Field& field) {
    return field.IsPointField() && cont::IsNumeric(field.GetComponentType()) &&
           (name.empty() ? field.GetName() != cont::GhostFieldName : field.GetName() == name);
  };
  const auto hasWanted = [&](const cont::DataSet& block) {
    return std::ranges::any_of(block.GetFields(), isWanted);
  };
  if (std::ranges::count_if(blocks, hasWanted) < 2) return;
  AskForTouchingBlocks();
  const std::vector<cont::BlockSeam> seams = cont::FindBlockSeams(blocks);
  // By field and place, the values that have been counted, and in which block.
  std::map<std::string, std::unordered_multimap<Id, std::pair<std::size_t, AnyVec>>> met;
  for (std::size_t index = 0; index < seams.size(); ++index) {
    const cont::BlockSeam& seam = seams[index];
    const UInt8* const counts = counted[index].Points.GetReadPointer();
    for (const cont::Field& field : blocks[index].GetFields()) {
      if (seam.Points.empty() || !isWanted(field)) continue;
      const auto values = cont::ReadAs<AnyVec>(field).ReadPortal();
      auto& known = met[field.GetName()];
      for (auto place = seam.Places.begin(); const Id point : seam.Points) {
        const Id own = *place++;
        if (counts[point] == Counted::Not) continue;
        const AnyVec value = values.Get(point);
        const auto [first, last] = known.equal_range(own);
        const auto same = std::find_if(first, last, [&](const auto& entry) {
          const AnyVec& other = entry.second.second;
          return std::equal(begin(other), end(other), begin(value), end(value), IsSameValue);
        });
        if (same == last) {
          known.emplace(own, std::pair(index, value));
        } else if (same->second.first != index) {
          counted[index].Repeated[field.GetName()].push_back(point);
        }
      }
    }
  }
}

}  // namespace

cont::ArrayHandle<UInt8> Counted::Get(const cont::Field& field) const {
  if (const auto found = Repeated.find(field.GetName()); field.IsPointField() && found != Repeated.end()) {
    cont::ArrayHandle<UInt8> once = cont::Snapshot(Points);
    for (UInt8* const counts = once.GetWritePointer(); const Id point : found->second)
      counts[point] = Counted::Not;
    return once;
  }
  if (!field.IsWholeDataSetField()) return field.IsPointField() ? Points : Cells;
  cont::ArrayHandle<UInt8> rows;
  rows.AllocateAndFill(field.GetNumberOfValues(), GetRank() == 0 ? Counted::Fully : Counted::Not);
  return rows;
}

std::vector<Counted> FindCounted(std::span<const cont::DataSet> blocks, const std::string& name) {
  std::vector<Counted> counted(blocks.size());
  std::vector<UInt8> traits(blocks.size());
  std::ranges::transform(blocks, counted, traits.begin(), ReadFlags);
  traits = AllReduceEach(traits, std::bit_or());
  UInt8 all = 0;
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    if ((traits[index] & HidesCellsBit) != 0) LeaveOutPointsOfHiddenCells(blocks[index], counted[index]);
    all |= traits[index];
  }
  if (std::popcount<UInt32>(all & DimensionBits) > 1)
    MarkBoundaries(blocks, traits, GetTopDimension(all), counted);
  ListRepeatedPoints(blocks, name, counted);
  return counted;
}

}  // namespace vizlet::comm
