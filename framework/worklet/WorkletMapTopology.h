#pragma once

#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::worklet {

/// Runs once for each `Visit` element of a cell set, and sees the `Incident` elements around it.
template <TopologyElement Visit, TopologyElement Incident>
class WorkletMapTopology : public internal::WorkletBase {
  template <typename Element, typename Load>
  using FieldOn = cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagArrayIn,
                                                   cont::arg::TransportTagTopologyFieldIn<Element>, Load>;

public:
  using VisitTopologyType = Visit;
  using IncidentTopologyType = Incident;

  /// The cell set, which is the input domain. Its value is the visited element's shape.
  struct CellSetIn : cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagCellSet,
                                                      cont::arg::TransportTagCellSetIn<Visit, Incident>,
                                                      exec::arg::FetchTagCellSetIn> {};
  /// The value on the visited element.
  struct FieldInVisit : FieldOn<Visit, exec::arg::FetchTagArrayDirectIn> {};
  /// The values on the incident elements, as a `Vec`-like.
  struct FieldInIncident : FieldOn<Incident, exec::arg::FetchTagArrayTopologyMapIn> {};
  struct FieldOut : detail::ArrayOutTag {};
  struct FieldInOut : detail::ArrayInOutTag {};
  /// An `exec::MeshEmitter`, whose cells come from the visited element.
  struct MeshOut
      : cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagMeshOut,
                                         cont::arg::TransportTagMeshOut<Visit>, exec::arg::FetchTagMeshOut> {
  };

  using CellShape = exec::arg::CellShape;
  using IncidentElementCount = exec::arg::IncidentElementCount;
  using IncidentElementIndices = exec::arg::IncidentElementIndices;

  static auto GetInputRange(const cont::CellSetType auto& cells) { return cells.GetSchedulingRange(Visit{}); }

  template <typename Connectivity>
  VIZLET_EXEC exec::arg::ThreadIndicesTopologyMap<Connectivity> GetThreadIndices(
      Id thread, const auto& outputToInput, const auto& visits, const auto& threadToOutput,
      const Connectivity& cells) const {
    const Id output = threadToOutput.Get(thread);
    return {thread, outputToInput.Get(output), visits.Get(output), output, cells};
  }

  /// Called in place of the other on a grid with no scatter or mask, where walking the rows needs no
  /// division.
  template <typename Connectivity>
  VIZLET_EXEC exec::arg::ThreadIndicesTopologyMap<Connectivity> GetThreadIndices(
      Id index, const Id3& ijk, const auto&, const auto&, const auto&, const Connectivity& cells) const {
    return {{index, index, 0, index}, ijk, cells};
  }
};

/// Runs once for each cell, and sees its points.
class WorkletVisitCellsWithPoints
    : public WorkletMapTopology<TopologyElementTagCell, TopologyElementTagPoint> {
public:
  struct FieldInPoint : FieldInIncident {};
  struct FieldInCell : FieldInVisit {};
  struct FieldOutCell : FieldOut {};
  struct FieldInOutCell : FieldInOut {};
  struct PointCount : IncidentElementCount {};
  struct PointIndices : IncidentElementIndices {};
};

/// Runs once for each point, and sees the cells that use it, in rising order.
class WorkletVisitPointsWithCells
    : public WorkletMapTopology<TopologyElementTagPoint, TopologyElementTagCell> {
public:
  struct FieldInCell : FieldInIncident {};
  struct FieldInPoint : FieldInVisit {};
  struct FieldOutPoint : FieldOut {};
  struct FieldInOutPoint : FieldInOut {};
  struct CellCount : IncidentElementCount {};
  struct CellIndices : IncidentElementIndices {};
};

}  // namespace vizlet::worklet
