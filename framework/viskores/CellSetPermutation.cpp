#include <vizlet/viskores/CellSetPermutation.h>

#include <vizlet/cont/Subset.h>

namespace vizlet::cont {

CellSetExplicit<> SelectCells(const CellSet& cells, const ArrayHandle<Id>& ids) {
  const UnknownCellSet picked = GatherCells(cells, ids);
  CellSetExplicit<> selected;
  selected.Fill(picked.GetNumberOfPoints(), picked.GetShapes(), picked.GetConnectivity(), picked.GetOffsets(),
                picked.GetPolyhedronFaces());
  return selected;
}

}  // namespace vizlet::cont
