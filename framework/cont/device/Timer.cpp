#include <vizlet/cont/device/Timer.h>

#include <chrono>

#include <vizlet/cont/device/detail/Gpu.h>

namespace vizlet::cont {

namespace {

Float64 SteadySeconds() {
  return std::chrono::duration<Float64>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

void Timer::Synchronize() const {
  if (detail::Gpu* gpu = detail::FindStartedGpu()) gpu->Wait();
}

void Timer::Start() {
  Synchronize();
  start_ = SteadySeconds();
  stop_ = -1;
}

void Timer::Stop() {
  Synchronize();
  if (Started()) stop_ = SteadySeconds();
}

Float64 Timer::GetElapsedTime() const {
  if (!Started()) return 0;
  if (!Stopped()) Synchronize();
  return (Stopped() ? stop_ : SteadySeconds()) - start_;
}

}  // namespace vizlet::cont
