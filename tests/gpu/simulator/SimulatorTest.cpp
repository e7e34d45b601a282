#include <cuda_runtime.h>
#include <gtest/gtest.h>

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

}  // namespace vizlet::test::simulated
