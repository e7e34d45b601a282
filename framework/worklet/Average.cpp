#include <vizlet/worklet/Average.h>

#include <vizlet/cont/ArrayHandleAnyNumbers.h>
#include <vizlet/cont/Invoker.h>
#include <vizlet/worklet/WorkletMapTopology.h>

namespace vizlet::worklet {
namespace {

using cont::Field;

constexpr UInt8 HiddenCellBit = 32;

template <TopologyElement Visit, TopologyElement Incident>
struct Mean : WorkletMapTopology<Visit, Incident> {
  using Kind = WorkletMapTopology<Visit, Incident>;
  using ControlSignature = void(typename Kind::CellSetIn, typename Kind::WholeArrayIn values,
                                typename Kind::WholeArrayIn ghosts, typename Kind::WholeArrayOut means);
  using ExecutionSignature = void(typename Kind::InputIndex, typename Kind::IncidentElementIndices,
                                  typename Kind::_2, typename Kind::_3, typename Kind::_4);

  static constexpr bool HasVectorVariants = false;

  Id Components = 1;

  VIZLET_EXEC void operator()(Id index, const auto& around, const auto& values, const auto& ghosts,
                              const auto& means) const {
    for (Id component = 0; component < Components; ++component) {
      Float64 sum = 0;
      IdComponent count = 0;
      for (IdComponent i = 0; i < around.GetNumberOfComponents(); ++i) {
        if (ghosts.GetNumberOfValues() > 0 && (ghosts.Get(around[i]) & HiddenCellBit) != 0) continue;
        sum += values.Get(around[i] * Components + component);
        ++count;
      }
      means.Set(index * Components + component, count > 0 ? sum / count : 0);
    }
  }
};

template <TopologyElement Visit, TopologyElement Incident>
Field Average(const Field& field, const cont::UnknownCellSet& cells, const cont::ArrayHandle<UInt8>& ghosts,
              Field::Association place) {
  if (field.GetNumberOfValues() != cells.GetSchedulingRange(Incident{})) {
    throw cont::ErrorArgumentSize(field.GetNumberOfValues(), cells.GetSchedulingRange(Incident{}),
                                  field.IsCellField() ? "cells" : "points");
  }
  const IdComponent components = field.GetNumberOfComponents();
  const auto means = cont::AllocateArrayHandle<Float64>(cells.GetSchedulingRange(Visit{}) * components);
  cont::Invoker{}(Mean<Visit, Incident>{{}, components}, cells, cont::ArrayHandleAnyNumbers(field.GetData()),
                  ghosts, means);
  const cont::UnknownArrayHandle result(cont::ScalarType::Float64, components,
                                        means.GetStorage().GetBuffer());
  return field.WithData(field.GetComponentType() == cont::ScalarType::Float32
                            ? result.ConvertTo(cont::ScalarType::Float32)
                            : result,
                        place);
}

}  // namespace

Field AverageOntoPoints(const Field& cellField, const cont::DataSet& mesh) {
  return Average<TopologyElementTagPoint, TopologyElementTagCell>(
      cellField, mesh.GetCellSet(), mesh.GetGhostFlags(Field::Association::Cells),
      Field::Association::Points);
}

Field AverageOntoCells(const Field& pointField, const cont::DataSet& mesh) {
  return Average<TopologyElementTagCell, TopologyElementTagPoint>(pointField, mesh.GetCellSet(), {},
                                                                  Field::Association::Cells);
}

}  // namespace vizlet::worklet
