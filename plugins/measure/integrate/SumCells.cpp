#include "integrate/SumCells.h"

namespace vizlet::measure {
namespace {

using Integrands = exec::ArrayPortalBasic<const cont::FieldList::FieldPortal>;

/// Weights of points, or of cells, that wait so that each field is read in a tight loop of its own.
class Terms {
public:
  VIZLET_EXEC Terms(const Integrands& fields, CompensatedSum* sums) : fields_(fields), sums_(sums) {}

  VIZLET_EXEC void Add(Id index, Float64 weight) {
    if (count_ == Capacity) Flush();
    indices_[count_] = index;
    weights_[count_++] = weight;
  }

  [[gnu::noinline]] VIZLET_EXEC void Flush() {
    CompensatedSum* next = sums_;
    for (Id index = 0; index < fields_.GetNumberOfValues(); ++index) {
      const auto field = fields_.Get(index);
      for (IdComponent component = 0; component < field.Width; ++component, ++next) {
        CompensatedSum sum = *next;
        for (Id i = 0; i < count_; ++i) sum.Add(weights_[i] * field.Get(indices_[i])[component]);
        *next = sum;
      }
    }
    count_ = 0;
  }

private:
  static constexpr Id Capacity = 256;

  Integrands fields_;
  CompensatedSum* sums_;
  Id count_ = 0;
  Vec<Id, Capacity> indices_;
  Vec<Float64, Capacity> weights_;
};

struct SumBatch : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn batch, ExecObject parts, ExecObject curved, ExecObject pointFields,
                                ExecObject cellFields, FieldOut cells, FieldOut size,
                                WholeArrayInOut components);

  Id CellCount;
  IdComponent Dimension;
  /// How many components the point fields have together, and all fields.
  Id PointWidth;
  Id Width;

  VIZLET_EXEC void operator()(Id batch, const exec::CellParts& parts, const exec::CurvedCells& curved,
                              const Integrands& pointFields, const Integrands& cellFields, Id& cells,
                              CompensatedSum& size, const auto& components) const {
    Terms onPoints(pointFields, components.GetArray() + batch * Width);
    Terms onCells(cellFields, components.GetArray() + batch * Width + PointWidth);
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
  Id pointWidth = 0;
  for (const cont::Field& field : fields) {
    width += field.GetNumberOfComponents();
    if (field.IsPointField()) pointWidth = width;
  }
  const auto onCells = std::ranges::find_if(fields, &cont::Field::IsCellField);
  cont::ArrayHandle<Id> cells;
  cont::ArrayHandle<CompensatedSum> sizes;
  const auto components = cont::AllocateArrayHandle<CompensatedSum>(CountBatches(cellCount) * width, {});
  cont::Invoker{}(SumBatch{{}, cellCount, dimension, pointWidth, width},
                  cont::ArrayHandleIndex(CountBatches(cellCount)), parts, curved,
                  cont::FieldList({fields.begin(), onCells}), cont::FieldList({onCells, fields.end()}), cells,
                  sizes, components);

  CellSums sums{.Size = {}, .Components = std::vector<CompensatedSum>(static_cast<std::size_t>(width))};
  for (const Id count : cells.ReadSpan()) sums.Cells += count;
  for (const CompensatedSum& size : sizes.ReadSpan()) sums.Size.Add(size);
  for (std::size_t i = 0; const CompensatedSum& sum : components.ReadSpan())
    sums.Components[i++ % sums.Components.size()].Add(sum);
  return sums;
}

}  // namespace vizlet::measure
