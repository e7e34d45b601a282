// How far each point is from a second mesh: -f gap to=housing.stl
#include <vizlet/vizlet.h>
using namespace vizlet;

struct Gap : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, ExecObject other, FieldOut gap);
  VIZLET_EXEC void operator()(const Vec3f_64& point, const auto& other, Float64& gap) const {
    gap = other.Find(point).Distance;  // The answer also has the nearest Place, and its Cell.
  }
};

cont::DataTree AddGaps(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const cont::ClosestPointLocator other(arguments.GetInput("to"));  // Built once for all the blocks.
  return input.MapLeaves([&](cont::DataSet block) {
    if (block.IsTable()) return block;
    cont::ArrayHandle<Float64> gaps;
    cont::Invoker{}(Gap{}, block.GetCoordinateSystem().GetPoints(), other, gaps);
    block.AddPointField("gap", gaps);
    return block;
  });
}

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter({.Name = "gap",
                    .Summary = "Adds each point's distance to another mesh.",
                    .Parameters = {plugin::InputParameter("to", "The other mesh.")},
                    .RunOnTree = AddGaps,
                    .GhostLayers = 0,
                    .NeedsMesh = true});
}
