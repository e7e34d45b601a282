// Each visible cell, or link of a chain, becomes an item with a box. The items are sorted along a
// space-filling curve, and a node is split where the curve crosses from one half of its cube to the other.
// Items that the curve does not tell apart, as beside a distant outlier, are split at their median instead.
#include <vizlet/cont/ClosestPointLocator.h>

#include <algorithm>
#include <atomic>
#include <bit>

#include <vizlet/cont/BlockSeams.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/array/detail/Sort.h>
#include <vizlet/cont/data/CellLocator.h>
#include <vizlet/cont/data/PointCloud.h>
#include <vizlet/cont/detail/BuildCellRuns.h>
#include <vizlet/exec/detail/ClosestSearch.h>

namespace vizlet::exec::detail {

Closest SearchClosestOnHost(const ClosestTree& tree, const Vec3f_64& world, Float64 reach) {
  return SearchClosest(tree, world, reach);
}

}  // namespace vizlet::exec::detail

namespace vizlet::cont {
namespace closest {

using exec::detail::BinBox;
using exec::detail::ClosestItem;
using exec::detail::ClosestNode;
using exec::detail::ClosestTree;

/// The key of an item that is hidden or has no finite place. It comes after all others.
constexpr UInt32 NoKey = 1U << 30;

DataSet WithCells(DataSet mesh, bool takesTables) {
  if (mesh.IsTable() && takesTables) mesh = MakePointCloud(mesh).value_or(mesh);
  if (mesh.GetNumberOfCells() > 0 || mesh.GetNumberOfPoints() == 0) return mesh;
  CellSetSingleType<> vertices;
  vertices.Fill(mesh.GetNumberOfPoints(), CELL_SHAPE_VERTEX, 1,
                Snapshot(ArrayHandleIndex(mesh.GetNumberOfPoints())));
  mesh.SetCellSet(vertices);
  mesh.RemoveFields(&Field::IsCellField);
  return mesh;
}

/// The arrays behind a `ClosestBlock`.
class Block {
public:
  explicit Block(const DataSet& mesh) : parts_(mesh), curved_(mesh), cells_(mesh.GetNumberOfCells()) {
    if (cells_ == 0) return;
    const CoordinateSystem& coordinates = mesh.GetCoordinateSystem();
    layout_.Dimension = GetHighestDimension(mesh);
    layout_.Limits = coordinates.GetBounds();
    layout_.IsGrid =
        mesh.GetCellSet().GetKind() == CellSetKind::Structured && !parts_.HidesCells() &&
        (coordinates.GetKind() == CoordinatesKind::Rectilinear ||
         (coordinates.GetKind() == CoordinatesKind::Uniform && !coordinates.GetUniformGrid().IsRotated()));
    bulges_ = detail::FindBulges(mesh, parts_, curved_);
    if (layout_.IsGrid) {
      grid_.SetCellSet(mesh.GetCellSet());
      grid_.SetCoordinates(coordinates);
      cells_ = 1;
    }
    const auto isChain = [](const ShapeCount& found) { return exec::detail::GetLinkSize(found.Shape) > 0; };
    if (std::ranges::any_of(mesh.GetCellSet().GetShapeCounts(), isChain)) CountLinks();
  }

  const exec::detail::BlockSampler& GetLayout() const { return layout_; }
  Id CountItems() const { return firstItems_.empty() ? cells_ : firstItems_.back(); }

  exec::detail::ClosestBlock Prepare(DeviceAdapterId device, Token& token) const {
    exec::detail::ClosestBlock block{layout_, bulges_.PrepareForInput(device, token)};
    block.Sampler.Parts = parts_.PrepareForExecution(device, token);
    block.Sampler.Curved = curved_.PrepareForExecution(device, token);
    if (layout_.IsGrid) block.Sampler.Grid = grid_.PrepareForExecution(device, token).Grid;
    return block;
  }

