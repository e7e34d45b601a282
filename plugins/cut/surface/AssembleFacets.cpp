#include <vizlet/cont/array/ArrayHandleView.h>

#include "common/Skin.h"

namespace vizlet::cut::skin {
namespace {

struct WriteCells : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn facets, ExecObject parts, EmitOut connectivity, FieldOut ends,
                                FieldOut shapes, FieldOut sources);

  VIZLET_EXEC void operator()(const Facet& facet, const exec::CellParts& parts, auto& connectivity, Id& end,
                              UInt8& shape, Id& source) const {
    const exec::CellParts::Cell cell = parts.GetCell(facet.Cell);
    exec::PointList points = parts.GetFacet(cell, facet.Index);
    points.IsReversed ^= facet.IsReversed;
    IdComponent count = 0;
    const auto add = [&](Id point) {
      connectivity(point);
      ++count;
    };
    if (cell.GetDimension() == 3) {
      ForEachCorner(points, add);
    } else {
      for (const Id point : points) add(point);
    }
    end = connectivity.GetNextIndex();
    shape = parts.GetFacetShape(cell, count);
    source = facet.Cell;
  }
};

}  // namespace

cont::Subset Rebuild(const cont::DataSet& mesh, const ArrayHandle<UInt8>& shapes,
                     const ArrayHandle<Id>& connectivity, const ArrayHandle<Id>& offsets,
                     const ArrayHandle<Id>& sources) {
  const ArrayHandle<Id> pointSources = cont::NumberUsedPoints({connectivity}, mesh.GetNumberOfPoints());
  cont::CellSetExplicit<> cells;
  cells.Fill(pointSources.GetNumberOfValues(), shapes, connectivity, offsets);
  cont::DataSet output(cont::SimplifyCells(cells),
                       mesh.GetNumberOfCoordinateSystems() > 0
                           ? cont::GatherPoints(mesh.GetCoordinateSystem(), pointSources)
                           : cont::CoordinateSystem());
  cont::MapFields(mesh, pointSources, sources, output);
  return {output, pointSources};
}

cont::Subset AssembleFacets(const cont::DataSet& mesh, const cont::CellParts& parts,
                            const ArrayHandle<Facet>& facets, ArrayHandle<Id>& cellSources) {
  const Id count = facets.GetNumberOfValues();
  ArrayHandle<Id> connectivity;
  ArrayHandle<Id> offsets;
  ArrayHandle<UInt8> shapes;
  offsets.AllocateAndFill(count + 1, 0);
  cont::Invoker{}(WriteCells{}, facets, parts, connectivity, cont::make_ArrayHandleView(offsets, 1, count),
                  shapes, cellSources);
  return Rebuild(mesh, shapes, connectivity, offsets, cellSources);
}

}  // namespace vizlet::cut::skin
