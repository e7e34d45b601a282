#pragma once

#include <vizlet/core/List.h>
#include <vizlet/core/Vec.h>

namespace vizlet {

using TypeListId = List<Id>;
using TypeListId2 = List<Id2>;
using TypeListId3 = List<Id3>;
using TypeListId4 = List<Id4>;
using TypeListIdComponent = List<IdComponent>;
using TypeListIndex = List<Id, Id2, Id3>;

using TypeListFieldScalar = List<Float32, Float64>;
using TypeListFieldVec2 = List<Vec2f_32, Vec2f_64>;
using TypeListFieldVec3 = List<Vec3f_32, Vec3f_64>;
using TypeListFieldVec4 = List<Vec4f_32, Vec4f_64>;
using TypeListFloatVec = ListAppend<TypeListFieldVec2, TypeListFieldVec3, TypeListFieldVec4>;
using TypeListField = ListAppend<TypeListFieldScalar, TypeListFloatVec>;

using TypeListScalarAll = List<Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Float32, Float64>;

namespace detail {
template <typename T>
using Vec2Of = Vec<T, 2>;
template <typename T>
using Vec3Of = Vec<T, 3>;
template <typename T>
using Vec4Of = Vec<T, 4>;
template <typename Scalars>
using VecsOf = ListAppend<ListTransform<Scalars, Vec2Of>, ListTransform<Scalars, Vec3Of>,
                          ListTransform<Scalars, Vec4Of>>;
}  // namespace detail

using TypeListVecCommon = detail::VecsOf<List<UInt8, Int32, Int64, Float32, Float64>>;
using TypeListVecAll = detail::VecsOf<TypeListScalarAll>;
using TypeListAll = ListAppend<TypeListScalarAll, TypeListVecAll>;

/// The value types tried for a type-erased array when no list is named.
using TypeListCommon = List<UInt8, Int32, Int64, Float32, Float64, Vec3f_32, Vec3f_64>;

}  // namespace vizlet

#define VIZLET_DEFAULT_TYPE_LIST ::vizlet::TypeListCommon
