// The part of CUDA's runtime that Vizlet uses, on the host. Kernels run one thread after the other, last
// first. The host cannot touch the GPU's memory, and a kernel cannot follow a pointer to the host's. So it
// checks the logic and the transfers, but shows nothing of races, of nvcc's code or of speed.
#pragma once

#include <cstddef>
#include <cstdint>

#define __global__
#define __grid_constant__
#define __launch_bounds__(threads)

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's
enum cudaError_t { cudaSuccess, cudaErrorMemoryAllocation, cudaErrorIllegalAddress };
enum cudaMemcpyKind { cudaMemcpyDefault };
enum cudaMemPoolAttr { cudaMemPoolAttrReleaseThreshold };
// NOLINTEND(readability-identifier-naming)
using cudaStream_t = void*;
using cudaMemPool_t = void*;

struct dim3 {
  unsigned x;
  dim3(unsigned count = 1) : x(count) {}
};
struct cudaLaunchConfig_t {
  dim3 gridDim;
  dim3 blockDim;
};
struct cudaDeviceProp {
  const char* name = "simulated GPU";
  std::size_t totalGlobalMem = std::size_t{4} << 30;
  int major = 9;
  int minor = 0;
};

/// One kernel runs at a time.
inline dim3 blockIdx;
inline dim3 threadIdx;

namespace simulator {

/// The GPU's memory can be touched while one of these lives, by its thread alone.
struct Access {
  Access();
  Access(const Access&) = delete;
  Access& operator=(const Access&) = delete;
  ~Access();
};

/// What every wait for the GPU gives. After a kernel's fault, a real one gives that for ever.
inline cudaError_t LastingError = cudaSuccess;

/// Makes each pointer to the host's memory among these bytes one that cannot be followed. Padding may only
/// look like one, and comes to no harm.
void BreakHostPointers(void* object, std::size_t bytes);

}  // namespace simulator

cudaError_t cudaMallocAsync(void** block, std::size_t bytes, cudaStream_t);
cudaError_t cudaFreeAsync(void* block, cudaStream_t);
cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total);
cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind);
cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t bytes, cudaStream_t);

inline const char* cudaGetErrorString(cudaError_t status) {
  return status == cudaErrorMemoryAllocation ? "out of memory" : "illegal address";
}
inline cudaError_t cudaGetLastError() { return cudaSuccess; }
inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp*, int) { return cudaSuccess; }
inline cudaError_t cudaDriverGetVersion(int*) { return cudaSuccess; }
inline cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t*, int) { return cudaSuccess; }
inline cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void*) { return cudaSuccess; }
inline cudaError_t cudaMemPoolTrimTo(cudaMemPool_t, std::size_t) { return cudaSuccess; }
inline cudaError_t cudaStreamSynchronize(cudaStream_t) { return simulator::LastingError; }

template <typename... Parameters, typename... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* launch, void (*kernel)(Parameters...),
                               Arguments... arguments) {
  (simulator::BreakHostPointers(&arguments, sizeof arguments), ...);
  const simulator::Access access;
  for (blockIdx = launch->gridDim; blockIdx.x-- > 0;) {
    for (threadIdx = launch->blockDim; threadIdx.x-- > 0;) kernel(arguments...);
  }
  return cudaSuccess;
}
