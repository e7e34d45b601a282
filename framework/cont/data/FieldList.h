#pragma once

#include <vizlet/cont/array/ArrayHandleAnyValues.h>
#include <vizlet/cont/data/Field.h>
#include <vizlet/cont/device/ExecutionObjectBase.h>

namespace vizlet::cont {

/// Any number of numeric fields as one `ExecObject` argument. In the worklet, `fields.Get(f).Get(i)` is the
/// `AnyVec` that field `f` has at `i`.
class VIZLET_EXPORT FieldList : public ExecutionObjectBase {
public:
  using FieldPortal = exec::ArrayPortalAnyValues<AnyVec>;

  explicit FieldList(std::vector<Field> fields) : fields_(std::move(fields)) {}

  /// Throws `ErrorBadType` if a field holds text.
  exec::ArrayPortalBasic<const FieldPortal> PrepareForExecution(DeviceAdapterId device, Token& token) const;

private:
  std::vector<Field> fields_;
};

}  // namespace vizlet::cont
