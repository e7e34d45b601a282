#include "gui/view/Actors.h"

#include <algorithm>

#include <vtkLookupTable.h>
#include <vtkOutlineSource.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>

#include "converters/Vtk.h"
#include "gui/view/ColorMap.h"

namespace vizlet::gui {
namespace {

vtkSmartPointer<vtkLookupTable> MakeLookupTable() {
  constexpr int steps = 256;
  auto table = vtkSmartPointer<vtkLookupTable>::New();
  table->SetNumberOfTableValues(steps);
  for (int i = 0; i < steps; ++i) {
    const Vec3f_64 color = MapColor(i / (steps - 1.0));
    table->SetTableValue(i, color[0], color[1], color[2]);
  }
  table->SetNanColor(0.55, 0.55, 0.55, 1);
  return table;
}

/// What VTK is to colour by: bytes of red, green and blue, or places on the colour map. Those are worked out
/// here in double precision, which a narrow range far from zero needs.
std::optional<cont::Field> MakeColorField(const cont::DataSet& surface, const Coloring& coloring,
                                          const Range& range) {
  if (coloring.Component == Coloring::Direct) {
    const cont::Field* field = surface.FindField(coloring.Field, coloring.Place);
    if (field == nullptr || ListComponents(*field).front() != Coloring::Direct) return {};
    // Without any opacity, which is zero all over the skin of many a volume.
    const auto bytes = field->GetData().GetComponents<UInt8>();
    std::vector<Vec3ui_8> colors(static_cast<std::size_t>(field->GetNumberOfValues()));
    for (const UInt8* from = bytes.ReadSpan().data(); Vec3ui_8 & color : colors) {
      color = {from[0], from[1], from[2]};
      from += field->GetNumberOfComponents();
    }
    return cont::Field("color", coloring.Place, cont::make_ArrayHandleMove(std::move(colors)));
  }
  const std::vector<Float64> values = ExtractValues(surface, coloring);
  if (values.empty()) return {};
  std::vector<Float32> places(values.size());
  std::ranges::transform(values, places.begin(), [&](Float64 value) {
    const Float64 place = range.Length() > 0 ? (value - range.Min) / range.Length() : 0.5 + 0 * value;
    return static_cast<Float32>(std::clamp(place, 0.0, 1.0));
  });
  return cont::Field("color", coloring.Place, cont::make_ArrayHandleMove(std::move(places)));
}

}  // namespace

vtkSmartPointer<vtkActor> MakeSurfaceActor(const cont::DataSet& surface, const Coloring& coloring,
                                           const Range& range, bool flat) {
  cont::DataSet shown(surface.GetCellSet(), surface.GetCoordinateSystem());
  for (const cont::Field& field : surface.GetFields()) {
    if (!field.IsPointField() || !field.HasRole(cont::FieldRole::Normals)) continue;
    cont::Field normals = cont::make_FieldPoint("normals", field.GetData());
    normals.SetRole(cont::FieldRole::Normals);
    shown.AddField(normals);
  }
  std::optional<cont::Field> colors = MakeColorField(surface, coloring, range);
  if (colors) {
    colors->SetRole(cont::FieldRole::Scalars);
    shown.AddField(*colors);
  }
  const auto data = converters::ToVtk(shown, converters::VtkKind::PolyData);
  vtkPolyData* polygons = vtkPolyData::SafeDownCast(data);

  const vtkNew<vtkPolyDataMapper> mapper;
  mapper->SetInputData(polygons);
  mapper->SetLookupTable(MakeLookupTable());
  mapper->SetScalarRange(0, 1);
  mapper->InterpolateScalarsBeforeMappingOn();

  auto actor = vtkSmartPointer<vtkActor>::New();
  actor->SetMapper(mapper);
  vtkProperty& look = *actor->GetProperty();
  look.SetColor(0.70, 0.73, 0.78);
  look.SetAmbient(0.24);
  look.SetDiffuse(0.8);
  look.SetSpecular(0.16);
  look.SetSpecularPower(40);
  look.SetLineWidth(2);
  look.SetPointSize(polygons->GetNumberOfVerts() > 20000 ? 2 : 6);
  if (polygons->GetNumberOfPolys() == 0 || (flat && colors)) {
    look.LightingOff();
    look.SetAmbient(0);
    look.SetDiffuse(1);
  }
  return actor;
}

vtkSmartPointer<vtkActor> MakeOutlineActor(const Bounds& box) {
  const vtkNew<vtkOutlineSource> outline;
  outline->SetOutputPointsPrecision(vtkAlgorithm::DOUBLE_PRECISION);
  outline->SetBounds(box.X.Min, box.X.Max, box.Y.Min, box.Y.Max, box.Z.Min, box.Z.Max);
  const vtkNew<vtkPolyDataMapper> mapper;
  mapper->SetInputConnection(outline->GetOutputPort());
  auto actor = vtkSmartPointer<vtkActor>::New();
  actor->SetMapper(mapper);
  actor->GetProperty()->SetColor(0.38, 0.40, 0.46);
  actor->GetProperty()->LightingOff();
  return actor;
}

}  // namespace vizlet::gui
