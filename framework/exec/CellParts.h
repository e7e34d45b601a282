#pragma once

#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/exec/ArrayPortalPoints.h>
#include <vizlet/exec/ConnectivityExplicit.h>

namespace vizlet::exec {

/// The ids of some of a cell's points, in order along a line or round a polygon.
struct PointList {
  using ComponentType = Id;

  ArrayPortalIndices Ids;
  Id First = 0;
  /// Added to each id. All of a grid's cells share one list, and differ in this.
  Id Shift = 0;
  /// Which of the ids are meant; null for the leading ones.
  const Int32* Picks = nullptr;
  IdComponent Count = 0;
  bool IsReversed = false;

  VIZLET_EXEC IdComponent GetNumberOfComponents() const { return Count; }
  VIZLET_EXEC Id operator[](IdComponent index) const {
    VIZLET_CHECK_INDEX(index, Count);
    if (IsReversed && index > 0) index = Count - index;
    return Shift + Ids.Get(First + (Picks != nullptr ? Picks[index] : index));
  }
};

namespace detail {

/// Consecutive entries of a table.
struct TableRows {
  Int32 First = 0;
  Int32 Count = 0;
};

/// What all cells of one type and degree share.
struct CellLayout {
  Int32 Dimension = 0;
  /// Among the lists. There are none for the shapes whose number of points is free.
  TableRows Facets;
  TableRows Pieces;
};

/// A piece is some lists, and a list some nodes.
struct CellTables {
  ArrayPortalBasic<const CellLayout> Layouts;
  ArrayPortalBasic<const TableRows> Pieces;
  ArrayPortalBasic<const TableRows> Lists;
  ArrayPortalBasic<const Int32> Nodes;
};

}  // namespace detail

/// The cells of any mesh as flat-sided parts over their own points, so that one loop serves grids, linear and
/// curved cells, and polyhedra. `cont::CellParts` makes it.
///
/// A cell's *facets* are the polygons that bound it or, below three dimensions, the linear cells that it
/// consists of. Its *pieces* are convex solids that fill it; a polyhedron has none. Cells that share a face
/// have the same facets on it.
struct CellParts {
  /// One cell, with what is needed to find its parts.
  struct Cell {
    Id Index;
    UInt8 Shape;
    detail::CellLayout Layout;
    PointList Points;

    VIZLET_EXEC IdComponent GetDimension() const { return Layout.Dimension; }
  };

  static constexpr bool IsReadOnly = true;

  ArrayPortalAnyPoints<Float64> Points;

  VIZLET_EXEC Cell GetCell(Id index) const {
    const UInt8 shape = Shapes.GetNumberOfValues() > 0 ? Shapes.Get(index) : CommonShape;
    const Id layout = LayoutOfCell.GetNumberOfValues() > 0 ? LayoutOfCell.Get(index) : shape;
    Cell cell{index, shape, Tables.Layouts.Get(layout), {.Ids = Connectivity.Indices, .Count = CommonCount}};
    if (GridCells[0] > 0) {
      cell.Points.Shift = FlatIndex(LogicalIndex(index, GridCells), GridCells + Id3(1));
    } else if (Shapes.GetNumberOfValues() > 0) {
      cell.Points.First = Connectivity.Offsets.Get(index);
      cell.Points.Count = Connectivity.GetNumberOfIndices(index);
    } else {
      cell.Points.First = index * CommonCount;
    }
    return cell;
  }

  /// False for a ghost cell, and for one with a blanked point.
  VIZLET_EXEC bool IsVisible(Id cell) const {
    return Visible.GetNumberOfValues() == 0 || Visible.Get(cell) != 0;
  }

