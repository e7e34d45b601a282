#include <vizlet/cont/detail/CurvedMeans.h>

#include <vizlet/cont/Components.h>
#include <vizlet/cont/CurvedCells.h>
#include <vizlet/exec/CurvedIntegral.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::cont {
namespace {

struct AverageOverCurved : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn nodeMean, ExecObject parts, ExecObject curved, WholeArrayIn values,
                                FieldOut);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4, _5);

  VIZLET_EXEC void operator()(Id index, const AnyVec& nodeMean, const exec::CellParts& parts,
                              const exec::CurvedCells& curved, const auto& values, AnyVecOut& mean) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    // Steps from one node's value keep a constant exact.
    const auto add = [&](Id point, Float64 weight) {
      mean += weight * (values.Get(point) - values.Get(cell.Points[0]));
    };
    const Float64 size = curved.IsCurved(index) ? exec::VisitPointWeights(parts, curved, cell, add) : 0;
    for (IdComponent i = 0; i < mean.GetNumberOfComponents(); ++i)
      mean[i] = size > 0 && IsFinite(mean[i]) ? values.Get(cell.Points[0])[i] + mean[i] / size : nodeMean[i];
  }
};

}  // namespace

Field WithCurvedMeans(const Field& nodeMeans, const Field& pointField, const DataSet& mesh) {
  if (!HasCurvedCells(mesh)) return nodeMeans;
  const ScopedHost here;
  const auto means = WriteAs<AnyVec>(nodeMeans);
  Invoker{}(AverageOverCurved{}, ReadAs<AnyVec>(nodeMeans), CellParts(mesh), CurvedCells(mesh),
            ReadAs<AnyVec>(pointField), means);
  return nodeMeans.WithData(means);
}

}  // namespace vizlet::cont
