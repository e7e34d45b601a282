#include <vizlet/cont/device/Device.h>

#include <array>

#include <strings.h>

#include <vizlet/cont/device/Error.h>
#include <vizlet/cont/device/detail/Gpu.h>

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

UInt32 HostDevices() { return Bits(DeviceAdapterTagSerial{}) | Bits(DeviceAdapterTagTBB{}); }

/// Why this build or this machine lacks a device; empty if it has it.
std::string FindObstacle(DeviceAdapterId device) {
  if (device == DeviceAdapterTagCuda{}) return detail::GetGpuObstacle();
  return (Bits(device) & HostDevices()) != 0 ? "" : "Vizlet has only serial and threads, and CUDA";
}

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
  const UInt32 allowed = Bits(device) & ~disabled_;
  if (device == DeviceAdapterTagCuda{}) return allowed != 0 && detail::GetGpuObstacle().empty();
  return (allowed & HostDevices()) != 0;
}

DeviceAdapterId RuntimeDeviceTracker::Resolve(DeviceAdapterId wanted) const {
  if (wanted == DeviceAdapterTagAny{} && isForcedToCuda_) return DeviceAdapterTagCuda{};
  if (!CanRunOn(wanted)) {
    const std::string obstacle = FindObstacle(wanted);
    throw ErrorBadDevice("cannot run on the device " + wanted.GetName() + ": " +
                         (obstacle.empty() ? "it is disabled on this thread" : obstacle));
  }
  if (wanted != DeviceAdapterTagAny{}) return wanted;
  if (CanRunOn(DeviceAdapterTagTBB{})) return DeviceAdapterTagTBB{};
  return DeviceAdapterTagSerial{};
}

void RuntimeDeviceTracker::ForceDevice(DeviceAdapterId device) {
  if (const std::string obstacle = FindObstacle(device); !obstacle.empty())
    throw ErrorBadValue("cannot run on the device " + device.GetName() + ": " + obstacle);
  isForcedToCuda_ = device == DeviceAdapterTagCuda{};
  disabled_ = ~(Bits(device) | (isForcedToCuda_ ? Bits(DeviceAdapterTagTBB{}) : 0));
}

void RuntimeDeviceTracker::DisableDevice(DeviceAdapterId device) {
  disabled_ |= Bits(device);
  if ((disabled_ & Bits(DeviceAdapterTagCuda{})) != 0) isForcedToCuda_ = false;
}

void RuntimeDeviceTracker::ResetDevice(DeviceAdapterId device) { disabled_ &= ~Bits(device); }

RuntimeDeviceTracker& GetRuntimeDeviceTracker() {
  thread_local RuntimeDeviceTracker tracker;
  return tracker;
}

DeviceAdapterId detail::ChooseDevice(DeviceAdapterId wanted, bool isCompiledForCuda) {
  const DeviceAdapterId device = GetRuntimeDeviceTracker().Resolve(wanted);
  if (device != DeviceAdapterTagCuda{} || isCompiledForCuda) return device;
  if (wanted == device) throw ErrorBadDevice("cannot run on the device Cuda: nvcc did not compile this code");
  return DeviceAdapterTagTBB{};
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
