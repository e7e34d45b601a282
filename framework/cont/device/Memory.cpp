#include <vizlet/cont/device/Memory.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <vizlet/cont/device/Error.h>
#include <vizlet/cont/device/detail/CgroupLimit.h>
#include <vizlet/cont/device/detail/Gpu.h>

namespace vizlet::cont {
namespace {

constexpr std::size_t HugePage = std::size_t{2} << 20;

#if defined(__SANITIZE_ADDRESS__)
constexpr std::size_t LeastPooled = ~std::size_t{0};  // The sanitizer sees overruns only on the heap.
#else
constexpr std::size_t LeastPooled = HugePage / 4;
#endif

std::size_t RoundUp(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

/// Whole huge pages, unless they would waste more than a quarter; then arrays share them.
std::size_t ChooseBlockSize(std::size_t bytes) {
  constexpr std::size_t largestSmallPage = std::size_t{64} << 10;
  const std::size_t whole = RoundUp(bytes, HugePage);
  return whole - bytes <= bytes / 4 ? whole : RoundUp(bytes, largestSmallPage);
}

/// A mapping beyond it succeeds, and the process is killed when it fills that.
UInt64 GetCgroupLimit() {
  static const UInt64 limit = detail::ReadCgroupLimit("/");
  return limit;
}

[[noreturn]] void ThrowOutOfMemory(std::size_t bytes) {
  throw ErrorBadAllocation(fmt::format("out of memory: cannot allocate {} MiB", bytes >> 20));
}

/// Maps one huge page too many and trims it, since mmap aligns only to small pages. Null if there is no room.
char* MapHugePages(std::size_t bytes) {
  void* mapped = mmap(nullptr, bytes + HugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t lead = RoundUp(address, HugePage) - address;
  char* block = static_cast<char*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(block + bytes, HugePage - lead);
  madvise(block, bytes, MADV_HUGEPAGE);
  return block;
}

/// Puts the huge page at `from` in the place of the one at `to`, or returns false. MPI libraries replace
/// `mremap`, and UCX 1.13's loses the new address, so the system is asked directly. They must still hear that
/// the old address is gone, so that is left to `munmap`.
bool MoveHugePage(char* from, char* to) {
  constexpr long dontUnmap = 4;  // `MREMAP_DONTUNMAP` of Linux 5.7, which older headers lack.
  constexpr long flags = MREMAP_MAYMOVE | MREMAP_FIXED | dontUnmap;
  if (syscall(SYS_mremap, from, HugePage, HugePage, flags, to) == -1) return false;
  munmap(from, HugePage);
  return true;
}

class Pool {
public:
  /// Cuts `bytes` from the smallest block that holds them. Where none does, the pool gives up as much as
  /// is about to be mapped, so that it never raises the peak.
  char* Take(std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    auto fit = blocks_.end();
    for (auto block = blocks_.begin(); block != blocks_.end(); ++block) {
      if (block->second >= bytes && (fit == blocks_.end() || block->second < fit->second)) fit = block;
    }
    if (fit == blocks_.end()) {
      const std::size_t mapped = RoundUp(bytes, HugePage);
      const std::size_t staying = pooled_ > mapped ? pooled_ - mapped : 0;
      char* fresh = MapHugePages(mapped);
      if (fresh == nullptr) {
        // Under a limit on its addresses, the process may have no room for both.
        ShrinkTo(0);
        fresh = MapHugePages(mapped);
      }
      if (fresh == nullptr) ThrowOutOfMemory(mapped);
      MovePagesTo(fresh, mapped);
      ShrinkTo(staying);
      fit = blocks_.emplace(fresh, mapped).first;
      pooled_ += mapped;
    }
    const auto [block, size] = *fit;
    blocks_.erase(fit);
    if (size > bytes) blocks_.emplace(block + bytes, size - bytes);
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
    const auto given = blocks_.emplace(block, bytes).first;
    pooled_ += bytes;
    JoinWithNext(given);
    if (given != blocks_.begin()) JoinWithNext(std::prev(given));
  }

  std::size_t Clear() {
    const std::lock_guard lock(mutex_);
    const std::size_t held = pooled_;
    ShrinkTo(0);
    return held;
  }

private:
  /// The size of each free block, by its address.
  using Blocks = std::map<char*, std::size_t>;

  void JoinWithNext(Blocks::iterator block) {
    const auto next = std::next(block);
    if (next == blocks_.end() || block->first + block->second != next->first) return;
    block->second += next->second;
    blocks_.erase(next);
  }

  /// Puts the pool's whole huge pages in the place of fresh ones, which the system would have to clear, and a
  /// virtual machine may first have to ask its host for.
  void MovePagesTo(char* fresh, std::size_t bytes) {
    for (auto block = blocks_.begin(); block != blocks_.end() && bytes > 0;) {
      const auto [start, size] = *block;
      const auto address = reinterpret_cast<std::uintptr_t>(start);
      const std::size_t lead = RoundUp(address, HugePage) - address;
      std::size_t end = lead;
      // One at a time, since a call cannot move two mappings.
      while (end + HugePage <= size && bytes > 0 && MoveHugePage(start + end, fresh)) {
        end += HugePage;
        fresh += HugePage;
        bytes -= HugePage;
      }
      if (end == lead) {
        ++block;
        continue;
      }
      pooled_ -= end - lead;
      block = blocks_.erase(block);
      if (lead > 0) blocks_.emplace(start, lead);
      if (end < size) blocks_.emplace(start + end, size - end);
    }
  }

  void ShrinkTo(std::size_t bytes) {
    while (pooled_ > bytes) {
      auto& [block, size] = *blocks_.begin();
      const std::size_t cut = std::min(size, pooled_ - bytes);
      munmap(block + (size -= cut), cut);
      pooled_ -= cut;
      if (size == 0) blocks_.erase(blocks_.begin());
    }
  }

  std::mutex mutex_;
  Blocks blocks_;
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
  if (bytes > GetCgroupLimit()) ThrowOutOfMemory(bytes);
  const std::size_t size = ChooseBlockSize(bytes);
  return {GetPool().Take(size), [size](void* block) { GetPool().Give(static_cast<char*>(block), size); }};
}

void CheckFitsInMemory(Float64 bytes, const std::string& what) {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  const auto machine = static_cast<UInt64>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const UInt64 most = std::min({machine, UInt64{limit.rlim_cur}, GetCgroupLimit()});
  constexpr Float64 gibibyte = 1 << 30;
  if (!(bytes <= static_cast<Float64>(most))) {
    throw ErrorBadAllocation(fmt::format(
        "{} would need {:.3g} GiB of memory, but there are only {:.3g} GiB{}", what, bytes / gibibyte,
        static_cast<Float64>(most) / gibibyte,
        most == GetCgroupLimit() ? " within the limit of this job or container (its cgroup)" : ""));
  }
}

std::size_t ReleasePooledMemory() {
  if (detail::Gpu* gpu = detail::FindStartedGpu()) gpu->ReleasePool();
  return GetPool().Clear();
}

}  // namespace vizlet::cont
