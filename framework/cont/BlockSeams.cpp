// Each block gives its rim: the points that lie in another block's box, and the centres of the cells at them.
// Points of two rims that coincide are a seam. A centre that coincides with anything of another rim shows
// that the two blocks overlap.
#include <vizlet/cont/BlockSeams.h>

#include <algorithm>
#include <array>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/Weld.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/detail/Overlaps.h>
#include <vizlet/core/CellTypes.h>

namespace vizlet::cont {
namespace {

using BlockBox = std::pair<Bounds, IdComponent>;

/// What each block of one dimension has in common with the others, allowing for rounding.
std::vector<std::vector<Bounds>> ListBlockOverlaps(const std::vector<BlockBox>& blocks,
                                                   IdComponent dimension) {
  std::vector<Bounds> boxes(blocks.size());
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    if (blocks[block].second == dimension) boxes[block] = detail::Widened(blocks[block].first);
  }
  return detail::ListOverlaps(boxes);
}

/// A point of a rim or, with `Point` at -1, a cell's centre.
struct RimEntry {
  std::size_t Block;
  Id Point = -1;
  Id Cells = 0;
};

struct Rims {
  std::vector<RimEntry> Entries;
  std::vector<Vec3f_64> Places;

  void Add(const DataSet& mesh, std::size_t block, const std::vector<Bounds>& others) {
    const auto coordinates = mesh.GetCoordinateSystem().GetPoints();
    const auto points = coordinates.ReadPortal();
    const auto marks = AllocateArrayHandle<UInt8>(mesh.GetNumberOfPoints());
    ForEachRange(mesh.GetNumberOfPoints(), [&, mark = marks.WriteSpan().data()](Id begin, Id end) {
      for (Id point = begin; point < end; ++point) {
        mark[point] = std::ranges::any_of(
            others, [place = points.Get(point)](const Bounds& other) { return other.Contains(place); });
      }
    });
    const auto isMarked = [](UInt8 mark) { return mark != 0; };
    const ArrayHandle<Id> listed = ListIf(marks, isMarked);
    const std::span<const Id> near = listed.ReadSpan();
    const std::size_t first = Entries.size();
    for (const Id point : near) {
      Entries.push_back({block, point});
      Places.push_back(points.Get(point));
    }

    const UnknownCellSet& cells = mesh.GetCellSet();
    const IdComponent dimension = GetHighestDimension(mesh);
    const ArrayHandle<bool> visibility = FindVisibleCells(mesh);
    const std::span<const bool> visible = visibility.ReadSpan();
    std::vector<Id> ids;
    for (const ArrayHandle<Id> around = ListIf(UnitePointBits(cells, marks), isMarked);
         const Id cell : around.ReadSpan()) {
      if ((!visible.empty() && !visible.data()[cell]) ||
          GetCellTypeInfo(cells.GetCellShape(cell)).Dimension != dimension)
        continue;
      ids.resize(static_cast<std::size_t>(cells.GetNumberOfPointsInCell(cell)));
      cells.GetCellPointIds(cell, ids.data());
      Vec3f_64 sum(0);
      for (const Id point : ids) {
        sum += points.Get(point);
        if (const auto found = std::ranges::lower_bound(near, point); found != near.end() && *found == point)
          ++Entries[first + static_cast<std::size_t>(found - near.begin())].Cells;
      }
      Entries.push_back({block});
      Places.push_back(sum / static_cast<Float64>(ids.size()));
    }
  }

  /// Numbers the places that they share from `next` on.
  void AddToSeams(std::vector<BlockSeam>& seams, Id& next) const {
    const ArrayHandle<Id> coincident = FindCoincident(Places);
    const auto firstOf = [first = coincident.ReadSpan()](std::size_t entry) {
      return static_cast<std::size_t>(first[entry]);
    };
    std::vector<bool> overlaps(seams.size());
    for (std::size_t entry = 0; entry < Entries.size(); ++entry) {
      const RimEntry& own = Entries[entry];
      const RimEntry& first = Entries[firstOf(entry)];
      if (own.Block != first.Block && (own.Point < 0 || first.Point < 0))
        overlaps[own.Block] = overlaps[first.Block] = true;
    }
    const auto takesPart = [&](const RimEntry& entry) { return entry.Point >= 0 && !overlaps[entry.Block]; };

    std::vector<std::size_t> firstBlocks(Entries.size(), seams.size());
    std::vector<Id> numbers(Entries.size(), -1);
    for (std::size_t entry = 0; entry < Entries.size(); ++entry) {
      if (!takesPart(Entries[entry])) continue;
      const std::size_t place = firstOf(entry);
      firstBlocks[place] = std::min(firstBlocks[place], Entries[entry].Block);
      if (firstBlocks[place] != Entries[entry].Block && numbers[place] < 0) numbers[place] = next++;
    }
    for (std::size_t entry = 0; entry < Entries.size(); ++entry) {
      const RimEntry& own = Entries[entry];
      if (!takesPart(own) || numbers[firstOf(entry)] < 0) continue;
      seams[own.Block].Points.push_back(own.Point);
      seams[own.Block].Places.push_back(numbers[firstOf(entry)]);
      seams[own.Block].CellCounts.push_back(own.Cells);
    }
  }
};

}  // namespace

