#include <vizlet/vizlet.h>

#include "Reshape.h"
#include "merge/Merge.h"
#include "move/Affine.h"

namespace vizlet::reshape {
namespace {

/// For the points of a mesh and then those of its image: an image on the plane gives way to its original.
struct FindOriginals : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn index, WholeArrayIn originals, FieldOut standIn);

  plugin::Plane Plane;
  Float64 Epsilon;
  Float64 Noise;

  VIZLET_EXEC void operator()(Id index, const auto& originals, Id& standIn) const {
    standIn = index;
    const Id original = index - originals.GetNumberOfValues();
    if (original < 0) return;
    const Vec3f_64 point = originals.Get(original);
    if (Abs(Dot(point - Plane.Origin, Plane.Normal)) <= Noise + Epsilon * Dot(Abs(point), Abs(Plane.Normal)))
      standIn = original;
  }
};

cont::DataSet Reflect(const cont::DataSet& input, const plugin::Arguments& arguments) {
  plugin::Plane plane = arguments.GetPlane("plane");
  Normalize(plane.Normal);
  const Affine map{.Turn = MatrixIdentity<Float64, 3>() - 2 * MatrixOuterProduct(plane.Normal, plane.Normal),
                   .Center = plane.Origin};
  if (!arguments.GetFlag("keep-original") || input.GetNumberOfPoints() == 0)
    return MoveWithFields(input, map, false, arguments);

  // A grid's image would be numbered differently.
  cont::DataSet original = input;
  if (input.GetCellSet().GetKind() == cont::CellSetKind::Structured)
    original.SetCellSet(
        cont::TurnUpright(cont::GatherCells(input.GetCellSet(),
                                            cont::Snapshot(cont::ArrayHandleIndex(input.GetNumberOfCells()))),
                          input));
  for (cont::Field field : input.GetFields()) {
    field.SetRole(cont::FieldRole::GlobalIds, false);
    original.AddField(field);
  }
  const cont::DataSet image = MoveWithFields(original, map, false, arguments);
  for (const cont::Field& field : input.GetFields()) {
    // A field whose image has left its plane needs the added components in both halves.
    if (image.GetField(field.GetName(), field.GetAssociation()).GetNumberOfComponents() !=
        field.GetNumberOfComponents())
      original.AddField(ToWorld(field, input));
  }
  const cont::DataSet both = cont::Append(std::vector{original, image});

  const cont::CoordinateSystem& points = input.GetCoordinateSystem();
  const Bounds bounds = points.GetBounds();
  // Two roundings of a coordinate.
  const Float64 epsilon = points.GetComponentType() == cont::ScalarType::Float32 ? 2.5e-7 : 5e-16;
  cont::ArrayHandle<Id> standIns;
  cont::Invoker{}(
      FindOriginals{{}, plane, epsilon, 1e-12 * Magnitude(bounds.MaxCorner() - bounds.MinCorner())},
      cont::ArrayHandleIndex(both.GetNumberOfPoints()), points.GetPoints(), standIns);
  return MergeInto(both, standIns);
}

}  // namespace

plugin::Filter ReflectFilter() {
  plugin::Parameter plane = plugin::PlaneParameter("plane", "The mirror.");
  plane.Parts.front().Default = "0,0,0";
  plane.Parts.front().Help = "A point on the plane.";
  return {.Name = "reflect",
          .Summary = "The mirror image in a plane, with its vectors, normals and tensors.",
          .Parameters = {plane,
                         plugin::FlagParameter(
                             "keep-original", false,
                             "Gives both halves as one mesh, joined where they touch the plane."),
                         ExceptParameter()},
          .Run = Reflect,
          .GhostLayers = 0,
          .Keywords = {"mirror", "symmetry"}};
}

}  // namespace vizlet::reshape
