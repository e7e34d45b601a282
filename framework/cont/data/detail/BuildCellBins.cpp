#include <vizlet/cont/data/detail/BuildCellBins.h>

#include <algorithm>
#include <atomic>

#include <vizlet/cont/array/Offsets.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cont::detail {

namespace {

using exec::detail::BinBox;
using exec::detail::CellBins;
using exec::detail::CoarseBin;

constexpr Float64 CellsPerCoarseBin = 64;
constexpr Float64 CellsPerFineBin = 12;
constexpr Id MostEntriesPerCell = 32;

/// About `wanted` bins, as near to cubes as a box of this size allows.
Id3 ChooseDimensions(const Vec3f_64& size, Float64 wanted) {
  Id3 dimensions(1);
  std::array<IdComponent, 3> axes{0, 1, 2};
  std::ranges::stable_sort(axes, {}, [&](IdComponent axis) { return -size[axis]; });
  for (IdComponent cut = 3; cut > 0; --cut) {
    const Float64 shortest = size[axes.data()[cut - 1]];
    Float64 cubes = 1;
    for (IdComponent k = 0; k < cut; ++k) cubes *= size[axes.data()[k]] / shortest;
    if (!(cubes <= wanted)) continue;
    for (const IdComponent axis : std::span(axes.data(), static_cast<std::size_t>(cut))) {
      dimensions[axis] = std::llround(size[axis] / shortest * std::pow(wanted / cubes, 1.0 / cut));
    }
    break;
  }
  return dimensions;
}

/// The bins from `Low` to `High`, both included.
struct BinRange {
  Id3 Low;
  Id3 High;

  Id Count() const { return ReduceProduct(High - Low + Id3(1)); }
  void ForEach(const auto& visit) const {
    for (Id k = Low[2]; k <= High[2]; ++k) {
      for (Id j = Low[1]; j <= High[1]; ++j) {
        for (Id i = Low[0]; i <= High[0]; ++i) visit(Id3(i, j, k));
      }
    }
  }
};

class BinBuilder {
public:
  BinBuilder(Id count, const Bounds& bounds, const BoxOfCell& boxOf) : cellCount_(count) {
    const Vec3f_64 size(bounds.X.Length(), bounds.Y.Length(), bounds.Z.Length());
    if (bounds.IsNonEmpty()) Result.Layout.Origin = bounds.MinCorner();
    Result.Boxes.Allocate(cellCount_);
    boxes_ = Result.Boxes.WriteSpan().data();
    Float64 crowding = 1;
    while (!LayCoarseBins(boxOf, size, CellsPerCoarseBin * crowding)) crowding *= 8;
    CountCoarseEntries();
    crowding = 1;
    while (!LayFineBins(size / Vec3f_64(Result.Layout.Dimensions), CellsPerFineBin * crowding)) crowding *= 8;
    FitsNarrowIndices(cellCount_) ? FillFineBins<Int32>() : FillFineBins<Int64>();
  }

  CellBinArrays Result;

private:
  /// Calls `entriesOf(cell, coarse bins)` for each cell that has a box, and adds up what it returns.
  Id SumOverCells(const auto& entriesOf) const {
    std::atomic<Id> total = 0;
    const Id3 dimensions = Result.Layout.Dimensions;
    ForEachRange(cellCount_, [&](Id begin, Id end) {
      Id sum = 0;
      for (Id cell = begin; cell < end; ++cell) {
        const BinBox& box = boxes_[cell];
        if (box.Low[0] <= box.High[0])
          sum += entriesOf(
              cell, BinRange{CellBins::BinAt(box.Low, dimensions), CellBins::BinAt(box.High, dimensions)});
      }
      total += sum;
    });
    return total;
  }

  /// Calls `visit(cell, coarse bin, its fine bins)` for each coarse bin of each cell, and counts the fine
  /// ones.
  Id VisitFineRanges(const auto& visit) const {
    const CoarseBin* coarse = Result.Coarse.ReadSpan().data();
    return SumOverCells([&](Id cell, const BinRange& range) {
      Id entries = 0;
      range.ForEach([&](const Id3& index) {
        const CoarseBin& bin = coarse[exec::FlatIndex(index, Result.Layout.Dimensions)];
        const BinRange fine{CellBins::FineBinAt(boxes_[cell].Low, index, bin.Dimensions),
                            CellBins::FineBinAt(boxes_[cell].High, index, bin.Dimensions)};
        visit(cell, bin, fine);
        entries += fine.Count();
      });
      return entries;
    });
  }

