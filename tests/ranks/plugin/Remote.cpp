// Filters that call on other ranks, reach across seams, and fail on one rank.
#include <csignal>
#include <numeric>

#include <unistd.h>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/Rpc.h>
#include <vizlet/plugin/Plugin.h>
#include <vizlet/worklet/Average.h>

namespace {

using namespace vizlet;

std::string Shout(const std::string& word) { return word + " from rank " + std::to_string(comm::GetRank()); }

/// Has the last rank add up each column of a matrix, answer a word, and throw.
cont::DataTree CallLast(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const int last = comm::GetNumberOfRanks() - 1;
  const float matrix[3][2] = {{1, 2}, {10, 20}, {100, 200}};
  std::string told;
  for (int column = 0; column < 2; ++column) {
    const auto add = [](const view<float>& values) {
      return std::accumulate(values.begin(), values.end(), 0.F);
    };
    const auto values = make_view(3, [&](view_emitter<float> out) {
      for (const auto& row : matrix) out(row[column]);
    });
    told += std::to_string(static_cast<int>(rpc(last, add, values).get())) + ", ";
  }
  try {
    rpc(last, [] { throw cont::ErrorFile("no disk"); }).get();
  } catch (const cont::ErrorFile& error) {
    told += error.GetMessage() + ", ";
  }
  arguments.Note(told + rpc(last, Shout, "hello").get());
  return input;
}

/// Averages a field onto the cells and back, twice.
cont::DataSet Blur(cont::DataSet mesh, const plugin::Arguments& arguments) {
  cont::Field field = arguments.GetField("field", mesh);
  for (int pass = 0; pass < 2; ++pass)
    field = worklet::AverageOntoPoints(worklet::AverageOntoCells(field, mesh), mesh);
  mesh.AddField(field);
  return mesh;
}

cont::DataTree Fail(const cont::DataTree& input, const plugin::Arguments& arguments) {
  if (comm::GetRank() != arguments.GetInteger("rank")) {
    while (arguments.GetFlag("others-busy")) sleep(1);
    return input;
  }
  const std::string& how = arguments.GetText("how");
  if (how != "throw") std::raise(how == "kill" ? SIGKILL : SIGSEGV);
  throw cont::ErrorFilterExecution("it was asked to fail");
}

}  // namespace

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter(
      {.Name = "call-last", .Summary = "Calls the last rank.", .RunOnTree = CallLast, .GhostLayers = 0});
  plugin.AddFilter(
      {.Name = "blur",
       .Summary = "Reaches two layers far.",
       .Parameters = {plugin::FieldParameter("field", plugin::FieldFit::PointScalar(), "A field.")},
       .Run = Blur,
       .GhostLayers = 2});
  plugin.AddFilter(
      {.Name = "fail",
       .Summary = "Fails on one rank.",
       .Parameters = {plugin::IntegerParameter("rank", 0, "Which.", {0, 100}),
                      plugin::ChoiceParameter("how", {"throw", "crash", "kill"}, "How."),
                      plugin::FlagParameter("others-busy", false, "Whether the others never finish.")},
       .RunOnTree = Fail,
       .GhostLayers = 0});
}
