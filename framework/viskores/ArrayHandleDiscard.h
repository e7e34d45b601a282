#pragma once

#include <memory>

#include <vizlet/cont/array/ArrayHandle.h>

namespace vizlet::cont {

/// No values at all, only a length.
struct StorageTagDiscard {};

template <typename T>
class Storage<T, StorageTagDiscard> {
public:
  struct ReadPortalType {
    using ValueType = T;

    Id Count = 0;

    VIZLET_EXEC Id GetNumberOfValues() const { return Count; }
    VIZLET_EXEC T Get(Id) const { return T(); }
    VIZLET_EXEC void Set(Id, const T&) const {}
  };

  Id GetNumberOfValues() const { return *count_; }
  ReadPortalType Read(DeviceAdapterId, Token&) const {
    throw ErrorBadValue("cannot read an ArrayHandleDiscard, which keeps no values; use a basic array");
  }
  ReadPortalType Write(DeviceAdapterId, Token&) const { return {*count_}; }
  void Resize(Id count, CopyFlag, Token&) const { *count_ = count; }

private:
  std::shared_ptr<Id> count_ = std::make_shared<Id>(0);
};

/// Takes an output that nobody wants, and uses no memory for it.
template <typename T>
class ArrayHandleDiscard : public ArrayHandle<T, StorageTagDiscard> {
public:
  using Superclass = ArrayHandle<T, StorageTagDiscard>;

  ArrayHandleDiscard() = default;
  ArrayHandleDiscard(const Superclass& array) : Superclass(array) {}
};

}  // namespace vizlet::cont
