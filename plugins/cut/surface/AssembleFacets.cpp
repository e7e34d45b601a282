#include <vizlet/cont/Algorithm.h>
#include <vizlet/cont/ArrayHandlePermutation.h>
#include <vizlet/cont/ArrayHandleView.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/core/Math.h>

#include "surface/Skin.h"

namespace vizlet::cut::skin {
namespace {

/// Polygonal data has vertices, then lines, then polygons, then strips.
struct RankShapes : ScalarWorklet {
  using ControlSignature = void(FieldIn facets, ExecObject parts, FieldOut ranks);

  VIZLET_EXEC void operator()(const Facet& facet, const exec::CellParts& parts, UInt8& rank) const {
    const exec::CellParts::Cell cell = parts.GetCell(facet.Cell);
    rank = static_cast<UInt8>(cell.Shape == CELL_SHAPE_TRIANGLE_STRIP ? 3
                              : cell.GetDimension() < 2               ? cell.GetDimension()
                                                                      : 2);
  }
};

struct WriteCells : ScalarWorklet {
  using ControlSignature = void(FieldIn facets, ExecObject parts, EmitOut connectivity, FieldOut ends,
                                FieldOut shapes, FieldOut sources, BitFieldOut isUsed);

  VIZLET_EXEC void operator()(const Facet& facet, const exec::CellParts& parts, auto& connectivity, Id& end,
                              UInt8& shape, Id& source, const auto& isUsed) const {
    const exec::CellParts::Cell cell = parts.GetCell(facet.Cell);
    exec::PointList points = parts.GetFacet(cell, facet.Index);
    points.IsReversed ^= facet.IsReversed;
    IdComponent count = 0;
    const auto add = [&](Id point) {
      if (!connectivity.IsCounting && !isUsed.GetBitAtomic(point)) isUsed.SetBit(point, true);
      connectivity(point);
      ++count;
    };
    if (cell.GetDimension() == 3) {
      ForEachCorner(points, add);
    } else {
      for (IdComponent i = 0; i < points.Count; ++i) add(points[i]);
    }
    end = connectivity.GetNextIndex();
    shape = parts.GetFacetShape(cell, count);
    source = facet.Cell;
  }
};

/// Runs for each 64 points, and notes how many were kept before them.
struct KeepUsedPoints : ScalarWorklet {
  using ControlSignature = void(FieldIn words, BitFieldIn isUsed, EmitOut kept, FieldOut before);

  VIZLET_EXEC void operator()(Id word, const auto& isUsed, auto& kept, Id& before) const {
    before = kept.GetNextIndex();
    for (UInt64 bits = isUsed.template GetWord<UInt64>(word); bits != 0; bits &= bits - 1)
      kept(64 * word + FindFirstSetBit(bits) - 1);
  }
};

struct Renumber : ScalarWorklet {
  using ControlSignature = void(FieldInOut points, BitFieldIn isUsed, WholeArrayIn before);

  VIZLET_EXEC void operator()(Id& point, const auto& isUsed, const auto& before) const {
    const UInt64 below = (UInt64{1} << point % 64) - 1;
    point = before.Get(point / 64) + CountSetBits(isUsed.template GetWord<UInt64>(point / 64) & below);
  }
};

void SortByShape(const cont::CellParts& parts, const ArrayHandle<Facet>& facets) {
  ArrayHandle<UInt8> ranks;
  cont::Invoker{}(RankShapes{}, facets, parts, ranks);
  cont::Algorithm::SortByKey(ranks, facets);
}

cont::UnknownCellSet MakeCells(Id pointCount, const ArrayHandle<UInt8>& shapes, const ArrayHandle<Id>& ids,
                               const ArrayHandle<Id>& offsets) {
  const cont::ArrayHandleIndices connectivity(ids);
  cont::CellSetExplicit<> mixed;
  mixed.Fill(pointCount, shapes, connectivity, offsets);
  const std::vector<cont::ShapeCount>& counts = mixed.GetShapeCounts();
  if (counts.size() != 1 || GetCellTypeInfo(counts[0].Shape).IsVariable) return mixed;
  cont::CellSetSingleType<> alike;
  alike.Fill(pointCount, counts[0].Shape, mixed.GetNumberOfPointsInCell(0), connectivity);
  return alike;
}

/// Without making all of a grid's points first.
cont::CoordinateSystem GatherPoints(const cont::DataSet& mesh, const ArrayHandle<Id>& sources) {
  if (mesh.GetNumberOfCoordinateSystems() == 0) return {};
  const cont::CoordinateSystem& all = mesh.GetCoordinateSystem();
  const cont::UnknownArrayHandle points =
      cont::Snapshot(cont::make_ArrayHandlePermutation(sources, all.GetPoints()));
  return {all.GetName(), points.ConvertTo(all.GetComponentType())};
}

}  // namespace

cont::DataSet AssembleFacets(const cont::DataSet& mesh, const cont::CellParts& parts,
                             const ArrayHandle<Facet>& facets) {
  const cont::Invoker invoke;
  if (mesh.GetCellSet().GetShapeCounts().size() > 1) SortByShape(parts, facets);
  const Id count = facets.GetNumberOfValues();
  ArrayHandle<Id> connectivity;
  ArrayHandle<Id> offsets;
  ArrayHandle<UInt8> shapes;
  ArrayHandle<Id> cellSources;
  cont::BitField isUsed;
  isUsed.AllocateAndFill(mesh.GetNumberOfPoints(), false);
  offsets.AllocateAndFill(count + 1, 0);
  invoke(WriteCells{}, facets, parts, connectivity, cont::make_ArrayHandleView(offsets, 1, count), shapes,
         cellSources, isUsed);

  ArrayHandle<Id> pointSources;
  ArrayHandle<Id> before;
  invoke(KeepUsedPoints{}, cont::ArrayHandleIndex((mesh.GetNumberOfPoints() + 63) / 64), isUsed, pointSources,
         before);
  invoke(Renumber{}, connectivity, isUsed, before);

  cont::DataSet output(MakeCells(pointSources.GetNumberOfValues(), shapes, connectivity, offsets),
                       GatherPoints(mesh, pointSources));
  output.SetPolygonal(true);
  cont::MapPointFields(mesh, pointSources, output);
  cont::MapCellFields(mesh, cellSources, output);
  cont::PassFields(mesh, cont::Field::Association::WholeDataSet, output);
  return output;
}

}  // namespace vizlet::cut::skin
