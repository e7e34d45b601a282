// The neighbours of points and cells, and the edges of cells, as arrays for worklets.
#pragma once

#include <vizlet/cont/CellParts.h>
#include <vizlet/cont/arg/Around.h>
#include <vizlet/exec/Neighbors.h>

namespace vizlet::cont {

namespace detail {

/// List `i` is `Ids` from `Offsets[i]` up to `Offsets[i + 1]`.
struct VIZLET_EXPORT IdLists {
  ArrayHandleIndices Offsets;
  ArrayHandleIndices Ids;

  exec::IndexLists Read(DeviceAdapterId device, Token& token) const;
};

}  // namespace detail

struct StorageTagNeighbors {};
struct StorageTagCellEdges {};

template <>
class Storage<exec::NeighborIds, StorageTagNeighbors> {
public:
  using ReadPortalType = exec::ArrayPortalNeighbors;

  detail::IdLists Lists;
  Id3 Grid{1};
  Id Count = 0;

  Id GetNumberOfValues() const { return Count; }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {Lists.Read(device, token), Grid, Count};
  }
};

template <>
class Storage<exec::EdgeList, StorageTagCellEdges> {
public:
  using ReadPortalType = exec::ArrayPortalCellEdges;

  CellParts Parts;
  detail::IdLists OfPolyhedra;
  Id Count = 0;

  Id GetNumberOfValues() const { return Count; }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {Parts.PrepareForExecution(device, token), OfPolyhedra.Read(device, token), Count};
  }
};

/// For each point of a mesh, or each cell, the ids of its neighbours: the argument of a `NeighborsIn`.
///
/// A point's neighbours are the other ends of its edges; in a curved cell, the nodes next to it. A cell's are
/// the cells of its own dimension that share a whole face with it; an edge, for a flat cell; a point, for a
/// line. Hidden cells join nothing. In a discontinuous mesh the points at one place count as one, and of a
/// neighbour's copies the one in the point's own cell is taken where there is one.
///
/// A grid needs no table. The cell set keeps any other mesh's, which is built on the host.
class VIZLET_EXPORT Neighbors : public ArrayHandle<exec::NeighborIds, StorageTagNeighbors> {
public:
  /// `place` is `Points` or `Cells`. Throws `ErrorBadValue` for the cells that `CellParts` refuses.
  Neighbors(const DataSet& mesh, Field::Association place);
};

/// The `Neighbors` of points, for a `PointNeighborsIn` too.
struct PointNeighbors : Neighbors {
  explicit PointNeighbors(const DataSet& mesh) : Neighbors(mesh, Field::Association::Points) {}
};

/// The `Neighbors` of cells, for a `CellNeighborsIn` too.
struct CellNeighbors : Neighbors {
  explicit CellNeighbors(const DataSet& mesh) : Neighbors(mesh, Field::Association::Cells) {}
};

/// For each cell, its edges as pairs of point ids: the argument of a `CellEdgesIn`. They are those of
/// `CellEdgeLocalIndex`, in its order, so a curved cell's join its corners. A line's are its segments, and a
/// polyhedron's are those of its faces, each once.
class VIZLET_EXPORT CellEdges : public ArrayHandle<exec::EdgeList, StorageTagCellEdges> {
public:
  /// Throws `ErrorBadValue` for the cells that `CellParts` refuses.
  explicit CellEdges(const DataSet& mesh);
};

template <std::derived_from<Neighbors> Type>
struct arg::TypeCheck<arg::TypeCheckTagNeighbors, Type> : std::true_type {};
template <>
struct arg::TypeCheck<arg::TypeCheckTagPointNeighbors, PointNeighbors> : std::true_type {};
template <>
struct arg::TypeCheck<arg::TypeCheckTagCellNeighbors, CellNeighbors> : std::true_type {};
template <>
struct arg::TypeCheck<arg::TypeCheckTagCellEdges, CellEdges> : std::true_type {};

}  // namespace vizlet::cont
