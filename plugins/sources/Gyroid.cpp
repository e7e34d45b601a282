#include "Sources.h"

namespace vizlet::sources {
namespace {

struct Gyroid : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, FieldOut gyroid, FieldOut radius);

  Float64 Periods;

  VIZLET_EXEC void operator()(const Vec3f_64& point, Float32& gyroid, Float32& radius) const {
    const Vec3f_64 angle = point * (TwoPi() * Periods);
    gyroid = static_cast<Float32>(Sin(angle[0]) * Cos(angle[1]) + Sin(angle[1]) * Cos(angle[2]) +
                                  Sin(angle[2]) * Cos(angle[0]));
    radius = static_cast<Float32>(Magnitude(point - Vec3f_64(0.5)));
  }
};

cont::DataTree GenerateGyroid(const plugin::Arguments& arguments) {
  const Id3 size(arguments.GetInteger("size"));
  const UniformGrid grid{size, Vec3f_64(0), Vec3f_64(1 / static_cast<Float64>(size[0] - 1))};
  cont::DataSet volume(cont::CellSetStructured<3>(size), {"points", grid});
  cont::ArrayHandle<Float32> gyroid;
  cont::ArrayHandle<Float32> radius;
  cont::Invoker{}(Gyroid{{}, arguments.GetNumber("periods")}, volume.GetCoordinateSystem().GetPoints(),
                  gyroid, radius);
  volume.AddField(cont::make_FieldPoint("gyroid", gyroid).WithRole(cont::FieldRole::Scalars));
  volume.AddPointField("radius", radius);
  return volume;
}

}  // namespace

plugin::Filter GyroidSource() {
  return {
      .Name = "gyroid",
      .Summary =
          "A sample volume: a unit cube with the fields \"gyroid\" and \"radius\", the distance from its "
          "middle.",
      .Parameters = {plugin::IntegerParameter("size", 96, "The number of points along each side.", {2, 4096}),
                     plugin::NumberParameter("periods", 2, "How often the pattern repeats along each side.",
                                             {0, 64})},
      .Generate = GenerateGyroid};
}

}  // namespace vizlet::sources
