#include <algorithm>

#include <vizlet/cont/CurvedPoints.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/array/Offsets.h>
#include <vizlet/worklet/Invoker.h>

#include "Reshape.h"
#include "triangulate/EmitSimplices.h"

namespace vizlet::reshape {
namespace {

using cont::ArrayHandle;
using cont::DataSet;

struct CountCorners : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn shapes, WholeArrayOut counts);
  using ExecutionSignature = void(InputIndex, _1, _2);

  VIZLET_EXEC void operator()(Id cell, UInt8 shape, const auto& counts) const {
    counts.Set(cell, shape == CELL_SHAPE_TETRA      ? 4
                     : shape == CELL_SHAPE_TRIANGLE ? 3
                     : shape == CELL_SHAPE_LINE     ? 2
                                                    : 1);
  }
};

/// Sets the cells of `output`, which has its points, and adds the cell fields.
template <std::signed_integral Index>
void CutCells(const DataSet& mesh, const cont::CellParts& parts, const FreeForms& freeForms,
              DataSet& output) {
  std::vector<IdComponent> dimensions;
  for (IdComponent dimension = 0; dimension <= 3; ++dimension) {
    if (parts.HasDimension(dimension)) dimensions.push_back(dimension);
  }
  const cont::Invoker invoke;
  ArrayHandle<Index> connectivity;
  ArrayHandle<UInt8> shapes;
  ArrayHandle<Id> sources;
  invoke(
      EmitSimplices<Index>{
          {}, dimensions.size() > 1, std::ranges::any_of(mesh.GetFields(), &cont::Field::IsCellField)},
      cont::ArrayHandleIndex(mesh.GetNumberOfCells()), parts, freeForms.Offsets, freeForms.Simplices,
      connectivity, shapes, sources);
  if (dimensions.size() == 1) {
    cont::CellSetSingleType<> cells;
    cells.Fill(output.GetNumberOfPoints(), GetSimplexShape(dimensions[0]), dimensions[0] + 1, connectivity);
    output.SetCellSet(cells);
  } else {
    ArrayHandle<Id> offsets;
    offsets.AllocateAndFill(shapes.GetNumberOfValues() + 1, 0);
    invoke(CountCorners{}, shapes, offsets);
    cont::CountsToOffsets(offsets.WriteSpan());
    cont::CellSetExplicit<> cells;
    cells.Fill(output.GetNumberOfPoints(), shapes, connectivity, offsets);
    output.SetCellSet(cells);
  }
  cont::MapCellFields(mesh, sources, output);
}

DataSet Triangulate(const DataSet& input, const plugin::Arguments& arguments) {
  if (input.GetNumberOfCells() == 0) return input;
  const DataSet mesh = cont::CompleteCurvedCells(input);
  const cont::CellParts parts(mesh);
  const FreeForms freeForms = CutFreeForms(mesh, parts);
  if (freeForms.Unsound > 0) {
    arguments.Note(std::to_string(freeForms.Unsound) +
                   " of the polyhedra could not be filled without overlap, so some of their tetrahedra have "
                   "a negative volume; "
                   "such a cell is open, crosses itself or is very intricate");
  }

  DataSet output;
  if (freeForms.InnerPoints.empty()) {
    const cont::CoordinateSystem& coordinates = mesh.GetCoordinateSystem();
    output.AddCoordinateSystem(coordinates.GetName(), coordinates.GetData().Freeze());
    cont::PassFields(mesh, cont::Field::Association::Points, output);
  } else {
    output = AddInnerPoints(mesh, freeForms.InnerPoints);
  }
  if (cont::FitsNarrowIndices(output.GetNumberOfPoints())) {
    CutCells<Int32>(mesh, parts, freeForms, output);
  } else {
    CutCells<Int64>(mesh, parts, freeForms, output);
  }
  cont::PassFields(mesh, cont::Field::Association::WholeDataSet, output);
  output.SetPolygonal(mesh.IsPolygonal());
  return output;
}

}  // namespace

plugin::Filter TriangulateFilter() {
  return {.Name = "triangulate",
          .Summary = "Cuts cells into lines, triangles and tetrahedra that fit together.",
          .Run = Triangulate,
          .GhostLayers = 0};
}

}  // namespace vizlet::reshape
