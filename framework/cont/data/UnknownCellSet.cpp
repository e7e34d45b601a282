#include <vizlet/cont/data/UnknownCellSet.h>

#include <algorithm>

#include <vizlet/core/Text.h>

namespace vizlet::cont {
namespace {

IdComponent CountOwnAxes(const Id3& dimensions) {
  return static_cast<IdComponent>(
      std::count_if(dimensions.GetPointer(), dimensions.GetPointer() + 3, [](Id size) { return size != 1; }));
}

}  // namespace

UnknownCellSet::UnknownCellSet(const GridExtent& extent)
    : CellSet(CellSetKind::Structured, std::max(CountOwnAxes(extent.PointDimensions), 1)) {
  Id3 own = extent.PointDimensions;
  std::stable_partition(own.GetPointer(), own.GetPointer() + 3, [](Id size) { return size != 1; });
  SetGrid(extent, own);
}

std::string UnknownCellSet::GetCellSetName() const {
  switch (GetKind()) {
    case CellSetKind::Structured:
      return "CellSetStructured<" + std::to_string(GetGridDimension()) + ">";
    case CellSetKind::SingleType:
      return "CellSetSingleType";
    case CellSetKind::Explicit:
      return "CellSetExplicit";
    case CellSetKind::None:
      break;
  }
  return "missing";
}

void UnknownCellSet::ThrowBadCast(const std::type_info& wanted) const {
  throw ErrorBadType("the cell set is " + GetCellSetName() + "; what fits is " + TypeToString(wanted));
}

}  // namespace vizlet::cont
