#include <vizlet/cont/Memory.h>

#include <cstdlib>
#include <map>
#include <mutex>

#include <fmt/core.h>
#include <sys/mman.h>

#include <vizlet/cont/Error.h>

namespace vizlet::cont {
namespace {

constexpr std::size_t HugePage = std::size_t{2} << 20;

#if defined(__SANITIZE_ADDRESS__)
constexpr std::size_t LeastPooled = ~std::size_t{0};  // The sanitizer sees overruns only on the heap.
#else
constexpr std::size_t LeastPooled = HugePage / 4;
#endif

std::size_t RoundUp(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

[[noreturn]] void ThrowOutOfMemory(std::size_t bytes) {
  throw ErrorBadAllocation(fmt::format("out of memory: cannot allocate {} MiB", bytes >> 20));
}

/// Maps one huge page too many and trims it, since mmap aligns only to small pages.
char* MapHugePages(std::size_t bytes) {
  void* mapped = mmap(nullptr, bytes + HugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) ThrowOutOfMemory(bytes);
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t lead = RoundUp(address, HugePage) - address;
  char* block = static_cast<char*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(block + bytes, HugePage - lead);
  madvise(block, bytes, MADV_HUGEPAGE);
  return block;
}

class Pool {
public:
  /// Cuts `bytes` from the smallest block that holds them. Where none does, as much is unmapped as is
  /// about to be mapped, so that the pool never raises the peak.
  char* Take(std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    const auto fit = blocks_.lower_bound(bytes);
    if (fit == blocks_.end()) {
      ShrinkTo(pooled_ > bytes ? pooled_ - bytes : 0);
      return MapHugePages(bytes);
    }
    const auto [size, block] = *fit;
    blocks_.erase(fit);
    if (size > bytes) blocks_.emplace(size - bytes, block + bytes);
    pooled_ -= bytes;
    return block;
  }

  void Give(char* block, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (bytes > MemoryPoolLimit) {
      munmap(block, bytes);
      return;
    }
    ShrinkTo(MemoryPoolLimit - bytes);
    blocks_.emplace(bytes, block);
    pooled_ += bytes;
  }

  void Clear() {
    const std::lock_guard lock(mutex_);
    ShrinkTo(0);
  }

  std::size_t GetBytes() {
    const std::lock_guard lock(mutex_);
    return pooled_;
  }

private:
  void ShrinkTo(std::size_t bytes) {
    for (; pooled_ > bytes; blocks_.erase(blocks_.begin())) {
      munmap(blocks_.begin()->second, blocks_.begin()->first);
      pooled_ -= blocks_.begin()->first;
    }
  }

  std::mutex mutex_;
  std::multimap<std::size_t, char*> blocks_;
  std::size_t pooled_ = 0;
};

/// Never destroyed: arrays in static variables come back to it while the process ends.
Pool& GetPool() {
  static Pool* const pool = new Pool;
  return *pool;
}

}  // namespace

std::shared_ptr<void> AllocateBytes(std::size_t bytes) {
  if (bytes > std::size_t{1} << 56) ThrowOutOfMemory(bytes);
  if (bytes < LeastPooled) {
    void* block = nullptr;
    if (posix_memalign(&block, 64, bytes) != 0) ThrowOutOfMemory(bytes);
    return {block, std::free};
  }
  const std::size_t size = RoundUp(bytes, HugePage);
  return {GetPool().Take(size), [size](void* block) { GetPool().Give(static_cast<char*>(block), size); }};
}

std::size_t GetPooledBytes() { return GetPool().GetBytes(); }

void ReleasePooledMemory() { GetPool().Clear(); }

}  // namespace vizlet::cont
