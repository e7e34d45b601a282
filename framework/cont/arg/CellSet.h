// Arguments of topology maps: the cell set, and fields on the visited or the incident elements.
#pragma once

#include <vizlet/cont/arg/Array.h>
#include <vizlet/cont/data/UnknownCellSet.h>
#include <vizlet/exec/ConnectivityStructured.h>
#include <vizlet/exec/arg/ThreadIndicesBasic.h>

namespace vizlet::cont::arg {

/// Passes any cell set that has been cast; passes a structured one.
struct TypeCheckTagCellSet {};
struct TypeCheckTagCellSetStructured {};

template <typename Type>
struct TypeCheck<TypeCheckTagCellSet, Type>
    : std::bool_constant<CellSetType<Type> && !std::derived_from<Type, UnknownCellSet>> {};
template <CellSetType Type>
requires requires { Type::Dimension; }
struct TypeCheck<TypeCheckTagCellSetStructured, Type> : std::true_type {};

/// Gives the `Incident` elements around each `Visit` element.
template <typename Visit, typename Incident>
struct TransportTagCellSetIn {};

template <typename Visit, typename Incident, typename Cells, typename Device>
struct Transport<TransportTagCellSetIn<Visit, Incident>, Cells, Device> {
  using ExecObjectType = typename Cells::template ExecConnectivityType<Visit, Incident>;
  ExecObjectType operator()(const Cells& cells, const auto&, Id, Id, Token& token) const {
    return cells.PrepareForInput(Device{}, Visit{}, Incident{}, token);
  }
};

/// Reads an array that has a value for each point, or each cell, of the input domain.
template <typename Element>
struct TransportTagTopologyFieldIn {};

template <typename Element, typename Array, typename Device>
struct Transport<TransportTagTopologyFieldIn<Element>, Array, Device> {
  using ExecObjectType = typename Array::ReadPortalType;
  ExecObjectType operator()(const Array& array, const CellSet& cells, Id, Id, Token& token) const {
    CheckArgumentSize(array.GetNumberOfValues(), cells.GetSchedulingRange(Element{}),
                      std::is_same_v<Element, TopologyElementTagPoint> ? "points" : "cells");
    return array.PrepareForInput(Device{}, token);
  }
};

}  // namespace vizlet::cont::arg

namespace vizlet::exec::arg {

/// Viskores' two modes of the class below. A worklet gets the second, which derives from the first, so that
/// it may ask for either.
struct DefaultScatterAndMaskTag {};
struct CustomScatterOrMaskTag {};

/// Where a run of a topology map stands: also the visited element's shape and incident elements.
template <typename ConnectivityType, typename Mode = CustomScatterOrMaskTag>
class ThreadIndicesTopologyMap : public ThreadIndicesBasic {
  static constexpr bool IsGrid = requires(ConnectivityType grid) { grid.GetVisitDimensions3D(); };

public:
  using Connectivity = ConnectivityType;
  using IndicesIncidentType = typename Connectivity::IndicesType;
  using CellShapeTag = typename Connectivity::CellShapeTag;

  VIZLET_EXEC ThreadIndicesTopologyMap(Id thread, Id input, IdComponent visit, Id output,
                                       const Connectivity& connectivity)
      : ThreadIndicesTopologyMap({thread, input, visit, output}, Locate(input, connectivity), connectivity) {}
  /// For a caller that knows the element's place in a grid.
  VIZLET_EXEC ThreadIndicesTopologyMap(const ThreadIndicesBasic& basic, const Id3& ijk,
                                       const Connectivity& connectivity)
      : ThreadIndicesBasic(basic),
        ijk_(ijk),
        incident_(Incident(ijk, connectivity)),
        shape_(connectivity.GetCellShape(basic.GetInputIndex())) {}

