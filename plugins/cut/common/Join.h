#pragma once

#include <vector>

#include <vizlet/cont/MapFields.h>

namespace vizlet::cut {

/// Basic arrays one after the other. Where only one has values, the result is that very array.
template <typename T>
cont::ArrayHandle<T> Join(std::vector<cont::ArrayHandle<T>> arrays) {
  std::erase_if(arrays, [](const cont::ArrayHandle<T>& array) { return array.GetNumberOfValues() == 0; });
  if (arrays.size() < 2) return arrays.empty() ? cont::ArrayHandle<T>() : arrays.front();
  std::vector<cont::UnknownArrayHandle> bytes;
  bytes.reserve(arrays.size());
  for (const cont::ArrayHandle<T>& array : arrays)
    bytes.emplace_back(cont::ScalarType::UInt8, 1, array.GetStorage().GetBuffer());
  return cont::make_ArrayHandleOver<T>(cont::Concatenate(bytes).GetBuffer());
}

}  // namespace vizlet::cut
