#include <vizlet/cont/array/ListIndices.h>

#include <algorithm>
#include <array>
#include <cstring>

#include <vizlet/cont/array/detail/GpuArrays.h>
#include <vizlet/cont/array/detail/ListWhere.h>

namespace vizlet::cont {
namespace {

/// The answers to 64 codes below 16. One instruction looks up sixteen, in a table that is one register.
void LookUpSmallCodes(const UInt8* codes, const UInt8* answers, UInt8* to) {
  using Bytes = UInt8 __attribute__((vector_size(16)));
  Bytes table;
  std::memcpy(&table, answers, sizeof table);
  for (std::size_t first = 0; first < 64; first += sizeof table) {
    Bytes some;
    std::memcpy(&some, codes + first, sizeof some);
#if defined(__clang__)  // It has no such shuffle.
    for (std::size_t i = 0; i < sizeof some; ++i) some[i] = table[some[i]];
#else
    some = __builtin_shuffle(table, some);
#endif
    std::memcpy(to + first, &some, sizeof some);
  }
}

}  // namespace

ArrayHandle<Id> ListTrue(const ArrayHandle<bool>& flags) {
  if (UsesCuda())
    return ListIf(make_ArrayHandleOver<UInt8>(flags.GetStorage().GetBuffer()),
                  [](UInt8 flag) { return flag != 0; });
  return detail::ListWhere(flags.GetNumberOfValues(),
                           [flag = flags.ReadSpan().data()](Id first, Id size, UInt8* marks) {
                             std::memcpy(marks, flag + first, static_cast<std::size_t>(size));
                           });
}

ArrayHandle<Id> ListIf(const ArrayHandle<UInt8>& codes, const std::function<bool(UInt8)>& wanted) {
  std::array<UInt8, 256> answers{};
  for (UInt8 code = 0; UInt8 & answer : answers) answer = wanted(code++);
  if (auto* gpu = detail::FindGpuArrays()) return gpu->ListIf(codes, answers);
  const auto mark = [&answers, code = codes.ReadSpan().data()](Id first, Id size, UInt8* marks) {
    UInt8 all = 0;
    for (Id i = 0; i < size; ++i) all |= code[first + i];
    if (size == 64 && all < 16) return LookUpSmallCodes(code + first, answers.data(), marks);
    for (Id i = 0; i < size; ++i) marks[i] = answers[code[first + i]];
  };
  return detail::ListWhere(codes.GetNumberOfValues(), mark);
}

}  // namespace vizlet::cont
