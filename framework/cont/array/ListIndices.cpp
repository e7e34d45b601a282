#include <vizlet/cont/array/ListIndices.h>

#include <algorithm>
#include <array>
#include <cstring>

#include <vizlet/cont/array/detail/GpuArrays.h>
#include <vizlet/cont/array/detail/ListWhere.h>

namespace vizlet::cont {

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
  return detail::ListWhere(codes.GetNumberOfValues(),
                           [&, code = codes.ReadSpan().data()](Id first, Id size, UInt8* marks) {
                             // Neighbours mostly have one code, and to compare is vectorized where to look up
                             // is not.
                             UInt8 differences = 0;
                             for (Id i = 0; i < size; ++i) differences |= code[first + i] ^ code[first];
                             if (differences == 0) {
                               std::fill_n(marks, size, answers[code[first]]);
                             } else {
                               for (Id i = 0; i < size; ++i) marks[i] = answers[code[first + i]];
                             }
                           });
}

}  // namespace vizlet::cont
