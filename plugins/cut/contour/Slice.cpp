#include <algorithm>

#include <vizlet/comm/Layers.h>
#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/ArrayHandleImplicit.h>
#include <vizlet/cont/CellsNear.h>
#include <vizlet/core/Text.h>

#include "Filters.h"
#include "common/Cells.h"
#include "contour/LevelSet.h"

namespace vizlet::cut {
namespace {

using cont::DataSet;

/// A plane crosses a straight row of points once at most, so bisection finds the sides of all of them.
struct ClassifyRow : ScalarWorklet {
  using ControlSignature = void(FieldIn rows, WholeArrayIn points, WholeArrayOut words, FieldOut hasTie);

  PlaneDistance Plane;
  Id3 Size;
  Id WordsPerRow;
  bool TiesAreAbove;

  VIZLET_EXEC void operator()(Id row, const auto& points, const auto& words, bool& hasTie) const {
    hasTie = false;
    const Id j = row % Size[1];
    const Id k = row / Size[1];
    const auto isAbove = [&](Id i) {
      const Float64 distance = Plane(points.Get(row * Size[0] + i, {i, j, k}));
      hasTie = hasTie || distance == 0;
      return distance > 0 || (TiesAreAbove && distance == 0);
    };
    const bool startsAbove = isAbove(0);
    Id change = isAbove(Size[0] - 1) == startsAbove ? Size[0] : Size[0] - 1;
    for (Id same = 0; change < Size[0] && same + 1 < change;) {
      const Id middle = (same + change) / 2;
      (isAbove(middle) == startsAbove ? same : change) = middle;
    }
    for (Id word = 0; word < WordsPerRow; ++word) {
      const auto before = [word](Id end) {
        const Id count = end - 64 * word;
        return count <= 0 ? 0 : count >= 64 ? ~UInt64{0} : (UInt64{1} << count) - 1;
      };
      words.Set(row * WordsPerRow + word, startsAbove ? before(change) : before(Size[0]) & ~before(change));
    }
  }
};

LevelSet FindPlane(const DataSet& mesh, const PlaneDistance& plane, cont::Tie tie) {
  const cont::CoordinateSystem& points = mesh.GetCoordinateSystem();
  const bool hasPointFields = std::ranges::any_of(mesh.GetFields(), &cont::Field::IsPointField);
  if (!IsVolumeGrid(mesh) || points.GetKind() == cont::CoordinatesKind::Explicit)
    return FindLevel(MakeJob(mesh, Measure(plane, points), 0, tie), hasPointFields);
  const Id3 size = mesh.GetCellSet().GetExtent().PointDimensions;
  Job job{.Mesh = mesh, .Values = {}, .Plane = plane, .Sides = {}};
  job.Sides.WordsPerRow = (size[0] + 63) / 64;
  job.Sides.Words.Allocate(size[1] * size[2] * job.Sides.WordsPerRow);
  cont::ArrayHandle<bool> hasTie;
  cont::Invoker{}(ClassifyRow{{}, plane, size, job.Sides.WordsPerRow, tie == cont::Tie::Above},
                  cont::ArrayHandleIndex(size[1] * size[2]), points.GetPoints(), job.Sides.Words, hasTie);
  job.Sides.HasNanOrTie = cont::ListTrue(hasTie).GetNumberOfValues() > 0;
  return FindLevel(job, hasPointFields);
}

/// The plane at `offset` in each of the meshes.
std::vector<LevelSet> FindPlanes(const std::vector<DataSet>& meshes, Float64 offset,
                                 const plugin::Arguments& arguments) {
  const plugin::Plane plane = arguments.GetPlane("plane");
  std::vector<LevelSet> sets;
  // A face in the plane comes from the cell behind it. A plane with nothing behind it is found from the
  // front, but only if that is so in every block, or a face between two blocks would come from both.
  for (const cont::Tie tie : {cont::Tie::Above, cont::Tie::Below}) {
    sets.clear();
    Id found = 0;
    for (const DataSet& mesh : meshes) {
      sets.push_back(FindPlane(mesh, {plane, mesh.GetCoordinateSystem(), offset}, tie));
      found += sets.back().Points.GetNumberOfValues();
    }
    if (comm::AllReduce(found, std::plus<>{}) > 0) return sets;
  }
  arguments.Note("the plane" + (offset == 0 ? "" : " at the offset " + FormatNumber(offset)) +
                 " cuts no cell");
  return sets;
}

cont::DataTree Slice(const cont::DataTree& given, const plugin::Arguments& arguments) {
  const cont::DataTree input = given.MapLeaves([](const DataSet& leaf) { return comm::WithOrigins(leaf); });
  std::vector<DataSet> meshes = input.GetLeaves();
  if (std::erase_if(meshes, [](const DataSet& leaf) { return leaf.IsTable(); }) > 0 && meshes.empty())
    throw cont::ErrorFilterExecution("a mesh is needed, but the input is a table");
  std::vector<Float64> offsets = arguments.GetList("offsets");
  if (offsets.empty()) offsets = {0};
  const plugin::Plane plane = arguments.GetPlane("plane");
  for (DataSet& mesh : meshes)
    mesh = cont::KeepCellsNearPlanes(mesh, plane.Origin, GetUnitNormal(plane), offsets);
  std::vector<std::vector<LevelSet>> setsOfMesh(meshes.size());
  for (auto offset = offsets.begin(); offset != offsets.end(); ++offset) {
    if (std::find(offsets.begin(), offset, *offset) != offset) continue;
    for (std::size_t mesh = 0; const LevelSet& set : FindPlanes(meshes, *offset, arguments))
      setsOfMesh[mesh++].push_back(set);
  }
  std::size_t next = 0;
  return input.MapLeaves([&](const DataSet& leaf) {
    if (leaf.IsTable()) return leaf;
    DataSet output = Assemble(std::exchange(setsOfMesh[next], {}), meshes[next], nullptr);
    ++next;
    if (arguments.GetFlag("normals")) {
      cont::ArrayHandle<Vec3f_32> normals;
      normals.AllocateAndFill(output.GetNumberOfPoints(), GetUnitNormal(plane));
      output.AddField(NameNormals(normals));
    }
    return output;
  });
}

}  // namespace

plugin::Filter SliceFilter() {
  return {.Name = "slice",
          .Summary = "Cuts with planes: surfaces in 3D cells, lines in 2D cells.",
          .Parameters = {plugin::PlaneParameter("plane", "The plane to cut with."),
                         plugin::ListParameter(
                             "offsets", {0},
                             "Gives a parallel plane at each of these distances along the normal."),
                         plugin::FlagParameter("normals", false,
                                               "Adds the plane's normal as the point field \"normals\".")},
          .RunOnTree = Slice,
          .GhostLayers = 0};
}

}  // namespace vizlet::cut
