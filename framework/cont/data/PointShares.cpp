// A cell is visited once for each share that it touches, so a share should be the points of one stretch of
// the cells, wherever those are numbered: a mesher may add the middles of edges or of cells after all the
// corners. A sample of the cells tells where among them each block of points is used, and the blocks are
// shared out in that order.
#include <vizlet/cont/data/PointShares.h>

#include <algorithm>
#include <numeric>

#include <vizlet/cont/array/detail/ReadAhead.h>
#include <vizlet/cont/array/detail/Scattered.h>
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
constexpr Id BlocksForEachThread = 128;
constexpr Id MostBlocks = 1024;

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

/// The blocks of points that some cells use, which are spread evenly over all.
class BlockSample {
public:
  BlockSample(const exec::ArrayPortalIndices& ids, Id cellCount, const CellStarts& start, int blockBits,
              Id blockCount)
      : order_(static_cast<std::size_t>(blockCount)) {
    const Id samples = std::min(cellCount / 8 + (cellCount > 0 ? 1 : 0), 4 * blockCount);
    std::vector<Id2> uses(order_.size(), Id2(0));
    for (Id sample = 0; sample < samples; ++sample) {
      // Without a period that a lattice could share.
      const Id cell = std::min(sample * cellCount / samples + sample * sample % 61 % 8, cellCount - 1);
      for (Id i = start(cell), end = std::min(start(cell + 1), i + 32); i < end; ++i)
        uses[blocks_.emplace_back(static_cast<std::size_t>(ids.Get(i) >> blockBits))] += Id2(sample, 1);
      ends_.push_back(blocks_.size());
    }
    std::vector<Id> places(order_.size());
    Id place = 0;
    for (std::size_t block = 0; block < places.size(); ++block)
      places[block] = place = uses[block][1] > 0 ? uses[block][0] / uses[block][1] : place;
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](std::size_t block) { return places[block]; });
  }

  /// The share that has each block.
  std::vector<UInt8> ShareOut(Id shares) const {
    std::vector<UInt8> owners(order_.size());
    for (Id rank = 0; const std::size_t block : order_)
      owners[block] = static_cast<UInt8>(rank++ * shares / std::ssize(order_));
    return owners;
  }

  /// The part of the cells that touch more than one share.
  Float64 MeasureSplit(Id shares) const {
    const std::vector<UInt8> owners = ShareOut(shares);
    Id split = 0;
    for (std::size_t first = 0; const std::size_t end : ends_) {
      bool isSplit = false;
      for (std::size_t i = first; i < end; ++i) isSplit |= owners[blocks_[i]] != owners[blocks_[first]];
      split += isSplit ? 1 : 0;
      first = end;
    }
    return static_cast<Float64>(split) / static_cast<Float64>(std::max<Id>(std::ssize(ends_), 1));
  }

private:
  /// The blocks of each sampled cell's points, and where each cell's end.
  std::vector<std::size_t> blocks_;
  std::vector<std::size_t> ends_;
  /// All the blocks, by where among the cells they are used.
  std::vector<std::size_t> order_;
};

/// Whether most stretches of the ids come in no order.
bool AreMostScattered(const exec::ArrayPortalIndices& ids) {
  Id scattered = 0;
  for (Id part = 0; part < 9; ++part)
    scattered += detail::AreScattered(ids, part * ids.GetNumberOfValues() / 9) ? 1 : 0;
  return scattered > 4;
}

/// Finds the shares that the cells of one word touch.
struct TouchFinder {
  exec::ArrayPortalIndices Ids;
  CellStarts Start;
  int BlockBits;
  const UInt8* Owners;
  /// For each block, the last of those from it on that have its owner.
  const Id* RunEnds;

  UInt8 GetOwner(Id at) const { return Owners[Ids.Get(at) >> BlockBits]; }

  /// Sets each cell's bit in the words of its shares. Returns whether the cells have one share alone.
  bool Mark(Id first, Id count, UInt64* bits) const {
    const Id begin = Start(first);
    const Id end = Start(first + count);
    for (Id i = begin; i < end; i += 16) Ids.Prefetch(i + detail::BytesAhead / 4);
    const Id2 span = Ids.IsNarrow() ? FindSpan<Int32>(Ids, begin, end) : FindSpan<Int64>(Ids, begin, end);
    const UInt8 owner = Owners[span[0] >> BlockBits];
    int differences = 0;
    if (span[1] >> BlockBits > RunEnds[span[0] >> BlockBits]) {
#pragma GCC unroll 4
      for (Id i = begin; i < end; ++i) differences |= GetOwner(i) ^ owner;
    }
    if (differences == 0) bits[owner] = ~UInt64{0};
    for (Id cell = 0; differences != 0 && cell < count; ++cell) {
      for (Id i = Start(first + cell), stop = Start(first + cell + 1); i < stop; ++i)
        bits[GetOwner(i)] |= UInt64{1} << cell;
    }
    return differences == 0;
  }
};

}  // namespace

