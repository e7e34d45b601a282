// Filters that call on other ranks, reach across seams, and fail on one rank.
#include <csignal>
#include <numeric>

#include <unistd.h>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/Rpc.h>
#include <vizlet/vizlet.h>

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

struct OwnIndex : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);
  using ExecutionSignature = _2(InputIndex);
  Id operator()(Id index) const { return index; }
};

struct CornerIndex : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldOutCell);
  using ExecutionSignature = _2(PointIndices);
  Float64 operator()(const auto& points) const { return static_cast<Float64>(points[0]); }
};

struct CountAll : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, WholeCellSetIn<>, FieldOut);
  using ExecutionSignature = _3(_2);
  Float64 operator()(const auto& cells) const { return static_cast<Float64>(cells.GetNumberOfElements()); }
};

struct LayerIndex : worklet::WorkletPointNeighborhood {
  using ControlSignature = void(CellSetIn, FieldOut);
  using ExecutionSignature = _2(Boundary);
  Id operator()(const exec::BoundaryState& boundary) const { return boundary.IJK[2]; }
};

struct CountCells : worklet::WorkletVisitPointsWithCells {
  using ControlSignature = void(CellSetIn, FieldInCell, FieldOutPoint);
  using ExecutionSignature = _3(CellCount, _2);
  Float64 operator()(IdComponent count, const auto& values) const { return count + values[count - 1]; }
};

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
      {.Name = "plain-blur",
       .Summary = "Reaches two layers far, and does not say so.",
       .Parameters = {plugin::FieldParameter("field", plugin::FieldFit::PointScalar(), "A field.")},
       .Run = Blur});
  plugin.AddWorklet<OwnIndex>({.Name = "own-index", .Summary = "Numbers the values."});
  plugin.AddWorklet<CornerIndex>({.Name = "corner-index", .Summary = "Gives each cell's first point."});
  plugin.AddWorklet<CountAll>({.Name = "count-all", .Summary = "Counts all the cells."});
  plugin.AddWorklet<LayerIndex>({.Name = "layer-index", .Summary = "Numbers a grid's layers."});
  plugin.AddWorklet<CountCells>({.Name = "cell-count", .Summary = "Counts the cells at each point."});
  plugin.AddFilter(
      {.Name = "fail",
       .Summary = "Fails on one rank.",
       .Parameters = {plugin::IntegerParameter("rank", 0, "Which.", {0, 100}),
                      plugin::ChoiceParameter("how", {"throw", "crash", "kill"}, "How."),
                      plugin::FlagParameter("others-busy", false, "Whether the others never finish.")},
       .RunOnTree = Fail,
       .GhostLayers = 0});
}
