// A source, a shared tag, a tag of its own, a registered worklet and a count-then-emit filter.
#include <vizlet/vizlet.h>

using namespace vizlet;

cont::DataTree MakeRuler(const plugin::Arguments& arguments) {
  const Id count = arguments.GetInteger("marks");
  cont::DataSet ruler = cont::DataSetBuilderUniform::Create(count);
  std::vector<Float64> squares;
  for (Id i = 0; i < count; ++i) squares.push_back(static_cast<Float64>(i * i));
  ruler.AddPointField("square", squares);
  return ruler;
}

plugin::TagValue FindMiddle(const cont::DataSet& input, const plugin::Arguments&) {
  return plugin::TagValue::OfStruct(input.GetCoordinateSystem().GetBounds().Center());
}

struct MiddleIn : plugin::SharedStructIn<Vec3f_64> {
  static constexpr plugin::TagName Name{"kept-middle", 1};
};

struct FetchTagNext {};

template <typename Portal>
struct exec::arg::Fetch<FetchTagNext, exec::arg::AspectTagDefault, Portal> : FetchLoadOnly {
  VIZLET_EXEC auto Load(const auto& indices, const Portal& portal) const {
    return portal.Get((indices.GetInputIndex() + 1) % portal.GetNumberOfValues());
  }
};

struct Shift : worklet::WorkletMapField {
  struct NextIn : FieldIn {
    using FetchTag = FetchTagNext;
  };
  using ControlSignature = void(NextIn, MiddleIn, FieldOut);

  Float64 Gain;

  VIZLET_EXEC void operator()(Float64 next, const Vec3f_64& middle, Float64& result) const {
    result = Gain * next + middle[0];
  }
};

struct Pick : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn value, FieldIn point, EmitOut points, EmitOut sources);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4);

  Float64 Least;

  VIZLET_EXEC void operator()(Id index, Float64 value, const Vec3f_64& point, auto& points,
                              auto& sources) const {
    if (value < Least) return;
    points(point);
    sources(index);
  }
};

cont::DataSet KeepHigh(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const cont::ArrayHandleAnyNumbers values(arguments.GetField("field", input).GetData());
  cont::ArrayHandle<Vec3f_64> points;
  cont::ArrayHandle<Id> sources;
  cont::Invoker{}(Pick{{}, arguments.GetNumber("least")}, values, input.GetCoordinateSystem().GetPoints(),
                  points, sources);
  const Id count = points.GetNumberOfValues();
  cont::CellSetSingleType<> vertices;
  vertices.Fill(count, CELL_SHAPE_VERTEX, 1, cont::ArrayHandleIndex(count));
  cont::DataSet output(vertices, {"points", points});
  cont::MapPointFields(input, sources, output);
  return output;
}

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter({.Name = "ruler",
                    .Summary = "A line with the squares of its marks.",
                    .Parameters = {plugin::IntegerParameter("marks", 3, "How many points.", {2, 100})},
                    .Generate = MakeRuler});
  plugin.AddTag({.Name = "kept-middle",
                 .Version = 1,
                 .Summary = "The middle of the data.",
                 .Layout = plugin::TagLayout::Struct,
                 .Build = FindMiddle});
  plugin.AddWorklet<Shift>({.Name = "shift",
                            .Summary = "A multiple of the next value, plus the middle's x.",
                            .Parameters = {plugin::NumberParameter("gain", 1, "The multiple.")},
                            .Make = [](const plugin::Arguments& arguments) {
                              return Shift{{}, arguments.GetNumber("gain")};
                            }});
  plugin.AddFilter(
      {.Name = "high",
       .Summary = "The points where a field is high.",
       .Parameters = {plugin::FieldParameter("field", plugin::FieldFit::PointScalar(), "The field."),
                      plugin::LevelParameter("least", "field", "The lowest value that is kept.")},
       .Run = KeepHigh});
}