IdComponent GetHighestDimension(const DataSet& mesh) {
  IdComponent highest = 0;
  for (const ShapeCount& found : mesh.GetCellSet().GetShapeCounts())
    highest = std::max(highest, GetCellTypeInfo(found.Shape).Dimension);
  return highest;
}

bool detail::MayTouch(const std::vector<BlockBox>& blocks) {
  return std::ranges::any_of(std::array{1, 2, 3}, [&](IdComponent dimension) {
    return !std::ranges::all_of(ListBlockOverlaps(blocks, dimension), &std::vector<Bounds>::empty);
  });
}

std::vector<BlockSeam> FindBlockSeams(std::span<const DataSet> blocks) {
  std::vector<BlockBox> boxes;
  std::array<int, 4> counts{};
  for (const DataSet& block : blocks)
    ++counts.at(static_cast<std::size_t>(boxes.emplace_back(Bounds(), GetHighestDimension(block)).second));
  std::vector<BlockSeam> seams(blocks.size());
  Id places = 0;
  const ScopedHost here;
  for (const IdComponent dimension : {1, 2, 3}) {
    if (counts.at(static_cast<std::size_t>(dimension)) < 2) continue;
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      if (boxes[block].second == dimension)
        boxes[block].first = blocks[block].GetCoordinateSystem().GetBounds();
    }
    Rims rims;
    for (std::size_t block = 0; const std::vector<Bounds>& others : ListBlockOverlaps(boxes, dimension)) {
      if (!others.empty()) rims.Add(blocks[block], block, others);
      ++block;
    }
    rims.AddToSeams(seams, places);
  }
  if (places == 0) seams.clear();
  return seams;
}

std::optional<JoinedBlocks> JoinBlocks(std::span<const DataSet> blocks) {
  const std::vector<BlockSeam> seams = FindBlockSeams(blocks);
  if (seams.empty()) return std::nullopt;
  const ScopedHost here;
  JoinedBlocks joined{{}, {}, {{}}};
  std::vector<DataSet> parts;
  for (DataSet block : blocks) {
    joined.Starts.push_back({joined.Starts.back().Points + block.GetNumberOfPoints(),
                             joined.Starts.back().Cells + block.GetNumberOfCells()});
    block.RemoveFields(&Field::IsWholeDataSetField);
    if (!block.IsTable()) parts.push_back(block);
  }
  joined.Mesh = Append(parts);
  joined.Mesh.SetHasJumps(false);

  joined.StandIns = Snapshot(ArrayHandleIndex(joined.Mesh.GetNumberOfPoints()));
  Id* const standIn = joined.StandIns.WriteSpan().data();
  std::vector<Id> firsts;
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    const Id start = joined.Starts[block].Points;
    if (const std::optional<Welded> welded = Weld(blocks[block]))
      std::ranges::transform(welded->StandIns.ReadSpan(), standIn + start,
                             [start](Id point) { return start + point; });
    for (std::size_t at = 0; at < seams[block].Points.size(); ++at) {
      const auto place = static_cast<std::size_t>(seams[block].Places[at]);
      if (place >= firsts.size()) firsts.resize(place + 1, -1);
      if (firsts[place] < 0) firsts[place] = start + seams[block].Points[at];
      standIn[start + seams[block].Points[at]] = firsts[place];
    }
  }
  joined.Mesh.SetCellSet(
      RenumberPoints(joined.Mesh.GetCellSet(), joined.StandIns, joined.Mesh.GetNumberOfPoints()));
  return joined;
}

}  // namespace vizlet::cont