  void VisitEntries(const auto& visit) const {
    VisitFineRanges([&](Id cell, const CoarseBin& bin, const BinRange& fine) {
      fine.ForEach(
          [&](const Id3& index) { visit(cell, bin.FirstFine + exec::FlatIndex(index, bin.Dimensions)); });
    });
  }

  /// These two return false if the bins are so small that the cells would touch too many.
  bool LayCoarseBins(const BoxOfCell& boxOf, const Vec3f_64& size, Float64 cellsPerBin) {
    CellBins& bins = Result.Layout;
    bins.Dimensions = ChooseDimensions(size, static_cast<Float64>(cellCount_) / cellsPerBin);
    for (IdComponent k = 0; k < 3; ++k)
      bins.Scale[k] = size[k] > 0 ? static_cast<Float64>(bins.Dimensions[k]) / size[k] : 0;
    ForEachRange(cellCount_, [&](Id begin, Id end) {
      for (Id cell = begin; cell < end; ++cell) {
        const Bounds box = boxOf(cell);
        boxes_[cell] = box.IsNonEmpty()
                           ? BinBox{bins.ToBinUnits(box.MinCorner()), bins.ToBinUnits(box.MaxCorner())}
                           : BinBox{Vec3f_32(1), Vec3f_32(0)};
      }
    });
    return SumOverCells([](Id, const BinRange& range) { return range.Count(); }) <=
           MostEntriesPerCell / 4 * cellCount_;
  }
  bool LayFineBins(const Vec3f_64& coarseSize, Float64 cellsPerBin) {
    Result.Coarse.Allocate(coarseCounts_.GetNumberOfValues());
    const std::span<CoarseBin> coarse = Result.Coarse.WriteSpan();
    ForEachRange(std::ssize(coarse), [&, counts = coarseCounts_.ReadSpan().data()](Id begin, Id end) {
      for (Id i = begin; i < end; ++i)
        coarse.data()[i].Dimensions =
            ChooseDimensions(coarseSize, static_cast<Float64>(counts[i]) / cellsPerBin);
    });
    fineCount_ = 0;
    for (CoarseBin& bin : coarse)
      bin.FirstFine = std::exchange(fineCount_, fineCount_ + ReduceProduct(Id3(bin.Dimensions)));
    return VisitFineRanges([](Id, const CoarseBin&, const BinRange&) {}) <= MostEntriesPerCell * cellCount_;
  }

  void CountCoarseEntries() {
    coarseCounts_.AllocateAndFill(ReduceProduct(Result.Layout.Dimensions), 0);
    SumOverCells([&, counts = coarseCounts_.WriteSpan().data()](Id, const BinRange& range) {
      range.ForEach([&](const Id3& index) {
        ++std::atomic_ref(counts[exec::FlatIndex(index, Result.Layout.Dimensions)]);
      });
      return 0;
    });
  }

  template <std::integral Index>
  void FillFineBins() {
    Result.Offsets.AllocateAndFill(fineCount_ + 2, 0);
    // Entry `bin + 1` holds a bin's count, then its start, and once it is filled its end.
    Id* offsets = Result.Offsets.WriteSpan().data();
    VisitEntries([=](Id, Id bin) { ++std::atomic_ref(offsets[bin + 1]); });
    const auto cellArray = AllocateArrayHandle<Index>(CountsToOffsets(Result.Offsets.WriteSpan()));
    Index* cells = cellArray.WriteSpan().data();
    VisitEntries(
        [=](Id cell, Id bin) { cells[std::atomic_ref(offsets[bin + 1])++] = static_cast<Index>(cell); });
    ForEachRange(fineCount_, [=](Id begin, Id end) {
      for (Id bin = begin; bin < end; ++bin) std::sort(cells + offsets[bin], cells + offsets[bin + 1]);
    });
    Result.Cells = cellArray;
  }

  Id cellCount_;
  Id fineCount_ = 0;
  BinBox* boxes_ = nullptr;
  ArrayHandle<Id> coarseCounts_;
};

}  // namespace

exec::detail::CellBins CellBinArrays::Prepare(DeviceAdapterId device, Token& token) const {
  CellBins bins = Layout;
  bins.Coarse = Coarse.PrepareForInput(device, token);
  bins.Offsets = Offsets.PrepareForInput(device, token);
  bins.Cells = Cells.PrepareForInput(device, token);
  bins.Boxes = Boxes.PrepareForInput(device, token);
  return bins;
}

CellBinArrays BuildCellBins(Id count, const Bounds& bounds, const BoxOfCell& boxOf) {
  return BinBuilder(count, bounds, boxOf).Result;
}

}  // namespace vizlet::cont::detail
