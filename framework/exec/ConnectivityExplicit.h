#pragma once

#include <vizlet/core/CellShape.h>
#include <vizlet/exec/ArrayPortalIndices.h>
#include <vizlet/exec/VecFromPortal.h>

namespace vizlet::exec {

/// Lists of indices of any length, one after the other, with the offset at which each starts.
struct IndexLists {
  using IndicesType = VecFromPortal<ArrayPortalIndices>;

  ArrayPortalIndices Offsets;
  ArrayPortalIndices Indices;

  VIZLET_EXEC Id GetNumberOfElements() const {
    return Offsets.GetNumberOfValues() > 0 ? Offsets.GetNumberOfValues() - 1 : 0;
  }
  VIZLET_EXEC void Prefetch(Id element) const { Indices.Prefetch(Offsets.Get(element)); }
  VIZLET_EXEC IdComponent GetNumberOfIndices(Id element) const {
    return static_cast<IdComponent>(Offsets.Get(element + 1) - Offsets.Get(element));
  }
  VIZLET_EXEC IndicesType GetIndices(Id element) const {
    VIZLET_CHECK_INDEX(element, GetNumberOfElements());
    return {Indices, GetNumberOfIndices(element), Offsets.Get(element)};
  }

  /// Calls `loop()` from a place of its own for 32-bit indices. Once it is inlined there, the compiler drops
  /// the test of their width.
  void WithKnownLayout(const std::invocable auto& loop) const {
    if (Offsets.IsNarrow() && Indices.IsNarrow()) return loop();
    loop();
  }
};

/// The points of each cell, for cells of mixed shapes.
struct ConnectivityExplicit : IndexLists {
  using CellShapeTag = CellShapeTagGeneric;

  ArrayPortalBasic<const UInt8> Shapes;

  VIZLET_EXEC CellShapeTag GetCellShape(Id cell) const { return Shapes.Get(cell); }
};

/// The cells around each point, in rising order.
struct ConnectivityLinks : IndexLists {
  using CellShapeTag = CellShapeTagVertex;

  VIZLET_EXEC CellShapeTag GetCellShape(Id) const { return {}; }
};

/// The points of each cell, for cells that all have one shape and size.
struct ConnectivitySingleType {
  using CellShapeTag = CellShapeTagGeneric;
  using IndicesType = VecFromPortal<ArrayPortalIndices>;

  ArrayPortalIndices Indices;
  IdComponent PointsPerCell = 1;
  UInt8 Shape = CELL_SHAPE_EMPTY;

  VIZLET_EXEC Id GetNumberOfElements() const { return Indices.GetNumberOfValues() / PointsPerCell; }
  VIZLET_EXEC CellShapeTag GetCellShape(Id) const { return Shape; }
  VIZLET_EXEC IdComponent GetNumberOfIndices(Id) const { return PointsPerCell; }
  VIZLET_EXEC void Prefetch(Id cell) const { Indices.Prefetch(cell * PointsPerCell); }
  VIZLET_EXEC IndicesType GetIndices(Id cell) const {
    VIZLET_CHECK_INDEX(cell, GetNumberOfElements());
    return {Indices, PointsPerCell, cell * PointsPerCell};
  }

  /// Calls `loop()` from a place of its own for the commonest sizes. Once it is inlined there, the compiler
  /// knows the size, and unrolls a worklet's loops over the points.
  void WithKnownLayout(const std::invocable auto& loop) const {
    if (Indices.IsNarrow() && PointsPerCell == 4) return loop();
    if (Indices.IsNarrow() && PointsPerCell == 8) return loop();
    loop();
  }
};

/// The same with the shape, size and 32-bit indices known at compile time, so that loops unroll.
template <CellShapeTagType Shape, IdComponent PointsPerCell>
struct ConnectivityOfShape {
  using CellShapeTag = Shape;
  using IndicesType = Vec<Id, PointsPerCell>;

  ArrayPortalBasic<const Int32> Indices;

  VIZLET_EXEC Id GetNumberOfElements() const { return Indices.GetNumberOfValues() / PointsPerCell; }
  VIZLET_EXEC CellShapeTag GetCellShape(Id) const { return {}; }
  VIZLET_EXEC IdComponent GetNumberOfIndices(Id) const { return PointsPerCell; }
  VIZLET_EXEC void Prefetch(Id cell) const { Indices.Prefetch(cell * PointsPerCell); }
  VIZLET_EXEC IndicesType GetIndices(Id cell) const {
    VIZLET_CHECK_INDEX(cell, GetNumberOfElements());
    IndicesType indices;
    for (IdComponent i = 0; i < PointsPerCell; ++i) indices[i] = Indices.Get(cell * PointsPerCell + i);
    return indices;
  }
};

/// The faces of polyhedra. A cell of another shape has none.
struct PolyhedronFaces {
  ArrayPortalIndices CellOffsets;
  IndexLists Faces;

  VIZLET_EXEC IdComponent GetNumberOfFaces(Id cell) const {
    return CellOffsets.GetNumberOfValues() == 0
               ? 0
               : static_cast<IdComponent>(CellOffsets.Get(cell + 1) - CellOffsets.Get(cell));
  }
  /// The ids of a face's points, in order around it.
  VIZLET_EXEC IndexLists::IndicesType GetFace(Id cell, IdComponent face) const {
    return Faces.GetIndices(CellOffsets.Get(cell) + face);
  }
};

}  // namespace vizlet::exec
