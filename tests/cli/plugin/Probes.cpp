// Filters through which the tests of both programs see what a filter is given, and make one misbehave.
#include <csignal>

#include <unistd.h>

#include <vizlet/plugin/Plugin.h>

namespace {

using namespace vizlet;
using namespace vizlet::plugin;

/// Writes the number in the C library's locale.
cont::DataSet Echo(const cont::DataSet& input, const Arguments& arguments) {
  arguments.Note("text is [" + arguments.GetText("text") + "], number is " +
                 std::to_string(arguments.GetNumber("number")));
  return input;
}

cont::DataSet Misbehave(const cont::DataSet& input, const Arguments& arguments) {
  const std::string& how = arguments.GetText("how");
  if (how == "throw") throw cont::ErrorFilterExecution("it was asked to fail");
  if (how == "abort") std::abort();
  std::raise(how == "interrupt" ? SIGINT : SIGSEGV);
  return input;
}

/// Takes long enough for progress to be shown.
cont::DataSet Dawdle(const cont::DataSet& input, const Arguments&) {
  usleep(700000);
  return input;
}

/// A unit square or cube of cells, with `x` at its points and a constant.
cont::DataTree Block(const Arguments& arguments) {
  const Id side = arguments.GetInteger("side");
  const Id3 size(side, side, arguments.GetFlag("flat") ? 1 : side);
  const Vec3f spacing(1 / static_cast<Float32>(side - 1));
  cont::DataSet block(cont::UnknownCellSet(cont::GridExtent{size}), {"points", size, Vec3f(0), spacing});
  std::vector<Float64> x;
  for (Id i = 0; i < block.GetNumberOfPoints(); ++i)
    x.push_back(static_cast<Float64>(i % side) / static_cast<Float64>(side - 1));
  block.AddPointField("constant", std::vector<Float64>(x.size(), 7));
  block.AddPointField("x", x);
  return block;
}

cont::DataSet Empty(const cont::DataSet&, const Arguments& arguments) {
  arguments.Note("<b>nothing</b> is left");
  return {cont::CellSetExplicit<>(), {}};
}

}  // namespace

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter({.Name = "echo",
                    .Summary = "Has a parameter of every kind.",
                    .Parameters = {NumberParameter("number", 1.5, "A number.", {-10, 10}),
                                   IntegerParameter("integer", 3, "An integer.", {0, 8}),
                                   FlagParameter("flag", false, "A flag."),
                                   ChoiceParameter("choice", {"first", "second"}, "A choice."),
                                   TextParameter("text", "plain", "A text."),
                                   VectorParameter("vector", {1, 2, 3}, "A vector."),
                                   FieldParameter("field", FieldFit::PointScalar(), "A field."),
                                   LevelsParameter("levels", "field", "Values of the field."),
                                   PlaneParameter("plane", "A plane."), BoxParameter("box", "A box."),
                                   SphereParameter("sphere", "A sphere."), LineParameter("line", "A line."),
                                   FileParameter("file", "A file."), InputParameter("other", "More data.")},
                    .Run = Echo});
  plugin.AddFilter(
      {.Name = "either",
       .Summary = "Has parameters that depend on a choice, and an optional field.",
       .Parameters = {ChoiceParameter("by", {"field", "sphere"}, "A choice."),
                      OnlyFor("by", {"field"}, FieldParameter("field", FieldFit::PointScalar(), "A field.")),
                      OnlyFor("by", {"sphere"}, SphereParameter("sphere", "A sphere.")),
                      FieldParameter("weight", {.IsOptional = true}, "Another field.")},
       .Run = [](const cont::DataSet& input, const Arguments&) { return input; }});
  plugin.AddFilter({.Name = "misbehave",
                    .Summary = "Fails.",
                    .Parameters = {ChoiceParameter("how", {"throw", "crash", "abort", "interrupt"}, "How.")},
                    .Run = Misbehave});
  plugin.AddFilter({.Name = "dawdle", .Summary = "Waits.", .Run = Dawdle});
  plugin.AddFilter({.Name = "discard", .Summary = "Keeps nothing.", .Run = Empty});
  plugin.AddFilter({.Name = "block",
                    .Summary = "Makes a grid.",
                    .Parameters = {IntegerParameter("side", 3, "Points to a side.", {2, 100}),
                                   FlagParameter("flat", false, "Make a square.")},
                    .Generate = Block});
  // Files that end the process which reads them, as the kernel does when memory runs out.
  plugin.AddFormat(
      {.Name = "deadly", .Summary = "Kills.", .Extensions = {".deadly"}, .Open = [](const std::string&) {
         std::raise(SIGKILL);
         return cont::TimeSeries();
       }});
}
