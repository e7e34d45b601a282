#pragma once

#include <memory>
#include <string>

#include <vizlet/core/Types.h>

namespace vizlet::cont {

/// The most memory that is kept for reuse after its arrays are gone.
inline constexpr std::size_t MemoryPoolLimit = std::size_t{512} << 20;

/// Uninitialised memory, aligned to 64 bytes. A large block lies on huge pages and returns to a pool,
/// since faulting in fresh small pages costs more than most filters. Throws `ErrorBadAllocation`.
VIZLET_EXPORT std::shared_ptr<void> AllocateBytes(std::size_t bytes);

/// Refuses work before it starts: throws `ErrorBadAllocation` if `bytes` is more than the machine, or this
/// process's limit, allows. `what` reads like "a grid of 9000 by 9000 by 9000 points".
VIZLET_EXPORT void CheckFitsInMemory(Float64 bytes, const std::string& what);

/// The bytes of arrays that this process has moved so far.
struct Transfers {
  UInt64 ToDevice = 0;
  UInt64 ToHost = 0;

  Transfers operator-(const Transfers& earlier) const {
    return {ToDevice - earlier.ToDevice, ToHost - earlier.ToHost};
  }
  bool operator==(const Transfers&) const = default;
};
VIZLET_EXPORT Transfers GetTransfers();

/// Gives the pools, the GPU's too, back to the system, before work that allocates elsewhere. Returns how
/// many bytes the host's held.
VIZLET_EXPORT std::size_t ReleasePooledMemory();

}  // namespace vizlet::cont
