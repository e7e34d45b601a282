#include <cuda_runtime.h>

#include <vizlet/cont/device/detail/Launch.h>

#include "support/OnEachDevice.h"

namespace vizlet::test::simulated {

void Increment(int* value) { ++*value; }

TEST(Simulator, NeitherSideCanTouchTheOthersMemory) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const cudaLaunchConfig_t launch;
  void* block = nullptr;
  int own = 6;
  cudaMallocAsync(&block, sizeof own, nullptr);
  cudaMemcpy(block, &own, sizeof own, cudaMemcpyDefault);
  cudaLaunchKernelEx(&launch, Increment, static_cast<int*>(block));
  cudaMemcpy(&own, block, sizeof own, cudaMemcpyDefault);
  EXPECT_EQ(own, 7);
  EXPECT_DEATH(Increment(static_cast<int*>(block)), "");
  EXPECT_DEATH(cudaLaunchKernelEx(&launch, Increment, &own), "");
}

TEST(Simulator, AnErrorThatLastsSaysSo) {
  const auto check = [] { cont::detail::CheckCuda(cudaErrorIllegalAddress); };
  EXPECT_THAT(check, Refuses<cont::ErrorExecution>("illegal address"));
  simulator::LastingError = cudaErrorIllegalAddress;
  EXPECT_THAT(check, Refuses<cont::ErrorBadDevice>("illegal address", "cannot use it again"));
  simulator::LastingError = cudaSuccess;
}

}  // namespace vizlet::test::simulated
