#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/core/Text.h>

namespace vizlet::cont {

using vizlet::TypeToString;
/// The name of a type as it is written in source code.
template <typename T>
std::string TypeToString() {
  return TypeToString(typeid(T));
}
template <typename T>
std::string TypeToString(const T&) {
  return TypeToString(typeid(T));
}

namespace detail {

template <typename T>
void PrintValue(auto& out, const T& value) {
  if constexpr (Arithmetic<T>) {
    out << +value;
  } else if constexpr (VecLike<T>) {
    out << "(";
    for (IdComponent i = 0; i < value.GetNumberOfComponents(); ++i)
      PrintValue(out << (i == 0 ? "" : ","), value[i]);
    out << ")";
  } else if constexpr (requires { value.first, value.second; }) {
    PrintValue(out << "{", value.first);
    PrintValue(out << ",", value.second);
    out << "}";
  } else {
    out << value;
  }
}

}  // namespace detail

/// Prints one line with the array's type, size and values: only three from each end, unless `full`.
template <typename T, typename Tag, typename Char, typename Traits>
void printSummary_ArrayHandle(const ArrayHandle<T, Tag>& array, std::basic_ostream<Char, Traits>& out,
                              bool full = false) {
  const auto portal = array.ReadPortal();
  const Id count = portal.GetNumberOfValues();
  out << "valueType=" << TypeToString<T>() << " storageType=" << TypeToString<Tag>() << " " << count
      << " values occupying " << count * Id{sizeof(T)} << " bytes [";
  for (Id i = 0; i < count; ++i) {
    if (i == 3 && count > 7 && !full) {
      out << " ...";
      i = count - 3;
    }
    detail::PrintValue(out << (i == 0 ? "" : " "), portal.Get(i));
  }
  out << "]\n";
}

}  // namespace vizlet::cont
