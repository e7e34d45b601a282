#include <vizlet/comm/Ranks.h>

#include "sample/Sample.h"
#include "sample/Sampling.h"

namespace vizlet::measure {
namespace {

cont::DataTree Probe(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const Bounds bounds = comm::AllReduce(input.GetBounds(), std::plus());
  const Vec3f_64 middle = bounds.IsNonEmpty() ? bounds.Center() : Vec3f_64(0);
  cont::DataSet table;
  AddPlaceColumns(
      cont::make_ArrayHandle({arguments.IsGiven("point") ? arguments.GetVector("point") : middle}), table);
  return Sampling(input, arguments).AddColumns(table);
}

}  // namespace

plugin::Filter ProbeFilter() {
  return {
      .Name = "probe",
      .Summary =
          "Reads every field at one place, as a one-row table whose column \"valid\" is 0 outside the mesh.",
      .Parameters = {{"point", plugin::ParameterKind::Vector,
                      "The place; by default the middle of the data."},
                     ToleranceParameter()},
      .RunOnTree = Probe,
      .GhostLayers = 0,
      .NeedsMesh = true};
}

}  // namespace vizlet::measure
