#include <vizlet/cont/CurvedPoints.h>

#include <vizlet/cont/CurvedCells.h>
#include <vizlet/cont/detail/WeighPoints.h>

namespace vizlet::cont {

DataSet MakeCurvedPoints(const DataSet& mesh, const ArrayHandle<CellPlace>& places) {
  Token token;
  const exec::CellParts parts = CellParts(mesh).PrepareForExecution(DeviceAdapterTagSerial{}, token);
  const exec::CurvedCells curved = CurvedCells(mesh).PrepareForExecution(DeviceAdapterTagSerial{}, token);
  const auto list = [&, place = places.ReadSpan().data()](Id index, std::vector<detail::NodeShare>& shares) {
    const exec::CurvedCell cell = curved.GetCell(parts, place[index].Cell);
    cell.Basis.ForEachWeight(place[index].At, [&](IdComponent node, Float64 weight, const Vec3f_64&) {
      // A node off the face that the place is on has no say, even if it holds a NaN.
      if (!(Abs(weight) < 1e-14)) shares.push_back({cell.Points[node], weight});
    });
  };
  return detail::WeighPoints(mesh, places.GetNumberOfValues(), list);
}

}  // namespace vizlet::cont
