#include "Filters.h"
#include "clip/ClipMesh.h"
#include "common/Cells.h"
#include "common/Limits.h"
#include "curved/LevelField.h"

namespace vizlet::cut {
namespace {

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

plugin::Filter IsovolumeFilter() {
  return {
      .Name = "isovolume",
      .Summary = "Cuts out the part in which a field lies between two values.",
      .Parameters = {plugin::FieldParameter("field", plugin::FieldFit::PointScalar(), "The field to cut by."),
                     MinParameter(), MaxParameter()},
      .Run = Isovolume,
      .CountGhostLayers = CountClipLayers};
}

}  // namespace vizlet::cut
