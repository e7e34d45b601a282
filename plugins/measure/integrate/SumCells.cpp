#include "integrate/SumCells.h"

#include <vizlet/cont/array/ArrayHandleAnyNumbers.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/exec/CurvedIntegral.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::measure {
namespace {

struct Integrand {
  exec::ArrayPortalAnyNumbers Values;
  IdComponent Components;
  bool IsOnCells;
};

/// Any number of fields, of any types, as one argument.
struct Integrands : cont::ExecutionObjectBase {
  const std::vector<cont::Field>& Fields;

  auto PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const {
    std::vector<Integrand> all;
    all.reserve(Fields.size());
    for (const cont::Field& field : Fields) {
      all.push_back({cont::ArrayHandleAnyNumbers(field.GetData()).PrepareForInput(device, token),
                     field.GetNumberOfComponents(), field.IsCellField()});
    }
    return cont::make_ArrayHandleMove(std::move(all)).PrepareForInput(device, token);
  }
};

/// Weights of points, or of cells, that wait so that each field is read in a tight loop of its own.
class Terms {
public:
  VIZLET_EXEC Terms(bool areOnCells, exec::ArrayPortalBasic<const Integrand> fields, Sum* sums)
      : areOnCells_(areOnCells), fields_(fields), sums_(sums) {}

  VIZLET_EXEC void Add(Id index, Float64 weight) {
    if (count_ == Capacity) Flush();
    indices_[count_] = index;
    weights_[count_++] = weight;
  }

  [[gnu::noinline]] VIZLET_EXEC void Flush() {
    Sum* next = sums_;
    for (Id index = 0; index < fields_.GetNumberOfValues(); ++index) {
      const Integrand field = fields_.Get(index);
      for (IdComponent component = 0; component < field.Components; ++component, ++next) {
        if (field.IsOnCells != areOnCells_) continue;
        Sum sum = *next;
        for (Id i = 0; i < count_; ++i)
          sum.Add(weights_[i] * field.Values.Get(indices_[i] * field.Components + component));
        *next = sum;
      }
    }
    count_ = 0;
  }

private:
  static constexpr Id Capacity = 256;

  bool areOnCells_;
  exec::ArrayPortalBasic<const Integrand> fields_;
  Sum* sums_;
  Id count_ = 0;
  Vec<Id, Capacity> indices_;
  Vec<Float64, Capacity> weights_;
};

struct SumBatch : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn batch, ExecObject parts, ExecObject curved, ExecObject fields,
                                FieldOut cells, FieldOut size, WholeArrayInOut components);

  Id CellCount;
  IdComponent Dimension;
  Id Width;

  VIZLET_EXEC void operator()(Id batch, const exec::CellParts& parts, const exec::CurvedCells& curved,
                              const auto& fields, Id& cells, Sum& size, const auto& components) const {
    Terms onPoints(false, fields, components.GetArray() + batch * Width);
    Terms onCells(true, fields, components.GetArray() + batch * Width);
    cells = 0;
    size = {};
    for (Id index = batch * CellsPerBatch, end = Min(index + CellsPerBatch, CellCount); index < end;
         ++index) {
      const exec::CellParts::Cell cell = parts.GetCell(index);
      if (cell.GetDimension() != Dimension || !parts.IsVisible(index)) continue;
      const Float64 own = exec::VisitPointWeights(
          parts, curved, cell, [&](Id point, Float64 weight) { onPoints.Add(point, weight); });
      onCells.Add(index, own);
      size.Add(own);
      ++cells;
    }
    onPoints.Flush();
    onCells.Flush();
  }
};

}  // namespace

CellSums SumCells(const cont::CellParts& parts, const cont::CurvedCells& curved, Id cellCount,
                  IdComponent dimension, const std::vector<cont::Field>& fields) {
  Id width = 0;
  for (const cont::Field& field : fields) width += field.GetNumberOfComponents();
  cont::ArrayHandle<Id> cells;
  cont::ArrayHandle<Sum> sizes;
  cont::ArrayHandle<Sum> components;
  components.AllocateAndFill(CountBatches(cellCount) * width, {});
  cont::Invoker{}(SumBatch{{}, cellCount, dimension, width}, cont::ArrayHandleIndex(CountBatches(cellCount)),
                  parts, curved, Integrands{{}, fields}, cells, sizes, components);

  CellSums sums{.Size = {}, .Components = std::vector<Sum>(static_cast<std::size_t>(width))};
  for (const Id count : cells.ReadSpan()) sums.Cells += count;
  for (const Sum& size : sizes.ReadSpan()) sums.Size.Add(size);
  for (std::size_t i = 0; const Sum& sum : components.ReadSpan())
    sums.Components[i++ % sums.Components.size()].Add(sum);
  return sums;
}

}  // namespace vizlet::measure
