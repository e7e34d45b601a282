#include "Measure.h"
#include "sample/Sampling.h"

namespace vizlet::measure {
namespace {

/// The table of the places along the line.
cont::DataSet MakeLineTable(const plugin::Arguments& arguments) {
  const plugin::Line line = arguments.GetLine("line");
  const Id count = arguments.GetInteger("count");
  if (line.Start == line.End && arguments.IsGiven("line"))
    throw cont::ErrorUsage("start and end are the same place; move one of them, or use probe");
  cont::CheckFitsInMemory(80 * static_cast<Float64>(count),
                          "a line of " + std::to_string(count) + " samples");

  const auto share = [count](Id i) { return static_cast<Float64>(i) / static_cast<Float64>(count - 1); };
  const auto distance = [=](Id i) { return Magnitude(line.End - line.Start) * share(i); };
  const auto place = [=](Id i) {
    return i == count - 1 ? line.End : line.Start + (line.End - line.Start) * share(i);
  };
  cont::DataSet table;
  table.AddField("distance", cont::Field::Association::WholeDataSet,
                 cont::Snapshot(cont::make_ArrayHandleImplicit(distance, count)));
  AddPlaceColumns(cont::Snapshot(cont::make_ArrayHandleImplicit(place, count)), table);
  return table;
}

cont::DataTree SampleLine(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const cont::DataSet table = MakeLineTable(arguments);
  return Sampling(input, arguments).AddColumns(table);
}

cont::DataTree SampleLineOfSlabs(const plugin::Slabs& input, const plugin::Arguments& arguments) {
  return AddColumnsOfSlabs(MakeLineTable(arguments), input, arguments);
}

}  // namespace

plugin::Filter SampleLineFilter() {
  return {.Name = "sample-line",
          .Summary =
              "Reads every field along a line, as a table by \"distance\" whose column \"valid\" is 0 "
              "outside the mesh.",
          .Parameters = {plugin::LineParameter("line", "The line to sample."),
                         plugin::IntegerParameter("count", 201, "The number of samples, both ends included.",
                                                  {2, Infinity64()}),
                         ToleranceParameter()},
          .RunOnTree = SampleLine,
          .GhostLayers = 0,
          .NeedsMesh = true,
          .Needs = NeedsSampledFields,
          .Keywords = {"plot over line", "profile", "line plot", "path plot"},
          .RunOnSlabs = SampleLineOfSlabs};
}

}  // namespace vizlet::measure
