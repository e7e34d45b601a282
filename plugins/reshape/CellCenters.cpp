#include <vizlet/vizlet.h>

#include "Reshape.h"

namespace vizlet::reshape {
namespace {

using cont::ArrayHandle;
using cont::Field;

struct ListCells : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, EmitOut cells, EmitOut firstPoints);

  VIZLET_EXEC void operator()(Id cell, const exec::CellParts& parts, auto& cells, auto& firstPoints) const {
    const exec::PointList points = parts.GetCell(cell).Points;
    if (!parts.IsVisible(cell) || points.Count == 0) return;
    cells(cell);
    firstPoints(points[0]);
  }
};

/// The mean over a cell's extent or, if it has none, over its points.
struct AverageOverCell : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, ExecObject curved, WholeArrayIn values,
                                FieldOut mean);

  /// The mean of integers is rounded, and stays between them even in a concave or curved cell.
  bool IsWhole;

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, const exec::CurvedCells& curved,
                              const auto& values, AnyVecOut& mean) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    Float64 total = 0;
    const auto add = [&](Id point, Float64 weight) {
      mean += values.Get(point) * weight;
      total += weight;
    };
    if (!(exec::VisitPointWeights(parts, curved, cell, add) > 0)) {
      mean = total = 0;
      for (const Id point : cell.Points) add(point, 1);
    }
    mean /= total;
    for (IdComponent i = 0; IsWhole && i < mean.GetNumberOfComponents(); ++i) {
      Range range;
      for (const Id point : cell.Points) range.Include(values.Get(point)[i]);
      mean[i] = Clamp(Round(mean[i]), range.Min, range.Max);
    }
  }
};

cont::DataSet CellCenters(const cont::DataSet& input, const plugin::Arguments&) {
  if (input.GetNumberOfCoordinateSystems() == 0) return input;
  const cont::Invoker invoke;
  const cont::CellParts parts(input);
  const cont::CurvedCells curved(input);
  ArrayHandle<Id> cells;
  ArrayHandle<Id> firstPoints;
  invoke(ListCells{}, cont::ArrayHandleIndex(input.GetNumberOfCells()), parts, cells, firstPoints);
  const Id count = cells.GetNumberOfValues();
  const auto average = [&](const cont::UnknownArrayHandle& values) {
    const cont::ScalarType type = values.GetComponentType();
    const auto means = cont::WriteAs<AnyVec>(type, values.GetNumberOfComponents());
    invoke(AverageOverCell{{}, !cont::IsFloatingPoint(type)}, cells, parts, curved,
           cont::ReadAs<AnyVec>(values), means);
    return cont::UnknownArrayHandle(means).ConvertTo(type);
  };

  cont::CellSetSingleType<> vertices;
  vertices.Fill(count, CELL_SHAPE_VERTEX, 1, cont::ArrayHandleIndex(count));
  const cont::CoordinateSystem& points = input.GetCoordinateSystem();
  cont::DataSet output(vertices, {points.GetName(), average(points.GetData())});
  output.SetPolygonal(true);
  for (Field field : input.GetFields()) {
    if (field.GetName() == cont::GhostFieldName) continue;
    if (field.IsCellField()) {
      field = field.WithData(cont::Gather(field.GetData(), cells), Field::Association::Points);
    } else if (field.IsPointField()) {
      const cont::ScalarType type = field.GetComponentType();
      const bool isPicked =
          field.HoldsLabels() || type == cont::ScalarType::Int64 || type == cont::ScalarType::UInt64;
      field.SetData(isPicked ? cont::Gather(field.GetData(), firstPoints) : average(field.GetData()));
      field.SetRole(cont::FieldRole::GlobalIds, false);
      const auto isTaken = [&](const std::string& name) { return input.HasField(name); };
      if (input.HasCellField(field.GetName()))
        field.SetName(FindFreeName(field.GetName() + "_point", isTaken));
    }
    output.AddField(field);
  }
  return comm::WithOwnPoints(output);
}

}  // namespace

plugin::Filter CellCentersFilter() {
  return {.Name = "cell-centers",
          .Summary = "A point at each cell's centroid, with the cell's values and its point fields' means.",
          .Run = CellCenters,
          .GhostLayers = 0,
          .Keywords = {"centroids"}};
}

}  // namespace vizlet::reshape