  /// Writes `CountItems()` items and their keys.
  void ListItems(IdComponent index, const ClosestTree& units, ClosestItem* items, UInt32* keys) const {
    Token token;
    const exec::detail::ClosestBlock block = Prepare(DeviceAdapterTagSerial{}, token);
    const exec::CellParts& parts = block.Sampler.Parts;
    ForEachRange(cells_, [&](Id begin, Id end) {
      for (Id id = begin; id < end; ++id) {
        const exec::CellParts::Cell cell = parts.GetCell(id);
        const Id first = firstItems_.empty() ? id : firstItems_.data()[id];
        const Id links = firstItems_.empty() ? 1 : firstItems_.data()[id + 1] - first;
        const Vec3f_64 bulge = block.Bulges.GetNumberOfValues() > 0 ? block.Bulges.Get(id) : Vec3f_64(0);
        for (IdComponent link = 0; link < links; ++link) {
          const Bounds bounds =
              layout_.IsGrid ? layout_.Limits
                             : exec::detail::BoundsOf(parts.Points, exec::detail::GetLinkPoints(cell, link));
          keys[first + link] = NoKey;
          if (!bounds.IsNonEmpty() || !parts.IsVisible(id)) continue;
          const Vec3f_64 low = (bounds.MinCorner() - bulge - units.Origin) * units.Scale;
          const Vec3f_64 high = (bounds.MaxCorner() + bulge - units.Origin) * units.Scale;
          // The margin covers the rounding to single precision.
          const Vec3f_64 margin = Max(Abs(low), Abs(high)) * 0x1p-23 + Vec3f_64(1e-30);
          const BinBox box{low - margin, high + margin};
          items[first + link] = {box, index, link, id};
          keys[first + link] = detail::FindCurveKey(box);
        }
      }
    });
  }

private:
  void CountLinks() {
    Token token;
    const exec::CellParts parts = parts_.PrepareForExecution(DeviceAdapterTagSerial{}, token);
    firstItems_.assign(1, 0);
    for (Id id = 0; id < cells_; ++id) {
      const exec::CellParts::Cell cell = parts.GetCell(id);
      const IdComponent size = exec::detail::GetLinkSize(cell.Shape);
      firstItems_.push_back(firstItems_.back() + (size > 0 ? Max(cell.Points.Count - size + 1, 1) : 1));
    }
  }

  exec::detail::BlockSampler layout_;
  CellParts parts_;
  CurvedCells curved_;
  CellLocatorGeneral grid_;
  ArrayHandle<Vec3f_64> bulges_;
  /// One for a grid, which is a single item.
  Id cells_;
  /// For each cell, and then the total. Empty without chains.
  std::vector<Id> firstItems_;
};

/// Nodes are numbered as threads come to them. The tree itself depends only on the items.
struct NodeBuilder {
  static constexpr Id LeafSize = 6;

  ClosestItem* Items;
  const UInt32* Keys;
  ClosestNode* Nodes;
  std::atomic<Id> Count = 1;

  void Build(Id node, Id begin, Id end) {
    if (end - begin <= LeafSize) {
      Nodes[node] = {Enclose(begin, end), begin, end - begin};
      return;
    }
    const Id middle = Split(begin, end);
    const Id first = Count.fetch_add(2, std::memory_order_relaxed);
    const auto buildHalf = [&](Id half) {
      Build(first + half, half == 0 ? begin : middle, half == 0 ? middle : end);
    };
    if (end - begin > 1 << 14) {
      ForEachTask(2, buildHalf);
    } else {
      buildHalf(0);
      buildHalf(1);
    }
    Nodes[node] = {Unite(Nodes[first].Box, Nodes[first + 1].Box), first, 0};
  }

  static BinBox Unite(BinBox box, const BinBox& other) {
    for (IdComponent axis = 0; axis < 3; ++axis) {
      box.Low[axis] = std::min(box.Low[axis], other.Low[axis]);
      box.High[axis] = std::max(box.High[axis], other.High[axis]);
    }
    return box;
  }

  BinBox Enclose(Id begin, Id end) const {
    BinBox box = Items[begin].Box;
    for (Id item = begin + 1; item < end; ++item) box = Unite(box, Items[item].Box);
    return box;
  }

