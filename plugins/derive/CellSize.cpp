#include "Derive.h"

namespace vizlet::derive {
namespace {

struct Size : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, ExecObject curved, FieldOut size);

  VIZLET_EXEC void operator()(Id cell, const exec::CellParts& parts, const exec::CurvedCells& curved,
                              Float64& size) const {
    size = exec::CellSize(parts, curved, parts.GetCell(cell));
  }
};

cont::DataSet AddSizes(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const cont::ArrayHandle<Float64> sizes;
  cont::Invoker{}(Size{}, cont::ArrayHandleIndex(input.GetNumberOfCells()), cont::CellParts(input),
                  cont::CurvedCells(input), sizes);
  return WithResult(input, arguments, cont::Field::Association::Cells, sizes);
}

}  // namespace

plugin::Filter CellSizeFilter() {
  return {.Name = "cell-size",
          .Summary = "Adds each cell's length, area or volume, which is never negative.",
          .Parameters = {NameParameter("size")},
          .Run = AddSizes,
          .GhostLayers = 0,
          .Keywords = {"volume", "area"}};
}

}  // namespace vizlet::derive
