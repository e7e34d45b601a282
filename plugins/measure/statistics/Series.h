// The numbers that statistics and histograms are taken of.
#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::measure {

using comm::Counted;
using Counts = Counted::Way;

/// In the place of a component: the length of the whole value.
inline constexpr IdComponent MagnitudeComponent = -1;

/// Takes any numeric field, and a table's column too.
inline plugin::FieldFit AnyFieldOrColumn(bool isOptional) {
  return {.Place = cont::Field::Association::WholeDataSet, .IsOptional = isOptional};
}

/// What a worklet sees of a `Series`.
struct SeriesValues {
  exec::ArrayPortalAnyValues<AnyVec> Values;
  exec::ArrayPortalBasic<const UInt8> Counted;
  IdComponent Component;
  Counts Wanted;
  Vec<Float64, 9> Weights;

  /// Calls `visit(index, value)` for those of the batch that count.
  template <std::invocable<Id, Float64> Visit>
  VIZLET_EXEC void ForEach(Id batch, Id batchSize, const Visit& visit) const {
    for (Id index = batch * batchSize, end = Min(index + batchSize, Counted.GetNumberOfValues()); index < end;
         ++index) {
      if (Counted.Get(index) == Wanted) visit(index, Get(index));
    }
  }

  VIZLET_EXEC Float64 Get(Id index) const {
    if (Component != MagnitudeComponent) return Values.Get(index)[Component];
    Float64 square = 0;
    for (Id i = 0; const Float64 number : Values.Get(index))
      square += (i < 9 ? Weights[i++] : 1) * (number * number);
    return Sqrt(square);
  }
};

/// One component of a field in one block.
struct Series : cont::ExecutionObjectBase {
  cont::Field Field;
  IdComponent Component;
  /// From `FindCounted`, and which of those are meant.
  cont::ArrayHandle<UInt8> Counted;
  Counts Wanted = Counts::Fully;

  Id CountBatches(Id batchSize) const { return (Counted.GetNumberOfValues() + batchSize - 1) / batchSize; }
  SeriesValues PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const {
    return {cont::ReadAs<AnyVec>(Field).PrepareForInput(device, token),
            Counted.PrepareForInput(device, token), Component, Wanted,
            Component == MagnitudeComponent ? cont::WeighSquares(Field) : Vec<Float64, 9>(1)};
  }
};

/// The note for a result that leaves out values on boundary faces.
inline constexpr const char* BoundaryNote =
    "faces and edges that bound other cells are left out, unless only they have the field; "
    "extract-block or surface picks them";

}  // namespace vizlet::measure