  Id Split(Id begin, Id end) const {
    if (const UInt32 bit = std::bit_floor(Keys[begin] ^ Keys[end - 1]); bit != 0)
      return std::partition_point(Keys + begin, Keys + end, [bit](UInt32 key) { return (key & bit) == 0; }) -
             Keys;
    const BinBox box = Enclose(begin, end);
    const Vec3f_32 size = box.High - box.Low;
    const IdComponent axis = size[0] >= Max(size[1], size[2]) ? 0 : size[1] >= size[2] ? 1 : 2;
    const Id middle = begin + (end - begin) / 2;
    std::ranges::nth_element(Items + begin, Items + middle, Items + end, {}, [axis](const ClosestItem& item) {
      return item.Box.Low[axis] + item.Box.High[axis];
    });
    return middle;
  }
};

}  // namespace closest

struct ClosestPointLocator::Built {
  std::vector<closest::Block> Blocks;
  /// The tree without its portals.
  exec::detail::ClosestTree Layout;
  ArrayHandle<exec::detail::ClosestItem> Items;
  ArrayHandle<exec::detail::ClosestNode> Nodes;

  /// Fills `Items` in the order of their keys, and gives those.
  ArrayHandle<UInt32> SortItems() {
    Id count = 0;
    for (const closest::Block& block : Blocks) count += block.CountItems();
    const auto listed = AllocateArrayHandle<exec::detail::ClosestItem>(count);
    const auto keys = AllocateArrayHandle<UInt32>(count);
    count = 0;
    for (IdComponent index = 0; const closest::Block& block : Blocks) {
      block.ListItems(index++, Layout, listed.GetWritePointer() + count, keys.GetWritePointer() + count);
      count += block.CountItems();
    }
    const DeviceAdapterTagAny device;
    const ArrayHandle<Id> order = detail::SortAlgorithms::SortedOrder(device, keys);
    order.Allocate(count - std::ranges::count(keys.ReadSpan(), closest::NoKey), CopyFlag::On);
    Items = detail::SortAlgorithms::Gather(device, order, listed);
    return detail::SortAlgorithms::Gather(device, order, keys);
  }
};

ClosestPointLocator::ClosestPointLocator(const DataTree& data) {
  const ScopedHost here;
  const auto built = std::make_shared<Built>();
  built_ = built;
  const std::vector<DataSet> leaves = data.GetLeaves();
  const bool takesTables = std::ranges::all_of(leaves, &DataSet::IsTable);
  built->Blocks.reserve(leaves.size());
  Bounds bounds;
  for (const DataSet& leaf : leaves) {
    const auto& layout = built->Blocks.emplace_back(closest::WithCells(leaf, takesTables)).GetLayout();
    bounds.Include(layout.Limits);
    built->Layout.HasSolids = built->Layout.HasSolids || layout.Dimension == 3;
  }
  if (!bounds.IsNonEmpty()) return;
  const Float64 longest = std::max({bounds.X.Length(), bounds.Y.Length(), bounds.Z.Length()});
  built->Layout.Origin = bounds.MinCorner();
  built->Layout.Scale = longest > 0 ? 1 / longest : 1;

  const ArrayHandle<UInt32> keys = built->SortItems();
  const Id count = keys.GetNumberOfValues();
  if (count == 0) return;
  // Room for a leaf with each item. What is not used is never touched.
  built->Nodes.Allocate(2 * count);
  closest::NodeBuilder builder{built->Items.GetWritePointer(), keys.GetReadPointer(),
                               built->Nodes.GetWritePointer()};
  builder.Build(0, 0, count);
  built->Nodes.Allocate(builder.Count, CopyFlag::On);
}

bool ClosestPointLocator::IsEmpty() const { return built_->Nodes.GetNumberOfValues() == 0; }

exec::ClosestPointLocator ClosestPointLocator::PrepareForExecution(DeviceAdapterId device,
                                                                   Token& token) const {
  std::vector<exec::detail::ClosestBlock> blocks;
  blocks.reserve(built_->Blocks.size());
  for (const closest::Block& block : built_->Blocks) blocks.push_back(block.Prepare(device, token));
  exec::detail::ClosestTree tree = built_->Layout;
  // The token keeps the array alive.
  tree.Blocks = make_ArrayHandleMove(std::move(blocks)).PrepareForInput(device, token);
  tree.Items = built_->Items.PrepareForInput(device, token);
  tree.Nodes = built_->Nodes.PrepareForInput(device, token);
  return {tree};
}

}  // namespace vizlet::cont
