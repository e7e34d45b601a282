#pragma once

#include <memory>

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/detail/ArrayPortalPermutation.h>

namespace vizlet::cont {

/// Evenly spaced values of a basic array.
struct StorageTagStride {};

namespace detail {

/// Where each value of an `ArrayHandleStride` lies in its basic array.
struct StridePlaces {
  using ValueType = Id;

  Id Count = 0;
  Id Stride = 1;
  Id Offset = 0;
  Id Modulo = 0;
  Id Divisor = 1;

  VIZLET_EXEC Id GetNumberOfValues() const { return Count; }
  VIZLET_EXEC Id Get(Id index) const {
    VIZLET_CHECK_INDEX(index, Count);
    if (Divisor > 1) index /= Divisor;
    return (Modulo > 0 ? index % Modulo : index) * Stride + Offset;
  }

  /// Throws `ErrorBadValue` unless every place is among `length` values.
  VIZLET_EXPORT void Check(Id length) const;
  /// Takes another count, and returns the length that the basic array needs for it.
  VIZLET_EXPORT Id Resize(Id count);
};

}  // namespace detail

template <typename T>
class Storage<T, StorageTagStride> {
  template <typename Value>
  using Portal = exec::ArrayPortalPermutation<detail::StridePlaces, exec::ArrayPortalBasic<Value>>;

public:
  using ReadPortalType = Portal<const T>;

  ArrayHandle<T> Source;
  std::shared_ptr<detail::StridePlaces> Places = std::make_shared<detail::StridePlaces>();

  Id GetNumberOfValues() const { return Places->Count; }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    Places->Check(Source.GetNumberOfValues());
    return {*Places, Source.PrepareForInput(device, token)};
  }
  Portal<T> Write(DeviceAdapterId device, Token& token) const {
    Places->Check(Source.GetNumberOfValues());
    return {*Places, Source.PrepareForInPlace(device, token)};
  }
  /// The values between these are kept, whatever becomes of these.
  void Resize(Id count, CopyFlag, Token& token) const {
    if (count != Places->Count) Source.Allocate(Places->Resize(count), CopyFlag::On, token);
  }
};

/// The array of `source[index / divisor % modulo * stride + offset]`, where a `modulo` of 0 is none. Writes
/// and resizes go to the source.
template <typename T>
class ArrayHandleStride : public ArrayHandle<T, StorageTagStride> {
public:
  using Superclass = ArrayHandle<T, StorageTagStride>;

  ArrayHandleStride() = default;
  ArrayHandleStride(const Superclass& array) : Superclass(array) {}
  ArrayHandleStride(const ArrayHandle<T>& source, Id count, Id stride, Id offset, Id modulo = 0,
                    Id divisor = 1)
      : Superclass(typename Superclass::StorageType{source}) {
    *this->GetStorage().Places = {count, stride, offset, modulo, divisor};
  }

  Id GetStride() const { return this->GetStorage().Places->Stride; }
  Id GetOffset() const { return this->GetStorage().Places->Offset; }
  Id GetModulo() const { return this->GetStorage().Places->Modulo; }
  Id GetDivisor() const { return this->GetStorage().Places->Divisor; }
  ArrayHandle<T> GetBasicArray() const { return this->GetStorage().Source; }
};

}  // namespace vizlet::cont
