#include "converters/build/Amr.h"

#include <algorithm>
#include <cmath>

#include "converters/VtkKind.h"
#include "converters/build/GridPieces.h"

namespace vizlet::converters::detail {
namespace {

constexpr UInt8 RefinedCellBit = 8;

struct AmrBox {
  Vec3f_64 Low;
  Vec3f_64 High;
};

UniformGrid GetAmrLattice(const DataSet& block) {
  if (GetVtkKind(block) == VtkKind::Image) {
    const UniformGrid grid = block.GetCoordinateSystem().GetUniformGrid();
    if (!grid.IsRotated()) return grid;
  }
  Fail("the blocks of an AMR hierarchy must be images along the axes");
}

/// The boxes of a level's blocks without their ghosts, by rising least x.
std::vector<AmrBox> GetAmrBoxes(const DataTree& level) {
  std::vector<AmrBox> boxes;
  for (const DataSet& block : level.GetLeaves()) {
    if (block.GetNumberOfCells() == 0) continue;
    const UniformGrid grid = GetAmrLattice(block);
    const cont::GridExtent owned = GetOwnedExtent(block);
    const Id3 first = owned.Start - block.GetCellSet().GetExtent().Start;
    const AmrBox box{grid.Locate(Vec3f_64(first)),
                     grid.Locate(Vec3f_64(first + owned.PointDimensions - Id3(1)))};
    if (box.Low[0] <= box.High[0]) boxes.push_back(box);
  }
  std::ranges::sort(boxes, {}, [](const AmrBox& box) { return box.Low[0]; });
  return boxes;
}

/// Flags the cells whose centres lie in any of the boxes, none of which is wider than `widest`.
DataSet FlagRefined(DataSet block, std::span<const AmrBox> boxes, Float64 widest) {
  if (block.GetNumberOfCells() == 0) return block;
  const UniformGrid grid = GetAmrLattice(block);
  const Vec3f_64 corner = grid.Locate(Vec3f_64(0));
  const Float64 right = grid.Locate(Vec3f_64(grid.Dimensions - Id3(1)))[0];
  Id3 size;
  for (IdComponent axis = 0; axis < 3; ++axis) size[axis] = std::max<Id>(grid.Dimensions[axis] - 1, 1);
  cont::ArrayHandle<UInt8> flags = block.GetGhostFlags(Association::Cells);
  auto box =
      std::ranges::lower_bound(boxes, corner[0] - widest, {}, [](const AmrBox& b) { return b.Low[0]; });
  for (; box != boxes.end() && box->Low[0] <= right; ++box) {
    Id3 begin(0);
    Id3 end = size;
    for (IdComponent axis = 0; axis < 3; ++axis) {
      const auto nearest = [&](Float64 place) {
        const Float64 index = std::round((place - corner[axis]) / grid.Spacing[axis]);
        return index > 0 ? static_cast<Id>(std::min(index, static_cast<Float64>(size[axis]))) : 0;
      };
      if (grid.Dimensions[axis] == 1) continue;
      begin[axis] = nearest(box->Low[axis]);
      end[axis] = nearest(box->High[axis]);
    }
    if (begin[0] >= end[0] || begin[1] >= end[1] || begin[2] >= end[2]) continue;
    if (flags.GetNumberOfValues() == 0) flags.AllocateAndFill(block.GetNumberOfCells(), 0);
    UInt8* const flag = flags.WriteSpan().data();
    for (Id k = begin[2]; k < end[2]; ++k) {
      for (Id j = begin[1]; j < end[1]; ++j) {
        for (Id i = begin[0]; i < end[0]; ++i) flag[(k * size[1] + j) * size[0] + i] |= RefinedCellBit;
      }
    }
  }
  if (flags.GetNumberOfValues() > 0) block.AddCellField(cont::GhostFieldName, flags);
  return block;
}

}  // namespace

void NestLevels(std::vector<DataTree>& levels) {
  std::vector<AmrBox> finer;
  for (std::size_t number = levels.size(); number-- > 0;) {
    Float64 widest = 0;
    for (const AmrBox& box : finer) widest = std::max(widest, box.High[0] - box.Low[0]);
    DataTree& level = levels[number];
    level = level.MapLeaves([&](const DataSet& block) { return FlagRefined(block, finer, widest); });
    if (level.Name.empty()) level.Name = fmt::format("level {}", number);
    if (std::vector<AmrBox> boxes = GetAmrBoxes(level); !boxes.empty()) finer = std::move(boxes);
  }
}

}  // namespace vizlet::converters::detail
