#pragma once

#include "converters/build/Cells.h"

namespace vizlet::converters::detail {

/// The cells of polygonal data as VTK keeps them: vertices, lines, polygons and strips.
using PolygonalCells = std::array<Lists, 4>;
enum PolygonalGroup : std::size_t { Vertices, Lines, Polygons, Strips, NotPolygonal };

/// The group that holds cells of this shape.
VIZLET_EXPORT PolygonalGroup GetPolygonalGroup(UInt8 shape);

/// Whether every cell belongs to one of the four groups.
VIZLET_EXPORT bool FitsPolygonal(const cont::CellSet& cells);

/// Polygonal data without fields. A cell's shape follows from its group and size.
VIZLET_EXPORT DataSet MakePolygonal(const UnknownArrayHandle& points, const PolygonalCells& groups);

/// A data set that `FitsPolygonal`, with its cells and their fields in the order of the groups.
struct VIZLET_EXPORT SortedPolygonal {
  explicit SortedPolygonal(const DataSet& data);

  DataSet Data;
  PolygonalCells Groups;
};

}  // namespace vizlet::converters::detail
