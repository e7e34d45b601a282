// A format says where on the element each of its nodes lies. The order follows from where VTK's nodes lie.
#pragma once

#include <vector>

#include "converters/build/Common.h"
#include "converters/modules/common/CurvedShape.h"

namespace vizlet::converters::detail {

/// The cell that a file's element becomes.
struct ElementType {
  UInt8 Shape = CELL_SHAPE_EMPTY;
  /// For each of the cell's points, which of the element's nodes it is.
  std::vector<std::size_t> Order = {};
};

/// The type whose nodes lie at these parametric places, which are those of `exec::CurvedBasis`.
ElementType MatchNodePlaces(UInt8 shape, const std::vector<Vec3f_64>& places);

/// The type whose nodes are each in the middle of some of the cell's corners, which count from 0: "0 01 1" is
/// a line whose middle node comes second.
ElementType MatchNodeCorners(UInt8 shape, std::string_view nodes);

/// The type whose nodes are in VTK's order.
ElementType InVtkOrder(UInt8 shape);

}  // namespace vizlet::converters::detail
