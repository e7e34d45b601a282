#pragma once

#include <vizlet/cont/data/CellSetExplicit.h>

namespace vizlet::worklet {

/// Turns any cell set into an explicit one.
struct CellDeepCopy {
  static cont::CellSetExplicit<> Run(const cont::CellSetType auto& cells) {
    cont::CellSetExplicit<> copied;
    Run(cells, copied);
    return copied;
  }
  template <typename... Tags>
  static void Run(const cont::CellSet& cells, cont::CellSetExplicit<Tags...>& copied) {
    copied.Fill(cells.GetNumberOfPoints(), cells.GetShapes(), cells.GetConnectivity(), cells.GetOffsets(),
                cells.GetPolyhedronFaces());
  }
};

}  // namespace vizlet::worklet
