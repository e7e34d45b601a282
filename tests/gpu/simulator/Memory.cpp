// The simulated GPU's memory: one range of addresses, none of which is used twice.
#include <cuda_runtime.h>

#include <cstring>
#include <map>
#include <mutex>

#include <sys/mman.h>

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#endif

namespace {

constexpr std::size_t Page = 4096;
constexpr std::size_t Reserved = std::size_t{1} << 40;

struct Arena {
  char* Start = static_cast<char*>(
      mmap(nullptr, Reserved, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  std::size_t Next = 0;
  std::size_t Free = cudaDeviceProp().totalGlobalMem;
  std::map<void*, std::size_t> Blocks;
  std::mutex Mutex;
};

/// It outlives the static arrays that hold its memory.
Arena& GetArena() {
  static Arena& arena = *new Arena;
  return arena;
}

/// With a gap after the block, which the address sanitizer watches.
std::size_t Padded(std::size_t bytes) { return (bytes / Page + 2) * Page; }

}  // namespace

simulator::Access::Access() {
  GetArena().Mutex.lock();
  mprotect(GetArena().Start, Reserved, PROT_READ | PROT_WRITE);
}

simulator::Access::~Access() {
  mprotect(GetArena().Start, Reserved, PROT_NONE);
  GetArena().Mutex.unlock();
}

void simulator::BreakHostPointers(void* object, std::size_t bytes) {
  const auto start = reinterpret_cast<std::uintptr_t>(GetArena().Start);
  for (std::size_t at = 0; at + sizeof start <= bytes; at += sizeof start) {
    std::uintptr_t word = 0;
    std::memcpy(&word, static_cast<const char*>(object) + at, sizeof word);
    // Linux maps a program's memory this high, where hardly any count or pair of counts lies.
    if (word < std::uintptr_t{1} << 46 || word - start < Reserved) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (msync(reinterpret_cast<void*>(word / Page * Page), Page, MS_ASYNC) == 0)
      static_cast<char*>(object)[at + sizeof word - 1] = 0x5a;
  }
}

cudaError_t cudaMallocAsync(void** block, std::size_t bytes, cudaStream_t) {
  const simulator::Access access;
  Arena& arena = GetArena();
  if (bytes > arena.Free) return cudaErrorMemoryAllocation;
  char* fresh = arena.Start + arena.Next;
  arena.Next += Padded(bytes);
  arena.Free -= bytes;
  arena.Blocks[fresh] = bytes;
  // Fresh memory is not zero, and neither is what lies past its end.
  std::memset(fresh, 0xa5, bytes + 64);
#if defined(__SANITIZE_ADDRESS__)
  ASAN_POISON_MEMORY_REGION(fresh + bytes, Padded(bytes) - bytes);
#endif
  *block = fresh;
  return cudaSuccess;
}

cudaError_t cudaFreeAsync(void* block, cudaStream_t) {
  Arena& arena = GetArena();
  const std::lock_guard lock(arena.Mutex);
  const std::size_t bytes = arena.Blocks.extract(block).mapped();
  arena.Free += bytes;
  madvise(block, Padded(bytes), MADV_DONTNEED);
#if defined(__SANITIZE_ADDRESS__)
  ASAN_POISON_MEMORY_REGION(block, bytes);
#endif
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  const std::lock_guard lock(GetArena().Mutex);
  *free = GetArena().Free;
  *total = cudaDeviceProp().totalGlobalMem;
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind) {
  const simulator::Access access;
  std::memcpy(to, from, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t bytes, cudaStream_t) {
  const simulator::Access access;
  std::memset(to, byte, bytes);
  return cudaSuccess;
}