  VIZLET_EXEC const IndicesIncidentType& GetIndicesIncident() const { return incident_; }
  VIZLET_EXEC const IndicesIncidentType* GetIndicesIncidentPointer() const { return &incident_; }
  VIZLET_EXEC CellShapeTag GetCellShape() const { return shape_; }
  VIZLET_EXEC Id3 GetInputIndex3D() const { return ijk_; }
  VIZLET_EXEC auto GetIndexLogical() const requires IsGrid {
    return exec::detail::Trim<VecTraits<typename Connectivity::SchedulingRangeType>::NUM_COMPONENTS>(ijk_);
  }

private:
  VIZLET_EXEC static Id3 Locate(Id input, const Connectivity& connectivity) {
    if constexpr (IsGrid) return LogicalIndex(input, connectivity.GetVisitDimensions3D());
    return {input, 0, 0};
  }
  VIZLET_EXEC static IndicesIncidentType Incident(const Id3& ijk, const Connectivity& connectivity) {
    if constexpr (IsGrid) {
      return connectivity.GetIndices(ijk);
    } else {
      return connectivity.GetIndices(ijk[0]);
    }
  }

  Id3 ijk_;
  IndicesIncidentType incident_;
  CellShapeTag shape_;
};

template <typename Cells>
class ThreadIndicesTopologyMap<Cells, CustomScatterOrMaskTag>
    : public ThreadIndicesTopologyMap<Cells, DefaultScatterAndMaskTag> {
  using Base = ThreadIndicesTopologyMap<Cells, DefaultScatterAndMaskTag>;

public:
  using Base::Base;
};

/// Thread indices that know the visited element's shape and incident elements.
template <typename Indices>
concept TopologyIndices = requires(const Indices& indices) {
  indices.GetIndicesIncident();
};

/// Loads the visited element's shape.
struct FetchTagCellSetIn {};
/// Loads the whole connectivity.
struct FetchTagWholeCellSetIn {};
/// Loads the values on the incident elements, as a `Vec`-like.
struct FetchTagArrayTopologyMapIn {};

template <typename Connectivity>
struct Fetch<FetchTagCellSetIn, AspectTagDefault, Connectivity> : FetchLoadOnly {
  using ValueType = typename Connectivity::CellShapeTag;
  VIZLET_EXEC ValueType Load(const auto& indices, const Connectivity& cells) const {
    return cells.GetCellShape(indices.GetInputIndex());
  }
};

template <typename Connectivity>
struct Fetch<FetchTagWholeCellSetIn, AspectTagDefault, Connectivity> : FetchLoadOnly {
  using ValueType = Connectivity;
  /// Not a copy, which g++ would write in pieces and read whole: that stalls each run.
  VIZLET_EXEC const ValueType& Load(const auto&, const Connectivity& cells) const { return cells; }
};

template <typename Portal>
struct Fetch<FetchTagArrayTopologyMapIn, AspectTagDefault, Portal> : FetchLoadOnly {
  VIZLET_EXEC auto Load(const TopologyIndices auto& indices, const Portal& portal) const {
    return VecFromPortalPermute(indices.GetIndicesIncident(), portal);
  }
};

struct AspectTagCellShape {};
struct AspectTagIncidentElementCount {};
struct AspectTagIncidentElementIndices {};

struct CellShape : ExecutionSignatureTagOf<AspectTagCellShape> {};
struct IncidentElementCount : ExecutionSignatureTagOf<AspectTagIncidentElementCount> {};
struct IncidentElementIndices : ExecutionSignatureTagOf<AspectTagIncidentElementIndices> {};

template <typename FetchTag, typename Object>
struct Fetch<FetchTag, AspectTagCellShape, Object> : FetchLoadOnly {
  VIZLET_EXEC auto Load(const TopologyIndices auto& indices, const Object&) const {
    return indices.GetCellShape();
  }
};

template <typename FetchTag, typename Object>
struct Fetch<FetchTag, AspectTagIncidentElementCount, Object> : FetchLoadOnly {
  using ValueType = IdComponent;
  VIZLET_EXEC IdComponent Load(const TopologyIndices auto& indices, const Object&) const {
    return indices.GetIndicesIncident().GetNumberOfComponents();
  }
};

template <typename FetchTag, typename Object>
struct Fetch<FetchTag, AspectTagIncidentElementIndices, Object> : FetchLoadOnly {
  VIZLET_EXEC auto Load(const TopologyIndices auto& indices, const Object&) const {
    return indices.GetIndicesIncident();
  }
};

}  // namespace vizlet::exec::arg
