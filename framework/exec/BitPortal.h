#pragma once

#include <concepts>

#include <vizlet/exec/Atomic.h>

namespace vizlet::exec {

/// Reads, and unless `IsConst` writes, packed bits. Bit 0 is the lowest of the first word. Every write
/// of one bit is atomic, since neighbouring bits belong to other threads.
template <bool IsConst>
class BitPortal {
  using Byte = std::conditional_t<IsConst, const UInt8, UInt8>;
  template <std::unsigned_integral Word>
  static constexpr Id BitsIn = Id{8 * sizeof(Word)};

public:
  using WordTypePreferred = WordTypeDefault;

  BitPortal() = default;
  VIZLET_EXEC BitPortal(Byte* bytes, Id bits) : bytes_(bytes), bits_(bits) {}

  VIZLET_EXEC Id GetNumberOfBits() const { return bits_; }
  template <std::unsigned_integral Word = WordTypeDefault>
  VIZLET_EXEC Id GetNumberOfWords() const {
    return (bits_ + BitsIn<Word> - 1) / BitsIn<Word>;
  }
  /// The bits of the last word that belong to the field.
  template <std::unsigned_integral Word = WordTypeDefault>
  VIZLET_EXEC Word GetFinalWordMask() const {
    return bits_ == 0 ? Word{0} : static_cast<Word>(~UInt64{0} >> (63 - (bits_ - 1) % BitsIn<Word>));
  }

  VIZLET_EXEC bool GetBit(Id bit) const {
    VIZLET_CHECK_INDEX(bit, bits_);
    return (GetWord<UInt32>(bit >> 5) >> (bit & 31) & 1) != 0;
  }
  VIZLET_EXEC bool GetBitAtomic(Id bit) const { return (GetWordAtomic<UInt32>(bit >> 5) & Mask(bit)) != 0; }
  template <std::unsigned_integral Word = WordTypeDefault>
  VIZLET_EXEC Word GetWord(Id index) const {
    Word word;
    __builtin_memcpy(&word, At<Word>(index), sizeof word);
    return word;
  }
  template <std::unsigned_integral Word = WordTypeDefault>
  VIZLET_EXEC Word GetWordAtomic(Id index) const {
    return AtomicLoad(At<Word>(index));
  }

  VIZLET_EXEC void SetBit(Id bit, bool value) const requires(!IsConst) {
    value ? OrBitAtomic(bit, true) : AndBitAtomic(bit, false);
  }
  VIZLET_EXEC void SetBitAtomic(Id bit, bool value) const requires(!IsConst) { SetBit(bit, value); }
  template <std::unsigned_integral Word = WordTypeDefault>
  requires(!IsConst) VIZLET_EXEC void SetWord(Id index, Word word) const {
    __builtin_memcpy(At<Word>(index), &word, sizeof word);
  }
  template <std::unsigned_integral Word = WordTypeDefault>
  requires(!IsConst) VIZLET_EXEC void SetWordAtomic(Id index, Word word) const {
    AtomicStore(At<Word>(index), word);
  }

  /// Each of these returns the bit or word from before.
  VIZLET_EXEC bool NotBitAtomic(Id bit) const requires(!IsConst) { return XorBitAtomic(bit, true); }
  VIZLET_EXEC bool AndBitAtomic(Id bit, bool value) const requires(!IsConst) {
    return (AndWordAtomic(bit >> 5, ~Mask(bit, !value)) & Mask(bit)) != 0;
  }
  VIZLET_EXEC bool OrBitAtomic(Id bit, bool value) const requires(!IsConst) {
    return (OrWordAtomic(bit >> 5, Mask(bit, value)) & Mask(bit)) != 0;
  }
  VIZLET_EXEC bool XorBitAtomic(Id bit, bool value) const requires(!IsConst) {
    return (XorWordAtomic(bit >> 5, Mask(bit, value)) & Mask(bit)) != 0;
  }
  template <std::unsigned_integral Word = WordTypeDefault>
  requires(!IsConst) VIZLET_EXEC Word NotWordAtomic(Id index)
  const { return XorWordAtomic(index, static_cast<Word>(~UInt64{0})); }
  template <std::unsigned_integral Word = WordTypeDefault>
  requires(!IsConst) VIZLET_EXEC Word AndWordAtomic(Id index, Word mask)
  const { return AtomicAnd(At<Word>(index), mask); }
  template <std::unsigned_integral Word = WordTypeDefault>
  requires(!IsConst) VIZLET_EXEC Word OrWordAtomic(Id index, Word mask)
  const { return AtomicOr(At<Word>(index), mask); }
  template <std::unsigned_integral Word = WordTypeDefault>
  requires(!IsConst) VIZLET_EXEC Word XorWordAtomic(Id index, Word mask)
  const { return AtomicXor(At<Word>(index), mask); }

  /// Stores `desired` and returns true if the value is `*expected`; otherwise puts the value in `*expected`.
  VIZLET_EXEC bool CompareExchangeBitAtomic(Id bit, bool* expected, bool desired) const requires(!IsConst) {
    const bool wanted = *expected;
    *expected = wanted == desired ? GetBitAtomic(bit)
                : desired         ? OrBitAtomic(bit, true)
                                  : AndBitAtomic(bit, false);
    return *expected == wanted;
  }
  template <std::unsigned_integral Word = WordTypeDefault>
  requires(!IsConst)
      VIZLET_EXEC bool CompareExchangeWordAtomic(Id index, Word* expected, Word desired) const {
    return AtomicCompareExchange(At<Word>(index), expected, desired);
  }

private:
  VIZLET_EXEC static UInt32 Mask(Id bit, bool value = true) { return UInt32{value} << (bit & 31); }
  template <std::unsigned_integral Word>
  VIZLET_EXEC auto* At(Id index) const {
    return reinterpret_cast<std::conditional_t<IsConst, const Word, Word>*>(bytes_) + index;
  }

  Byte* bytes_ = nullptr;
  Id bits_ = 0;
};

/// The same bits as an array of `bool`.
template <bool IsConst>
struct ArrayPortalBits {
  using ValueType = bool;

  BitPortal<IsConst> Bits;

  VIZLET_EXEC Id GetNumberOfValues() const { return Bits.GetNumberOfBits(); }
  VIZLET_EXEC bool Get(Id index) const { return Bits.GetBitAtomic(index); }
  VIZLET_EXEC void Set(Id index, bool value) const requires(!IsConst) { Bits.SetBit(index, value); }
};

}  // namespace vizlet::exec
