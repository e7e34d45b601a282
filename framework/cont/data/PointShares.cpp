#include <vizlet/cont/data/PointShares.h>

#include <algorithm>

#include <vizlet/cont/data/VisibleCells.h>
#include <vizlet/cont/device/detail/InstructionSet.h>

namespace vizlet::cont {

/// Where each cell's ids start.
struct detail::CellStarts {
  exec::ArrayPortalIndices Offsets;
  Id PointsPerCell = 0;

  Id operator()(Id cell) const { return PointsPerCell > 0 ? cell * PointsPerCell : Offsets.Get(cell); }
};

namespace {

using detail::CellStarts;

/// Each share costs a bit for every cell.
constexpr Id MostShares = 128;

/// The least and the greatest of some ids. In their own width, the loop is vectorized.
template <std::signed_integral Index>
Id2 FindSpan(const exec::ArrayPortalIndices& ids, Id begin, Id end) {
  Index least = std::numeric_limits<Index>::max();
  Index greatest = 0;
  for (Id i = begin; i < end; ++i) {
    least = std::min(least, static_cast<Index>(ids.Get(i)));
    greatest = std::max(greatest, static_cast<Index>(ids.Get(i)));
  }
  return {std::min(least, greatest), greatest};
}

/// More shares than threads even out the load, but a cell is visited for each share that it touches. So
/// there are more only where a sample of the cells spans few points.
Id CountShares(const exec::ArrayPortalIndices& ids, Id cellCount, const CellStarts& start, Id pointCount) {
  const Id samples = std::min<Id>(cellCount, 64);
  Id spans = 1;
  for (Id sample = 0; sample < samples; ++sample) {
    const Id cell = sample * cellCount / samples;
    const Id2 span = FindSpan<Int64>(ids, start(cell), start(cell + 1));
    spans += span[1] - span[0];
  }
  const Id threads = GetThreadCount();
  const Id each = std::clamp<Id>(pointCount * samples / (16 * spans * threads), 1, 4);
  return std::min({threads * each, pointCount / 16 + 1, MostShares});
}

}  // namespace

void PointShares::Divide(const exec::ArrayPortalIndices& ids, Id cellCount, const CellStarts& start,
                         Id pointCount, std::span<const bool> visible) {
  shares_ = CountShares(ids, cellCount, start, pointCount);
  layout_ = {pointCount,
             (shares_ << exec::PointShares::ScaleBits) / std::max<Id>(pointCount, 1),
             (cellCount + 63) / 64,
             {}};
  touches_.Allocate(shares_ * layout_.Words);
  const auto markWord = [=, shares = shares_, layout = layout_,
                         touches = touches_.WriteSpan().data()](Id word) {
    const Id first = word * 64;
    const Id count = std::min<Id>(64, cellCount - first);
    const Id2 span = ids.IsNarrow() ? FindSpan<Int32>(ids, start(first), start(first + count))
                                    : FindSpan<Int64>(ids, start(first), start(first + count));
    UInt64 bits[MostShares];
    std::fill_n(bits, shares, 0);
    if (const Id share = layout.GetShare(span[0]); share == layout.GetShare(span[1])) {
      bits[share] = ~UInt64{0} >> (64 - count);
    } else {
      for (Id cell = 0; cell < count; ++cell) {
        for (Id i = start(first + cell), end = start(first + cell + 1); i < end; ++i)
          bits[layout.GetShare(ids.Get(i))] |= UInt64{1} << cell;
      }
    }
    UInt64 hidden = 0;
    for (Id cell = 0; cell < count && !visible.empty(); ++cell)
      hidden |= UInt64{!visible[static_cast<std::size_t>(first + cell)]} << cell;
    for (Id share = 0; share < shares; ++share) touches[share * layout.Words + word] = bits[share] & ~hidden;
  };
  const Chunks chunks(layout_.Words, 64);
  ForEachTask(chunks.GetNumberOfChunks(), [&](Id chunk) {
    RunVectorized([&] {
      const auto own = markWord;
      for (Id word = chunks.Begin(chunk), end = chunks.End(chunk); word < end; ++word) own(word);
    });
  });
}

PointShares::PointShares(const DataSet& mesh)
    : cells_(mesh.GetCellSet()), visible_(FindVisibleCells(mesh, HiddenCellBit)) {
  layout_.Points = mesh.GetNumberOfPoints();
  if (!UsesCuda()) *this = ForHost();
}

PointShares PointShares::ForHost() const {
  PointShares divided = *this;
  if (shares_ > 0) return divided;
  const Id count = cells_.GetNumberOfCells();
  const bool isMixed = cells_.GetKind() == CellSetKind::Explicit;
  const ArrayHandleIndices ids = count > 0 ? cells_.GetConnectivity() : ArrayHandleIndices();
  const ArrayHandleIndices offsets = isMixed ? cells_.GetOffsets() : ArrayHandleIndices();
  divided.touches_ = {};
  divided.Divide(
      ids.ReadPortal(), count,
      CellStarts{offsets.ReadPortal(), isMixed || count == 0 ? 0 : cells_.GetNumberOfPointsInCell(0)},
      layout_.Points, visible_.ReadSpan());
  return divided;
}

exec::CellsOfPoints PointShares::ForGpu::PrepareForExecution(DeviceAdapterId device, Token& token) const {
  UnknownCellSet cells = Shares.cells_;
  if (cells.GetNumberOfCells() == 0) {
    CellSetExplicit<> none;
    none.Fill(Shares.GetNumberOfPoints(), {}, {}, {});
    cells = none;
  }
  return {cells.PrepareLinks(device, token), Shares.visible_.PrepareForInput(device, token)};
}

PointShares::PointShares(const exec::ConnectivitySingleType& cells, Id pointCount) {
  Divide(cells.Indices, cells.GetNumberOfElements(), CellStarts{{}, cells.PointsPerCell}, pointCount);
}

PointShares::PointShares(const exec::ConnectivityExplicit& cells, Id pointCount) {
  Divide(cells.Indices, cells.GetNumberOfElements(), CellStarts{cells.Offsets}, pointCount);
}

exec::PointShares PointShares::PrepareForExecution(DeviceAdapterId device, Token& token) const {
  return {layout_.Points, layout_.Scale, layout_.Words, touches_.PrepareForInput(device, token)};
}

bool PointShares::AreAtTheEnd(const ArrayHandle<Id>& cursors) const {
  return std::ranges::count(cursors.ReadSpan(), layout_.Words) == shares_;
}

}  // namespace vizlet::cont
