#include "streamlines/Steps.h"

namespace vizlet::flow {
namespace {

/// A step along one face of a curved surface ends above or below the next, by at most this part of its size.
constexpr Float64 Lift = 0.25;

/// What any rank may find out about its share of a block.
constexpr int HasSinglePrecision = 1;
constexpr int IsNoBox = 2;
/// The seam of an O-grid or the wake of a C-grid is no wall, nor are the faces of cells with their own
/// points.
constexpr int HasOpenSeams = 4;

int FindTraits(const cont::DataSet& mesh) {
  if (mesh.GetNumberOfCells() == 0) return 0;
  const cont::CoordinateSystem& points = mesh.GetCoordinateSystem();
  const bool isGrid = mesh.GetCellSet().GetKind() == cont::CellSetKind::Structured;
  const bool isBox = isGrid && points.GetKind() != cont::CoordinatesKind::Explicit &&
                     cont::FindVisibleCells(mesh).GetNumberOfValues() == 0;
  return (points.GetComponentType() == cont::ScalarType::Float32 ? HasSinglePrecision : 0) |
         (isBox ? 0 : IsNoBox) | (isGrid || cont::IsDiscontinuous(mesh) ? HasOpenSeams : 0);
}

}  // namespace

Domain MakeDomain(const Input& input, const plugin::Arguments& arguments) {
  using Association = cont::Field::Association;
  const IdComponent dimension =
      comm::AllReduce(cont::GetHighestDimension(input.GetMeshes()), std::ranges::max);
  if (dimension < 2 && input.GetBounds().IsNonEmpty()) {
    throw cont::ErrorFilterExecution(
        "a volume or a surface is needed, but the input has only lines or points; glyphs show the vectors on "
        "those");
  }
  std::vector<cont::DataSet> meshes = input.GetMeshes();
  std::vector<Block> blocks;
  std::vector<int> traits;
  for (cont::DataSet& mesh : meshes) {
    Block& block = blocks.emplace_back(Block{cont::ReadAs<Vec3f_64>(input.GetVectors("field", mesh))});
    block.IsAveraged = !mesh.HasPointField(arguments.GetText("field"));
    if (comm::GetNumberOfRanks() > 1 && mesh.GetNumberOfCells() > 0) {
      block.Flags = mesh.GetGhostFlags(Association::Cells);
      block.CellIds = comm::GetGlobalIds(mesh, Association::Cells);
      block.PointIds = comm::GetGlobalIds(mesh, Association::Points);
    }
    if (comm::GetNumberOfRanks() > 1) mesh = comm::WithOrigins(mesh);
    traits.push_back(FindTraits(mesh));
  }
  traits = comm::AllReduceEach(traits, std::bit_or());

  Float64 precision = 0x1p-50;
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    blocks[block].IsBox = (traits[block] & IsNoBox) == 0;
    blocks[block].HasBaffles = (traits[block] & HasOpenSeams) == 0;
    if ((traits[block] & HasSinglePrecision) != 0) precision = 0x1p-23;
  }
  const Bounds& box = input.GetBounds();
  const Float64 reach = Magnitude(Max(Abs(box.MinCorner()), Abs(box.MaxCorner())));
  // Lines end at the boundary of a volume, even where the boundary has cells of its own.
  return {cont::MeshSampler(meshes, {.Lift = Lift, .LeastDimension = dimension}),
          blocks,
          {box.MinCorner(), input.GetDiagonal(), precision * reach}};
}

}  // namespace vizlet::flow
