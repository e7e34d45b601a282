#pragma once

#include <vizlet/worklet/Mask.h>

namespace vizlet::worklet {

/// A `MaskSelect` from any kind of array, which that class takes too.
struct MaskSelectTemplate : MaskSelect {
  template <cont::ArrayHandleType Array>
  MaskSelectTemplate(const Array& selected, cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{})
      : MaskSelect(cont::UnknownArrayHandle(selected), device) {}
};

}  // namespace vizlet::worklet
