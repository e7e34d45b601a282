// The means of Average.h, which libvizlet and the CUDA module each compile.
#pragma once

#include <vizlet/cont/Subset.h>
#include <vizlet/cont/array/ArrayHandleAnyFloats.h>
#include <vizlet/core/CellTraits.h>
#include <vizlet/worklet/WorkletMapTopology.h>
#include <vizlet/worklet/WorkletSumOntoPoints.h>

namespace vizlet::worklet::detail {
inline namespace VIZLET_COMPILED_FOR {

using cont::Field;

/// Over a cell's points, or the cells around a point of a grid.
template <TopologyElement Visit, TopologyElement Incident>
struct Mean : WorkletMapTopology<Visit, Incident> {
  using Kind = WorkletMapTopology<Visit, Incident>;
  using ControlSignature = void(typename Kind::CellSetIn, typename Kind::WholeArrayIn values,
                                typename Kind::WholeArrayOut means);
  using ExecutionSignature = void(typename Kind::InputIndex, typename Kind::CellShape,
                                  typename Kind::IncidentElementIndices, typename Kind::_2,
                                  typename Kind::_3);

  Id Components = 1;

  VIZLET_EXEC void operator()(Id index, auto shape, const auto& around, const auto& values,
                              const auto& means) const {
    IdComponent count = around.GetNumberOfComponents();
    if constexpr (std::is_same_v<Visit, TopologyElementTagCell>) {
      // Surplus points of a linear cell may hold anything.
      if (const IdComponent own = CellShapePointCount(shape.Id); own >= 0 && own < count) count = own;
    }
    for (Id component = 0; component < Components; ++component) {
      Float64 sum = 0;
      for (IdComponent i = 0; i < count; ++i) sum += values.Get(around[i] * Components + component);
      means.Set(index * Components + component, count > 0 ? sum / count : 0);
    }
  }
};

/// Over the cells around each point of any mesh, for up to `Width` components from `First` on.
template <IdComponent Width>
struct MeanOfCells : WorkletSumOntoPoints {
  using ControlSignature = void(PointSharesIn, WholeCellSetIn<>, WholeArrayIn values, WholeArrayOut means);
  /// The last is the count.
  using Sum = Vec<Float64, Width + 1>;

  Id Components;
  Id First;

  VIZLET_EXEC void Add(Id cell, const auto& sums, const auto& cells, const auto& values, const auto&) const {
    Sum term(1);
    for (Id i = 0; i < Width && First + i < Components; ++i)
      term[i] = values.Get(cell * Components + First + i);
    auto points = cells.GetIndices(cell);
    for (IdComponent i = 0; i < points.GetNumberOfComponents(); ++i) sums[points[i]] += term;
  }

  VIZLET_EXEC void Finish(Id point, const Sum& sum, const auto&, const auto&, const auto& means) const {
    for (Id i = 0; i < Width && First + i < Components; ++i)
      means.Set(point * Components + First + i, sum[Width] > 0 ? sum[i] / sum[Width] : 0);
  }
};

inline Field AverageOntoPoints(const Field& cellField, const cont::DataSet& mesh) {
  const IdComponent components = cellField.GetNumberOfComponents();
  const cont::ArrayHandleAnyNumbers values(cellField.GetData());
  const cont::ArrayHandleAnyFloats means(cellField.GetComponentType(), mesh.GetNumberOfPoints(), components);
  const cont::UnknownCellSet& cells = mesh.GetCellSet();
  const cont::Invoker invoke;
  if (cells.GetNumberOfCells() == 0) {
    means.Fill(0);
  } else if (cells.GetGridDimension() > 0 &&
             cont::FindVisibleCells(mesh, cont::HiddenCellBit).GetNumberOfValues() == 0) {
    invoke(Mean<TopologyElementTagPoint, TopologyElementTagCell>{{}, components},
           cells.ResetCellSetList<cont::CellSetListStructured>(), values, means);
  } else {
    const cont::PointShares shares(mesh);
    using Common = List<cont::CellSetTetrahedra, cont::CellSetHexahedra>;
    if (components == 1) {
      invoke(MeanOfCells<1>{{}, 1, 0}, shares,
             cells.ResetCellSetList<ListAppend<Common, cont::CellSetListCommon>>(), values, means);
    } else {
      for (Id first = 0; first < components; first += 3)
        invoke(MeanOfCells<3>{{}, components, first}, shares, cells, values, means);
    }
  }
  return cellField.WithData(means.GetData(), Field::Association::Points);
}

inline Field AverageOntoCells(const Field& pointField, const cont::DataSet& mesh) {
  const IdComponent components = pointField.GetNumberOfComponents();
  const cont::ArrayHandleAnyFloats means(pointField.GetComponentType(), mesh.GetNumberOfCells(), components);
  if (mesh.GetNumberOfCells() > 0) {
    cont::Invoker{}(Mean<TopologyElementTagCell, TopologyElementTagPoint>{{}, components}, mesh.GetCellSet(),
                    cont::ArrayHandleAnyNumbers(pointField.GetData()), means);
  }
  return pointField.WithData(means.GetData(), Field::Association::Cells);
}

}  // namespace VIZLET_COMPILED_FOR
}  // namespace vizlet::worklet::detail
