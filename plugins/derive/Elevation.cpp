#include "Derive.h"

namespace vizlet::derive {
namespace {

struct Height : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, FieldOut height);

  Vec3f_64 Origin;
  Vec3f_64 Up;

  VIZLET_EXEC void operator()(const Vec3f_64& point, Float64& height) const {
    height = Dot(point - Origin, Up);
  }
};

cont::DataSet AddHeights(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const Vec3f_64 up = arguments.GetVector("direction");
  const Float64 length = std::hypot(up[0], up[1], up[2]);
  if (length == 0) throw cont::ErrorUsage("the direction is zero; give one such as direction=0,0,1");
  const cont::CoordinateSystem& points = input.GetCoordinateSystem();
  const auto heights = cont::WriteAs<Float64>(points.GetComponentType());
  cont::Invoker{}(Height{{}, arguments.GetVector("origin"), up / length}, points.GetPoints(), heights);
  return WithResult(input, arguments, cont::Field::Association::Points, heights);
}

}  // namespace

plugin::Filter ElevationFilter() {
  return {.Name = "elevation",
          .Summary = "Adds each point's height along a direction.",
          .Parameters = {plugin::VectorParameter("direction", {0, 0, 1}, "Which way is up, of any length."),
                         plugin::VectorParameter("origin", {0, 0, 0}, "A point at height 0."),
                         NameParameter("elevation")},
          .Run = AddHeights,
          .GhostLayers = 0,
          .Keywords = {"height"}};
}

}  // namespace vizlet::derive
