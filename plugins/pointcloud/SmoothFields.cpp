#include "Neighbours.h"

namespace vizlet::pointcloud {
namespace {

struct Mean : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, Neighbours, FieldOut);
  using ExecutionSignature = void(_1, ValuesAt<_1, _2>, _3);

  bool Rounds;

  VIZLET_EXEC void operator()(const AnyVec& own, const auto& around, AnyVecOut& mean) const {
    mean = (own + ReduceSum(around)) / (around.GetNumberOfComponents() + 1);
    if (Rounds) mean = Round(mean);
  }
};

cont::DataSet Smooth(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const plugin::IndexLists neighbours = arguments.BuildTag<Neighbours>(input);
  cont::DataSet output = input;
  for (const cont::Field& field : input.GetFields()) {
    const cont::ScalarType type = field.GetComponentType();
    // A 64-bit integer would lose digits on its way through a double.
    if (!field.IsPointField() || field.HoldsLabels() || type == cont::ScalarType::Int64 ||
        type == cont::ScalarType::UInt64)
      continue;
    const auto means = cont::WriteAs<AnyVec>(field);
    cont::Invoker{}(Mean{{}, !cont::IsFloatingPoint(type)}, cont::ReadAs<AnyVec>(field), neighbours, means);
    output.AddField(field.WithData(cont::UnknownArrayHandle(means).ConvertTo(type)));
  }
  return output;
}

}  // namespace

void AddSmoothFields(plugin::Plugin& plugin) {
  plugin.AddFilter({.Name = "smooth-fields",
                    .Summary = "Averages each point field, but for labels and 64-bit integers, over every "
                               "point and its neighbours.",
                    .Parameters = {NeighbourCount()},
                    .Run = Smooth,
                    .GhostLayers = plugin::AllLayers});
}

}  // namespace vizlet::pointcloud
