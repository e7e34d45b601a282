// Starting the GPU, and its memory. Everything is queued on the default stream, which all plugins share.
#include <algorithm>
#include <span>

#include "Module.h"

namespace vizlet::cont::detail {
namespace {

std::string InMebibytes(std::size_t bytes) { return std::to_string(bytes >> 20) + " MiB"; }

template <std::unsigned_integral Word>
void RepeatWords(Word* to, const Word* pattern, Id length, Id count) {
  ForEachOnGpu(count * length, [=] VIZLET_EXEC(Id i) { to[i] = pattern[i % length]; });
}

void RunEmptyKernel() {
  ForEachOnGpu(1, [] VIZLET_EXEC(Id) {});
}

}  // namespace

Cuda::Cuda() {
  cudaDeviceProp properties{};
  if (const cudaError_t status = cudaGetDeviceProperties(&properties, 0); status != cudaSuccess) {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    throw ErrorBadDevice((driver == 0 ? "this machine has no NVIDIA driver" : cudaGetErrorString(status)) +
                         std::string("; use the device threads"));
  }
  name_ = properties.name;
  try {
    RunEmptyKernel();
  } catch (const ErrorExecution& error) {
    throw ErrorBadDevice(
        error.GetMessage() + "; for the " + name_ +
        ", build with CMAKE_CUDA_ARCHITECTURES=" + std::to_string(10 * properties.major + properties.minor));
  }
  CheckCuda(cudaDeviceGetDefaultMemPool(&pool_, 0));
  // By default the pool is emptied at each wait.
  UInt64 kept = properties.totalGlobalMem / 2;
  CheckCuda(cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &kept));
}

std::shared_ptr<void> Cuda::Allocate(std::size_t bytes) {
  void* block = nullptr;
  const cudaError_t status = cudaMallocAsync(&block, bytes, nullptr);
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    ReleasePool();
    std::size_t free = 0;
    std::size_t total = 0;
    CheckCuda(cudaMemGetInfo(&free, &total));
    if (cudaMallocAsync(&block, bytes, nullptr) != cudaSuccess) {
      cudaGetLastError();
      throw ErrorBadAllocation("out of GPU memory: cannot allocate " + InMebibytes(bytes) + ", with " +
                               InMebibytes(free) + " free of the " + name_ + "'s " + InMebibytes(total));
    }
  } else {
    CheckCuda(status);
  }
  return {block, [](void* own) { cudaFreeAsync(own, nullptr); }};
}

void Cuda::ReleasePool() {
  Wait();
  CheckCuda(cudaMemPoolTrimTo(pool_, 0));
}

void Cuda::Copy(void* to, const void* from, std::size_t bytes) {
  CheckCuda(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
}

void Cuda::Fill(void* to, const void* value, std::size_t size, Id count) {
  const std::span bytes(static_cast<const UInt8*>(value), size);
  if (std::all_of(bytes.begin(), bytes.end(), [&](UInt8 byte) { return byte == bytes[0]; }))
    return CheckCuda(cudaMemsetAsync(to, bytes[0], size * static_cast<std::size_t>(count), nullptr));
  const std::shared_ptr<void> pattern = Allocate(size);
  Copy(pattern.get(), value, size);
  WithWordOf(size, [&]<typename Word>(Word) {
    RepeatWords(static_cast<Word*>(to), static_cast<const Word*>(pattern.get()),
                static_cast<Id>(size / sizeof(Word)), count);
  });
}

void Cuda::Wait() { CheckCuda(cudaStreamSynchronize(nullptr)); }

}  // namespace vizlet::cont::detail

/// The module's entry point. What it makes lives as long as the process, like the arrays that need it.
extern "C" VIZLET_EXPORT vizlet::cont::detail::Gpu* VizletStartCuda() {
  return new vizlet::cont::detail::Cuda;
}
