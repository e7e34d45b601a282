#include <algorithm>

#include <vizlet/core/Transform3D.h>

#include "Reshape.h"
#include "move/Affine.h"

namespace vizlet::reshape {
namespace {

Affine ReadMap(const plugin::Arguments& arguments) {
  const std::vector<Float64> factors = arguments.GetList("scale");
  if ((factors.size() != 1 && factors.size() != 3) || std::ranges::count(factors, 0) > 0) {
    throw cont::ErrorUsage("scale=" + arguments.GetText("scale") +
                           ": give one factor, or one for each axis, and none that is 0");
  }
  const Vec3f_64 axis = arguments.GetVector("axis");
  if (axis == Vec3f_64(0))
    throw cont::ErrorUsage("axis=0,0,0 points nowhere; give a direction to turn about");
  const auto rotation = Transform3DRotate(FMod(arguments.GetNumber("angle"), 360), axis);

  Affine map{.Center = arguments.GetVector("center"), .Shift = arguments.GetVector("translate")};
  for (IdComponent column = 0; column < 3; ++column) {
    const Float64 factor = factors[static_cast<std::size_t>(column) % factors.size()];
    map.Stretch[column] = Abs(factor);
    for (IdComponent row = 0; row < 3; ++row) {
      // Quarter turns are exact.
      const Float64 entry = rotation(row, column);
      map.Turn(row, column) =
          (Abs(entry - Round(entry)) < 1e-15 ? Round(entry) : entry) * CopySign(1.0, factor);
    }
  }
  return map;
}

cont::DataSet Transform(const cont::DataSet& input, const plugin::Arguments& arguments) {
  return MoveWithFields(input, ReadMap(arguments), arguments.GetFlag("scale-vectors"), arguments);
}

}  // namespace

plugin::Filter TransformFilter() {
  return {
      .Name = "transform",
      .Summary = "Scales, then rotates, then translates. Vectors, normals and tensors turn with the mesh.",
      .Parameters =
          {plugin::ListParameter("scale", {1}, "One factor, or one for each axis. A negative one mirrors."),
           plugin::NumberParameter("angle", 0, "Degrees, anticlockwise as seen from the tip of the axis."),
           plugin::VectorParameter("axis", {0, 0, 1}, "The direction to rotate about."),
           plugin::VectorParameter("center", Vec3f_64(0), "The place that scaling and rotating leave still."),
           plugin::VectorParameter("translate", Vec3f_64(0), "What is added to each point at the end."),
           plugin::FlagParameter(
               "scale-vectors", false,
               "Scales vectors too, as displacements need. Otherwise they keep their lengths."),
           ExceptParameter()},
      .Run = Transform,
      .GhostLayers = 0,
      .Keywords = {"move", "translate", "rotate", "scale"}};
}

}  // namespace vizlet::reshape
