#include "converters/modules/common/Databases.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "converters/build/Values.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {

void CheckLength(std::string_view bytes, UInt64 needed) {
  if (bytes.size() < needed)
    Fail("it is cut short: it has {} bytes, but its header describes {}", bytes.size(), needed);
}

bool CheckHdf5Length(std::string_view bytes) {
  if (!bytes.starts_with("\x89HDF")) return false;
  if (bytes.size() < 64) Fail("it is cut short: it ends inside its header");
  // The superblock's third address is the end of the file.
  const std::size_t addresses = bytes[8] == 0 ? 24 : bytes[8] == 1 ? 28 : 12;
  if (bytes[addresses == 12 ? 9 : 13] != 8) return true;
  UInt64 end = 0;
  CopyNumbers(&bytes[addresses + 16], {ScalarType::UInt64, std::endian::little},
              reinterpret_cast<char*>(&end), ScalarType::UInt64, 1);
  CheckLength(bytes, end);
  return true;
}

std::string TrimName(std::string_view padded) {
  return std::string(TrimBlanks(padded.substr(0, padded.find('\0'))));
}

std::vector<Float64> MakeRising(std::vector<Float64> times) {
  if (!std::ranges::all_of(times, [](Float64 time) { return std::isfinite(time); }) ||
      std::ranges::adjacent_find(times, std::greater_equal()) != times.end())
    std::iota(times.begin(), times.end(), 1.0);
  return times;
}

Field MakeFileTimeField(Float64 time) {
  return {"FileTime", Association::WholeDataSet, cont::make_ArrayHandle<Float64>({time})};
}

}  // namespace vizlet::converters::detail
