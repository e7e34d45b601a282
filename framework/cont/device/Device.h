#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include <vizlet/core/Types.h>

namespace vizlet::cont {

/// Names a device at run time. The tags below name one at compile time, and convert to this.
class DeviceAdapterId {
public:
  constexpr Int8 GetValue() const { return value_; }
  /// False for `DeviceAdapterTagAny` and `DeviceAdapterTagUndefined`, which are not devices.
  constexpr bool IsValueValid() const { return value_ > 0 && value_ < 8; }
  /// "Serial", "TBB", and so on.
  VIZLET_EXPORT std::string GetName() const;
  constexpr bool operator==(const DeviceAdapterId&) const = default;

protected:
  constexpr explicit DeviceAdapterId(Int8 value) : value_(value) {}

private:
  Int8 value_;
};

namespace detail {
template <Int8 Value, bool Enabled>
struct DeviceTag : DeviceAdapterId {
  constexpr DeviceTag() : DeviceAdapterId(Value) {}
  static constexpr bool IsEnabled = Enabled;
};
}  // namespace detail

/// Runs on the calling thread.
struct DeviceAdapterTagSerial : detail::DeviceTag<1, true> {};
/// Runs on all cores, through oneTBB. The command line calls it `threads`.
struct DeviceAdapterTagTBB : detail::DeviceTag<3, true> {};
/// Runs on an NVIDIA GPU. It is enabled in sources that nvcc compiles, and used only when it is asked for.
#if defined(VIZLET_CUDA)
struct DeviceAdapterTagCuda : detail::DeviceTag<2, true> {};
#else
struct DeviceAdapterTagCuda : detail::DeviceTag<2, false> {};
#endif
/// Devices that programs written for Viskores may ask about. Neither can run here.
struct DeviceAdapterTagOpenMP : detail::DeviceTag<4, false> {};
struct DeviceAdapterTagKokkos : detail::DeviceTag<5, false> {};
/// The device that the calling thread's `RuntimeDeviceTracker` is forced to, or else the host's fastest.
struct DeviceAdapterTagAny : detail::DeviceTag<127, true> {};
struct DeviceAdapterTagUndefined : detail::DeviceTag<-1, false> {};

/// A device tag, or the id that it converts to.
template <typename T>
concept DeviceTagType = std::derived_from<T, DeviceAdapterId>;

/// The device with this name, in any case; `threads` is `TBB`. An unknown name gives the undefined tag.
VIZLET_EXPORT DeviceAdapterId make_DeviceAdapterId(std::string_view name);

/// The devices that one thread's work may run on.
class VIZLET_EXPORT RuntimeDeviceTracker {
public:
  bool CanRunOn(DeviceAdapterId device) const;
  /// The device that work asked of `wanted` runs on. Throws `ErrorBadDevice` if there is none.
  DeviceAdapterId Resolve(DeviceAdapterId wanted) const;
  /// Allows this device and no other; beside CUDA, threads stay for the code that is not compiled for it.
  /// Throws `ErrorBadValue` if the build or the machine lacks the device.
  void ForceDevice(DeviceAdapterId device);
  void DisableDevice(DeviceAdapterId device);
  void ResetDevice(DeviceAdapterId device);
  /// Allows every device again.
  void Reset() { *this = {}; }
  /// Whether work for any device goes to the GPU.
  bool UsesCuda() const { return isForcedToCuda_; }

private:
  UInt32 disabled_ = 0;
  bool isForcedToCuda_ = false;
};

/// The calling thread's tracker.
VIZLET_EXPORT RuntimeDeviceTracker& GetRuntimeDeviceTracker();

/// Whether the calling thread's work goes to the GPU, where a worklet's runs should be many and short.
inline bool UsesCuda() { return GetRuntimeDeviceTracker().UsesCuda(); }

inline namespace VIZLET_COMPILED_FOR {
/// Whether this source is being compiled as a plugin's CUDA twin, whose worklets run on the GPU alone.
#if defined(VIZLET_CUDA_ONLY)
inline constexpr bool IsCudaTwin = true;
#else
inline constexpr bool IsCudaTwin = false;
#endif
}  // namespace VIZLET_COMPILED_FOR

namespace detail {
/// The device that a kernel runs on. One with no CUDA build runs on threads, unless `wanted` names CUDA.
VIZLET_EXPORT DeviceAdapterId ChooseDevice(DeviceAdapterId wanted, bool isCompiledForCuda);
}  // namespace detail

enum class RuntimeDeviceTrackerMode { Force, Enable, Disable };

/// Changes the calling thread's devices until the end of a scope.
class VIZLET_EXPORT ScopedRuntimeDeviceTracker {
public:
  explicit ScopedRuntimeDeviceTracker(DeviceAdapterId device,
                                      RuntimeDeviceTrackerMode mode = RuntimeDeviceTrackerMode::Force);
  ScopedRuntimeDeviceTracker(const ScopedRuntimeDeviceTracker&) = delete;
  ScopedRuntimeDeviceTracker& operator=(const ScopedRuntimeDeviceTracker&) = delete;
  ~ScopedRuntimeDeviceTracker() { GetRuntimeDeviceTracker() = saved_; }

  /// Starts from the state of `tracker`, for the changes below.
  explicit ScopedRuntimeDeviceTracker(const RuntimeDeviceTracker& tracker = GetRuntimeDeviceTracker())
      : saved_(GetRuntimeDeviceTracker()) {
    GetRuntimeDeviceTracker() = tracker;
  }
  bool CanRunOn(DeviceAdapterId device) const { return GetRuntimeDeviceTracker().CanRunOn(device); }
  void ForceDevice(DeviceAdapterId device) { GetRuntimeDeviceTracker().ForceDevice(device); }
  void DisableDevice(DeviceAdapterId device) { GetRuntimeDeviceTracker().DisableDevice(device); }
  void ResetDevice(DeviceAdapterId device) { GetRuntimeDeviceTracker().ResetDevice(device); }
  void Reset() { GetRuntimeDeviceTracker().Reset(); }

private:
  RuntimeDeviceTracker saved_;
};

/// Keeps the calling thread's work off the GPU until the end of a scope, for code that reads what it makes.
class ScopedHost : public ScopedRuntimeDeviceTracker {
public:
  ScopedHost() {
    if (UsesCuda()) ForceDevice(DeviceAdapterTagTBB{});
  }
};

}  // namespace vizlet::cont

/// Refuses to compile unless the type is a device tag.
#define VIZLET_IS_DEVICE_ADAPTER_TAG(...) \
  static_assert(::vizlet::cont::DeviceTagType<__VA_ARGS__>, #__VA_ARGS__ " is not a device tag")
