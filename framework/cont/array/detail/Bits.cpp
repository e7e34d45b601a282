#include <vizlet/cont/array/detail/Bits.h>

#include <atomic>

namespace vizlet::cont::detail {

Id BitAlgorithms::CountSetBits(DeviceAdapterId device, const BitField& bits) {
  Token token;
  const auto portal = bits.PrepareForInput(OnHost(device), token);
  const Id words = portal.GetNumberOfWords<UInt64>();
  std::atomic<Id> total = 0;
  ForEachRange(
      words,
      [&](Id begin, Id end) {
        Id ones = 0;
        for (Id i = begin; i < end; ++i) {
          ones += vizlet::CountSetBits(portal.GetWord<UInt64>(i) &
                                       (i + 1 < words ? ~UInt64{0} : portal.GetFinalWordMask<UInt64>()));
        }
        total += ones;
      },
      device);
  return total;
}

}  // namespace vizlet::cont::detail
