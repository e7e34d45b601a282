#include "Flow.h"
#include "streamlines/Steps.h"

namespace vizlet::flow {
namespace {

/// Solvers leave rounding noise in walls and obstacles, which would give lines of absurd times.
Float64 FindLeastSpeed(const plugin::Arguments& arguments) {
  const Range range = arguments.GetFieldRange("field");
  return range.IsNonEmpty() ? 1e-12 * Max(-range.Min, range.Max) : 0;
}

cont::DataTree Streamlines(const cont::DataTree& tree, const plugin::Arguments& arguments) {
  const std::string& direction = arguments.GetText("direction");
  const auto senses =
      direction == "both" ? std::vector<Id>{1, -1} : std::vector<Id>{direction == "forward" ? 1 : -1};
  return TraceSteadyFlow(tree, arguments, senses, arguments.GetNumber("length"),
                         arguments.GetNumber("min-speed"));
}

}  // namespace

Limits ReadLimits(const plugin::Arguments& arguments) {
  const Float64 time = arguments.GetNumber("time");
  return {Infinity64(),
          time > 0 ? time : Infinity64(),
          arguments.GetInteger("steps"),
          0,
          arguments.GetNumber("step"),
          arguments.GetNumber("tolerance")};
}

cont::DataSet TraceSteadyFlow(const cont::DataTree& tree, const plugin::Arguments& arguments,
                              const std::vector<Id>& senses, Float64 length, Float64 leastSpeed) {
  const Input input(tree, arguments, {"field"});
  const Domain domain = MakeDomain(input, arguments);
  const std::vector<Vec3f_64> seeds = PlaceSeeds(input, domain, arguments);
  Limits limits = ReadLimits(arguments);
  limits.Length = length == 0 && input.GetDiagonal() > 0
                      ? arguments.HoldThroughTime("length", 4 * input.GetDiagonal())
                      : length;
  limits.LeastSpeed = leastSpeed > 0 ? leastSpeed : FindLeastSpeed(arguments);

  const Tracks tracks = Trace(domain, seeds, senses, limits);
  const cont::DataSet samples = MakeSamples(
      domain, tracks.Places, cont::SampleFields(domain.Sampler, {"points", tracks.Places}).Fields);
  cont::DataSet lines = JoinTracks(samples, tracks.Footprints, tracks.Ends, std::ssize(seeds));
  if (comm::GetRank() == 0 && lines.GetNumberOfCells() == 0 && input.GetBounds().IsNonEmpty())
    arguments.Note("there are no lines: every seed is outside the mesh, or where nothing flows");
  return lines;
}

plugin::ParameterList ListTracingParameters(const plugin::ParameterList& own) {
  using plugin::OnlyFor;
  plugin::ParameterList all{
      plugin::FieldParameter("field", {cont::Field::Association::Points, {2, 3}}, "The velocity."),
      plugin::ChoiceParameter("from", {"everywhere", "line", "sphere", "input"},
                              "Where the seeds are: all over the mesh, on a line, in a sphere, or on "
                              "another input, such as a slice or a patch."),
      OnlyFor("from", {"line"}, plugin::LineParameter("line", "The line of seeds.")),
      OnlyFor("from", {"sphere"}, plugin::SphereParameter("sphere", "The sphere that holds the seeds.")),
      OnlyFor("from", {"input"},
              plugin::InputParameter("seeds", "A mesh, or a table with the columns x, y and z.")),

      plugin::IntegerParameter("count", 0, "The number of seeds; 0 is 50, or every point of another input.",
                               {0, Infinity64()})};
  all.insert(all.end(), own.begin(), own.end());
  all.push_back(
      plugin::NumberParameter("step", 0.5, "The longest step, in lengths of the cell.", {0.001, 10}));
  all.push_back(plugin::NumberParameter(
      "tolerance", 1e-4, "The error that a step may have, in lengths of the cell.", {1e-12, 1}));
  return all;
}

plugin::Filter StreamlinesFilter() {
  const Range positive(0, Infinity64());
  return {
      .Name = "streamlines",
      .Summary =
          "Follows a vector field from seeds, through volumes or along surfaces, and gives a line for each.",
      .Parameters = ListTracingParameters(
          {plugin::ChoiceParameter("direction", {"both", "forward", "backward"},
                                   "Whether to go with the flow, against it, or both."),
           plugin::NumberParameter("length", 0,
                                   "The longest way in each direction; 0 is four times the data's diagonal.",
                                   positive),
           plugin::NumberParameter("time", 0, "The longest time in each direction; 0 is no limit.", positive),
           plugin::IntegerParameter("steps", 10000, "The most steps in each direction.", {1, Infinity64()}),
           plugin::NumberParameter(
               "min-speed", 0,
               "A line ends where the speed falls to this; 0 is 1e-12 of the largest component.", positive)}),
      .RunOnTree = Streamlines,
      .GhostLayers = 1,
      .NeedsMesh = true,
      .Keywords = {"stream tracer", "flow lines", "particle trace"}};
}

}  // namespace vizlet::flow
