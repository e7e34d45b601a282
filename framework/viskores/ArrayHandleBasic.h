#pragma once

#include <vizlet/cont/array/ArrayHandle.h>

namespace vizlet::cont {

/// A basic array that can also take over memory from elsewhere.
template <typename T>
class ArrayHandleBasic : public ArrayHandle<T> {
public:
  using Superclass = ArrayHandle<T>;

  ArrayHandleBasic() = default;
  ArrayHandleBasic(const Superclass& array) : Superclass(array) {}
  /// Reads and writes `values`, and calls `release(container)` when it is done with them.
  ArrayHandleBasic(T* values, void* container, Id count, void (*release)(void*))
      : Superclass(make_ArrayHandleOver<T>(Buffer::Adopt(values, static_cast<std::size_t>(count) * sizeof(T),
                                                         std::shared_ptr<void>(container, release)))) {}
  ArrayHandleBasic(T* values, Id count, void (*release)(void*))
      : ArrayHandleBasic(values, values, count, release) {}
};

}  // namespace vizlet::cont
