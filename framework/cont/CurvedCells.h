#pragma once

#include <vizlet/cont/CellParts.h>
#include <vizlet/exec/CurvedCells.h>

namespace vizlet::cont {

/// Whether any of the mesh's cells is quadratic, cubic or a Lagrange cell. It does not visit the cells.
VIZLET_EXPORT bool HasCurvedCells(const DataSet& mesh);

/// An `ExecObject` argument that gives a worklet the shape functions of a mesh's curved cells: see
/// `exec::CurvedCells`. It costs nothing for a mesh that has none.
class VIZLET_EXPORT CurvedCells : public ExecutionObjectBase {
public:
  /// Throws `ErrorBadValue` for a Lagrange cell whose number of nodes fits no degree.
  explicit CurvedCells(const DataSet& mesh);

  exec::CurvedCells PrepareForExecution(DeviceAdapterId device, Token& token) const;

private:
  ArrayHandle<exec::CurvedCells::Entry> entries_;
  ArrayHandle<Int32> entryOfCell_;
  ArrayHandle<exec::detail::CurvedNode> nodes_;
  ArrayHandle<Vec2f_64> gaussRules_;
};

}  // namespace vizlet::cont
