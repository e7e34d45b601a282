#include <vizlet/cont/data/CellSetExplicit.h>

namespace vizlet::cont::detail {
namespace {

ArrayHandle<Id> Copied(const exec::ArrayPortalIndices& from) {
  auto copy = AllocateArrayHandle<Id>(from.GetNumberOfValues());
  ForEachRange(from.GetNumberOfValues(), [&, to = copy.WritePortal()](Id begin, Id end) {
    for (Id i = begin; i < end; ++i) to.Set(i, from.Get(i));
  });
  return copy;
}

}  // namespace

ArrayHandle<Id> CellSetUnstructured::GetConnectivityArray(TopologyElementTagPoint,
                                                          TopologyElementTagCell) const {
  Token token;
  return Copied(PrepareLinks(DeviceAdapterTagSerial{}, token).Indices);
}

ArrayHandle<Id> CellSetUnstructured::GetOffsetsArray(TopologyElementTagPoint, TopologyElementTagCell) const {
  Token token;
  return Copied(PrepareLinks(DeviceAdapterTagSerial{}, token).Offsets);
}

void CellSetUnstructured::GetIndices(Id cell, ArrayHandle<Id>& pointIds) const {
  pointIds.Allocate(GetNumberOfPointsInCell(cell));
  GetCellPointIds(cell, pointIds.WriteSpan().data());
}

void CellSetUnstructured::PrepareToAddCells(Id cellCount, Id connectivityLength) {
  addedShapes_.clear();
  addedOffsets_.clear();
  addedPointIds_.clear();
  addedShapes_.reserve(static_cast<std::size_t>(cellCount));
  addedPointIds_.reserve(static_cast<std::size_t>(connectivityLength));
}

void CellSetUnstructured::CompleteAddingCells(Id pointCount) {
  std::vector<UInt8> shapes = std::exchange(addedShapes_, {});
  std::vector<Id> offsets = std::exchange(addedOffsets_, {});
  offsets.push_back(std::ssize(addedPointIds_));
  const ArrayHandleIndices connectivity = make_ArrayHandleMove(std::exchange(addedPointIds_, {}));
  if (GetKind() == CellSetKind::Explicit) {
    return SetExplicit(pointCount, make_ArrayHandleMove(std::move(shapes)), connectivity,
                       make_ArrayHandleMove(std::move(offsets)), {});
  }
  if (shapes.empty()) return SetSingleType(pointCount, CELL_SHAPE_VERTEX, 1, connectivity);
  for (std::size_t cell = 0; cell < shapes.size(); ++cell) {
    if (shapes[cell] != shapes[0] || offsets[cell + 1] - offsets[cell] != offsets[1]) {
      throw ErrorBadValue("cell " + std::to_string(cell) +
                          " differs from the first in shape or size; use CellSetExplicit for mixed cells");
    }
  }
  SetSingleType(pointCount, shapes[0], static_cast<IdComponent>(offsets[1]), connectivity);
}

}  // namespace vizlet::cont::detail
