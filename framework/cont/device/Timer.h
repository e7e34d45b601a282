#pragma once

#include <vizlet/cont/device/Device.h>

namespace vizlet::cont {

/// Measures wall-clock time. It waits for the work that is queued on the GPU, if that is in use.
class VIZLET_EXPORT Timer {
public:
  explicit Timer(DeviceAdapterId device = DeviceAdapterTagAny{}) : device_(device) {}

  /// Begins a new measurement.
  void Start();
  /// Ends it. Stopping again moves the end.
  void Stop();
  void Reset() { Reset(device_); }
  void Reset(DeviceAdapterId device) { *this = Timer(device); }

  bool Started() const { return start_ >= 0; }
  bool Stopped() const { return stop_ >= 0; }
  bool Ready() const { return Stopped(); }
  /// The seconds from the start to the stop, or to now if there was none; 0 before the start.
  Float64 GetElapsedTime() const;

  DeviceAdapterId GetDevice() const { return device_; }
  void Synchronize() const;

private:
  DeviceAdapterId device_;
  Float64 start_ = -1;
  Float64 stop_ = -1;
};

}  // namespace vizlet::cont
