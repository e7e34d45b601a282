#pragma once

#include <concepts>

#include <vizlet/core/Types.h>

namespace vizlet {

/// The bits of one word, which start as zeros, with the member names of `std::bitset`.
template <std::integral Word>
class Bitset {
public:
  VIZLET_EXEC bool test(Id bit) const { return (word_ >> bit & 1) != 0; }
  VIZLET_EXEC void toggle(Id bit) { word_ = static_cast<Word>(word_ ^ Word{1} << bit); }
  VIZLET_EXEC void set(Id bit, bool value = true) {
    if (test(bit) != value) toggle(bit);
  }
  VIZLET_EXEC void reset(Id bit) { set(bit, false); }
  bool operator==(const Bitset&) const = default;

private:
  Word word_ = 0;
};

}  // namespace vizlet
