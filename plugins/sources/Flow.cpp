#include "Sources.h"

namespace vizlet::sources {
namespace {

/// Hill's vortex: a sphere of radius 1 that turns over on itself, in a stream of speed 1 along x. It solves
/// Euler's equations exactly, for a density of 1.
struct Vortex : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, FieldOut velocity, FieldOut pressure);

  VIZLET_EXEC void operator()(const Vec3f_64& point, Vec3f_32& velocity, Float32& pressure) const {
    const Float64 radius2 = MagnitudeSquared(point);
    const Float64 offAxis2 = point[1] * point[1] + point[2] * point[2];
    // The stream function is `offAxis2 * shape(radius2)`, and `slope` is the derivative of `shape`.
    const bool isInside = radius2 < 1;
    const Float64 shape = isInside ? 0.75 * (radius2 - 1) : 0.5 * (1 - Pow(radius2, -1.5));
    const Float64 slope = isInside ? 0.75 : 0.75 * Pow(radius2, -2.5);
    const Vec3f_64 flow =
        2 * Vec3f_64(shape + offAxis2 * slope, -point[0] * point[1] * slope, -point[0] * point[2] * slope);
    velocity = flow;
    pressure =
        static_cast<Float32>((1 - MagnitudeSquared(flow)) / 2 + (isInside ? 7.5 * offAxis2 * shape : 0));
  }
};

/// Planes from `-half` to `half`, closer together near the middle.
cont::ArrayHandle<Float64> Planes(Id count, Float64 half) {
  std::vector<Float64> planes;
  for (Id i = 0; i < count; ++i)
    planes.push_back(half * SinH(1.5 * (2 * static_cast<Float64>(i) / static_cast<Float64>(count - 1) - 1)) /
                     SinH(1.5));
  return cont::make_ArrayHandleMove(std::move(planes));
}

cont::DataTree GenerateFlow(const plugin::Arguments& arguments) {
  const Id across = arguments.GetInteger("size");
  const Id3 size(across * 3 / 2, across, across);
  cont::DataSet flow(cont::CellSetStructured<3>(size),
                     {"points", Planes(size[0], 3), Planes(size[1], 2), Planes(size[2], 2)});
  cont::ArrayHandle<Vec3f_32> velocity;
  cont::ArrayHandle<Float32> pressure;
  cont::Invoker{}(Vortex{}, flow.GetCoordinateSystem().GetPoints(), velocity, pressure);
  flow.AddField(cont::make_FieldPoint("velocity", velocity).WithRole(cont::FieldRole::Vectors));
  flow.AddField(cont::make_FieldPoint("pressure", pressure).WithRole(cont::FieldRole::Scalars));
  return flow;
}

}  // namespace

plugin::Filter FlowSource() {
  return {.Name = "flow",
          .Summary =
              "A sample flow on a rectilinear grid: a spherical vortex in a stream, with \"velocity\" and "
              "\"pressure\".",
          .Parameters = {plugin::IntegerParameter("size", 48, "The number of points across the stream.",
                                                  {2, 2048})},
          .Generate = GenerateFlow};
}

}  // namespace vizlet::sources
