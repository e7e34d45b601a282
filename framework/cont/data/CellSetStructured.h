#pragma once

#include <vizlet/cont/data/CellSet.h>
#include <vizlet/exec/ConnectivityStructured.h>

namespace vizlet::cont {

/// The cells of a grid of one, two or three dimensions. Nothing is stored but its size.
template <IdComponent Dimensions>
requires(Dimensions >= 1 && Dimensions <= 3) class CellSetStructured : public CellSet {
public:
  static constexpr IdComponent Dimension = Dimensions;
  using SchedulingRangeType = exec::detail::GridIndex<Dimension>;
  template <TopologyElement Visit, TopologyElement Incident>
  using ExecConnectivityType = exec::ConnectivityStructured<Visit, Incident, Dimension>;

  CellSetStructured() : CellSet(CellSetKind::Structured, Dimension) {}
  explicit CellSetStructured(const SchedulingRangeType& pointDimensions) : CellSetStructured() {
    SetPointDimensions(pointDimensions);
  }

  /// Whether a type-erased cell set is one of these.
  static bool Describes(const CellSet& cells) { return cells.GetGridDimension() == Dimension; }

  void SetPointDimensions(const SchedulingRangeType& dimensions) {
    const Id3 padded = exec::detail::Pad<Dimension>(dimensions, 1);
    SetGrid({padded, GetExtent().Start}, padded);
  }
  void SetGlobalPointIndexStart(const SchedulingRangeType& start) {
    SetGrid({GetExtent().PointDimensions, exec::detail::Pad<Dimension>(start, 0)}, GetOwnDimensions());
  }

  SchedulingRangeType GetPointDimensions() const { return exec::detail::Trim<Dimension>(GetOwnDimensions()); }
  SchedulingRangeType GetCellDimensions() const { return GetPointDimensions() - SchedulingRangeType(1); }
  SchedulingRangeType GetGlobalPointIndexStart() const {
    return exec::detail::Trim<Dimension>(GetExtent().Start);
  }
  SchedulingRangeType GetSchedulingRange(TopologyElementTagPoint) const { return GetPointDimensions(); }
  SchedulingRangeType GetSchedulingRange(TopologyElementTagCell) const {
    return GetNumberOfCells() > 0 ? GetCellDimensions() : SchedulingRangeType(0);
  }

  UInt8 GetCellShape(Id cell = 0) const { return CellSet::GetCellShape(cell); }
  IdComponent GetNumberOfPointsInCell(Id cell = 0) const { return CellSet::GetNumberOfPointsInCell(cell); }

  template <TopologyElement Visit, TopologyElement Incident>
  ExecConnectivityType<Visit, Incident> PrepareForInput(DeviceAdapterId, Visit, Incident, Token&) const {
    return ExecConnectivityType<Visit, Incident>(GetOwnDimensions());
  }
};

}  // namespace vizlet::cont
