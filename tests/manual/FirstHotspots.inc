// The example `hotspots` of release 0.1's manual, which must keep working. Only its name differs.
#include <vizlet/vizlet.h>
using namespace vizlet;

struct Pick : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn value, FieldIn point, EmitOut points, EmitOut sources);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4);

  Float64 Least;

  VIZLET_EXEC void operator()(Id index, Float64 value, const Vec3f_64& point, auto& points, auto& sources) const {
    if (value >= Least) {
      points(point);
      sources(index);
    }
  }
};

cont::DataSet HotSpots(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const cont::ArrayHandleAnyNumbers values(arguments.GetField("field", input).GetData());
  cont::ArrayHandle<Vec3f_64> points;
  cont::ArrayHandle<Id> sources;
  cont::Invoker{}(Pick{{}, arguments.GetNumber("least")}, values, input.GetCoordinateSystem().GetPoints(), points, sources);

  const Id count = points.GetNumberOfValues();
  cont::CellSetSingleType<> vertices;
  vertices.Fill(count, CELL_SHAPE_VERTEX, 1, cont::ArrayHandleIndex(count));
  cont::DataSet output(vertices, {"points", points});
  cont::MapPointFields(input, sources, output);
  return output;
}

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter({.Name = "first-hotspots",
                    .Summary = "The points where a field is high.",
                    .Parameters = {plugin::FieldParameter("field", plugin::FieldFit::PointScalar(), "The field to look at."),
                                   plugin::LevelParameter("least", "field", "The lowest value that is kept.")},
                    .Run = HotSpots});
}
