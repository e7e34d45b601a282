// A scatter says how many outputs each input has. The worklet runs once for each output.
#pragma once

#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/array/UnknownArrayHandle.h>

namespace vizlet::worklet {

namespace internal {
/// The base of every scatter. One has `GetOutputRange`, `GetOutputToInputMap` and `GetVisitArray`, each
/// of which takes the number of inputs.
struct ScatterBase {};
}  // namespace internal

/// One output for each input.
struct ScatterIdentity : internal::ScatterBase {
  using OutputToInputMapType = cont::ArrayHandleIndex;
  using VisitArrayType = cont::ArrayHandleConstant<IdComponent>;

  Id GetOutputRange(Id inputRange) const { return inputRange; }
  OutputToInputMapType GetOutputToInputMap(Id inputRange) const { return OutputToInputMapType(inputRange); }
  VisitArrayType GetVisitArray(Id inputRange) const { return {0, inputRange}; }
};

/// `Outputs` outputs for each input.
template <IdComponent Outputs>
requires(Outputs > 0) struct ScatterUniform : internal::ScatterBase {
  struct InputOf {
    VIZLET_EXEC Id operator()(Id output) const { return output / Outputs; }
  };
  struct VisitOf {
    VIZLET_EXEC IdComponent operator()(Id output) const { return static_cast<IdComponent>(output % Outputs); }
  };
  using OutputToInputMapType = cont::ArrayHandleImplicit<InputOf>;
  using VisitArrayType = cont::ArrayHandleImplicit<VisitOf>;

  Id GetOutputRange(Id inputRange) const { return inputRange * Outputs; }
  OutputToInputMapType GetOutputToInputMap(Id inputRange) const {
    return {InputOf{}, GetOutputRange(inputRange)};
  }
  VisitArrayType GetVisitArray(Id inputRange) const { return {VisitOf{}, GetOutputRange(inputRange)}; }
};

/// As many outputs for each input as an array of integers says.
class VIZLET_EXPORT ScatterCounting : public internal::ScatterBase {
public:
  using OutputToInputMapType = cont::ArrayHandle<Id>;
  using VisitArrayType = cont::ArrayHandle<IdComponent>;

  /// Throws `ErrorBadValue` for a negative count. With `keepInputToOutputMap`, that map is kept.
  explicit ScatterCounting(const cont::UnknownArrayHandle& counts,
                           cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{},
                           bool keepInputToOutputMap = false);
  ScatterCounting(const cont::UnknownArrayHandle& counts, bool keepInputToOutputMap)
      : ScatterCounting(counts, cont::DeviceAdapterTagAny{}, keepInputToOutputMap) {}
  template <cont::ArrayHandleType Array>
  ScatterCounting(const Array& counts) : ScatterCounting(cont::UnknownArrayHandle(counts)) {}

  /// Throws `ErrorArgumentSize` unless there is a count for each input.
  Id GetOutputRange(Id inputRange) const;
  OutputToInputMapType GetOutputToInputMap(Id = 0) const { return outputToInput_; }
  VisitArrayType GetVisitArray(Id = 0) const { return visits_; }
  /// The index of each input's first output; empty unless it was asked for.
  cont::ArrayHandle<Id> GetInputToOutputMap() const { return inputToOutput_; }

private:
  Id inputRange_;
  OutputToInputMapType outputToInput_;
  VisitArrayType visits_;
  cont::ArrayHandle<Id> inputToOutput_;
};

namespace detail {
/// Throws `ErrorBadValue` unless each index is in `[0, range)`.
VIZLET_EXPORT void CheckIndices(const cont::ArrayHandle<Id>& indices, Id range, const char* owner);
}  // namespace detail

/// One output for each entry of an array, which names its input. The visit index is always 0.
template <typename PermutationStorage = cont::StorageTagBasic>
class ScatterPermutation : public internal::ScatterBase {
public:
  using OutputToInputMapType = cont::ArrayHandle<Id, PermutationStorage>;
  using VisitArrayType = cont::ArrayHandleConstant<IdComponent>;

  ScatterPermutation(const OutputToInputMapType& inputs) : inputs_(inputs) {}

  Id GetOutputRange(Id inputRange) const {
    detail::CheckIndices(cont::Snapshot(inputs_), inputRange, "ScatterPermutation");
    return inputs_.GetNumberOfValues();
  }
  OutputToInputMapType GetOutputToInputMap(Id = 0) const { return inputs_; }
  VisitArrayType GetVisitArray(Id = 0) const { return {0, inputs_.GetNumberOfValues()}; }

private:
  OutputToInputMapType inputs_;
};

}  // namespace vizlet::worklet
