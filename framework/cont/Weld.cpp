// Points are sorted by the hash of a bin that is 256 times the tolerance wide. The few that lie within the
// tolerance of a bin's side are entered in the next bin too, so any two that are near enough meet in one.
#include <vizlet/cont/Weld.h>

#include <algorithm>
#include <cmath>

#include <vizlet/cont/Subset.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/data/detail/Memo.h>
#include <vizlet/cont/detail/HashGroups.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/core/Math.h>

namespace vizlet::cont {
namespace {

/// The most cells along one side of a solver's element that is written as a lattice.
constexpr Id MostSubdivisions = 16;

bool UsesEachPointOnce(const CellSet& cells) {
  const ArrayHandleIndices connectivity = cells.GetConnectivity();
  if (connectivity.GetNumberOfValues() > cells.GetNumberOfPoints()) return false;
  std::vector<bool> isUsed(static_cast<std::size_t>(cells.GetNumberOfPoints()));
  const auto ids = connectivity.ReadPortal();
  for (Id at = 0; at < ids.GetNumberOfValues(); ++at) {
    const auto point = static_cast<std::size_t>(ids.Get(at));
    if (isUsed[point]) return false;
    isUsed[point] = true;
  }
  return true;
}

/// Whether the cells come in runs of one size, each with a run of points of its own. Two such lattices are
/// more likely bodies in contact.
bool IsInLattices(const CellSet& cells) {
  const UInt8 shape = cells.GetCellShape(0);
  if (cells.GetKind() != CellSetKind::SingleType ||
      (shape != CELL_SHAPE_QUAD && shape != CELL_SHAPE_HEXAHEDRON))
    return false;
  const auto power = [shape](Id side) { return side * side * (shape == CELL_SHAPE_QUAD ? 1 : side); };
  for (Id side = 2; side <= MostSubdivisions; ++side) {
    const Id lattices = cells.GetNumberOfCells() / power(side);
    if (lattices < 3 || lattices * power(side) != cells.GetNumberOfCells() ||
        lattices * power(side + 1) != cells.GetNumberOfPoints())
      continue;
    const ArrayHandleIndices connectivity = cells.GetConnectivity();
    const auto ids = connectivity.ReadPortal();
    const Id idsInEach = ids.GetNumberOfValues() / lattices;
    for (Id at = 0; at < ids.GetNumberOfValues(); ++at) {
      if (ids.Get(at) / power(side + 1) != at / idsInEach) return false;
    }
    return true;
  }
  return false;
}

UInt64 HashBin(const Vec3f_64& bin) {
  UInt64 bits = 0;
  for (IdComponent axis = 0; axis < 3; ++axis) bits = detail::MixIn(bits, bin[axis]);
  return bits;
}

}  // namespace

bool IsDiscontinuous(const DataSet& mesh) {
  const UnknownCellSet& cells = mesh.GetCellSet();
  if (cells.GetNumberOfCells() < 2 || cells.GetKind() == CellSetKind::Structured) return false;
  const auto isVertex = [](const ShapeCount& found) { return GetCellTypeInfo(found.Shape).Dimension == 0; };
  if (std::ranges::all_of(cells.GetShapeCounts(), isVertex)) return false;
  return mesh.HasJumps() || UsesEachPointOnce(cells) || IsInLattices(cells);
}

DataSet WithJumpsMarked(DataSet mesh) {
  if (!mesh.IsPolygonal() && IsDiscontinuous(mesh)) mesh.SetHasJumps(true);
  return mesh;
}

ArrayHandle<Id> FindCoincident(std::span<const Vec3f_64> points) {
  const auto isFinite = [](const Vec3f_64& point) { return std::isfinite(point[0] + point[1] + point[2]); };
  const auto largestOf = [](const Vec3f_64& v) {
    return std::max({std::abs(v[0]), std::abs(v[1]), std::abs(v[2])});
  };
  Float64 reach = 1e-200;
  for (const Vec3f_64& point : points) reach = isFinite(point) ? std::max(reach, largestOf(point)) : reach;
  const Float64 tolerance = std::ldexp(1.0, std::ilogb(reach) - 43);
  // Round numbers lie in the middle of a bin.
  const auto binOf = [&](const Vec3f_64& point, Float64 shift) {
    return Floor((point + Vec3f_64(shift)) / (256 * tolerance) + Vec3f_64(0.5));
  };

  std::vector<Id> entered;
  std::vector<UInt64> hashes;
  const Vec3f_64* const place = points.data();
  for (Id point = 0; point < std::ssize(points); ++point) {
    if (!isFinite(place[point])) continue;
    const Vec3f_64 low = binOf(place[point], -tolerance);
    const Vec3f_64 step = binOf(place[point], tolerance) - low;
    for (int x = 0; x <= step[0]; ++x) {
      for (int y = 0; y <= step[1]; ++y) {
        for (int z = 0; z <= step[2]; ++z) {
          entered.push_back(point);
          hashes.push_back(HashBin(low + Vec3f_64(x, y, z)));
        }
      }
    }
  }

  std::vector<Id> firsts = entered;
  detail::ForEachHashGroup(hashes,
                           [&, pointOf = entered.data(), first = firsts.data()](std::span<const Id> group) {
                             for (const Id entry : group) {
                               first[entry] = pointOf[*std::ranges::find_if(group, [&](Id other) {
                                 return largestOf(place[pointOf[entry]] - place[pointOf[other]]) <= tolerance;
                               })];
                             }
                           });
  ArrayHandle<Id> standIns = Snapshot(ArrayHandleIndex(std::ssize(points)));
  Id* const standIn = standIns.WriteSpan().data();
  for (std::size_t entry = 0; entry < entered.size(); ++entry)
    standIn[entered[entry]] = std::min(standIn[entered[entry]], standIn[firsts[entry]]);
  return standIns;
}

std::optional<Welded> Weld(const DataSet& mesh) {
  if (!IsDiscontinuous(mesh)) return std::nullopt;
  const Field* given = mesh.FindField(StandInsFieldName, Field::Association::Points);
  const UnknownArrayHandle source =
      given != nullptr ? given->GetData() : mesh.GetCoordinateSystem().GetData();
  const auto [cells, standIns] =
      mesh.GetCellSet().GetMemo().Remember(detail::MemoKey{"welded"}.Add(source), [&] {
        const ArrayHandle<Id> found =
            given != nullptr ? source.AsArrayHandle<ArrayHandle<Id>>()
                             : FindCoincident(Snapshot(mesh.GetCoordinateSystem().GetPoints()).ReadSpan());
        return std::pair(RenumberPoints(mesh.GetCellSet(), found, mesh.GetNumberOfPoints()), found);
      });
  Welded welded{mesh, Snapshot(standIns)};
  welded.Mesh.SetCellSet(cells);
  welded.Mesh.SetPieces({});
  welded.Mesh.SetHasJumps(false);
  return welded;
}

}  // namespace vizlet::cont
