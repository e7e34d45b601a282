// The surfaces are joined into one whose coinciding points are the same. Each polygon lists its edges, these
// are grouped by their ends, and the two cells at an edge that bends little are put into one set.
#include <numbers>

#include "Select.h"

namespace vizlet::selection {
namespace {

/// A cell at an edge.
struct Flank {
  Id Cell;
  /// The unit vector from the edge into the cell, which does not depend on its winding as a normal would.
  Vec3f_64 Inwards;
};

struct ListFlanks : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cells, ExecObject parts, EmitOut edges, EmitOut flanks);

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, auto& edges, auto& flanks) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    if (cell.GetDimension() != 2) return;
    exec::ForEachPolygon(parts, cell, [&](const exec::PointList& polygon) {
      const auto at = [&](IdComponent i) { return parts.Points.Get(polygon[i]); };
      Vec3f_64 normal(0);
      for (IdComponent i = 2; i < polygon.Count; ++i) normal += TriangleNormal(at(0), at(i - 1), at(i));
      // A cell that has collapsed to a line would be a third at its neighbours' edge.
      if (normal == Vec3f_64(0)) return;
      for (IdComponent from = polygon.Count - 1, to = 0; to < polygon.Count; from = to++) {
        if (polygon[from] == polygon[to]) continue;
        edges(Id2(Min(polygon[from], polygon[to]), Max(polygon[from], polygon[to])));
        flanks(Flank{index, Normal(Cross(normal, at(to) - at(from)))});
      }
    });
  }
};

struct JoinFlanks : worklet::WorkletReduceByKey {
  using ControlSignature = void(KeysIn edges, ValuesIn flanks, AtomicArrayInOut parents);

  Float64 LeastCosine;

  VIZLET_EXEC void operator()(const Id2&, const auto& flanks,
                              const exec::AtomicArrayExecutionObject<Id>& parents) const {
    if (flanks.GetNumberOfComponents() != 2) return;
    const Flank a = flanks[0];
    const Flank b = flanks[1];
    if (-Dot(a.Inwards, b.Inwards) >= LeastCosine) JoinSets(parents, a.Cell, b.Cell);
  }
};

struct FindFirstOfFace : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cells, AtomicArrayInOut parents, FieldOut firsts);

  VIZLET_EXEC void operator()(Id cell, const exec::AtomicArrayExecutionObject<Id>& parents, Id& first) const {
    first = FindRoot(parents, cell);
  }
};

}  // namespace

cont::ArrayHandle<Id> FindFaces(const std::vector<cont::DataSet>& surfaces, Float64 degrees) {
  std::vector<cont::DataSet> bare;
  for (const cont::DataSet& surface : surfaces) {
    if (surface.GetNumberOfCells() > 0)
      bare.emplace_back(surface.GetCellSet(), surface.GetCoordinateSystem());
  }
  if (bare.empty()) return {};
  cont::DataSet whole = cont::Append(bare);
  whole.SetHasJumps(true);
  if (const std::optional<cont::Welded> welded = cont::Weld(whole)) whole = welded->Mesh;

  const cont::Invoker invoke;
  const cont::ArrayHandleIndex cells(whole.GetNumberOfCells());
  cont::ArrayHandle<Id2> edges;
  cont::ArrayHandle<Flank> flanks;
  invoke(ListFlanks{}, cells, cont::CellParts(whole), edges, flanks);
  const cont::ArrayHandle<Id> parents = cont::Snapshot(cells);
  // The margin is that of `feature-edges`, so both find the same edges.
  invoke(JoinFlanks{{}, Cos(degrees * std::numbers::pi / 180) - 1e-6}, worklet::Keys<Id2>(edges), flanks,
         parents);
  cont::ArrayHandle<Id> firsts;
  invoke(FindFirstOfFace{}, cells, parents, firsts);
  return firsts;
}

}  // namespace vizlet::selection
