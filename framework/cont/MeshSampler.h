#pragma once

#include <memory>
#include <vector>

#include <vizlet/cont/data/DataSet.h>
#include <vizlet/cont/device/ExecutionObjectBase.h>
#include <vizlet/exec/MeshSampler.h>

namespace vizlet::cont {

/// What a `MeshSampler` finds. A place is always in reach of a solid within a millionth of its size, of a
/// lower cell within a ten-thousandth, and within the rounding of the coordinates.
struct SamplerOptions {
  /// A further distance.
  Float64 Tolerance = 0;
  /// How far straight off a face a place may be, as a part of the face's size. Unlike the tolerance, it does
  /// not extend a surface past its edges.
  Float64 Lift = 0;
  /// Cells of a lower dimension are not found.
  IdComponent LeastDimension = 0;
};

/// An `ExecObject` argument that finds places in the blocks of a mesh of any kind: see `exec::MeshSampler`.
/// Its search structure is built at once, and copies share it.
class VIZLET_EXPORT MeshSampler : public ExecutionObjectBase {
public:
  /// Nothing is found in a table. Throws `ErrorBadValue` for the cells that `CellParts` refuses.
  explicit MeshSampler(const std::vector<DataSet>& blocks, const SamplerOptions& options = {});

  const std::vector<DataSet>& GetBlocks() const;

  exec::MeshSampler PrepareForExecution(DeviceAdapterId device, Token& token) const;

private:
  struct Built;
  std::shared_ptr<const Built> built_;
};

/// The highest dimension of any cell in the blocks; -1 if they have none.
VIZLET_EXPORT IdComponent GetHighestDimension(const std::vector<DataSet>& blocks);

}  // namespace vizlet::cont
