#include "Select.h"

namespace vizlet::selection {
namespace {

struct MeasureFromPlace : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, FieldOut distances);

  Vec3f_64 Place;

  VIZLET_EXEC void operator()(const Vec3f_64& point, Float64& distance) const {
    distance = Magnitude(point - Place);
  }
};

struct FindClosestCell : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn places, ExecObject locator, FieldOut cells, FieldOut distances);

  VIZLET_EXEC void operator()(const Vec3f_64& place, const exec::ClosestPointLocator& locator, Id2& cell,
                              Float64& distance) const {
    const exec::ClosestPoint found = locator.Find(place);
    cell = Id2(found.Block, found.Cell);
    distance = found.Distance;
  }
};

}  // namespace

std::vector<Spot> FindNearestPoints(const std::vector<cont::DataSet>& blocks, const Vec3f_64& place) {
  std::vector<Spot> nearest;
  Float64 least = Infinity64();
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    const cont::DataSet& mesh = blocks[block];
    if (mesh.GetNumberOfPoints() == 0) continue;
    cont::ArrayHandle<Float64> distances;
    cont::Invoker{}(MeasureFromPlace{{}, place}, mesh.GetCoordinateSystem().GetPoints(), distances);
    cont::ArrayHandle<UInt8> flagArray;
    if (mesh.HasPointField(cont::GhostFieldName))
      flagArray = mesh.GetPointField(cont::GhostFieldName)
                      .GetData()
                      .ConvertTo(cont::ScalarType::UInt8)
                      .GetComponents<UInt8>();
    const std::span<const UInt8> flags = flagArray.ReadSpan();
    for (Id point = -1; const Float64 distance : distances.ReadSpan()) {
      ++point;
      if (!(distance <= least) ||
          (!flags.empty() && (flags.data()[point] & (cont::DuplicateBit | cont::HiddenPointBit)) != 0))
        continue;
      if (distance < std::exchange(least, distance)) nearest.clear();
      nearest.push_back({block, point, distance});
    }
  }
  return nearest;
}

std::vector<Spot> FindNearestCells(const std::vector<cont::DataSet>& blocks,
                                   const std::vector<Vec3f_64>& places) {
  cont::DataTree meshes;
  std::vector<std::size_t> numbers;
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    if (blocks[block].GetNumberOfCells() == 0) continue;
    meshes.Blocks.emplace_back(blocks[block]);
    numbers.push_back(block);
  }
  std::vector<Spot> spots;
  if (numbers.empty() || places.empty()) return spots;
  cont::ArrayHandle<Id2> cells;
  cont::ArrayHandle<Float64> distances;
  cont::Invoker{}(FindClosestCell{}, cont::make_ArrayHandle(places, CopyFlag::Off),
                  cont::ClosestPointLocator(meshes), cells, distances);
  for (std::size_t place = 0; place < places.size(); ++place) {
    const Id2 cell = cells.ReadSpan()[place];
    if (cell[0] >= 0)
      spots.push_back({numbers[static_cast<std::size_t>(cell[0])], cell[1], distances.ReadSpan()[place]});
  }
  return spots;
}

}  // namespace vizlet::selection
