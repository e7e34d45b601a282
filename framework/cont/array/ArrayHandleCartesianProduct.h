#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/ArrayPortalPoints.h>

namespace vizlet::cont {

/// Every combination of the values of three arrays.
template <typename TagX, typename TagY, typename TagZ>
struct StorageTagCartesianProduct {};

template <typename T, typename TagX, typename TagY, typename TagZ>
class Storage<Vec<T, 3>, StorageTagCartesianProduct<TagX, TagY, TagZ>> {
public:
  using ReadPortalType = exec::ArrayPortalCartesianProduct<typename Storage<T, TagX>::ReadPortalType,
                                                           typename Storage<T, TagY>::ReadPortalType,
                                                           typename Storage<T, TagZ>::ReadPortalType>;

  ArrayHandle<T, TagX> X;
  ArrayHandle<T, TagY> Y;
  ArrayHandle<T, TagZ> Z;

  Id GetNumberOfValues() const {
    return X.GetNumberOfValues() * Y.GetNumberOfValues() * Z.GetNumberOfValues();
  }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {X.PrepareForInput(device, token), Y.PrepareForInput(device, token),
            Z.PrepareForInput(device, token)};
  }
};

/// The points of a rectilinear grid, from the places of its planes along each axis.
template <ArrayHandleType ArrayX, ArrayHandleType ArrayY, ArrayHandleType ArrayZ>
class ArrayHandleCartesianProduct
    : public ArrayHandle<Vec<typename ArrayX::ValueType, 3>,
                         StorageTagCartesianProduct<typename ArrayX::StorageTag, typename ArrayY::StorageTag,
                                                    typename ArrayZ::StorageTag>> {
public:
  using Superclass = typename ArrayHandleCartesianProduct::ArrayHandle;

  ArrayHandleCartesianProduct() = default;
  ArrayHandleCartesianProduct(const Superclass& array) : Superclass(array) {}
  ArrayHandleCartesianProduct(const ArrayX& x, const ArrayY& y, const ArrayZ& z)
      : Superclass(typename Superclass::StorageType{x, y, z}) {}

  ArrayX GetFirstArray() const { return this->GetStorage().X; }
  ArrayY GetSecondArray() const { return this->GetStorage().Y; }
  ArrayZ GetThirdArray() const { return this->GetStorage().Z; }
};

/// Deduces the types of an `ArrayHandleCartesianProduct`.
template <ArrayHandleType ArrayX, ArrayHandleType ArrayY, ArrayHandleType ArrayZ>
ArrayHandleCartesianProduct<ArrayX, ArrayY, ArrayZ> make_ArrayHandleCartesianProduct(const ArrayX& x,
                                                                                     const ArrayY& y,
                                                                                     const ArrayZ& z) {
  return {x, y, z};
}

}  // namespace vizlet::cont