  VIZLET_EXEC IdComponent GetNumberOfFacets(const Cell& cell) const {
    if (cell.Shape == CELL_SHAPE_POLYHEDRON) return Faces.GetNumberOfFaces(cell.Index);
    return cell.Layout.Facets.Count > 0 ? cell.Layout.Facets.Count
                                        : cell.Shape != CELL_SHAPE_EMPTY && cell.Points.Count > 0;
  }
  /// A solid's facets all face outwards or, if it `IsInverted`, all inwards.
  VIZLET_EXEC PointList GetFacet(const Cell& cell, IdComponent facet) const {
    if (cell.Shape != CELL_SHAPE_POLYHEDRON)
      return cell.Layout.Facets.Count > 0 ? GetList(cell, cell.Layout.Facets.First + facet) : cell.Points;
    const Id face = Faces.CellOffsets.Get(cell.Index) + facet;
    return {Faces.Faces.Indices,
            Faces.Faces.Offsets.Get(face),
            0,
            nullptr,
            Faces.Faces.GetNumberOfIndices(face),
            FaceIsReversed.Get(face) != 0};
  }
  /// The linear shape of a facet with `pointCount` points.
  VIZLET_EXEC static UInt8 GetFacetShape(const Cell& cell, IdComponent pointCount) {
    if (cell.GetDimension() < 3 && cell.Layout.Facets.Count == 0) return cell.Shape;
    if (pointCount <= 2) return pointCount == 1 ? CELL_SHAPE_VERTEX : CELL_SHAPE_LINE;
    return pointCount == 3 ? CELL_SHAPE_TRIANGLE : pointCount == 4 ? CELL_SHAPE_QUAD : CELL_SHAPE_POLYGON;
  }

  VIZLET_EXEC IdComponent GetNumberOfPieces(const Cell& cell) const { return cell.Layout.Pieces.Count; }
  VIZLET_EXEC IdComponent GetNumberOfPieceFaces(const Cell& cell, IdComponent piece) const {
    return Tables.Pieces.Get(cell.Layout.Pieces.First + piece).Count;
  }
  /// Wound like the facets.
  VIZLET_EXEC PointList GetPieceFace(const Cell& cell, IdComponent piece, IdComponent face) const {
    return GetList(cell, Tables.Pieces.Get(cell.Layout.Pieces.First + piece).First + face);
  }

  /// Whether a solid's points are in the mirror image of the usual order.
  [[gnu::noinline, gnu::flatten]] VIZLET_EXEC bool IsInverted(const Cell& cell) const {
    const Vec3f_64 origin = Points.Get(cell.Points[0]);
    if (cell.Shape == CELL_SHAPE_TETRA) {
      const auto edge = [&](IdComponent to) { return Points.Get(cell.Points[to]) - origin; };
      return Dot(PlainCross(edge(1), edge(2)), edge(3)) < 0;
    }
    Float64 volume = 0;
    for (IdComponent index = 0; index < GetNumberOfFacets(cell); ++index) {
      // From the facet's middle, so that a thin, warped cell does not depend on a choice of diagonals.
      const PointList facet = GetFacet(cell, index);
      if (facet.Count < 3) continue;
      Vec3f_64 sum(0);
      Vec3f_64 area(0);
      Vec3f_64 before = Points.Get(facet[facet.Count - 1]) - origin;
      for (IdComponent i = 0; i < facet.Count; ++i) {
        const Vec3f_64 point = Points.Get(facet[i]) - origin;
        area += PlainCross(before, point);
        sum += point;
        before = point;
      }
      volume += Dot(area, sum) / facet.Count;
    }
    return volume < 0;
  }

  // The rest is for `cont::CellParts` to fill. An array that is not needed is empty.
  detail::CellTables Tables;
  IndexLists Connectivity;
  ArrayPortalBasic<const UInt8> Shapes;
  UInt8 CommonShape = CELL_SHAPE_EMPTY;
  IdComponent CommonCount = 0;
  Id3 GridCells{0};
  ArrayPortalBasic<const Int32> LayoutOfCell;
  ArrayPortalBasic<const UInt8> Visible;
  PolyhedronFaces Faces;
  ArrayPortalBasic<const UInt8> FaceIsReversed;

private:
  VIZLET_EXEC PointList GetList(const Cell& cell, Int32 list) const {
    const detail::TableRows nodes = Tables.Lists.Get(list);
    return {cell.Points.Ids, cell.Points.First, cell.Points.Shift, Tables.Nodes.GetArray() + nodes.First,
            nodes.Count};
  }
};

}  // namespace vizlet::exec
