// Cells below three dimensions: faces give lines, and curves give vertices.
#include "contour/CutCells.h"
#include "contour/TraceFace.h"

namespace vizlet::cut {
namespace {

struct CutFlatCells : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, WholeArrayIn sides, EmitOut keys, EmitOut sources);
  using ExecutionSignature = void(InputIndex, CellShape, PointIndices, _2, _3, _4);

  bool KeepsSources;
};

struct CutCurve : CutFlatCells {
  VIZLET_EXEC void operator()(Id cell, auto shape, const auto& ids, const auto& sides, auto& keys,
                              auto& sources) const {
    const IdComponent count = shape.Id == CELL_SHAPE_LINE        ? 2
                              : shape.Id == CELL_SHAPE_POLY_LINE ? ids.GetNumberOfComponents()
                                                                 : 0;
    for (IdComponent i = 1; i < count; ++i) {
      const bool rises = sides.Get(ids[i]);
      if (rises == sides.Get(ids[i - 1])) continue;
      keys({ids[rises ? i - 1 : i], ids[rises ? i : i - 1]});
      if (KeepsSources) sources(cell);
    }
  }
};

struct CutFlatFace : CutFlatCells {
  VIZLET_EXEC void operator()(Id cell, auto shape, const auto& ids, const auto& sides, auto& keys,
                              auto& sources) const {
    if (shape.Id < CELL_SHAPE_TRIANGLE || shape.Id > CELL_SHAPE_QUAD || shape.Id == CELL_SHAPE_POLYGON)
      return;
    const bool isStrip = shape.Id == CELL_SHAPE_TRIANGLE_STRIP;
    const IdComponent corners = shape.Id >= CELL_SHAPE_PIXEL ? 4 : 3;
    for (IdComponent face = 0; face < (isStrip ? ids.GetNumberOfComponents() - 2 : 1); ++face) {
      // A pixel's corners count in x and y, and every other triangle of a strip runs backwards.
      const auto pointAt = [&](IdComponent i) -> Id {
        return ids[shape.Id == CELL_SHAPE_PIXEL ? i ^ (i >> 1) : face + (face % 2 == 1 ? 2 - i : i)];
      };
      TraceFace(
          corners, pointAt, [&](Id point) { return sides.Get(point); },
          [&](cont::EdgeKey start, cont::EdgeKey end) {
            keys(start);
            keys(end);
            if (KeepsSources) sources(cell);
          });
    }
  }
};

template <std::derived_from<CutFlatCells> Worklet, IdComponent Dimension>
Soup CutFlat(const Job& job, const cont::ArrayHandle<bool>& isAbove) {
  const cont::UnknownCellSet& cells = job.Mesh.GetCellSet();
  Soup soup;
  if (std::ranges::any_of(cells.GetShapeCounts(), [](const cont::ShapeCount& count) {
        return GetCellTypeInfo(count.Shape).Dimension == Dimension;
      })) {
    using CellSets = ListAppend<List<cont::CellSetStructured<Dimension>>, cont::CellSetListUnstructured>;
    cont::Invoker{}(Worklet{{{}, job.KeepsCellSources}}, cells.ResetCellSetList<CellSets>(), isAbove,
                    soup.Keys, soup.Sources);
  }
  return soup;
}

}  // namespace

Soup CutCurves(const Job& job, const cont::ArrayHandle<bool>& isAbove) {
  return CutFlat<CutCurve, 1>(job, isAbove);
}

Soup CutFaces(const Job& job, const cont::ArrayHandle<bool>& isAbove) {
  return CutFlat<CutFlatFace, 2>(job, isAbove);
}

}  // namespace vizlet::cut
