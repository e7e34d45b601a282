#pragma once

#include <vizlet/cont/array/ArrayHandleOffsetsToNumComponents.h>
#include <vizlet/cont/data/CellSet.h>

namespace vizlet::cont {

namespace detail {

/// What the cell sets with stored connectivity share: Viskores' accessors, and adding cells one by one.
class VIZLET_EXPORT CellSetUnstructured : public CellSet {
public:
  using SchedulingRangeType = Id;
  using ShapesArrayType = ArrayHandle<UInt8>;
  using OffsetsArrayType = ArrayHandle<Id>;
  using NumIndicesArrayType = ArrayHandleOffsetsToNumComponents<ArrayHandle<Id>>;

  /// The connectivity, offsets and shapes as basic arrays: of the cells' points, or the points' cells.
  ArrayHandle<Id> GetConnectivityArray(TopologyElementTagCell, TopologyElementTagPoint) const {
    return GetConnectivity().Widen();
  }
  ArrayHandle<Id> GetOffsetsArray(TopologyElementTagCell, TopologyElementTagPoint) const {
    return GetOffsets().Widen();
  }
  ArrayHandle<UInt8> GetShapesArray(TopologyElementTagCell, TopologyElementTagPoint) const {
    return GetShapes();
  }
  ArrayHandle<Id> GetConnectivityArray(TopologyElementTagPoint, TopologyElementTagCell) const;
  ArrayHandle<Id> GetOffsetsArray(TopologyElementTagPoint, TopologyElementTagCell) const;
  auto GetNumIndicesArray(TopologyElement auto visit, TopologyElement auto incident) const {
    return make_ArrayHandleOffsetsToNumComponents(GetOffsetsArray(visit, incident));
  }

  /// The ids of one cell's points.
  void GetIndices(Id cell, ArrayHandle<Id>& pointIds) const;
  template <IdComponent N>
  void GetIndices(Id cell, Vec<Id, N>& pointIds) const {
    ArrayHandle<Id> all;
    GetIndices(cell, all);
    VecFromPortal(all.ReadPortal(), GetNumberOfPointsInCell(cell)).CopyInto(pointIds);
  }

  /// Builds the cells one by one: `PrepareToAddCells`, `AddCell` for each, then `CompleteAddingCells`.
  void PrepareToAddCells(Id cellCount, Id connectivityLength);
  template <VecLike PointIds>
  void AddCell(UInt8 shape, IdComponent pointCount, const PointIds& pointIds) {
    if (pointCount > pointIds.GetNumberOfComponents())
      throw ErrorBadValue("AddCell was given fewer point ids than it was told");
    addedShapes_.push_back(shape);
    addedOffsets_.push_back(static_cast<Id>(addedPointIds_.size()));
    for (IdComponent i = 0; i < pointCount; ++i) addedPointIds_.push_back(pointIds[i]);
  }
  void CompleteAddingCells(Id pointCount);

  exec::ConnectivityLinks PrepareForInput(DeviceAdapterId device, TopologyElementTagPoint,
                                          TopologyElementTagCell, Token& token) const {
    return PrepareLinks(device, token);
  }

protected:
  using CellSet::CellSet;

private:
  std::vector<UInt8> addedShapes_;
  std::vector<Id> addedOffsets_;
  std::vector<Id> addedPointIds_;
};

template <typename Visit, typename OfCells>
using ConnectivityFor =
    std::conditional_t<std::is_same_v<Visit, TopologyElementTagCell>, OfCells, exec::ConnectivityLinks>;

}  // namespace detail

/// Cells of any shapes, each with its VTK type id. Viskores' storage tags are taken and make no
/// difference: indices are stored in 32 bits where they fit.
template <typename ShapesTag = StorageTagBasic, typename ConnectivityTag = StorageTagBasic,
          typename OffsetsTag = StorageTagBasic>
class CellSetExplicit : public detail::CellSetUnstructured {
public:
  template <TopologyElement Visit, TopologyElement Incident>
  using ExecConnectivityType = detail::ConnectivityFor<Visit, exec::ConnectivityExplicit>;
  using ShapesArrayType = ArrayHandle<UInt8, ShapesTag>;
  using ConnectivityArrayType = ArrayHandle<Id, ConnectivityTag>;
  using OffsetsArrayType = ArrayHandle<Id, OffsetsTag>;

