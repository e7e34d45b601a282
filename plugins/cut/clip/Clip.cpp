// clip and isovolume.
#include "Filters.h"
#include "clip/ClipMesh.h"
#include "common/Cells.h"
#include "common/Distance.h"
#include "common/Limits.h"
#include "curved/LevelField.h"

namespace vizlet::cut {
namespace {

using cont::DataSet;

/// For a plane or a sphere.
Gauge GaugeOfShape(const auto& shape) {
  return [shape](const DataSet& mesh) { return Measure(shape, mesh.GetCoordinateSystem()); };
}

/// Each cell lies on one side of the plane. The sum tells which, even if rounding puts a point just across
/// it.
struct MarkOutside : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint distances, FieldInOutCell isOutside);
  using ExecutionSignature = void(_2, _3);

  VIZLET_EXEC void operator()(const auto& distances, bool& isOutside) const {
    Float64 sum = 0;
    for (const Float64 distance : distances) sum += distance;
    isOutside = isOutside || sum < 0;
  }
};

/// One side at a time, so that the box's edges and corners are exact. The outside is not convex, so for that
/// the cells are split along the whole of each plane, which keeps them face to face, and those inside are
/// then dropped.
DataSet ClipByBox(const DataSet& input, const Bounds& box, bool inverts) {
  const std::vector<PlaneDistance> sides = GetSides(box, input.GetCoordinateSystem());
  const Bounds bounds = input.GetCoordinateSystem().GetBounds();
  // A curved cell may bulge beyond its nodes.
  const bool isBounded = !cont::HasCurvedCells(input);
  std::vector<Cut> cuts;
  for (const PlaneDistance& side : sides) {
    const bool missesMesh = isBounded && side(bounds.MinCorner()) >= 0 && side(bounds.MaxCorner()) >= 0;
    if (!missesMesh || &side == &sides.back())
      cuts.push_back({GaugeOfShape(side), 0, inverts ? Keep::Both : Keep::Above});
  }
  DataSet mesh = ClipMesh(input, cont::WithVertices(input), cuts);
  if (!inverts) return mesh;
  auto isOutside = cont::AllocateArrayHandle<bool>(mesh.GetNumberOfCells(), false);
  for (const PlaneDistance& side : sides) {
    cont::Invoker{}(MarkOutside{}, mesh.GetCellSet().ResetCellSetList<cont::CellSetListUnstructured>(),
                    Measure(side, mesh.GetCoordinateSystem()), isOutside);
  }
  return cont::ExtractCells(mesh, cont::ListTrue(isOutside)).Data;
}

DataSet Clip(const DataSet& input, const plugin::Arguments& arguments) {
  const std::string& by = arguments.GetText("by");
  const Keep keep = arguments.GetFlag("invert") ? Keep::Below : Keep::Above;
  if (by == "box") return ClipByBox(input, arguments.GetBox("box"), keep == Keep::Below);
  DataSet mesh = cont::WithVertices(input);
  if (by == "plane") {
    const PlaneDistance plane(arguments.GetPlane("plane"), input.GetCoordinateSystem());
    return ClipMesh(input, mesh, {{GaugeOfShape(plane), 0, keep}});
  }
  if (by == "sphere") return ClipMesh(input, mesh, {{GaugeOfShape(arguments.GetSphere("sphere")), 0, keep}});
  const LevelField field(arguments.GetField("field", input), cont::HasCurvedCells(mesh), mesh);
  return field.RemoveCopy(
      ClipMesh(input, mesh, {{field.GetGauge(), arguments.GetNumber("value"), keep, field.GetName()}}));
}

cont::DataSet Isovolume(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const Range limits = GetLimits(arguments);
  cont::DataSet mesh = cont::WithVertices(input);
  const LevelField field(arguments.GetField("field", input), true, mesh);
  std::vector<Cut> cuts;
  if (arguments.IsGiven("min")) cuts.push_back({field.GetGauge(), limits.Min, Keep::Above, field.GetName()});
  if (arguments.IsGiven("max") || !arguments.IsGiven("min"))
    cuts.push_back({field.GetGauge(), limits.Max, Keep::AtMost, field.GetName()});
  return field.RemoveCopy(ClipMesh(input, mesh, cuts));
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
      .CountGhostLayers = CountClipLayers,
      .Keywords = {"cutaway", "crop", "cut"}};
}

plugin::Filter IsovolumeFilter() {
  return {
      .Name = "isovolume",
      .Summary = "Cuts out the part in which a field lies between two values.",
      .Parameters = {plugin::FieldParameter("field", plugin::FieldFit::PointScalar(), "The field to cut by."),
                     MinParameter(), MaxParameter()},
      .Run = Isovolume,
      .CountGhostLayers = CountClipLayers,
      .Keywords = {"iso volume", "band"}};
}

}  // namespace vizlet::cut
