#include <vizlet/worklet/Mask.h>

#include <vizlet/cont/array/ListIndices.h>

namespace vizlet::worklet {

MaskIndices::MaskIndices(const cont::UnknownArrayHandle& outputs, cont::DeviceAdapterId) {
  if (outputs.GetNumberOfComponents() != 1 || cont::IsFloatingPoint(outputs.GetComponentType())) {
    throw cont::ErrorBadType("MaskIndices: indices are integers, but the array holds " +
                             outputs.GetValueTypeName());
  }
  outputs_ = outputs.ConvertTo(cont::ScalarType::Int64).GetComponents<Id>();
}

Id MaskIndices::GetThreadRange(Id outputRange) const {
  detail::CheckIndices(outputs_, outputRange, "MaskIndices");
  return outputs_.GetNumberOfValues();
}

MaskSelect::MaskSelect(const cont::UnknownArrayHandle& selected, cont::DeviceAdapterId device)
    : outputRange_(selected.GetNumberOfValues()) {
  if (selected.GetNumberOfComponents() != 1) {
    throw cont::ErrorBadType("MaskSelect: one number is needed for each output, but the array holds " +
                             selected.GetValueTypeName());
  }
  const cont::ScopedRuntimeDeviceTracker there(cont::GetRuntimeDeviceTracker().Resolve(device));
  outputs_ = cont::ListTrue(selected.ConvertTo(cont::ScalarType::Bit).GetComponents<bool>());
}

Id MaskSelect::GetThreadRange(Id outputRange) const {
  if (outputRange != outputRange_)
    throw cont::ErrorArgumentSize(outputRange_, outputRange, "outputs for MaskSelect");
  return outputs_.GetNumberOfValues();
}

}  // namespace vizlet::worklet
