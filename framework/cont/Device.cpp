#include <vizlet/cont/Device.h>

#include <array>

#include <strings.h>

#include <vizlet/cont/Error.h>

namespace vizlet::cont {
namespace {

struct NamedDevice {
  DeviceAdapterId Device;
  const char* Name;
};

constexpr std::array<NamedDevice, 7> Devices{{{DeviceAdapterTagSerial{}, "Serial"},
                                              {DeviceAdapterTagTBB{}, "TBB"},
                                              {DeviceAdapterTagTBB{}, "threads"},
                                              {DeviceAdapterTagCuda{}, "Cuda"},
                                              {DeviceAdapterTagOpenMP{}, "OpenMP"},
                                              {DeviceAdapterTagKokkos{}, "Kokkos"},
                                              {DeviceAdapterTagAny{}, "Any"}}};

UInt32 Bits(DeviceAdapterId device) {
  if (device == DeviceAdapterTagAny{}) return ~UInt32{0};
  return device.IsValueValid() ? UInt32{1} << device.GetValue() : 0;
}

UInt32 BuiltDevices() { return Bits(DeviceAdapterTagSerial{}) | Bits(DeviceAdapterTagTBB{}); }

}  // namespace

std::string DeviceAdapterId::GetName() const {
  for (const NamedDevice& named : Devices) {
    if (named.Device == *this) return named.Name;
  }
  return "Undefined";
}

DeviceAdapterId make_DeviceAdapterId(std::string_view name) {
  for (const NamedDevice& named : Devices) {
    if (strcasecmp(std::string(name).c_str(), named.Name) == 0) return named.Device;
  }
  return DeviceAdapterTagUndefined{};
}

bool RuntimeDeviceTracker::CanRunOn(DeviceAdapterId device) const {
  return (Bits(device) & BuiltDevices() & ~disabled_) != 0;
}

DeviceAdapterId RuntimeDeviceTracker::Resolve(DeviceAdapterId wanted) const {
  if (!CanRunOn(wanted)) {
    const bool built = (Bits(wanted) & BuiltDevices()) != 0;
    throw ErrorBadDevice(
        "cannot run on the device " + wanted.GetName() +
        (built ? ": it is disabled on this thread" : ": this build has only serial and threads"));
  }
  if (wanted != DeviceAdapterTagAny{}) return wanted;
  if (CanRunOn(DeviceAdapterTagTBB{})) return DeviceAdapterTagTBB{};
  return DeviceAdapterTagSerial{};
}

void RuntimeDeviceTracker::ForceDevice(DeviceAdapterId device) {
  if ((Bits(device) & BuiltDevices()) == 0) {
    throw ErrorBadValue("cannot run on the device " + device.GetName() +
                        ": this build has only serial and threads");
  }
  disabled_ = ~Bits(device);
}

void RuntimeDeviceTracker::DisableDevice(DeviceAdapterId device) { disabled_ |= Bits(device); }
void RuntimeDeviceTracker::ResetDevice(DeviceAdapterId device) { disabled_ &= ~Bits(device); }

RuntimeDeviceTracker& GetRuntimeDeviceTracker() {
  thread_local RuntimeDeviceTracker tracker;
  return tracker;
}

ScopedRuntimeDeviceTracker::ScopedRuntimeDeviceTracker(DeviceAdapterId device, RuntimeDeviceTrackerMode mode)
    : saved_(GetRuntimeDeviceTracker()) {
  RuntimeDeviceTracker& tracker = GetRuntimeDeviceTracker();
  switch (mode) {
    case RuntimeDeviceTrackerMode::Force:
      tracker.ForceDevice(device);
      break;
    case RuntimeDeviceTrackerMode::Enable:
      tracker.ResetDevice(device);
      break;
    case RuntimeDeviceTrackerMode::Disable:
      tracker.DisableDevice(device);
      break;
  }
}

}  // namespace vizlet::cont
