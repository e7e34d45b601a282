#pragma once

#include <vizlet/cont/arg/ExecObject.h>
#include <vizlet/cont/data/DataSet.h>
#include <vizlet/exec/CellParts.h>

namespace vizlet::cont {

/// An `ExecObject` argument that gives a worklet the facets and pieces of a mesh's cells: see
/// `exec::CellParts`.
class VIZLET_EXPORT CellParts : public ExecutionObjectBase {
public:
  /// Throws `ErrorBadValue` for Bezier cells, Lagrange pyramids and convex point sets, which it cannot cut
  /// up.
  explicit CellParts(const DataSet& mesh);

  /// Whether any cell has this dimension, be it visible or not.
  bool HasDimension(IdComponent dimension) const { return (dimensions_ >> dimension & 1) != 0; }
  /// Whether ghost flags hide any cell.
  bool HidesCells() const { return visible_.GetNumberOfValues() > 0; }

  exec::CellParts PrepareForExecution(DeviceAdapterId device, Token& token) const;

private:
  void MakeTables(const DataSet& mesh);
  void FindVisibleCells(const DataSet& mesh);

  UnknownCellSet cells_;
  ArrayHandle<Vec3f_64, StorageTagAnyPoints> points_;
  ArrayHandleIndices connectivity_;
  ArrayHandle<UInt8> shapes_;
  ArrayHandleIndices offsets_;
  Id3 gridCells_{0};
  UInt32 dimensions_ = 0;
  ArrayHandle<exec::detail::CellLayout> layouts_;
  ArrayHandle<exec::detail::TableRows> pieces_;
  ArrayHandle<exec::detail::TableRows> lists_;
  ArrayHandle<Int32> nodes_;
  ArrayHandle<Int32> layoutOfCell_;
  ArrayHandle<UInt8> visible_;
  ArrayHandle<UInt8> faceIsReversed_;
};

}  // namespace vizlet::cont
