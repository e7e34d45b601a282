#include "converters/modules/elements/Pace.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace vizlet::converters::detail {

std::size_t FindInFile(const InputFile& file, std::string_view part, std::string_view wanted) {
  constexpr std::size_t stretch = std::size_t{256} << 10;
  std::atomic<std::size_t> first = std::string_view::npos;
  Pace pace(file, part.data());
  // All threads search a window, which starts small so that a near find costs little.
  for (std::size_t begin = 0, size = stretch; begin < part.size() && first == std::string_view::npos;
       begin += std::exchange(size, std::min(2 * size, InputFile::Window))) {
    pace.Reach(part.data() + begin);
    cont::ForEachTask(static_cast<Id>(size / stretch), [&](Id task) {
      const std::size_t from = std::min(begin + AsSize(task) * stretch, part.size());
      const std::size_t found = part.substr(0, from + stretch + wanted.size()).find(wanted, from);
      for (std::size_t known = first; found < known && !first.compare_exchange_weak(known, found);) continue;
    });
  }
  return first;
}

}  // namespace vizlet::converters::detail
