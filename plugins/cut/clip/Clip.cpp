#include <algorithm>

#include "Filters.h"
#include "clip/ClipMesh.h"
#include "common/Cells.h"
#include "common/Distance.h"

namespace vizlet::cut {
namespace {

using cont::DataSet;

/// Each cell lies on one side of the plane. The sum tells which, even if rounding puts a point just across
/// it.
struct MarkOutside : ScalarCellWorklet {
  using ControlSignature = void(CellSetIn, FieldInPoint distances, FieldInOutCell isOutside);
  using ExecutionSignature = void(_2, _3);

  VIZLET_EXEC void operator()(const auto& distances, bool& isOutside) const {
    Float64 sum = 0;
    for (IdComponent i = 0; i < distances.GetNumberOfComponents(); ++i) sum += distances[i];
    isOutside = isOutside || sum < 0;
  }
};

/// One side at a time, so that the box's edges and corners are exact. The outside is not convex, so for that
/// the cells are split along the whole of each plane, which keeps them face to face, and those inside are
/// then dropped.
DataSet ClipByBox(DataSet mesh, const Bounds& box, bool inverts) {
  const std::vector<PlaneDistance> sides = GetSides(box, mesh.GetCoordinateSystem());
  const Bounds bounds = mesh.GetCoordinateSystem().GetBounds();
  for (const PlaneDistance& side : sides) {
    const bool missesMesh = side(bounds.MinCorner()) >= 0 && side(bounds.MaxCorner()) >= 0;
    if (missesMesh && &side != &sides.back()) continue;
    mesh = ClipMesh(mesh, Measure(side, mesh.GetCoordinateSystem()), 0, inverts ? Keep::Both : Keep::Above);
  }
  if (!inverts) return mesh;
  cont::ArrayHandle<bool> isOutside;
  isOutside.AllocateAndFill(mesh.GetNumberOfCells(), false);
  for (const PlaneDistance& side : sides) {
    cont::Invoker{}(MarkOutside{}, mesh.GetCellSet().ResetCellSetList<cont::CellSetListUnstructured>(),
                    Measure(side, mesh.GetCoordinateSystem()), isOutside);
  }
  return cont::ExtractCells(mesh, cont::ListTrue(isOutside)).Data;
}

DataSet Clip(const DataSet& input, const plugin::Arguments& arguments) {
  DataSet mesh = WithVertices(input);
  const cont::CoordinateSystem& points = input.GetCoordinateSystem();
  const std::string& by = arguments.GetText("by");
  const Keep keep = arguments.GetFlag("invert") ? Keep::Below : Keep::Above;
  if (by == "box") return ClipByBox(mesh, arguments.GetBox("box"), keep == Keep::Below);
  if (by == "plane")
    return ClipMesh(mesh, Measure(PlaneDistance(arguments.GetPlane("plane"), points), points), 0, keep);
  if (by == "sphere") return ClipMesh(mesh, Measure(arguments.GetSphere("sphere"), points), 0, keep);
  const cont::Field field = arguments.GetField("field", input);
  mesh.AddField(field);
  return ClipMesh(mesh, field.GetData(), arguments.GetNumber("value"), keep, field.GetName());
}

}  // namespace

plugin::Filter ClipFilter() {
  using plugin::OnlyFor;
  return {
      .Name = "clip",
      .Summary = "Cuts away what is behind a plane, below a field's value, or outside a box or a sphere.",
      .Parameters = {plugin::ChoiceParameter("by", {"plane", "value", "box", "sphere"}, "What to cut with."),
                     OnlyFor("by", {"plane"},
                             plugin::PlaneParameter("plane", "The side that its normal points to is kept.")),
                     OnlyFor("by", {"value"},
                             plugin::FieldParameter("field", plugin::FieldFit::PointScalar(),
                                                    "The field to cut by.")),
                     OnlyFor("by", {"value"},
                             plugin::LevelParameter(
                                 "value", "field",
                                 "What lies above it is kept; by default the middle of the field's range.")),
                     OnlyFor("by", {"box"}, plugin::BoxParameter("box", "Its inside is kept.")),
                     OnlyFor("by", {"sphere"}, plugin::SphereParameter("sphere", "Its inside is kept.")),
                     plugin::FlagParameter("invert", false, "Keeps the other side instead.")},
      .Run = Clip,
      .GhostLayers = 0};
}

}  // namespace vizlet::cut
