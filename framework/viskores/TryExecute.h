#pragma once

#include <vizlet/cont/device/Device.h>
#include <vizlet/core/List.h>

namespace vizlet::cont {

/// The devices, fastest first.
using DeviceAdapterListCommon = List<DeviceAdapterTagCuda, DeviceAdapterTagTBB, DeviceAdapterTagSerial>;

/// Says which devices this build has, whatever a thread's tracker allows.
struct RuntimeDeviceInformation {
  bool Exists(DeviceAdapterId device) const { return RuntimeDeviceTracker{}.CanRunOn(device); }
  std::string GetName(DeviceAdapterId device) const { return device.GetName(); }
  DeviceAdapterId GetId(std::string_view name) const { return make_DeviceAdapterId(name); }
};

/// The name of a device that is known at compile time.
template <DeviceTagType Device>
struct DeviceAdapterTraits {
  static std::string GetName() { return Device{}.GetName(); }
};

/// Calls `function(deviceTag, arguments...)` for each listed device that is `wanted` and allowed, until it
/// returns true. Returns whether it did.
template <typename Function, DeviceTagType... Devices, typename... Arguments>
bool TryExecuteOnDevice(DeviceAdapterId wanted, Function&& function, List<Devices...>,
                        Arguments&&... arguments) {
  const auto attempt = [&]<typename Device>(Device device) -> bool {
    if constexpr (Device::IsEnabled) {
      return (wanted == device ||
              (wanted == DeviceAdapterTagAny{} && (device != DeviceAdapterTagCuda{} || UsesCuda()))) &&
             GetRuntimeDeviceTracker().CanRunOn(device) && function(device, arguments...);
    }
    return false;
  };
  return (attempt(Devices{}) || ...);
}
/// The same for all the devices.
template <typename Function, typename... Arguments>
bool TryExecuteOnDevice(DeviceAdapterId wanted, Function&& function, Arguments&&... arguments) {
  return TryExecuteOnDevice(wanted, function, DeviceAdapterListCommon{}, arguments...);
}
/// The same where any device will do.
template <typename Function, typename... Arguments>
bool TryExecute(Function&& function, Arguments&&... arguments) {
  return TryExecuteOnDevice(DeviceAdapterTagAny{}, function, arguments...);
}

}  // namespace vizlet::cont

#define VIZLET_DEFAULT_DEVICE_ADAPTER_LIST ::vizlet::cont::DeviceAdapterListCommon
