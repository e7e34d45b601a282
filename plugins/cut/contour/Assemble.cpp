#include "contour/LevelSet.h"

namespace vizlet::cut {
namespace {

using cont::ArrayHandle;

constexpr std::array<UInt8, 3> ShapeOfDimension{CELL_SHAPE_VERTEX, CELL_SHAPE_LINE, CELL_SHAPE_TRIANGLE};

struct Shift : worklet::WorkletMapField {
  using ControlSignature = void(FieldInOut points);

  Int32 Amount;

  VIZLET_EXEC void operator()(Int32& point) const { point += Amount; }
};

/// The cells of all the levels: vertices, then lines, then triangles.
cont::UnknownCellSet JoinCells(const std::vector<LevelSet>& sets, Id pointCount) {
  std::vector<ArrayHandle<Int32>> parts;
  std::array<Id, 3> counts{};
  for (std::size_t dimension = 0; dimension < counts.size(); ++dimension) {
    Id firstPoint = 0;
    for (const LevelSet& set : sets) {
      parts.push_back(cont::Snapshot(set.Cells[dimension].Connectivity));
      if (firstPoint > 0) cont::Invoker{}(Shift{{}, static_cast<Int32>(firstPoint)}, parts.back());
      counts[dimension] += parts.back().GetNumberOfValues() / static_cast<Id>(dimension + 1);
      firstPoint += set.Points.GetNumberOfValues();
    }
  }
  const ArrayHandle<Int32> connectivity = cont::Concatenate(parts);
  const Id cellCount = counts[0] + counts[1] + counts[2];
  for (const std::size_t dimension : {2U, 1U, 0U}) {
    if (counts[dimension] != cellCount) continue;
    cont::CellSetSingleType<> cells;
    cells.Fill(pointCount, ShapeOfDimension[dimension], static_cast<IdComponent>(dimension + 1),
               connectivity);
    return cells;
  }

  std::vector<ArrayHandle<UInt8>> shapes;
  std::vector<ArrayHandle<Id>> offsets{cont::make_ArrayHandle<Id>({0})};
  Id offset = 0;
  for (std::size_t dimension = 0; dimension < counts.size(); ++dimension) {
    const auto size = static_cast<Id>(dimension + 1);
    shapes.push_back(cont::StoreOnDevice(
        cont::ArrayHandleConstant<UInt8>(ShapeOfDimension[dimension], counts[dimension])));
    offsets.push_back(
        cont::StoreOnDevice(cont::ArrayHandleCounting<Id>(offset + size, size, counts[dimension])));
    offset += size * counts[dimension];
  }
  cont::CellSetExplicit<> cells;
  cells.Fill(pointCount, cont::Concatenate(shapes), connectivity, cont::Concatenate(offsets));
  return cells;
}

/// The contoured field on its own contour is the level, with no rounding from interpolation.
cont::UnknownArrayHandle FillLevels(const std::vector<LevelSet>& sets, cont::ScalarType type, Id pointCount) {
  return cont::CallWithScalarType(type, [&]<typename T>(T) -> cont::UnknownArrayHandle {
    const auto levels = cont::AllocateArrayHandle<T>(pointCount);
    Id first = 0;
    for (const LevelSet& set : sets) {
      const Id count = set.Points.GetNumberOfValues();
      if (count > 0)
        levels.Fill(static_cast<T>(std::integral<T> ? std::round(set.Level) : set.Level), first,
                    first + count);
      first += count;
    }
    return levels;
  });
}

}  // namespace

cont::DataSet Assemble(const std::vector<LevelSet>& sets, const cont::DataSet& input,
                       const cont::Field* field) {
  std::vector<cont::UnknownArrayHandle> points;
  std::vector<ArrayHandle<cont::EdgePoint>> pointParts;
  std::vector<ArrayHandle<Id>> cellParts;
  for (const LevelSet& set : sets) {
    points.push_back(set.Points);
    pointParts.push_back(set.PointSources);
  }
  for (std::size_t dimension = 0; dimension < ShapeOfDimension.size(); ++dimension) {
    for (const LevelSet& set : sets) cellParts.push_back(set.Cells[dimension].Sources);
  }
  const cont::CoordinateSystem coordinates(input.GetCoordinateSystem().GetName(), cont::Concatenate(points));
  const Id pointCount = coordinates.GetNumberOfPoints();
  if (!cont::FitsNarrowIndices(pointCount))
    throw cont::ErrorBadValue("the result would have 2^31 points or more; use fewer values");

  cont::DataSet output(JoinCells(sets, pointCount), coordinates);
  output.SetPolygonal(true);
  const ArrayHandle<cont::EdgePoint> pointSources = cont::Concatenate(pointParts);
  for (const cont::Field& carried : input.GetFields()) {
    if (!carried.IsPointField()) continue;
    const bool isLevel = field != nullptr && carried.GetName() == field->GetName() && !carried.HoldsLabels();
    output.AddField(isLevel ? carried.WithData(FillLevels(sets, carried.GetComponentType(), pointCount))
                            : cont::Interpolate(carried, pointSources));
  }
  cont::MapCellFields(input, cont::Concatenate(cellParts), output);
  cont::PassFields(input, cont::Field::Association::WholeDataSet, output);
  return output;
}

}  // namespace vizlet::cut
