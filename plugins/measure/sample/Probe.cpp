#include "Measure.h"
#include "sample/Sampling.h"

namespace vizlet::measure {
namespace {

/// The table of the one place, in data that has these bounds.
cont::DataSet MakeProbeTable(const Bounds& bounds, const plugin::Arguments& arguments) {
  Vec3f_64 middle(0);
  for (IdComponent axis = 0; axis < 3 && bounds.IsNonEmpty(); ++axis)
    middle[axis] = arguments.HoldThroughTime(std::string{"xyz"[axis]}, bounds.Center()[axis]);
  cont::DataSet table;
  AddPlaceColumns(
      cont::make_ArrayHandle({arguments.IsGiven("point") ? arguments.GetVector("point") : middle}), table);
  return table;
}

cont::DataTree Probe(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const cont::DataSet table = MakeProbeTable(comm::AllReduce(input.GetBounds(), std::plus()), arguments);
  return Sampling(input, arguments).AddColumns(table);
}

cont::DataTree ProbeSlabs(const plugin::Slabs& input, const plugin::Arguments& arguments) {
  return AddColumnsOfSlabs(MakeProbeTable(input.GetBounds(), arguments), input, arguments);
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
      .NeedsMesh = true,
      .Needs = NeedsSampledFields,
      .Keywords = {"probe location", "point value", "monitor"},
      .RunOnSlabs = ProbeSlabs};
}

}  // namespace vizlet::measure
