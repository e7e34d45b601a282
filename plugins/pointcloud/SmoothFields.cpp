#include <vizlet/cont/array/ArrayHandleAnyNumbers.h>
#include <vizlet/core/Math.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

#include "Neighbours.h"

namespace vizlet::pointcloud {
namespace {

struct Mean : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, Neighbours, WholeArrayIn values, WholeArrayOut means);

  Id Components;
  bool Rounds;

  VIZLET_EXEC void operator()(Id point, const auto& neighbours, const auto& values, const auto& means) const {
    for (Id component = 0; component < Components; ++component) {
      Float64 sum = values.Get(point * Components + component);
      for (IdComponent i = 0; i < neighbours.GetNumberOfComponents(); ++i)
        sum += values.Get(neighbours[i] * Components + component);
      const Float64 mean = sum / (neighbours.GetNumberOfComponents() + 1);
      means.Set(point * Components + component, Rounds ? Round(mean) : mean);
    }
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
    const IdComponent components = field.GetNumberOfComponents();
    const auto means = cont::AllocateArrayHandle<Float64>(field.GetNumberOfValues() * components);
    cont::Invoker{}(Mean{{}, components, !cont::IsFloatingPoint(type)},
                    cont::ArrayHandleIndex(input.GetNumberOfPoints()), neighbours,
                    cont::ArrayHandleAnyNumbers(field.GetData()), means);
    output.AddField(field.WithData(
        cont::UnknownArrayHandle(cont::ScalarType::Float64, components, means.GetStorage().GetBuffer())
            .ConvertTo(type)));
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
