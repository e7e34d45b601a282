#pragma once

#include <vizlet/core/CellShape.h>
#include <vizlet/core/VecVariable.h>

namespace vizlet::exec {

/// The flat index of `(i, j, k)` in a grid of these dimensions, where i runs fastest.
VIZLET_EXEC constexpr Id FlatIndex(const Id3& ijk, const Id3& dimensions) {
  return (ijk[2] * dimensions[1] + ijk[1]) * dimensions[0] + ijk[0];
}

/// The inverse of `FlatIndex`.
VIZLET_EXEC constexpr Id3 LogicalIndex(Id flat, const Id3& dimensions) {
  const Id row = flat / dimensions[0];
  return {flat % dimensions[0], row % dimensions[1], row / dimensions[1]};
}

namespace detail {

/// An index into a grid: `Id`, `Id2` or `Id3`.
template <IdComponent Dimension>
using GridIndex = std::conditional_t<Dimension == 1, Id, Vec<Id, Dimension>>;

template <IdComponent Dimension>
VIZLET_EXEC constexpr Id3 Pad(const GridIndex<Dimension>& index, Id filler) {
  Id3 padded(filler);
  for (IdComponent axis = 0; axis < Dimension; ++axis)
    padded[axis] = VecTraits<GridIndex<Dimension>>::GetComponent(index, axis);
  return padded;
}

template <IdComponent Dimension>
VIZLET_EXEC constexpr GridIndex<Dimension> Trim(const Id3& index) {
  GridIndex<Dimension> trimmed{};
  for (IdComponent axis = 0; axis < Dimension; ++axis)
    VecTraits<GridIndex<Dimension>>::SetComponent(trimmed, axis, index[axis]);
  return trimmed;
}

}  // namespace detail

/// The points of each cell of a grid, or the cells around each of its points.
template <TopologyElement Visit, TopologyElement Incident, IdComponent Dimension>
class ConnectivityStructured {
  static constexpr bool VisitsCells = std::is_same_v<Visit, TopologyElementTagCell>;
  static constexpr IdComponent Corners = 1 << Dimension;
  static constexpr UInt8 Shape = Dimension == 3   ? CELL_SHAPE_HEXAHEDRON
                                 : Dimension == 2 ? CELL_SHAPE_QUAD
                                                  : CELL_SHAPE_LINE;

public:
  using SchedulingRangeType = detail::GridIndex<Dimension>;
  using CellShapeTag = vizlet::CellShapeTag<VisitsCells ? Shape : UInt8{CELL_SHAPE_VERTEX}>;
  using IndicesType = std::conditional_t<VisitsCells, Vec<Id, Corners>, VecVariable<Id, Corners>>;

  ConnectivityStructured() = default;
  /// Axes beyond `Dimension` have one point.
  VIZLET_EXEC explicit ConnectivityStructured(const Id3& pointDimensions) : points_(pointDimensions) {}

  VIZLET_EXEC SchedulingRangeType GetPointDimensions() const { return detail::Trim<Dimension>(points_); }
  VIZLET_EXEC SchedulingRangeType GetCellDimensions() const {
    return detail::Trim<Dimension>(GetCellDimensions3D());
  }
  VIZLET_EXEC Id3 GetCellDimensions3D() const {
    return {points_[0] - 1, Dimension > 1 ? points_[1] - 1 : 1, Dimension > 2 ? points_[2] - 1 : 1};
  }
  /// The dimensions of the grid of visited elements.
  VIZLET_EXEC Id3 GetVisitDimensions3D() const { return VisitsCells ? GetCellDimensions3D() : points_; }

  VIZLET_EXEC Id GetNumberOfElements() const {
    const Id3 dimensions = GetVisitDimensions3D();
    return dimensions[0] * dimensions[1] * dimensions[2];
  }
  VIZLET_EXEC CellShapeTag GetCellShape(Id) const { return {}; }
  VIZLET_EXEC IdComponent GetNumberOfIndices(const auto& index) const {
    return GetIndices(index).GetNumberOfComponents();
  }

  VIZLET_EXEC IndicesType GetIndices(Id index) const {
    VIZLET_CHECK_INDEX(index, GetNumberOfElements());
    return GetIndices(LogicalIndex(index, GetVisitDimensions3D()));
  }
  VIZLET_EXEC IndicesType GetIndices(const Id2& ij) const { return GetIndices(Id3(ij[0], ij[1], 0)); }
  VIZLET_EXEC IndicesType GetIndices(const Id3& ijk) const {
    IndicesType indices{};
    for (IdComponent corner = 0; corner < Corners; ++corner) {
      const Id3 step(corner & 1, (corner >> 1) & 1, corner >> 2);
      if constexpr (VisitsCells) {
        // A quadrilateral's points go round it, so x runs backwards on its far side.
        indices[corner] = FlatIndex(ijk + Id3(step[0] ^ step[1], step[1], step[2]), points_);
      } else {
        const Id3 cell = ijk + step - Id3(1, Dimension > 1, Dimension > 2);
        const Id3 cells = GetCellDimensions3D();
        const bool exists = cell[0] >= 0 && cell[1] >= 0 && cell[2] >= 0 && cell[0] < cells[0] &&
                            cell[1] < cells[1] && cell[2] < cells[2];
        if (exists) indices.Append(FlatIndex(cell, cells));
      }
    }
    return indices;
  }

  VIZLET_EXEC SchedulingRangeType FlatToLogicalVisitIndex(Id index) const {
    return detail::Trim<Dimension>(LogicalIndex(index, GetVisitDimensions3D()));
  }
  VIZLET_EXEC SchedulingRangeType FlatToLogicalIncidentIndex(Id index) const {
    return detail::Trim<Dimension>(LogicalIndex(index, GetIncidentDimensions3D()));
  }
  VIZLET_EXEC Id LogicalToFlatVisitIndex(const SchedulingRangeType& index) const {
    return FlatIndex(detail::Pad<Dimension>(index, 0), GetVisitDimensions3D());
  }
  VIZLET_EXEC Id LogicalToFlatIncidentIndex(const SchedulingRangeType& index) const {
    return FlatIndex(detail::Pad<Dimension>(index, 0), GetIncidentDimensions3D());
  }

private:
  VIZLET_EXEC Id3 GetIncidentDimensions3D() const { return VisitsCells ? points_ : GetCellDimensions3D(); }

  Id3 points_{1};
};

}  // namespace vizlet::exec
