#pragma once

#include <iosfwd>
#include <memory>
#include <vector>

#include <vizlet/cont/array/ArrayHandleIndices.h>
#include <vizlet/cont/device/ExecutionObjectBase.h>
#include <vizlet/exec/ConnectivityExplicit.h>

namespace vizlet::cont {

enum class CellSetKind { None, Structured, SingleType, Explicit };

/// Where a grid lies in the index space of its file. An axis with one point is not one of the grid's
/// own: `(4, 1, 5)` is a two-dimensional grid of 4 by 5 points.
struct GridExtent {
  Id3 PointDimensions{1};
  Id3 Start{0};

  bool operator==(const GridExtent&) const = default;
};

/// The faces of the polyhedra in a cell set: cell `c` has the faces from `CellOffsets[c]` up to
/// `CellOffsets[c + 1]`, and face `f` has the `Connectivity` from `FaceOffsets[f]` up to
/// `FaceOffsets[f + 1]`. All three are empty where there are no polyhedra.
struct VIZLET_EXPORT PolyhedronFaces : ExecutionObjectBase {
  ArrayHandleIndices CellOffsets;
  ArrayHandleIndices FaceOffsets;
  ArrayHandleIndices Connectivity;

  bool IsEmpty() const { return CellOffsets.GetNumberOfValues() == 0; }
  exec::PolyhedronFaces PrepareForExecution(DeviceAdapterId device, Token& token) const;
};

/// How many cells have one shape.
struct ShapeCount {
  UInt8 Shape;
  Id Count;

  bool operator==(const ShapeCount&) const = default;
};

namespace detail {
struct CellSetData;
class Memo;
}  // namespace detail

/// What every cell set can tell. The cells are described once, here; the derived classes add only the
/// means to build them and the type that worklets are compiled for. Copies are cheap and share what
/// was worked out from the cells.
class VIZLET_EXPORT CellSet {
public:
  CellSet(const CellSet&);
  CellSet& operator=(const CellSet&);
  ~CellSet();

  CellSetKind GetKind() const;
  Id GetNumberOfCells() const;
  Id GetNumberOfPoints() const;
  /// The number of cells or points.
  Id GetSchedulingRange(TopologyElementTagCell) const { return GetNumberOfCells(); }
  Id GetSchedulingRange(TopologyElementTagPoint) const { return GetNumberOfPoints(); }

  /// One cell, for occasional use: a worklet is the fast way to visit many.
  UInt8 GetCellShape(Id cell) const;
  IdComponent GetNumberOfPointsInCell(Id cell) const;
  void GetCellPointIds(Id cell, Id* pointIds) const;

  /// The shapes that occur, by rising id. A grid's cells are lines, quadrilaterals or hexahedra.
  const std::vector<ShapeCount>& GetShapeCounts() const;

  /// The cells as arrays. What a cell set does not store, such as a grid's connectivity, is made anew
  /// by each call. There is one more offset than cells.
  ArrayHandle<UInt8> GetShapes() const;
  ArrayHandleIndices GetConnectivity() const;
  ArrayHandleIndices GetOffsets() const;
  const PolyhedronFaces& GetPolyhedronFaces() const;

  /// A grid's extent, and how many of its axes have cells. The dimension of any other cell set is 0.
  const GridExtent& GetExtent() const;
  IdComponent GetGridDimension() const;

  /// Whether this is a copy of `other`, not merely equal to it.
  bool IsCopyOf(const CellSet& other) const { return data_ == other.data_; }
  /// A key that copies share, and that no other cell set has for as long as one of them lives.
  const void* GetIdentity() const { return data_.get(); }

  /// Takes the cells of `source`, which has this type. Cells never change, so they can be shared.
  void DeepCopy(const CellSet* source) {
    if (source->GetKind() != GetKind() || source->GetGridDimension() != GetGridDimension())
      throw ErrorBadType("DeepCopy needs a cell set of the same type; CellDeepCopy converts");
    *this = *source;
  }

  void ReleaseResourcesExecution() const {}
  /// Prints one line with the type and size.
  void PrintSummary(std::ostream& out) const;

  /// For the framework's own use.
  detail::Memo& GetMemo() const;

protected:
  explicit CellSet(CellSetKind kind, IdComponent gridDimension = 0);

  void SetGrid(const GridExtent& extent, const Id3& ownDimensions);
  /// A grid's point dimensions with its own axes first.
  const Id3& GetOwnDimensions() const;
  void SetSingleType(Id points, UInt8 shape, IdComponent pointsPerCell,
                     const ArrayHandleIndices& connectivity);
  void SetExplicit(Id points, const ArrayHandle<UInt8>& shapes, const ArrayHandleIndices& connectivity,
                   const ArrayHandleIndices& offsets, const PolyhedronFaces& faces);

  exec::ConnectivitySingleType PrepareSingleType(DeviceAdapterId device, Token& token) const;
  exec::ConnectivityExplicit PrepareExplicit(DeviceAdapterId device, Token& token) const;
  /// The links are built on first use and kept.
  exec::ConnectivityLinks PrepareLinks(DeviceAdapterId device, Token& token) const;
  friend class PointShares;

private:
  std::shared_ptr<detail::CellSetData> data_;
};

/// One of the cell sets, or a type-erased one.
template <typename T>
concept CellSetType = std::derived_from<T, CellSet>;

}  // namespace vizlet::cont

/// Refuses to compile unless the type is a cell set.
#define VIZLET_IS_CELL_SET(...)                                                \
  static_assert(::vizlet::cont::CellSetType<std::remove_cvref_t<__VA_ARGS__>>, \
                #__VA_ARGS__ " is not a cell set")
