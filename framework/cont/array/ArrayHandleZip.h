#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/detail/ArrayPortalZip.h>

namespace vizlet::cont {

namespace detail {

/// The storage of an array that `Portal` makes of two others.
template <template <exec::ArrayPortal, exec::ArrayPortal> class Portal, ArrayHandleType FirstArray,
          ArrayHandleType SecondArray>
struct TwoArrayStorage {
  using ReadPortalType = Portal<typename FirstArray::ReadPortalType, typename SecondArray::ReadPortalType>;
  using WritePortalType = Portal<typename FirstArray::WritePortalType, typename SecondArray::WritePortalType>;

  FirstArray First;
  SecondArray Second;

  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {First.PrepareForInput(device, token), Second.PrepareForInput(device, token)};
  }
  WritePortalType Write(DeviceAdapterId device,
                        Token& token) const requires exec::WritablePortal<WritePortalType> {
    return {First.PrepareForInPlace(device, token), Second.PrepareForInPlace(device, token)};
  }
};

/// The length of arrays that lie side by side.
inline Id CommonLength(Id first, Id second) {
  if (first == second) return first;
  throw ErrorBadValue("cannot put arrays of " + std::to_string(first) + " and " + std::to_string(second) +
                      " values side by side; they need one length");
}

}  // namespace detail

/// Two arrays side by side.
template <typename FirstTag, typename SecondTag>
struct StorageTagZip {};
/// Two arrays end to end.
template <typename FirstTag, typename SecondTag>
struct StorageTagConcatenate {};

template <typename T, typename U, typename FirstTag, typename SecondTag>
class Storage<Pair<T, U>, StorageTagZip<FirstTag, SecondTag>>
    : public detail::TwoArrayStorage<exec::ArrayPortalZip, ArrayHandle<T, FirstTag>,
                                     ArrayHandle<U, SecondTag>> {
public:
  Id GetNumberOfValues() const {
    return detail::CommonLength(this->First.GetNumberOfValues(), this->Second.GetNumberOfValues());
  }
  auto Read(DeviceAdapterId device, Token& token) const {
    GetNumberOfValues();  // Throws unless the lengths agree.
    return Storage::TwoArrayStorage::Read(device, token);
  }
  void Resize(Id count, CopyFlag preserve, Token& token) const {
    this->First.Allocate(count, preserve, token);
    this->Second.Allocate(count, preserve, token);
  }
};

template <typename T, typename FirstTag, typename SecondTag>
class Storage<T, StorageTagConcatenate<FirstTag, SecondTag>>
    : public detail::TwoArrayStorage<exec::ArrayPortalConcatenate, ArrayHandle<T, FirstTag>,
                                     ArrayHandle<T, SecondTag>> {
public:
  Id GetNumberOfValues() const { return this->First.GetNumberOfValues() + this->Second.GetNumberOfValues(); }
};

/// Two arrays of one length as an array of `Pair`s. Writes and resizes go to both.
template <ArrayHandleType FirstArray, ArrayHandleType SecondArray>
class ArrayHandleZip
    : public ArrayHandle<Pair<typename FirstArray::ValueType, typename SecondArray::ValueType>,
                         StorageTagZip<typename FirstArray::StorageTag, typename SecondArray::StorageTag>> {
public:
  using Superclass = typename ArrayHandleZip::ArrayHandle;

  ArrayHandleZip() = default;
  ArrayHandleZip(const Superclass& array) : Superclass(array) {}
  ArrayHandleZip(const FirstArray& first, const SecondArray& second)
      : Superclass(typename Superclass::StorageType{{first, second}}) {}

  FirstArray GetFirstArray() const { return this->GetStorage().First; }
  SecondArray GetSecondArray() const { return this->GetStorage().Second; }
};

/// One array followed by another. Writes go to them; it cannot be resized.
template <ArrayHandleType FirstArray, ArrayHandleType SecondArray>
class ArrayHandleConcatenate
    : public ArrayHandle<
          typename FirstArray::ValueType,
          StorageTagConcatenate<typename FirstArray::StorageTag, typename SecondArray::StorageTag>> {
public:
  using Superclass = typename ArrayHandleConcatenate::ArrayHandle;

  ArrayHandleConcatenate() = default;
  ArrayHandleConcatenate(const Superclass& array) : Superclass(array) {}
  ArrayHandleConcatenate(const FirstArray& first, const SecondArray& second)
      : Superclass(typename Superclass::StorageType{{first, second}}) {}
};

/// Make each of the arrays above, deducing its type.
template <ArrayHandleType FirstArray, ArrayHandleType SecondArray>
ArrayHandleZip<FirstArray, SecondArray> make_ArrayHandleZip(const FirstArray& first,
                                                            const SecondArray& second) {
  return {first, second};
}
template <ArrayHandleType FirstArray, ArrayHandleType SecondArray>
ArrayHandleConcatenate<FirstArray, SecondArray> make_ArrayHandleConcatenate(const FirstArray& first,
                                                                            const SecondArray& second) {
  return {first, second};
}

}  // namespace vizlet::cont
