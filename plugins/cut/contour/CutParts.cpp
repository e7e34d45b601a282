// Polygons, polyhedra and curved cells, which have no case table.
#include "common/Cells.h"
#include "contour/CutCells.h"
#include "contour/Parts.h"

namespace vizlet::cut {
namespace {

using cont::EdgeKey;

VIZLET_EXEC bool IsCutByParts(UInt8 shape) {
  return shape == CELL_SHAPE_POLYGON || shape > CELL_SHAPE_HEXAGONAL_PRISM;
}

struct ListCrossed : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint sides, EmitOut cells);
  using ExecutionSignature = void(InputIndex, CellShape, _2, _3);

  VIZLET_EXEC void operator()(Id cell, auto shape, const auto& sides, auto& cells) const {
    if (!IsCutByParts(shape.Id)) return;
    IdComponent above = 0;
    for (const bool isAbove : sides) above += isAbove ? 1 : 0;
    if (above > 0 && above < sides.GetNumberOfComponents()) cells(cell);
  }
};

/// The points of a cell's vertices, lines or triangles, which face the lower side.
[[gnu::noinline]] Ring CutThroughParts(const exec::CellParts& parts, const exec::CellParts::Cell& cell,
                                       const bool* isAbove, const exec::ArrayPortalAnyNumbers& values,
                                       Float64 value) {
  const Level level{[isAbove](Id point) { return isAbove[point]; }, LocateIn(parts, values, value)};
  Ring keys;
  if (cell.GetDimension() == 3) {
    for (const Faces& solid : ListSolids(parts, cell)) {
      for (const Cap& cap : CutSolid(solid, level)) {
        for (const Triangle& triangle : cap.Triangles)
          keys.insert(keys.end(), {triangle[0], triangle[2], triangle[1]});
      }
    }
    return keys;
  }
  for (const Face& flat : ListFlats(parts, cell)) {
    if (cell.GetDimension() == 2) {
      for (const Segment& segment : CutFace(flat, level))
        keys.insert(keys.end(), {segment.Start, segment.End});
    } else if (const bool rises = isAbove[flat[1]]; rises != isAbove[flat[0]]) {
      keys.emplace_back(flat[rises ? 0 : 1], flat[rises ? 1 : 0]);
    }
  }
  return keys;
}

struct CutByParts : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cells, ExecObject parts, WholeArrayIn sides, WholeArrayIn values,
                                EmitOut keys, EmitOut sources);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4, _5, _6);

  IdComponent Dimension;
  Float64 Value;
  bool KeepsSources;

  void operator()(Id index, Id source, const exec::CellParts& parts, const auto& sides, const auto& values,
                  auto& keys, auto& sources) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    if (cell.GetDimension() != Dimension) return;
    const Ring found = CutThroughParts(parts, cell, sides.GetArray(), values, Value);
    keys(found.size(), [&](std::size_t i) { return found[i]; });
    if (KeepsSources) sources(std::ssize(found) / Dimension, [source](Id) { return source; });
  }
};

}  // namespace

std::array<Soup, 3> CutParts(const Job& job, const cont::ArrayHandle<bool>& isAbove) {
  const cont::UnknownCellSet& cells = job.Mesh.GetCellSet();
  std::array<Soup, 3> soups;
  if (std::ranges::none_of(cells.GetShapeCounts(), IsCutByParts, &cont::ShapeCount::Shape)) return soups;
  const cont::Invoker invoke;
  cont::ArrayHandle<Id> crossed;
  invoke(ListCrossed{}, cells.ResetCellSetList<cont::CellSetListUnstructured>(),
         cont::make_ArrayHandleView(isAbove, 0, cells.GetNumberOfPoints()), crossed);
  const cont::CellParts parts = GetPartsOf(job.Mesh, crossed);
  for (IdComponent dimension = 1; Soup & soup : soups) {
    if (parts.HasDimension(dimension)) {
      invoke(CutByParts{{}, dimension, job.Sides.Level, job.KeepsCellSources}, crossed, parts, isAbove,
             job.Values, soup.Keys, soup.Sources);
    }
    ++dimension;
  }
  return soups;
}

}  // namespace vizlet::cut
