// An argument that every run of a worklet may change at once.
#pragma once

#include <vizlet/cont/arg/ExecObject.h>
#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/AtomicArrayExecutionObject.h>

namespace vizlet::cont {

/// An atomic array as an execution object, for use inside another one.
template <exec::AtomicValue T>
class AtomicArray : public ExecutionObjectBase {
public:
  using ValueType = T;

  AtomicArray() = default;
  AtomicArray(const ArrayHandle<T>& array) : array_(array) {}

  exec::AtomicArrayExecutionObject<T> PrepareForExecution(DeviceAdapterId device, Token& token) const {
    return exec::AtomicArrayExecutionObject<T>(array_.PrepareForInPlace(device, token));
  }

private:
  ArrayHandle<T> array_;
};

namespace arg {

/// Passes a basic array of 32-bit or 64-bit numbers.
struct TypeCheckTagAtomicArray {};

template <ArrayHandleType Array>
struct TypeCheck<TypeCheckTagAtomicArray, Array>
    : std::bool_constant<exec::AtomicValue<typename Array::ValueType> &&
                         std::is_same_v<typename Array::StorageTag, StorageTagBasic>> {};

/// Takes an array of any length.
struct TransportTagAtomicArray {};

template <typename Array, typename Device>
struct Transport<TransportTagAtomicArray, Array, Device> {
  using ExecObjectType = exec::AtomicArrayExecutionObject<typename Array::ValueType>;
  ExecObjectType operator()(const Array& array, const auto&, Id, Id, Token& token) const {
    return ExecObjectType(array.PrepareForInPlace(Device{}, token));
  }
};

}  // namespace arg
}  // namespace vizlet::cont
