// Keeps the sides of a crack or a baffle apart where it runs from one piece of a mesh into another.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont::detail {

/// For each point, the direction in which its cells lie; NaN if it has none. Only cells of the highest
/// dimension count, and no duplicate ghosts.
ArrayHandle<Vec3f_64> FindLeanings(const DataSet& mesh);

/// One of the points at a place.
struct CrackPoint {
  std::ptrdiff_t Piece;
  Vec3f_64 Leaning;
  std::string Values;
};

/// The side that each is on, counted from 0. They come in the order of their pieces. There are as many sides
/// as any one piece has points with cells. Each other point joins one that has its values or, failing or
/// among those, the one that it leans towards.
std::vector<std::size_t> SortIntoSides(std::span<const CrackPoint> points);

}  // namespace vizlet::cont::detail
