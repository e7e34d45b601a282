#pragma once

#include <bit>
#include <cstring>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/cont/array/Offsets.h>
#include <vizlet/cont/device/detail/InstructionSet.h>

namespace vizlet::cont::detail {

/// The lowest bit of each of 64 bytes. Compilers vectorize a comparison into bytes but not into bits.
inline UInt64 PackBits(const UInt8* flags) {
  UInt64 word = 0;
#if defined(__SSE2__)
  for (int first = 0; first < 64; first += 16) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(flags + first));
    word |= static_cast<UInt64>(_mm_movemask_epi8(_mm_slli_epi16(bytes, 7))) << first;
  }
#else
  for (int first = 0; first < 64; first += 8) {
    // One multiplication packs eight.
    UInt64 bytes = 0;
    std::memcpy(&bytes, flags + first, 8);
    word |= (bytes & 0x0101010101010101) * 0x0102040810204080 >> 56 << first;
  }
#endif
  return word;
}

/// Writes `first` plus the place of each set bit, and returns where those end. Up to `stop` it may write
/// more: they go by eights, since the processor cannot guess how many there are.
inline Id* ListBits(UInt64 bits, Id first, Id* to, const Id* stop) {
  Id* const end = to + std::popcount(bits);
  if (end - to == 64) {
    for (Id i = 0; i < 64; ++i) to[i] = first + i;
  } else if (stop - end < 8) {
    for (; bits != 0; bits &= bits - 1) *to++ = first + std::countr_zero(bits);
  } else {
    for (; to < end; to += 8) {
      for (int i = 0; i < 8; ++i, bits &= bits - 1)
        __atomic_store_n(to + i, first + std::countr_zero(bits), __ATOMIC_RELAXED);
    }
  }
  return end;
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
  const Id total = CountsToOffsets(startArray.WriteSpan());
  auto ids = AllocateArrayHandle<Id>(total);
  ForEachTask(chunks.GetNumberOfChunks(), [&, all = ids.WriteSpan().data()](Id chunk) {
    RunVectorized([&] {
      Id* to = all + starts[chunk];
      const Id* const stop = all + (chunk + 1 < chunks.GetNumberOfChunks() ? starts[chunk + 1] : total);
      for (Id word = chunks.Begin(chunk), end = chunks.End(chunk); word < end; ++word)
        to = ListBits(words[word], 64 * word, to, stop);
    });
  });
  return ids;
}

}  // namespace vizlet::cont::detail
