#include "Derive.h"

namespace vizlet::derive {
namespace {

struct Length : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);

  /// How often each component's square counts: twice for a shear that is stored once.
  Vec<Float64, 9> Weights;

  VIZLET_EXEC void operator()(const AnyVec& value, Float64& length) const {
    for (Id i = 0; const Float64 component : value) length += Weights[i++] * (component * component);
    length = Sqrt(length);
  }
};

cont::DataSet AddLengths(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const cont::Field field = arguments.GetField("field", input);
  const auto lengths = cont::WriteAs<Float64>(field);
  cont::Invoker{}(Length{{}, cont::WeighSquares(field)}, cont::ReadAs<AnyVec>(field), lengths);
  return WithResult(input, arguments, field.GetAssociation(), lengths);
}

}  // namespace

plugin::Filter MagnitudeFilter() {
  return {
      .Name = "magnitude",
      .Summary =
          "Adds the length of a vector, or the root of the sum of the squares of a tensor's nine entries.",
      .Parameters = {VectorFieldParameter("The vector or tensor."), NameParameter("magnitude")},
      .Run = AddLengths,
      .GhostLayers = 0,
      .Keywords = {"norm", "length", "speed"},
      .OnEachSlab = plugin::SlabResult::SameGrid};
}

}  // namespace vizlet::derive
