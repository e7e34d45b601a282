#include <vizlet/cont/detail/CurvedMeans.h>

#include <vizlet/cont/CurvedCells.h>
#include <vizlet/cont/array/ArrayHandleAnyFloats.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/exec/CurvedIntegral.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::cont {
namespace {

struct AverageOverCurved : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, ExecObject curved, WholeArrayIn values,
                                WholeArrayIn nodeMeans, WholeArrayOut means);
  static constexpr IdComponent AtOnce = 9;

  IdComponent Components;

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, const exec::CurvedCells& curved,
                              const auto& values, const auto& nodeMeans, const auto& means) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    for (IdComponent first = 0; first < Components; first += AtOnce) {
      const IdComponent count = Min(IdComponent{AtOnce}, Components - first);
      const auto value = [&](Id point, IdComponent i) { return values.Get(point * Components + first + i); };
      // Steps from one node's value keep a constant exact.
      Vec<Float64, AtOnce> rise(0);
      const auto add = [&](Id point, Float64 weight) {
        for (IdComponent i = 0; i < count; ++i)
          rise[i] += weight * (value(point, i) - value(cell.Points[0], i));
      };
      const Float64 size = curved.IsCurved(index) ? exec::VisitPointWeights(parts, curved, cell, add) : 0;
      for (IdComponent i = 0; i < count; ++i) {
        const Id at = index * Components + first + i;
        means.Set(at, size > 0 && IsFinite(rise[i]) ? value(cell.Points[0], i) + rise[i] / size
                                                    : nodeMeans.Get(at));
      }
    }
  }
};

}  // namespace

Field WithCurvedMeans(const Field& nodeMeans, const Field& pointField, const DataSet& mesh) {
  if (!HasCurvedCells(mesh)) return nodeMeans;
  const ScopedHost here;
  const IdComponent components = pointField.GetNumberOfComponents();
  const ArrayHandleAnyFloats means(nodeMeans.GetComponentType(), mesh.GetNumberOfCells(), components);
  Invoker{}(AverageOverCurved{{}, components}, ArrayHandleIndex(mesh.GetNumberOfCells()), CellParts(mesh),
            CurvedCells(mesh), ArrayHandleAnyNumbers(pointField.GetData()),
            ArrayHandleAnyNumbers(nodeMeans.GetData()), means);
  return nodeMeans.WithData(means.GetData());
}

}  // namespace vizlet::cont
