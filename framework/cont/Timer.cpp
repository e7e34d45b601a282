#include <vizlet/cont/Timer.h>

#include <chrono>

namespace vizlet::cont {

namespace {

Float64 SteadySeconds() {
  return std::chrono::duration<Float64>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

void Timer::Start() {
  start_ = SteadySeconds();
  stop_ = -1;
}

void Timer::Stop() {
  if (Started()) stop_ = SteadySeconds();
}

Float64 Timer::GetElapsedTime() const {
  if (!Started()) return 0;
  return (Stopped() ? stop_ : SteadySeconds()) - start_;
}

}  // namespace vizlet::cont
