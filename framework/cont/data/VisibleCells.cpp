#include <vizlet/cont/data/VisibleCells.h>

#include <atomic>
#include <functional>
#include <numeric>

#include <fmt/core.h>

#include <vizlet/cont/data/detail/GpuCells.h>
#include <vizlet/cont/data/detail/JoinOverCells.h>

namespace vizlet::cont {

ArrayHandle<UInt8> UnitePointBits(const CellSet& cells, const ArrayHandle<UInt8>& ofPoints) {
  if (cells.GetNumberOfCells() == 0) return {};
  if (ofPoints.GetNumberOfValues() < cells.GetNumberOfPoints()) {
    throw ErrorBadValue(fmt::format("the cells have {} points, but there are bits for {}",
                                    cells.GetNumberOfPoints(), ofPoints.GetNumberOfValues()));
  }
  if (auto* gpu = detail::FindGpuCells()) return gpu->UnitePointBits(cells, ofPoints);
  return detail::JoinOverCells(cells, ofPoints, UInt8{0}, std::bit_or<UInt8>{});
}

ArrayHandle<bool> FindVisibleCells(const DataSet& mesh, UInt8 hiding) {
  const ArrayHandle<UInt8> cellFlags = mesh.GetGhostFlags(Field::Association::Cells);
  const ArrayHandle<UInt8> pointFlags = mesh.GetGhostFlags(Field::Association::Points);
  const auto hasAny = [](const ArrayHandle<UInt8>& flags, UInt8 bits) {
    std::atomic<bool> found = false;
    ForEachRange(flags.GetNumberOfValues(), [&, flag = flags.ReadSpan().data()](Id begin, Id end) {
      if ((std::reduce(flag + begin, flag + end, UInt8{0}, std::bit_or<UInt8>{}) & bits) != 0) found = true;
    });
    return found.load();
  };
  const ArrayHandle<UInt8> ofPoints = hasAny(pointFlags, HiddenPointBit)
                                          ? UnitePointBits(mesh.GetCellSet(), pointFlags)
                                          : ArrayHandle<UInt8>();
  if (!hasAny(cellFlags, hiding) && !hasAny(ofPoints, HiddenPointBit)) return {};
  auto visible = AllocateArrayHandle<bool>(mesh.GetNumberOfCells());
  ForEachRange(mesh.GetNumberOfCells(), [hiding, own = cellFlags.ReadSpan(), united = ofPoints.ReadSpan(),
                                         to = visible.WriteSpan().data()](Id begin, Id end) {
    for (auto cell = static_cast<std::size_t>(begin); cell < static_cast<std::size_t>(end); ++cell)
      to[cell] = (own.empty() || (own[cell] & hiding) == 0) &&
                 (united.empty() || (united[cell] & HiddenPointBit) == 0);
  });
  return visible;
}

}  // namespace vizlet::cont
