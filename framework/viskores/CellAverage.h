// Plain means over incident elements. cont/Average.h has those that Vizlet's filters use.
#pragma once

#include <vizlet/worklet/WorkletMapTopology.h>

namespace vizlet::worklet {

namespace detail {

template <typename Kind>
struct MeanOfIncident : Kind {
  using ControlSignature = void(typename Kind::CellSetIn, typename Kind::FieldInIncident,
                                typename Kind::FieldOut);
  using ExecutionSignature = void(typename Kind::_2, typename Kind::_3);

  template <VecLike Values, typename Mean>
  VIZLET_EXEC void operator()(const Values& values, Mean& mean) const {
    using From = VecTraits<typename Values::ComponentType>;
    using To = VecTraits<Mean>;
    const IdComponent count = values.GetNumberOfComponents();
    for (IdComponent component = 0; component < To::GetNumberOfComponents(mean); ++component) {
      Float64 sum = 0;
      for (IdComponent i = 0; i < count; ++i)
        sum += static_cast<Float64>(From::GetComponent(values[i], component));
      To::SetComponent(mean, component, static_cast<typename To::ComponentType>(count > 0 ? sum / count : 0));
    }
  }
};

}  // namespace detail

/// Takes a cell set and a point field, and gives the mean of each cell's points.
struct CellAverage : detail::MeanOfIncident<WorkletVisitCellsWithPoints> {};

/// Takes a cell set and a cell field, and gives the mean of the cells around each point; 0 where there are
/// none.
struct PointAverage : detail::MeanOfIncident<WorkletVisitPointsWithCells> {};

}  // namespace vizlet::worklet
