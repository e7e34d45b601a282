// Filters round the manual's fragments, which are the included files.
using namespace vizlet;

struct Unit : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);
#include "unit.inc"
};

cont::DataSet AddUnit(cont::DataSet output, const plugin::Arguments&) {
  const cont::Field field = output.GetField("heat");
#include "addunit.inc"
  return output;
}

cont::DataSet Finish(const cont::DataSet& input, const plugin::Arguments&) {
  using quarters::Quarters;
  const cont::ArrayHandle<Id> untouched;
#include "finish.inc"
}

#include "lift.inc"

struct Prism : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint top, MeshOut);
  using ExecutionSignature = void(PointIndices, _2, _3);
  void operator()(const auto& ids, const auto& top, auto& mesh) const {
    mesh.AddCell(CELL_SHAPE_WEDGE, 6, [&](IdComponent i) -> Id { return i < 3 ? ids[i] : top[i - 3]; });
  }
};

cont::DataSet Extrude(const cont::DataSet& input, const plugin::Arguments&) {
  const cont::NewMesh mesh(input);
  const cont::ArrayHandle<Id> top;
  cont::Invoker{}(Lift{}, input.GetCoordinateSystem().GetPoints(), mesh, top);
  cont::Invoker{}(Prism{}, input.GetCellSet(), top, mesh);
  return mesh.Finish();
}

struct Split : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, ExecObject, MeshOut);
  using ExecutionSignature = void(InputIndex, _2, _3);
#include "split.inc"
};

cont::DataSet SplitCells(const cont::DataSet& input, const plugin::Arguments&) {
  const cont::NewMesh mesh(input);
  cont::Invoker{}(Split{}, input.GetCellSet(), cont::CellParts(input), mesh);
  return mesh.Finish();
}

cont::DataSet Move(cont::DataSet mesh, const plugin::Arguments&) {
  const auto moved = cont::make_ArrayHandle<Vec3f_64>({{0, 0, 1}, {3, 0, 1}, {0, 4, 1}});
#include "move.inc"
  return mesh;
}

class Blur : public filter::Filter {
  cont::DataSet DoExecute(const cont::DataSet& input) override {
    return CreateResultFieldPoint(input, "blurred", GetFieldFromDataSet(input).GetData());
  }
};

namespace ported {
#include "ported.inc"
}

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter({.Name = "unit", .Summary = "Scales to length 1.", .Run = AddUnit});
  plugin.AddFilter({.Name = "finish", .Summary = "Quarters triangles.", .Run = Finish});
  plugin.AddFilter({.Name = "lift", .Summary = "Extrudes triangles.", .Run = Extrude});
  plugin.AddFilter({.Name = "split", .Summary = "Splits solids.", .Run = SplitCells});
  plugin.AddFilter({.Name = "move", .Summary = "Moves a triangle.", .Run = Move});
  ported::Register(plugin);
}
