#pragma once

#include <vizlet/cont/array/BitField.h>
#include <vizlet/cont/array/detail/Copy.h>

namespace vizlet::cont::detail {

/// The algorithms on a `BitField`.
struct VIZLET_EXPORT BitAlgorithms {
  /// The number of ones.
  static Id CountSetBits(DeviceAdapterId device, const BitField& bits);

  /// Gives the indices of the ones, in rising order, and returns their number.
  template <WritableArray Indices>
  static Id BitFieldToUnorderedSet(DeviceAdapterId device, const BitField& bits, const Indices& indices) {
    Token token;
    const auto portal = bits.PrepareForInput(OnHost(device), token);
    Compact(
        device, portal.GetNumberOfBits(), indices, [&](Id i) { return portal.GetBit(i); },
        [](Id i) { return i; });
    return indices.GetNumberOfValues();
  }

  /// Repeats a bit or a word, after resizing to `count` bits if that is given.
  static void Fill(DeviceAdapterId, const BitField& bits, std::unsigned_integral auto pattern) {
    bits.Fill(pattern);
  }
  static void Fill(DeviceAdapterId, const BitField& bits, std::unsigned_integral auto pattern, Id count) {
    bits.Allocate(count);
    bits.Fill(pattern);
  }
};

}  // namespace vizlet::cont::detail
