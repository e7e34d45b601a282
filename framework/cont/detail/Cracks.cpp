#include <vizlet/cont/detail/Cracks.h>

#include <algorithm>
#include <map>
#include <tuple>

#include <vizlet/cont/BlockSeams.h>
#include <vizlet/cont/detail/FindTwins.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cont::detail {

ArrayHandle<Vec3f_64> FindLeanings(const DataSet& mesh) {
  ArrayHandle<Vec3f_64> leanings;
  leanings.AllocateAndFill(mesh.GetNumberOfPoints(), Vec3f_64(0));
  if (mesh.GetNumberOfPoints() == 0) return leanings;
  const auto coordinates = mesh.GetCoordinateSystem().GetPoints();
  const auto points = coordinates.ReadPortal();
  const ArrayHandle<UInt8> ghosts = mesh.GetGhostFlags(Field::Association::Cells);
  const std::span<const UInt8> flags = ghosts.ReadSpan();
  const UnknownCellSet& cells = mesh.GetCellSet();
  const IdComponent dimension = GetHighestDimension(mesh);
  const std::span<Vec3f_64> sums = leanings.WriteSpan();
  std::vector<Id> ids;
  for (Id cell = 0; cell < mesh.GetNumberOfCells(); ++cell) {
    if ((!flags.empty() && (flags.data()[cell] & DuplicateBit) != 0) ||
        GetCellTypeInfo(cells.GetCellShape(cell)).Dimension != dimension)
      continue;
    ids.resize(static_cast<std::size_t>(cells.GetNumberOfPointsInCell(cell)));
    cells.GetCellPointIds(cell, ids.data());
    Vec3f_64 middle(0);
    for (const Id point : ids) middle += points.Get(point) / static_cast<Float64>(ids.size());
    for (const Id point : ids) sums.data()[point] += middle - points.Get(point);
  }
  for (Vec3f_64& sum : sums) sum = Magnitude(sum) > 0 ? Normal(sum) : Vec3f_64(Nan64());
  return leanings;
}

std::vector<std::size_t> SortIntoSides(std::span<const CrackPoint> points) {
  std::map<std::ptrdiff_t, std::vector<std::size_t>> pieces;
  for (std::size_t point = 0; point < points.size(); ++point) {
    if (IsFinite(points[point].Leaning[0])) pieces[points[point].Piece].push_back(point);
  }
  std::vector<std::size_t> sides(points.size());
  if (pieces.empty()) return sides;
  const std::vector<std::size_t>& seeds =
      std::ranges::max_element(pieces, {}, [](const auto& piece) { return piece.second.size(); })->second;
  // What the seeds have in common only says where their piece is.
  Vec3f_64 common(0);
  for (const std::size_t seed : seeds) common += points[seed].Leaning / static_cast<Float64>(seeds.size());

  for (const auto& [piece, members] : pieces) {
    std::vector<std::tuple<bool, Float64, std::size_t, std::size_t>> pairs;
    for (const std::size_t member : members) {
      for (std::size_t side = 0; side < seeds.size(); ++side) {
        const CrackPoint& seed = points[seeds[side]];
        if (piece == seed.Piece && member != seeds[side]) continue;
        pairs.emplace_back(points[member].Values != seed.Values,
                           -Dot(points[member].Leaning, seed.Leaning - common), member, side);
      }
    }
    std::ranges::sort(pairs);
    std::vector<bool> isPlaced(points.size());
    std::vector<bool> isTaken(seeds.size());
    for (const auto& [differs, away, member, side] : pairs) {
      if (isPlaced[member] || isTaken[side]) continue;
      isPlaced[member] = isTaken[side] = true;
      sides[member] = side;
    }
  }
  for (std::size_t point = 0; point < points.size(); ++point) {
    if (IsFinite(points[point].Leaning[0])) continue;
    const auto alike = std::ranges::find_if(
        seeds, [&](std::size_t seed) { return points[seed].Values == points[point].Values; });
    if (alike != seeds.end()) sides[point] = static_cast<std::size_t>(alike - seeds.begin());
  }
  return sides;
}

}  // namespace vizlet::cont::detail
