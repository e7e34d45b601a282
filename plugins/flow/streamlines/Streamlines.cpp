#include "Flow.h"
#include "streamlines/Steps.h"

namespace vizlet::flow {
namespace {

/// Solvers leave rounding noise in walls and obstacles, which would give lines of absurd times.
Float64 GetLeastSpeed(const plugin::Arguments& arguments) {
  if (const Float64 given = arguments.GetNumber("min-speed"); given > 0) return given;
  const Range range = arguments.GetFieldRange("field");
  return range.IsNonEmpty() ? 1e-12 * Max(-range.Min, range.Max) : 0;
}

Limits ReadLimits(const Input& input, const plugin::Arguments& arguments) {
  Float64 length = arguments.GetNumber("length");
  if (length == 0 && input.GetDiagonal() > 0)
    length = arguments.HoldThroughTime("length", 4 * input.GetDiagonal());
  const Float64 time = arguments.GetNumber("time");
  return {length,
          time > 0 ? time : Infinity64(),
          arguments.GetInteger("steps"),
          GetLeastSpeed(arguments),
          arguments.GetNumber("step"),
          arguments.GetNumber("tolerance")};
}

cont::DataTree Streamlines(const cont::DataTree& tree, const plugin::Arguments& arguments) {
  const Input input(tree, arguments, {"field"});
  const IdComponent dimension =
      comm::AllReduce(cont::GetHighestDimension(input.GetMeshes()), std::ranges::max);
  if (dimension < 2 && input.GetBounds().IsNonEmpty()) {
    throw cont::ErrorFilterExecution(
        "a volume or a surface is needed, but the input has only lines or points; glyphs show the vectors on "
        "those");
  }
  const Domain domain = MakeDomain(input, arguments, dimension);
  const std::vector<Vec3f_64> seeds = PlaceSeeds(input, domain, arguments);

  const std::string& direction = arguments.GetText("direction");
  const auto senses =
      direction == "both" ? std::vector<Id>{1, -1} : std::vector<Id>{direction == "forward" ? 1 : -1};
  const Tracks tracks = Trace(domain, seeds, senses, ReadLimits(input, arguments));
  const cont::DataSet lines = JoinTracks(domain.Sampler, tracks, std::ssize(seeds));

  if (comm::GetRank() == 0 && lines.GetNumberOfCells() == 0 && dimension >= 2)
    arguments.Note("there are no lines: every seed is outside the mesh, or where nothing flows");
  return lines;
}

}  // namespace

plugin::Filter StreamlinesFilter() {
  using plugin::OnlyFor;
  const Range positive(0, Infinity64());
  return {
      .Name = "streamlines",
      .Summary =
          "Follows a vector field from seeds, through volumes or along surfaces, and gives a line for each.",
      .Parameters =
          {plugin::FieldParameter("field", {cont::Field::Association::Points, {2, 3}}, "The velocity."),
           plugin::ChoiceParameter("from", {"everywhere", "line", "sphere", "input"},
                                   "Where the seeds are: all over the mesh, on a line, in a sphere, or at "
                                   "another input's points."),
           OnlyFor("from", {"line"}, plugin::LineParameter("line", "The line of seeds.")),
           OnlyFor("from", {"sphere"}, plugin::SphereParameter("sphere", "The sphere that holds the seeds.")),
           OnlyFor("from", {"input"},
                   plugin::InputParameter("seeds", "A mesh, or a table with the columns x, y and z.")),
           OnlyFor("from", {"everywhere", "line", "sphere"},
                   plugin::IntegerParameter("count", 50, "The number of seeds.", {1, Infinity64()})),
           plugin::ChoiceParameter("direction", {"both", "forward", "backward"},
                                   "Whether to go with the flow, against it, or both."),
           plugin::NumberParameter("length", 0,
                                   "The longest way in each direction; 0 is four times the data's diagonal.",
                                   positive),
           plugin::NumberParameter("time", 0, "The longest time in each direction; 0 is no limit.", positive),
           plugin::IntegerParameter("steps", 10000, "The most steps in each direction.", {1, Infinity64()}),
           plugin::NumberParameter(
               "min-speed", 0,
               "A line ends where the speed falls to this; 0 is 1e-12 of the largest component.", positive),
           plugin::NumberParameter("step", 0.5, "The longest step, in lengths of the cell.", {0.001, 10}),
           plugin::NumberParameter("tolerance", 1e-4,
                                   "The error that a step may have, in lengths of the cell.", {1e-12, 1})},
      .RunOnTree = Streamlines,
      .GhostLayers = 1,
      .NeedsMesh = true};
}

}  // namespace vizlet::flow