void PointShares::Divide(const exec::ArrayPortalIndices& ids, Id cellCount, const CellStarts& start,
                         Id pointCount, std::span<const bool> visible) {
  layout_ = {};
  layout_.Points = pointCount;
  const Id mostBlocks = std::min(BlocksForEachThread * GetThreadCount(), MostBlocks);
  layout_.BlockBits =
      std::max(4, static_cast<int>(std::bit_width(static_cast<UInt64>(pointCount / mostBlocks))));
  layout_.Words = (cellCount + 63) / 64;
  const Id blocks = (pointCount >> layout_.BlockBits) + 1;
  const BlockSample sample(ids, cellCount, start, layout_.BlockBits, blocks);
  // More shares than threads even out the load, where that splits few cells.
  Id each = 4;
  const auto countShares = [&] { return std::min({GetThreadCount() * each, blocks, MostShares}); };
  while (each > 1 && sample.MeasureSplit(countShares()) > 0.08) each /= 2;
  shares_ = countShares();
  owners_ = make_ArrayHandleMove(sample.ShareOut(shares_));
  const UInt8* owners = owners_.ReadSpan().data();
  std::vector<Id> runEnds(static_cast<std::size_t>(blocks));
  Id* const runEnd = runEnds.data();
  for (Id block = blocks; block-- > 0;)
    runEnd[block] = block + 1 < blocks && owners[block] == owners[block + 1] ? runEnd[block + 1] : block;

  const bool isScattered = AreMostScattered(ids);
  if (isScattered) layout_.Scattered = {start.Offsets, ids};
  layout_.PointsPerCell = start.PointsPerCell;
  // To look would cost more than the few visits that it saves.
  const bool touchesAll =
      shares_ == 1 || (isScattered && ids.GetNumberOfValues() >= 2 * shares_ * cellCount &&
                       sample.MeasureSplit(shares_) > 0.8);
  touches_ = AllocateArrayHandle<UInt64>(shares_ * layout_.Words);
  isInOneShare_ = AllocateArrayHandle<bool>(layout_.Words);
  const auto markWord = [=, finder = TouchFinder{ids, start, layout_.BlockBits, owners, runEnd},
                         shares = shares_, words = layout_.Words, touches = touches_.WriteSpan().data(),
                         isInOne = isInOneShare_.WriteSpan().data()](Id word) {
    const Id first = word * 64;
    const Id count = std::min<Id>(64, cellCount - first);
    UInt64 bits[MostShares];
    std::fill_n(bits, shares, touchesAll ? ~UInt64{0} : 0);
    isInOne[word] = touchesAll ? shares == 1 : finder.Mark(first, count, bits);
    UInt64 shown = ~UInt64{0} >> (64 - count);
    for (Id cell = 0; cell < count && !visible.empty(); ++cell)
      shown ^= UInt64{!visible[static_cast<std::size_t>(first + cell)]} << cell;
    for (Id share = 0; share < shares; ++share) touches[share * words + word] = bits[share] & shown;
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
  divided.Divide(
      ids.ReadPortal(), count,
      CellStarts{offsets.ReadPortal(), isMixed || count == 0 ? 0 : cells_.GetNumberOfPointsInCell(0)},
      layout_.Points, visible_.ReadSpan());
  // A grid's ids go with this call.
  if (cells_.GetKind() == CellSetKind::Structured) divided.layout_.Scattered = {};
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
  exec::PointShares shares = layout_;
  shares.OwnerOfBlock = owners_.PrepareForInput(device, token);
  shares.Touches = touches_.PrepareForInput(device, token);
  shares.IsInOneShare = isInOneShare_.PrepareForInput(device, token);
  return shares;
}

bool PointShares::AreAtTheEnd(const ArrayHandle<Id>& cursors) const {
  return std::ranges::count(cursors.ReadSpan(), layout_.Words) == shares_;
}

}  // namespace vizlet::cont
