#include "converters/modules/elements/ElementType.h"

#include <algorithm>
#include <numeric>
#include <sstream>

#include <vizlet/cont/CurvedCells.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/core/VectorAnalysis.h>

#include "converters/build/Cells.h"

namespace vizlet::converters::detail {
namespace {

/// Where the filters take the nodes of a curved cell to be.
std::vector<Vec3f_64> GetVtkNodePlaces(UInt8 shape, std::size_t count) {
  ListsBuilder cell;
  cell.Items.resize(count);
  cell.EndList();
  DataSet mesh;
  mesh.SetCellSet(MakeCells(1, cont::make_ArrayHandle({shape}), cell.Finish()));
  const cont::CurvedCells curved(mesh);
  cont::Token token;
  const exec::CurvedBasis basis =
      curved.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token).GetBasis(0);
  std::vector<Vec3f_64> places(count);
  for (IdComponent node = 0; Vec3f_64 & place : places) place = basis.GetNodePlace(node++);
  return places;
}

}  // namespace

ElementType MatchNodePlaces(UInt8 shape, const std::vector<Vec3f_64>& places) {
  ElementType type{shape};
  for (const Vec3f_64& wanted : GetVtkNodePlaces(shape, places.size())) {
    const auto found = std::ranges::find_if(
        places, [&](const Vec3f_64& place) { return MagnitudeSquared(place - wanted) < 1e-12; });
    if (found == places.end()) Fail("its element lacks a node of a {}", GetCellTypeInfo(shape).Name);
    type.Order.push_back(AsSize(found - places.begin()));
  }
  return type;
}

ElementType MatchNodeCorners(UInt8 shape, std::string_view nodes) {
  const std::vector<Vec3f_64> corners = GetVtkNodePlaces(shape, AsSize(GetCellTypeInfo(shape).PointCount));
  std::vector<Vec3f_64> places;
  std::istringstream words{std::string(nodes)};
  for (std::string word; words >> word;) {
    Vec3f_64 sum(0);
    for (const char corner : word) sum += corners[AsSize(corner - '0')];
    places.push_back(sum / static_cast<Float64>(word.size()));
  }
  return MatchNodePlaces(shape, places);
}

ElementType InVtkOrder(UInt8 shape) {
  ElementType type{shape, std::vector<std::size_t>(AsSize(GetCellTypeInfo(shape).PointCount))};
  std::iota(type.Order.begin(), type.Order.end(), 0);
  return type;
}

}  // namespace vizlet::converters::detail
