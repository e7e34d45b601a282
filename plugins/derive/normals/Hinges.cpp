// The polygons' sides are grouped by their edges, and an edge with just two is a hinge. Across the hinges,
// the cells' fronts and backs are joined into sets, and the cells of each surface vote on which set is its
// front.
#include <vizlet/vizlet.h>

#include "normals/Sheet.h"

namespace vizlet::derive {
namespace {

struct ListSides : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, EmitOut edges, EmitOut sides);

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, auto& edges, auto& sides) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    if (cell.GetDimension() != 2) return;
    exec::ForEachPolygon(parts, cell, [&](const exec::PointList& polygon) {
      // A strip turns a corner with a triangle that repeats a point, and would crowd the edge that it lies
      // on.
      if (polygon.Count == 3 &&
          (polygon[0] == polygon[1] || polygon[1] == polygon[2] || polygon[2] == polygon[0]))
        return;
      const auto entry = [&](IdComponent i) {
        if (polygon.IsReversed && i > 0) i = polygon.Count - i;
        return polygon.First + (polygon.Picks != nullptr ? polygon.Picks[i] : i);
      };
      for (IdComponent from = polygon.Count - 1, to = 0; to < polygon.Count; from = to++) {
        if (polygon[from] == polygon[to]) continue;
        const bool rises = polygon[from] < polygon[to];
        const IdComponent low = rises ? from : to;
        const IdComponent high = rises ? to : from;
        edges(cont::EdgeKey(polygon[low], polygon[high]));
        sides(Side{index, {entry(low), entry(high)}, rises});
      }
    });
  }
};

/// Where an edge has two sides, the sum of their indices gives each the other.
struct TallySides : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn edge, AtomicArrayInOut counts, AtomicArrayInOut sums);
  using ExecutionSignature = void(InputIndex, _1, _2, _3);

  VIZLET_EXEC void operator()(Id side, Id edge, const auto& counts, const auto& sums) const {
    counts.Add(edge, 1);
    sums.Add(edge, side);
  }
};

struct PairSides : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn sides, FieldIn count, FieldIn sum, EmitOut hinges);
  using ExecutionSignature = void(InputIndex, WholeArray<_1>, _2, _3, _4);

  VIZLET_EXEC void operator()(Id side, const auto& sides, Int32 count, Id sum, auto& hinges) const {
    if (count == 2 && side < sum - side) hinges(Hinge{sides.Get(side), sides.Get(sum - side)});
  }
};

/// Cell `c` has the faces `2c` and `2c + 1`, front and back. Those that continue each other become one set.
struct JoinFaces : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn hinge, AtomicArrayInOut faces);

  VIZLET_EXEC void operator()(const Hinge& hinge, const auto& faces) const {
    const Id turn = hinge.First.Rises == hinge.Second.Rises ? 1 : 0;
    for (Id face = 0; face < 2; ++face)
      exec::JoinSets(faces, 2 * hinge.First.Cell + face, 2 * hinge.Second.Cell + (face ^ turn));
  }
};

/// A front's root is a face of its surface's first cell: even if the two cells agree.
struct Vote : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, AtomicArrayInOut faces, AtomicArrayInOut votes);

  VIZLET_EXEC void operator()(Id cell, const auto& faces, const auto& votes) const {
    const Id root = exec::FindRoot(faces, 2 * cell);
    votes.Add(root / 2, root % 2 == 0 ? 1 : -1);
  }
};

struct IsOutvoted : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, AtomicArrayInOut faces, WholeArrayIn votes, FieldOut isStray);

  VIZLET_EXEC void operator()(Id cell, const auto& faces, const auto& votes, bool& isStray) const {
    const Id root = exec::FindRoot(faces, 2 * cell);
    isStray = (root % 2 == 0) == (votes.Get(root / 2) < 0);
  }
};

}  // namespace

cont::ArrayHandle<Hinge> FindHinges(const cont::DataSet& mesh, const cont::CellParts& parts) {
  const cont::Invoker invoke;
  cont::ArrayHandle<cont::EdgeKey> keys;
  cont::ArrayHandle<Side> sides;
  invoke(ListSides{}, cont::ArrayHandleIndex(mesh.GetNumberOfCells()), parts, keys, sides);
  const cont::MergedEdges merged = cont::MergeEdges(keys, mesh.GetNumberOfPoints());
  const auto counts = cont::AllocateArrayHandle<Int32>(merged.Edges.GetNumberOfValues(), 0);
  const auto sums = cont::AllocateArrayHandle<Id>(merged.Edges.GetNumberOfValues(), 0);
  invoke(TallySides{}, merged.Indices, counts, sums);
  const auto edges = cont::make_ArrayHandleCast<Id>(merged.Indices);
  cont::ArrayHandle<Hinge> hinges;
  invoke(PairSides{}, sides, cont::make_ArrayHandlePermutation(edges, counts),
         cont::make_ArrayHandlePermutation(edges, sums), hinges);
  return hinges;
}

cont::ArrayHandle<bool> FindStrayCells(const cont::ArrayHandle<Hinge>& hinges, Id cellCount) {
  const cont::Invoker invoke;
  const cont::ArrayHandle<Id> faces = cont::Snapshot(cont::ArrayHandleIndex(2 * cellCount));
  invoke(JoinFaces{}, hinges, faces);
  const auto votes = cont::AllocateArrayHandle<Id>(cellCount, 0);
  invoke(Vote{}, cont::ArrayHandleIndex(cellCount), faces, votes);
  cont::ArrayHandle<bool> isStray;
  invoke(IsOutvoted{}, cont::ArrayHandleIndex(cellCount), faces, votes, isStray);
  return isStray;
}

}  // namespace vizlet::derive
