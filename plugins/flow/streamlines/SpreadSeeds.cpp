// The input is cut into triangles, segments or points. These are halved across their longest side again and
// again, and each half gets its part of the seeds by its area, length or number. So seeds are about evenly
// spaced however the mesh is graded or numbered.
#include "streamlines/Steps.h"

namespace vizlet::flow {
namespace {

/// A triangle; a segment if its last two corners are the same, and a point if all are.
struct Spot {
  Vec<Vec3f_64, 3> Corners;
  Float64 Size;

  Vec3f_64 GetMiddle() const { return At(0.5, 0.5); }
  /// Equal areas of the unit square give equal areas of the spot.
  Vec3f_64 At(Float64 outwards, Float64 across) const {
    const Vec3f_64 far = Corners[1] + (Corners[2] - Corners[1]) * across;
    return Corners[0] + (far - Corners[0]) * (Corners[1] == Corners[2] ? outwards : Sqrt(outwards));
  }
};

struct ListSpots : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, EmitOut spots);

  IdComponent Dimension;

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, auto& spots) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    if (cell.GetDimension() != Dimension || !parts.IsVisible(index)) return;
    const auto add = [&](const Vec3f_64& a, const Vec3f_64& b, const Vec3f_64& c) {
      const Float64 size = Magnitude(Dimension == 1 ? b - a : PlainCross(b - a, c - a));
      if (size > 0 && IsFinite(size)) spots(Spot{{a, b, c}, size});
    };
    for (IdComponent number = 0; number < parts.GetNumberOfFacets(cell); ++number) {
      const exec::PointList facet = parts.GetFacet(cell, number);
      const auto at = [&](IdComponent corner) { return parts.Points.Get(facet[corner]); };
      for (IdComponent i = Dimension; i < facet.Count; ++i)
        Dimension == 1 ? add(at(i - 1), at(i), at(i)) : add(at(0), at(i - 1), at(i));
    }
  }
};

void Spread(std::span<Spot> spots, Id count, std::vector<Vec3f_64>& seeds) {
  if (count == 0) return;
  if (spots.size() == 1) {
    // Steps of the golden ratio never bunch.
    for (Id i = 0; i < count; ++i) {
      const auto number = static_cast<Float64>(i);
      seeds.push_back(
          spots[0].At((number + 0.5) / static_cast<Float64>(count), FMod(0.5 + number * 0.6180339887, 1.0)));
    }
    return;
  }
  Bounds box;
  Float64 total = 0;
  Vec3f_64 center(0);
  for (const Spot& spot : spots) {
    box.Include(spot.GetMiddle());
    total += spot.Size;
    center += spot.GetMiddle() * spot.Size;
  }
  if (count == 1) {
    const auto distance = [&](const Spot& spot) { return Magnitude(spot.GetMiddle() - center / total); };
    seeds.push_back(std::ranges::min_element(spots, {}, distance)->GetMiddle());
    return;
  }
  const IdComponent axis = FindNearestAxis(box.MaxCorner() - box.MinCorner());
  std::ranges::sort(spots, {}, [&](const Spot& spot) {
    const Vec3f_64 middle = spot.GetMiddle();
    return std::tuple(middle[axis], middle[(axis + 1) % 3], middle[(axis + 2) % 3]);
  });
  const Float64 each = total / static_cast<Float64>(count);
  const Id half = count / 2;
  std::size_t split = 1;
  Float64 taken = spots[0].Size;
  while (split + 1 < spots.size() && taken + spots[split].Size / 2 < each * static_cast<Float64>(half))
    taken += spots[split++].Size;
  const Id first = Min(static_cast<Id>(Round(taken / each)), count);
  Spread(spots.first(split), first, seeds);
  Spread(spots.subspan(split), count - first, seeds);
}

}  // namespace

std::vector<Vec3f_64> SpreadSeeds(const cont::DataTree& source, Id count) {
  const std::vector<cont::DataSet> leaves = source.GetLeaves();
  const IdComponent dimension = cont::GetHighestDimension(leaves);
  const bool takesPoints = count == 0 || dimension < 1 || dimension == 3;
  std::vector<Vec3f_64> points;
  std::vector<Spot> spots;
  for (const cont::DataSet& leaf : leaves) {
    if (takesPoints) {
      const auto own = cont::Snapshot(cont::GetPlaces(leaf).GetPoints());
      points.insert(points.end(), own.ReadSpan().begin(), own.ReadSpan().end());
    } else if (leaf.GetNumberOfCells() > 0) {
      cont::ArrayHandle<Spot> own;
      cont::Invoker{}(ListSpots{{}, dimension}, cont::ArrayHandleIndex(leaf.GetNumberOfCells()),
                      cont::CellParts(leaf), own);
      spots.insert(spots.end(), own.ReadSpan().begin(), own.ReadSpan().end());
    }
  }
  if (takesPoints && (count == 0 || count >= std::ssize(points))) return points;
  for (const Vec3f_64& point : points) {
    if (IsFinite(ReduceSum(point))) spots.push_back({Vec<Vec3f_64, 3>(point), 1});
  }
  std::vector<Vec3f_64> seeds;
  if (!spots.empty()) Spread(spots, count, seeds);
  return seeds;
}

}  // namespace vizlet::flow
