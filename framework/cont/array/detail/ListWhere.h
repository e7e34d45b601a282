#pragma once

#include <bit>
#include <cstring>

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/cont/array/Offsets.h>
#include <vizlet/cont/device/detail/InstructionSet.h>

namespace vizlet::cont::detail {

/// The lowest bit of each of 64 bytes. Compilers vectorize a comparison into bytes but not into bits; one
/// multiplication then packs eight.
inline UInt64 PackBits(const UInt8* flags) {
  UInt64 word = 0;
  for (int group = 0; group < 8; ++group) {
    UInt64 bytes = 0;
    std::memcpy(&bytes, flags + 8 * group, 8);
    word |= (bytes & 0x0101010101010101) * 0x0102040810204080 >> 56 << (8 * group);
  }
  return word;
}

/// The indices below `count` that are wanted, rising. `mark(first, size, flags)` sets `flags[i]`, which is 0,
/// to 1 if `first + i` is, for up to 64 at a time.
template <std::invocable<Id, Id, UInt8*> Mark>
ArrayHandle<Id> ListWhere(Id count, const Mark& mark) {
  const Chunks chunks((count + 63) / 64, 256);
  const auto wordArray = AllocateArrayHandle<UInt64>(chunks.Count);
  const auto startArray = AllocateArrayHandle<Id>(chunks.GetNumberOfChunks());
  UInt64* words = wordArray.WriteSpan().data();
  Id* starts = startArray.WriteSpan().data();
  ForEachTask(chunks.GetNumberOfChunks(), [&](Id chunk) {
    RunVectorized([&, count, words] {
      Id found = 0;
      for (Id word = chunks.Begin(chunk), end = chunks.End(chunk); word < end; ++word) {
        UInt8 flags[64] = {};
        const Id left = count - 64 * word;
        left >= 64 ? mark(64 * word, Id{64}, flags) : mark(64 * word, left, flags);
        found += std::popcount(words[word] = PackBits(flags));
      }
      starts[chunk] = found;
    });
  });
  auto ids = AllocateArrayHandle<Id>(CountsToOffsets(startArray.WriteSpan()));
  ForEachTask(chunks.GetNumberOfChunks(), [&, all = ids.WriteSpan().data()](Id chunk) {
    Id* to = all + starts[chunk];
    for (Id word = chunks.Begin(chunk), end = chunks.End(chunk); word < end; ++word) {
      for (UInt64 bits = words[word]; bits != 0; bits &= bits - 1) *to++ = 64 * word + std::countr_zero(bits);
    }
  });
  return ids;
}

}  // namespace vizlet::cont::detail
