#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::selection {

plugin::Filter SelectFilter();
plugin::Filter HistoryFilter();

/// A point or a cell of one of several blocks.
struct Spot {
  std::size_t Block = 0;
  Id Index = 0;
  Float64 Distance = 0;
};

/// The points that are nearest to a place: several if they coincide, and none if no block has a visible one.
std::vector<Spot> FindNearestPoints(const std::vector<cont::DataSet>& blocks, const Vec3f_64& place);

/// For each place, the visible cell that holds it or else is nearest. Empty if there is no cell.
std::vector<Spot> FindNearestCells(const std::vector<cont::DataSet>& blocks,
                                   const std::vector<Vec3f_64>& places);

/// For each cell of some surfaces, one block after the other, the first cell of its face. A face ends where
/// the surface bends by more than `degrees`, and at an edge of one cell or of three and more.
cont::ArrayHandle<Id> FindFaces(const std::vector<cont::DataSet>& surfaces, Float64 degrees);

}  // namespace vizlet::selection
