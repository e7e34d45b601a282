#include <vizlet/cont/device/detail/Mirror.h>

#include <atomic>
#include <cstring>

#include <vizlet/cont/device/Memory.h>
#include <vizlet/cont/device/Scheduler.h>
#include <vizlet/cont/device/detail/Gpu.h>

namespace vizlet::cont {
namespace {

std::atomic<UInt64> bytesToGpu = 0;
std::atomic<UInt64> bytesToHost = 0;

}  // namespace

Transfers GetTransfers() { return {bytesToGpu, bytesToHost}; }

namespace detail {

Mirror::Mirror(std::size_t bytes) : bytes_(bytes) {
  if (!UsesCuda()) host_.Data = AllocateBytes(bytes);
}

Mirror::Mirror(std::shared_ptr<void> host, std::size_t bytes) : bytes_(bytes), host_{std::move(host), true} {}

void* Mirror::Get(bool onGpu, bool writes) {
  const std::lock_guard lock(mutex_);
  Side& own = onGpu ? gpu_ : host_;
  Side& other = onGpu ? host_ : gpu_;
  if (!own.Data) own.Data = onGpu ? GetGpu().Allocate(bytes_) : AllocateBytes(bytes_);
  if (!own.IsCurrent && other.IsCurrent) {
    GetGpu().Copy(own.Data.get(), other.Data.get(), bytes_);
    (onGpu ? bytesToGpu : bytesToHost) += bytes_;
  }
  own.IsCurrent = true;
  if (writes) other.IsCurrent = false;
  return own.Data.get();
}

bool Mirror::IsOn(bool gpu) {
  const std::lock_guard lock(mutex_);
  return (gpu ? gpu_ : host_).IsCurrent || !(gpu ? host_ : gpu_).IsCurrent;
}

void Mirror::CopyOut(std::size_t first, std::size_t bytes, void* to) {
  if (IsOn(false)) {
    std::memcpy(to, static_cast<const char*>(Get(false, false)) + first, bytes);
  } else {
    GetGpu().Copy(to, static_cast<const char*>(Get(true, false)) + first, bytes);
    bytesToHost += bytes;
  }
}

void Mirror::CopyTo(Mirror& other, std::size_t bytes, bool onGpu) {
  if (!IsOn(onGpu)) onGpu = !onGpu;
  const auto* from = static_cast<const char*>(Get(onGpu, false));
  auto* to = static_cast<char*>(other.Get(onGpu, true));
  if (onGpu) return GetGpu().Copy(to, from, bytes);
  ForEachRange(static_cast<Id>(bytes), [&](Id begin, Id end) {
    std::memcpy(to + begin, from + begin, static_cast<std::size_t>(end - begin));
  });
}

void Mirror::LeaveGpu() {
  Get(false, false);
  const std::lock_guard lock(mutex_);
  gpu_ = {};
}

}  // namespace detail
}  // namespace vizlet::cont
