#include <vizlet/cont/MeshSampler.h>

#include <vizlet/cont/BlockSeams.h>
#include <vizlet/cont/CellParts.h>
#include <vizlet/cont/data/CellLocator.h>
#include <vizlet/cont/data/detail/Memo.h>
#include <vizlet/cont/detail/BuildCellRuns.h>

namespace vizlet::cont {

using exec::detail::BlockSampler;

namespace detail {

/// The arrays behind a `BlockSampler`.
class SampledBlock {
public:
  SampledBlock(const DataSet& mesh, const SamplerOptions& options) : parts_(mesh), curved_(mesh) {
    const IdComponent dimension = mesh.GetNumberOfCells() > 0 ? GetHighestDimension(mesh) : -1;
    if (dimension < Max(options.LeastDimension, 0)) return;
    const CoordinateSystem& coordinates = mesh.GetCoordinateSystem();
    Bounds bounds = coordinates.GetBounds();
    if (!bounds.IsNonEmpty()) return;
    const ArrayHandle<Vec3f_64> bulges = FindBulges(mesh, parts_, curved_);
    Vec3f_64 widest(0);
    for (const Vec3f_64& bulge : bulges.ReadSpan()) widest = Max(widest, bulge);
    bounds = {bounds.MinCorner() - widest, bounds.MaxCorner() + widest};
    const Float64 reach = Magnitude(Max(Abs(bounds.MinCorner()), Abs(bounds.MaxCorner())));
    const Float64 rounding = coordinates.GetComponentType() == ScalarType::Float32 ? 0x1p-23 : 0x1p-50;
    const Float64 diagonal = exec::detail::GetDiagonal(bounds);
    layout_.Dimension = dimension;
    layout_.Leeway = {options.Tolerance + rounding * reach, options.Lift};
    const Vec3f_64 margin(layout_.Leeway.Around(0, diagonal) +
                          (dimension == 2 ? options.Lift * diagonal : 0));
    layout_.Limits = {bounds.MinCorner() - margin, bounds.MaxCorner() + margin};
    layout_.IsGrid = mesh.GetCellSet().GetKind() == CellSetKind::Structured &&
                     coordinates.GetKind() != CoordinatesKind::Explicit;
    if (layout_.IsGrid) {
      DescribeGrid(mesh);
    } else {
      MemoKey key{"cell runs",
                  {layout_.Leeway.Slack, options.Lift, static_cast<Float64>(options.LeastDimension)}};
      key.Add(coordinates.GetData()).Add(bulges);
      for (const auto place : {Field::Association::Points, Field::Association::Cells})
        key.Add(mesh.GetGhostFlags(place));
      runs_ = mesh.GetCellSet().GetMemo().Remember(key, [&] {
        return BuildCellRuns(mesh.GetCellSet(), parts_, bulges, bounds, layout_.Leeway,
                             options.LeastDimension);
      });
    }
  }

  const Bounds& GetLimits() const { return layout_.Limits; }

  BlockSampler Prepare(DeviceAdapterId device, Token& token) const {
    BlockSampler block = layout_;
    block.Parts = parts_.PrepareForExecution(device, token);
    block.Curved = curved_.PrepareForExecution(device, token);
    block.Runs = runs_.Prepare(device, token);
    if (block.IsGrid) block.Grid = grid_.PrepareForExecution(device, token).Grid;
    return block;
  }

private:
  void DescribeGrid(const DataSet& mesh) {
    grid_.SetCellSet(mesh.GetCellSet());
    grid_.SetCoordinates(mesh.GetCoordinateSystem());
    grid_.Update();
    const auto pointArray = mesh.GetCoordinateSystem().GetPoints();
    const auto points = pointArray.ReadPortal();
    // The edges of a mean cell.
    Vec<Vec3f_64, 3> edges(Vec3f_64(0));
    Id stride = 1;
    for (IdComponent axis = 0, own = 0; axis < 3; ++axis) {
      const Id cells = mesh.GetCellSet().GetExtent().PointDimensions[axis] - 1;
      if (cells > 0) edges[own++] = (points.Get(cells * stride) - points.Get(0)) / cells;
      stride *= cells + 1;
    }
    layout_.GridCellSize = Magnitude(edges[0] + edges[1] + edges[2]);
    if (layout_.Dimension == 2) layout_.GridNormal = Normal(Cross(edges[0], edges[1]));
  }

  BlockSampler layout_;
  CellParts parts_;
  CurvedCells curved_;
  CellLocatorGeneral grid_;
  detail::CellRunArrays runs_;
};

}  // namespace detail

struct MeshSampler::Built {
  std::vector<DataSet> Meshes;
  std::vector<detail::SampledBlock> Blocks;
  detail::CellBinArrays BlockBins = {};
};

MeshSampler::MeshSampler(const std::vector<DataSet>& blocks, const SamplerOptions& options) {
  const ScopedHost here;
  Built built{blocks, {}};
  built.Blocks.reserve(blocks.size());
  for (const DataSet& block : blocks) built.Blocks.emplace_back(block, options);
  if (constexpr std::size_t fewBlocks = 8; blocks.size() > fewBlocks) {
    Bounds all;
    for (const detail::SampledBlock& block : built.Blocks) all.Include(block.GetLimits());
    const auto limits = [first = built.Blocks.data()](Id block) { return first[block].GetLimits(); };
    if (all.IsNonEmpty()) built.BlockBins = detail::BuildCellBins(std::ssize(blocks), all, limits);
  }
  built_ = std::make_shared<const Built>(std::move(built));
}

const std::vector<DataSet>& MeshSampler::GetBlocks() const { return built_->Meshes; }

exec::MeshSampler MeshSampler::PrepareForExecution(DeviceAdapterId device, Token& token) const {
  std::vector<BlockSampler> blocks;
  blocks.reserve(built_->Blocks.size());
  IdComponent dimension = -1;
  for (const detail::SampledBlock& block : built_->Blocks)
    dimension = Max(dimension, blocks.emplace_back(block.Prepare(device, token)).Dimension);
  // The token keeps the array alive.
  return {make_ArrayHandleMove(std::move(blocks)).PrepareForInput(device, token), dimension,
          built_->BlockBins.Prepare(device, token)};
}

IdComponent GetHighestDimension(const std::vector<DataSet>& blocks) {
  IdComponent highest = -1;
  for (const DataSet& block : blocks) {
    if (block.GetNumberOfCells() > 0) highest = Max(highest, GetHighestDimension(block));
  }
  return highest;
}

}  // namespace vizlet::cont
