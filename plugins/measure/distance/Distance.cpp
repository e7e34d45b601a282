#include "Measure.h"

namespace vizlet::measure {
namespace {

struct FindDistance : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, ExecObject other, FieldOut distance);

  VIZLET_EXEC void operator()(const Vec3f_64& point, const exec::ClosestPointLocator& other,
                              Float64& distance) const {
    distance = other.Find(point).Distance;
  }
};

cont::DataTree AddDistances(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const std::string& name = arguments.GetText("name");
  if (name.empty()) throw cont::ErrorUsage("the new field's name is empty; give one with name=NAME");
  const cont::ClosestPointLocator other(arguments.GetInput("to"));
  if (other.IsEmpty()) {
    throw cont::ErrorFilterExecution(
        "to=" + arguments.GetText("to") +
        " has nothing to measure to; it takes visible cells, points, or a table with the columns x, y and z");
  }
  return input.MapLeaves([&](cont::DataSet block) {
    if (block.GetNumberOfCoordinateSystems() == 0) return block;
    cont::ArrayHandle<Float64> distances;
    cont::Invoker{}(FindDistance{}, block.GetCoordinateSystem().GetPoints(), other, distances);
    block.AddPointField(name, distances);
    return block;
  });
}

}  // namespace

plugin::Filter DistanceFilter() {
  return {.Name = "distance",
          .Summary =
              "Adds each point's distance to the nearest place on another mesh, which is 0 inside a solid.",
          .Parameters = {plugin::InputParameter("to", "The other mesh, point cloud or table of places."),
                         plugin::TextParameter("name", "distance", "The name of the new field.")},
          .RunOnTree = AddDistances,
          .GhostLayers = 0,
          .NeedsMesh = true,
          .Keywords = {"gap", "clearance", "wall distance"}};
}

}  // namespace vizlet::measure
