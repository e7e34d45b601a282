// A mask says which outputs the worklet runs for. The others keep their values in a `FieldInOut`.
#pragma once

#include <vizlet/worklet/Scatter.h>

namespace vizlet::worklet {

namespace internal {
/// The base of every mask. One has `GetThreadRange` and `GetThreadToOutputMap`, each of which takes the
/// number of outputs.
struct MaskBase {};
}  // namespace internal

/// Runs for every output.
struct MaskNone : internal::MaskBase {
  using ThreadToOutputMapType = cont::ArrayHandleIndex;

  Id GetThreadRange(Id outputRange) const { return outputRange; }
  ThreadToOutputMapType GetThreadToOutputMap(Id outputRange) const {
    return ThreadToOutputMapType(outputRange);
  }
};

/// Runs for the outputs that an array of integers lists, each of which it lists once.
class VIZLET_EXPORT MaskIndices : public internal::MaskBase {
public:
  using ThreadToOutputMapType = cont::ArrayHandle<Id>;

  explicit MaskIndices(const cont::UnknownArrayHandle& outputs,
                       cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{});

  /// Throws `ErrorBadValue` if an index is not that of an output.
  Id GetThreadRange(Id outputRange) const;
  ThreadToOutputMapType GetThreadToOutputMap(Id = 0) const { return outputs_; }

private:
  ThreadToOutputMapType outputs_;
};

/// Runs for the outputs whose value in an array is not zero.
class VIZLET_EXPORT MaskSelect : public internal::MaskBase {
public:
  using ThreadToOutputMapType = cont::ArrayHandle<Id>;

  explicit MaskSelect(const cont::UnknownArrayHandle& selected,
                      cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{});
  template <cont::ArrayHandleType Array>
  MaskSelect(const Array& selected) : MaskSelect(cont::UnknownArrayHandle(selected)) {}

  /// Throws `ErrorArgumentSize` unless there is a value for each output.
  Id GetThreadRange(Id outputRange) const;
  ThreadToOutputMapType GetThreadToOutputMap(Id = 0) const { return outputs_; }

private:
  Id outputRange_;
  ThreadToOutputMapType outputs_;
};

}  // namespace vizlet::worklet
