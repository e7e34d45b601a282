#include "Filters.h"
#include "clip/ClipMesh.h"
#include "common/Cells.h"
#include "common/Limits.h"

namespace vizlet::cut {
namespace {

cont::DataSet Isovolume(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const Range limits = GetLimits(arguments);
  const cont::Field field = arguments.GetField("field", input);
  cont::DataSet mesh = WithVertices(input);
  mesh.AddField(field);
  // Integers are rounded on the first cut, so the second is found from a copy that is not.
  const bool needsCopy = field.HoldsLabels() || !cont::IsFloatingPoint(field.GetComponentType());
  std::string name = field.GetName();
  if (needsCopy) {
    while (mesh.HasPointField(name)) name += '\'';
    mesh.AddPointField(name, field.GetData().ConvertTo(cont::ScalarType::Float64));
  }
  const auto clip = [&](Float64 level, Keep keep) {
    mesh = ClipMesh(mesh, mesh.GetPointField(name).GetData(), level, keep, name);
  };
  if (arguments.IsGiven("min")) clip(limits.Min, Keep::Above);
  if (arguments.IsGiven("max") || !arguments.IsGiven("min")) clip(limits.Max, Keep::AtMost);
  if (needsCopy) mesh.RemoveField(name, cont::Field::Association::Points);
  return mesh;
}

}  // namespace

plugin::Filter IsovolumeFilter() {
  return {
      .Name = "isovolume",
      .Summary = "Cuts out the part in which a field lies between two values.",
      .Parameters = {plugin::FieldParameter("field", plugin::FieldFit::PointScalar(), "The field to cut by."),
                     MinParameter(), MaxParameter()},
      .Run = Isovolume,
      .GhostLayers = 0};
}

}  // namespace vizlet::cut
