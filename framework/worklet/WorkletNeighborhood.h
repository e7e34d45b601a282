#pragma once

#include <vizlet/cont/arg/Neighborhood.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::worklet {

/// The tags of the worklets that see a box of a grid around the visited element.
class WorkletNeighborhood : public internal::WorkletBase {
public:
  /// The structured cell set, which is the input domain.
  struct CellSetIn : cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagCellSetStructured,
                                                      cont::arg::TransportTagCellSetIn<Point, Cell>,
                                                      exec::arg::FetchTagCellSetIn> {};
  /// An `exec::FieldNeighborhood` of a field on the visited elements.
  struct FieldInNeighborhood
      : cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagArrayIn, cont::arg::TransportTagArrayIn,
                                         exec::arg::FetchTagArrayNeighborhoodIn> {};
  struct FieldIn : detail::ArrayInTag {};
  struct FieldOut : detail::ArrayOutTag {};
  struct FieldInOut : detail::ArrayInOutTag {};

  /// The `exec::BoundaryState`.
  using Boundary = exec::arg::Boundary;
};

namespace detail {

template <TopologyElement Visit>
class WorkletNeighborhoodOf : public WorkletNeighborhood {
public:
  using VisitTopologyType = Visit;

  static auto GetInputRange(const cont::CellSetType auto& cells) { return cells.GetSchedulingRange(Visit{}); }

  VIZLET_EXEC exec::arg::ThreadIndicesNeighborhood GetThreadIndices(Id thread, const auto& outputToInput,
                                                                    const auto& visits,
                                                                    const auto& threadToOutput,
                                                                    const auto& grid) const {
    const exec::arg::ThreadIndicesBasic basic =
        WorkletBase::GetThreadIndices(thread, outputToInput, visits, threadToOutput, grid);
    return {basic, {exec::LogicalIndex(basic.GetInputIndex(), Dimensions(grid)), Dimensions(grid)}};
  }
  VIZLET_EXEC exec::arg::ThreadIndicesNeighborhood GetThreadIndices(Id index, const Id3& ijk, const auto&,
                                                                    const auto&, const auto&,
                                                                    const auto& grid) const {
    return {{index, index, 0, index}, {ijk, Dimensions(grid)}};
  }

private:
  VIZLET_EXEC static Id3 Dimensions(const auto& grid) {
    return std::is_same_v<Visit, Cell> ? grid.GetCellDimensions3D() : grid.GetVisitDimensions3D();
  }
};

}  // namespace detail

/// Runs once for each point of a grid, and sees the points near it.
class WorkletPointNeighborhood : public detail::WorkletNeighborhoodOf<TopologyElementTagPoint> {};

/// Runs once for each cell of a grid, and sees the cells near it.
class WorkletCellNeighborhood : public detail::WorkletNeighborhoodOf<TopologyElementTagCell> {};

}  // namespace vizlet::worklet