  CellSetExplicit() : CellSetUnstructured(CellSetKind::Explicit) {}

  /// Whether a type-erased cell set is one of these.
  static bool Describes(const CellSet& cells) { return cells.GetKind() == CellSetKind::Explicit; }

  /// Cell `c` has the `connectivity` from `offsets[c]` up to `offsets[c + 1]`. A polyhedron lists each
  /// of its points once, and has its faces in `faces`.
  template <typename Tag = StorageTagBasic>
  void Fill(Id pointCount, const ArrayHandle<UInt8, Tag>& shapes, const ArrayHandleIndices& connectivity,
            const ArrayHandleIndices& offsets, const PolyhedronFaces& faces = {}) {
    SetExplicit(pointCount, Snapshot(shapes), connectivity, offsets, faces);
  }

  using CellSetUnstructured::PrepareForInput;
  exec::ConnectivityExplicit PrepareForInput(DeviceAdapterId device, TopologyElementTagCell,
                                             TopologyElementTagPoint, Token& token) const {
    return PrepareExplicit(device, token);
  }
};

/// Cells that all have one shape and one number of points, so that no shapes or offsets are stored.
template <typename ConnectivityTag = StorageTagBasic>
class CellSetSingleType : public detail::CellSetUnstructured {
public:
  template <TopologyElement Visit, TopologyElement Incident>
  using ExecConnectivityType = detail::ConnectivityFor<Visit, exec::ConnectivitySingleType>;
  using ConnectivityArrayType = ArrayHandle<Id, ConnectivityTag>;

  CellSetSingleType() : CellSetUnstructured(CellSetKind::SingleType) {}

  /// Whether a type-erased cell set is one of these.
  static bool Describes(const CellSet& cells) { return cells.GetKind() == CellSetKind::SingleType; }

  void Fill(Id pointCount, UInt8 shape, IdComponent pointsPerCell, const ArrayHandleIndices& connectivity) {
    SetSingleType(pointCount, shape, pointsPerCell, connectivity);
  }

  Id GetCellShapeAsId() const { return GetCellShape(0); }

  using CellSetUnstructured::PrepareForInput;
  exec::ConnectivitySingleType PrepareForInput(DeviceAdapterId device, TopologyElementTagCell,
                                               TopologyElementTagPoint, Token& token) const {
    return PrepareSingleType(device, token);
  }
};

/// A single-type cell set with 32-bit indices, seen with its shape known at compile time. Put one ahead
/// of `CellSetSingleType<>` in a list of cell sets to give a common shape a loop of its own.
template <CellShapeTagType Shape, IdComponent PointsPerCell>
class CellSetOfShape : public CellSetSingleType<> {
public:
  template <TopologyElement Visit, TopologyElement Incident>
  using ExecConnectivityType =
      detail::ConnectivityFor<Visit, exec::ConnectivityOfShape<Shape, PointsPerCell>>;

  /// Whether a type-erased cell set is one of these.
  static bool Describes(const CellSet& cells) {
    return CellSetSingleType::Describes(cells) && cells.GetCellShape(0) == Shape::Id &&
           cells.GetNumberOfPointsInCell(0) == PointsPerCell && cells.GetConnectivity().IsNarrow();
  }

  using CellSetUnstructured::PrepareForInput;
  exec::ConnectivityOfShape<Shape, PointsPerCell> PrepareForInput(DeviceAdapterId device,
                                                                  TopologyElementTagCell,
                                                                  TopologyElementTagPoint,
                                                                  Token& token) const {
    if (!Describes(*this))
      throw ErrorBadType("the cells do not have the shape that their CellSetOfShape names");
    return {make_ArrayHandleOver<Int32>(GetConnectivity().GetBuffer()).PrepareForInput(device, token)};
  }
};

using CellSetTetrahedra = CellSetOfShape<CellShapeTagTetra, 4>;
using CellSetHexahedra = CellSetOfShape<CellShapeTagHexahedron, 8>;

}  // namespace vizlet::cont
