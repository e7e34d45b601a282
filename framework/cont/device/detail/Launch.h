// Starts kernels. Only code that is compiled for CUDA includes this.
#pragma once

#include <cuda_runtime.h>

#include <vizlet/cont/device/Progress.h>
#include <vizlet/cont/device/detail/Gpu.h>
#include <vizlet/exec/FunctorBase.h>

namespace vizlet::cont::detail {

inline constexpr unsigned ThreadsPerBlock = 256;

inline void CheckCuda(cudaError_t status) {
  if (status == cudaSuccess) return;
  // Taking the error clears it, unless it has ended the process's use of the GPU.
  cudaGetLastError();
  const std::string message = std::string("the GPU failed: ") + cudaGetErrorString(status);
  if (status == cudaErrorMemoryAllocation) throw ErrorBadAllocation(message);
  if (cudaStreamSynchronize(nullptr) != cudaSuccess)
    throw ErrorBadDevice(message + ", and this process cannot use it again");
  throw ErrorExecution(message);
}

template <typename Body>
__global__ void __launch_bounds__(ThreadsPerBlock)
    RunEachIndex(const __grid_constant__ Body body, const Id count) {
  const Id index = Id{blockIdx.x} * ThreadsPerBlock + threadIdx.x;
  if (index < count) body(index);
}

/// Queues `body(index)` for each index, a GPU thread to each. It is one pass for the thread's `Monitor`.
template <typename Body>
void ForEachOnGpu(Id count, const Body& body) {
  ReportProgress(0, 1);
  if (count <= 0) return;
  cudaLaunchConfig_t launch{};
  launch.gridDim = dim3(static_cast<unsigned>((count + ThreadsPerBlock - 1) / ThreadsPerBlock));
  launch.blockDim = dim3(ThreadsPerBlock);
  CheckCuda(cudaLaunchKernelEx(&launch, RunEachIndex<Body>, body, count));
}

/// One value in the GPU's memory, through which kernels tell the host something. Its bytes start as zeros.
template <typename T>
class GpuValue {
public:
  GpuValue() {
    const UInt8 zero = 0;
    GetGpu().Fill(memory_.get(), &zero, 1, sizeof(T));
  }

  T* GetPointer() const { return static_cast<T*>(memory_.get()); }
  /// Waits for the kernels.
  T Read() const {
    T value{};
    GetGpu().Copy(&value, memory_.get(), sizeof value);
    return value;
  }

private:
  std::shared_ptr<void> memory_ = GetGpu().Allocate(sizeof(T));
};

inline void ThrowIfRaised(const GpuValue<exec::detail::ErrorSlot>& slot) {
  if (const exec::detail::ErrorSlot errors = slot.Read(); errors.Raised != 0)
    throw ErrorExecution(errors.Message);
}

}  // namespace vizlet::cont::detail
