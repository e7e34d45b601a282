// Small steps on fields and cells that all of this folder takes.
#pragma once

#include <functional>
#include <map>

#include <vizlet/cont/Subset.h>
#include <vizlet/cont/data/DataSet.h>
#include <vizlet/cont/detail/FindTwins.h>

namespace vizlet::pipeline::detail {

using Association = cont::Field::Association;
using cont::DuplicateBit;
using Ids = cont::ArrayHandle<Id>;
using Arrays = std::vector<cont::UnknownArrayHandle>;

inline bool IsOnMesh(const cont::Field& field) { return field.IsPointField() || field.IsCellField(); }

inline Id CountItems(const cont::DataSet& mesh, Association place) {
  return place == Association::Points ? mesh.GetNumberOfPoints() : mesh.GetNumberOfCells();
}

/// `value(i)` for each `i` below `count`, worked out on all threads.
template <typename T, std::invocable<Id> Value>
cont::ArrayHandle<T> Tabulate(Id count, const Value& value) {
  auto values = cont::AllocateArrayHandle<T>(count);
  cont::ForEachRange(count, [&, to = values.WriteSpan().data()](Id begin, Id end) {
    for (Id i = begin; i < end; ++i) to[i] = static_cast<T>(value(i));
  });
  return values;
}

/// The indices below `count` that pass `test`.
template <std::predicate<Id> Test>
Ids ListIf(Id count, const Test& test) {
  return cont::ListTrue(Tabulate<bool>(count, test));
}

Ids CountFrom(Id first, Id count);
cont::ArrayHandle<UInt8> MakeFlags(Id count, UInt8 value);
Ids GatherIds(const Ids& values, const Ids& indices);

/// Like `cont::Concatenate`, but for text too.
cont::UnknownArrayHandle JoinArrays(const Arrays& arrays);

/// The values of the fields in one place, in order.
Arrays GetArrays(const cont::DataSet& mesh, Association place);

/// `structure` with the fields of `mesh`, whose values are now those that `change` makes of them.
cont::DataSet WithChangedFields(cont::DataSet structure, const cont::DataSet& mesh,
                                const std::function<cont::UnknownArrayHandle(const cont::Field&)>& change);

/// Whether any point or cell has one of these ghost flags.
bool HasGhostFlag(const cont::DataSet& mesh, Association place, UInt8 bits);

/// The points of each cell.
class CellPoints {
public:
  explicit CellPoints(const cont::CellSet& cells)
      : offsets_(cells.GetOffsets()),
        connectivity_(cells.GetConnectivity()),
        lists_{offsets_.ReadPortal(), connectivity_.ReadPortal()} {}

  /// Whether `test(point)` holds for a point of the cell. It stops at the first.
  bool AnyOf(Id cell, const std::predicate<Id> auto& test) const {
    for (Id at = lists_.Offsets.Get(cell), end = lists_.Offsets.Get(cell + 1); at < end; ++at) {
      if (test(lists_.Indices.Get(at))) return true;
    }
    return false;
  }
  void ForEach(Id cell, const std::invocable<Id> auto& visit) const {
    AnyOf(cell, [&](Id point) { return visit(point), false; });
  }

private:
  cont::ArrayHandleIndices offsets_;
  cont::ArrayHandleIndices connectivity_;
  exec::IndexLists lists_;
};

/// A collective: the box around each rank's points, and an empty one for this rank's.
std::vector<Bounds> GetOthersBoxes(const cont::DataSet& share);

/// For each box that holds some of the points, those points.
std::map<int, Ids> ListInBoxes(const cont::CoordinateSystem& points, const std::vector<Bounds>& boxes);

}  // namespace vizlet::pipeline::detail
