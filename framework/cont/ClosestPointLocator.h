#pragma once

#include <memory>

#include <vizlet/cont/data/DataTree.h>
#include <vizlet/cont/device/ExecutionObjectBase.h>
#include <vizlet/exec/ClosestPointLocator.h>

namespace vizlet::cont {

/// An `ExecObject` argument that finds the nearest place on a mesh of any kind, or on a tree of them: see
/// `exec::ClosestPointLocator`. Its search structure is built at once, and copies share it.
class VIZLET_EXPORT ClosestPointLocator : public ExecutionObjectBase {
public:
  /// Ghost and blanked cells are left out. A mesh without cells stands for its points, and where there are
  /// only tables, each stands for its places. Throws `ErrorBadValue` for the cells that `CellParts` refuses.
  explicit ClosestPointLocator(const DataTree& data);

  /// Whether there is nothing to find.
  bool IsEmpty() const;

  exec::ClosestPointLocator PrepareForExecution(DeviceAdapterId device, Token& token) const;

private:
  struct Built;
  std::shared_ptr<const Built> built_;
};

}  // namespace vizlet::cont
