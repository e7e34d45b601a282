#include "gui/view/Actors.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include <vtkActor.h>
#include <vtkCellData.h>
#include <vtkLookupTable.h>
#include <vtkOpenGLPolyDataMapper.h>
#include <vtkOutlineSource.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>

#include <vizlet/cont/Append.h>
#include <vizlet/core/CellTypes.h>

#include "converters/Vtk.h"
#include "gui/look/Text.h"
#include "gui/view/ColorField.h"

namespace vizlet::gui {
namespace {

/// One for each map, since a mapper colours its surface again whenever it is given another.
vtkLookupTable* GetLookupTable(const ColorMap& map) {
  static std::map<std::pair<std::string_view, bool>, vtkSmartPointer<vtkLookupTable>> tables;
  vtkSmartPointer<vtkLookupTable>& table = tables[{map.Name, map.IsReversed}];
  if (table != nullptr) return table;
  constexpr int steps = 256;
  table = vtkSmartPointer<vtkLookupTable>::New();
  table->SetNumberOfTableValues(steps);
  for (int i = 0; i < steps; ++i) {
    const Vec3f_64 color = map.At(i / (steps - 1.0));
    table->SetTableValue(i, color[0], color[1], color[2]);
  }
  table->SetNanColor(0.55, 0.55, 0.55, 1);
  return table;
}

/// VTK would go through all the cells, on the window's thread, for bounds that the engine has sent.
class BoundedMapper : public vtkOpenGLPolyDataMapper {
public:
  static vtkSmartPointer<BoundedMapper> Make(const vizlet::Bounds& box) {
    auto mapper = vtkSmartPointer<BoundedMapper>::Take(new BoundedMapper);
    mapper->InitializeObjectBase();
    mapper->box_ = {box.X.Min, box.X.Max, box.Y.Min, box.Y.Max, box.Z.Min, box.Z.Max};
    return mapper;
  }

protected:
  void ComputeBounds() override { std::ranges::copy(box_, Bounds); }

private:
  std::array<Float64, 6> box_{};
};

/// The surface with no fields but its normals and colours.
cont::DataSet PrepareSurface(const cont::DataSet& surface, const Layer& layer) {
  cont::DataSet shown;
  shown.CopyStructure(surface);
  for (const cont::Field& field : surface.GetFields()) {
    if (!field.IsPointField() || !field.HasRole(cont::FieldRole::Normals)) continue;
    cont::Field normals = cont::make_FieldPoint("normals", field.GetData());
    normals.SetRole(cont::FieldRole::Normals);
    shown.AddField(normals);
  }
  if (const auto colors = MakeColorField(surface, layer, std::numeric_limits<Float32>::quiet_NaN()))
    shown.AddField(*colors);
  return shown;
}

vtkSmartPointer<vtkActor> MakePreparedActor(const cont::DataSet& shown, const Layer& layer) {
  const auto mapper = BoundedMapper::Make(layer.Box);
  mapper->SetInputData(vtkPolyData::SafeDownCast(converters::ToVtk(shown, converters::VtkKind::PolyData)));
  mapper->SetScalarRange(0, 1);
  mapper->InterpolateScalarsBeforeMappingOn();
  auto actor = vtkSmartPointer<vtkActor>::New();
  actor->SetMapper(mapper);
  return actor;
}

bool HasFaces(const cont::DataSet& surface) {
  return std::ranges::any_of(surface.GetCellSet().GetShapeCounts(), [](const cont::ShapeCount& cells) {
    return GetCellTypeInfo(cells.Shape).Dimension == 2;
  });
}

}  // namespace

vtkSmartPointer<vtkActor> MakeSurfaceActor(const cont::DataSet& surface, const Layer& layer) {
  return MakePreparedActor(PrepareSurface(surface, layer), layer);
}

std::vector<vtkSmartPointer<vtkActor>> MakeJoinedActors(const std::vector<cont::DataSet>& surfaces,
                                                        const Layer& layer) {
  std::map<std::array<bool, 3>, std::vector<cont::DataSet>> kinds;
  for (const cont::DataSet& surface : surfaces) {
    const cont::DataSet shown = PrepareSurface(surface, layer);
    kinds[{shown.HasField("color"), shown.HasField("normals"), HasFaces(shown)}].push_back(shown);
  }
  std::vector<vtkSmartPointer<vtkActor>> actors;
  actors.reserve(kinds.size());
  for (const auto& [kind, parts] : kinds) actors.push_back(MakePreparedActor(cont::Append(parts), layer));
  return actors;
}

void DressSurfaceActor(vtkActor& actor, const Layer& layer, const Lighting& lighting) {
  const Display& display = layer.Shown;
  auto& polygons = *vtkPolyData::SafeDownCast(actor.GetMapper()->GetInput());
  actor.GetMapper()->SetLookupTable(GetLookupTable(layer.Colors.Map));
  const bool isColored =
      polygons.GetPointData()->GetScalars() != nullptr || polygons.GetCellData()->GetScalars() != nullptr;
  const bool isSolid = display.Look != Style::Wireframe && display.Look != Style::Points;
  const bool isLit = isSolid && polygons.GetNumberOfPolys() > 0 && !(lighting.IsFlat && isColored);

  vtkProperty& look = *actor.GetProperty();
  const QColor plain(ToQt(display.PlainColor));
  look.SetColor(plain.redF(), plain.greenF(), plain.blueF());
  look.SetSpecularColor(1, 1, 1);
  look.SetLighting(isLit);
  look.SetAmbient(isLit ? 0.24 : 0);
  look.SetDiffuse(isLit ? 0.8 : 1);
  look.SetSpecular(isLit ? 0.12 : 0);
  look.SetSpecularPower(40);
  look.SetOpacity(display.Opacity);
  look.SetRepresentation(isSolid ? VTK_SURFACE : display.Look == Style::Points ? VTK_POINTS : VTK_WIREFRAME);
  look.SetEdgeVisibility(display.Look == Style::Edges);
  look.SetEdgeColor(0.08, 0.09, 0.12);
  const auto thickness = [&](Float64 usual) {
    return static_cast<float>(lighting.PixelScale * (display.Thickness > 0 ? display.Thickness : usual));
  };
  look.SetLineWidth(thickness(polygons.GetNumberOfPolys() > 0 ? 1 : 2));
  look.SetPointSize(thickness(polygons.GetNumberOfPoints() > 20000  ? 2
                              : polygons.GetNumberOfPoints() > 2000 ? 4
                                                                    : 6));
}

vtkSmartPointer<vtkActor> MakeOutlineActor(const Bounds& box) {
  const vtkNew<vtkOutlineSource> outline;
  outline->SetOutputPointsPrecision(vtkAlgorithm::DOUBLE_PRECISION);
  outline->SetBounds(box.X.Min, box.X.Max, box.Y.Min, box.Y.Max, box.Z.Min, box.Z.Max);
  const vtkNew<vtkPolyDataMapper> mapper;
  mapper->SetInputConnection(outline->GetOutputPort());
  auto actor = vtkSmartPointer<vtkActor>::New();
  actor->SetMapper(mapper);
  return actor;
}

void DressOutlineActor(vtkActor& actor, const Lighting& lighting) {
  vtkProperty& look = *actor.GetProperty();
  look.SetColor(0.50, 0.53, 0.59);
  look.SetLineWidth(static_cast<float>(lighting.PixelScale));
  look.LightingOff();
}

}  // namespace vizlet::gui
