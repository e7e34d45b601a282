#include <vizlet/cont/Components.h>
#include <vizlet/vizlet.h>

#include "Derive.h"

namespace vizlet::derive {
namespace {

struct Length : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn index, WholeArrayIn values, FieldOut length);
  using ExecutionSignature = _3(_1, _2);

  IdComponent Components;
  /// How often each component's square counts: twice for a shear that is stored once.
  Vec<Float64, 9> Weights;

  VIZLET_EXEC Float64 operator()(Id index, const auto& values) const {
    Float64 sum = 0;
    for (IdComponent i = 0; i < Components; ++i)
      sum += Weights[i] * MagnitudeSquared(values.Get(index * Components + i));
    return Sqrt(sum);
  }
};

cont::DataSet AddLengths(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const std::string name = GetResultName(arguments);
  const cont::Field field = arguments.GetField("field", input);
  const cont::ArrayHandleAnyFloats lengths(field.GetComponentType(), field.GetNumberOfValues());
  cont::Invoker{}(Length{{}, field.GetNumberOfComponents(), cont::WeighSquares(field)},
                  cont::ArrayHandleIndex(field.GetNumberOfValues()),
                  cont::ArrayHandleAnyNumbers(field.GetData()), lengths);
  return WithResult(input, name, field.GetAssociation(), lengths);
}

}  // namespace

plugin::Filter MagnitudeFilter() {
  return {
      .Name = "magnitude",
      .Summary =
          "Adds the length of a vector, or the root of the sum of the squares of a tensor's nine entries.",
      .Parameters = {VectorFieldParameter("The vector or tensor."), NameParameter("magnitude")},
      .Run = AddLengths,
      .GhostLayers = 0};
}

}  // namespace vizlet::derive
