#include "common/Cells.h"

namespace vizlet::cut {
namespace {

struct ClearHidden : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn isVisible, FieldInOut bits);

  VIZLET_EXEC void operator()(bool isVisible, UInt8& bits) const { bits = isVisible ? bits : 0; }
};

}  // namespace

void ClearHiddenCells(const cont::DataSet& mesh, const cont::ArrayHandle<UInt8>& cellBits) {
  const cont::ArrayHandle<bool> isVisible = cont::FindVisibleCells(mesh);
  if (isVisible.GetNumberOfValues() > 0) cont::Invoker{}(ClearHidden{}, isVisible, cellBits);
}

}  // namespace vizlet::cut
