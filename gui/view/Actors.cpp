#include "gui/view/Actors.h"

#include <algorithm>
#include <array>
#include <deque>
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
#include "gui/view/ColorField.h"
#include "gui/view/OwnEdges.h"

namespace vizlet::gui {
namespace {

/// Equal maps share one table, since a mapper colours its surface again whenever it is given another.
vtkLookupTable* GetLookupTable(const ColorMap& map) {
  static std::deque<std::pair<ColorMap, vtkSmartPointer<vtkLookupTable>>> tables;
  for (const auto& [known, table] : tables) {
    if (known == map) return table;
  }
  if (tables.size() > 32) tables.pop_front();
  const int steps = map.Bands > 0 ? map.Bands : 256;
  vtkLookupTable* table = tables.emplace_back(map, vtkSmartPointer<vtkLookupTable>::New()).second;
  table->SetNumberOfTableValues(steps);
  for (int i = 0; i < steps; ++i) {
    const Vec3f_64 color = map.At(i / (steps - 1.0));
    table->SetTableValue(i, color[0], color[1], color[2]);
  }
  table->SetNanColor(0.55, 0.55, 0.55, 1);
  return table;
}

/// What an actor draws of its blocks. Faces that are cut up have sides that are no edges of the mesh, so
/// another actor draws those.
enum class SurfacePart { Whole, CutFaces, OwnEdges };

/// VTK would go through all the cells, on the window's thread, for bounds that the engine has sent.
class BoundedMapper : public vtkOpenGLPolyDataMapper {
public:
  static vtkSmartPointer<BoundedMapper> Make(const vizlet::Bounds& box) {
    auto mapper = vtkSmartPointer<BoundedMapper>::Take(new BoundedMapper);
    mapper->InitializeObjectBase();
    mapper->box_ = {box.X.Min, box.X.Max, box.Y.Min, box.Y.Max, box.Z.Min, box.Z.Max};
    return mapper;
  }

  SurfacePart Part = SurfacePart::Whole;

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
  if (const auto colors = MakeColorField(surface, layer, false)) shown.AddField(*colors);
  return shown;
}

vtkSmartPointer<vtkActor> MakePreparedActor(const cont::DataSet& shown, SurfacePart part,
                                            const Layer& layer) {
  const auto mapper = BoundedMapper::Make(layer.Box);
  mapper->Part = part;
  mapper->SetInputData(vtkPolyData::SafeDownCast(converters::ToVtk(shown, converters::VtkKind::PolyData)));
  mapper->SetScalarRange(0, 1);
  mapper->InterpolateScalarsBeforeMappingOn();
  // Lines are drawn in front of the faces that they lie on.
  vtkMapper::SetResolveCoincidentTopologyToPolygonOffset();
  if (part == SurfacePart::CutFaces && layer.Shown.Look == Style::Edges)
    mapper->SetRelativeCoincidentTopologyPolygonOffsetParameters(2, 0);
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

std::vector<vtkSmartPointer<vtkActor>> MakeSurfaceActors(const std::vector<const engine::DrawnBlock*>& blocks,
                                                         const Layer& layer) {
  std::map<std::pair<SurfacePart, std::array<bool, 3>>, std::vector<cont::DataSet>> kinds;
  const auto add = [&](SurfacePart part, const cont::DataSet& shown) {
    if (shown.GetNumberOfCells() > 0)
      kinds[{part, {shown.HasField("color"), shown.HasField("normals"), HasFaces(shown)}}].push_back(shown);
  };
  const std::optional<Style> style = layer.Shown.Look;
  for (const engine::DrawnBlock* block : blocks) {
    cont::DataSet shown = PrepareSurface(block->Data, layer);
    const bool isCut = block->Outlines.GetNumberOfValues() > 0;
    const bool isBare = style == Style::Wireframe || style == Style::Points;
    if (!isCut || !isBare) add(isCut ? SurfacePart::CutFaces : SurfacePart::Whole, shown);
    if (!isCut || (!isBare && style != Style::Edges)) continue;
    shown.RemoveFields([&](const cont::Field& field) { return !isBare || field.GetName() != "color"; });
    add(SurfacePart::OwnEdges, TraceOutlines(shown, block->Outlines, style == Style::Points));
  }
  std::vector<vtkSmartPointer<vtkActor>> actors;
  actors.reserve(kinds.size());
  for (const auto& [kind, parts] : kinds)
    actors.push_back(MakePreparedActor(cont::Append(parts), kind.first, layer));
  return actors;
}

bool HasOwnEdges(const Layer& layer) {
  return layer.Picture && std::ranges::any_of(layer.Picture->Blocks, [](const engine::DrawnBlock& block) {
           return block.Outlines.GetNumberOfValues() > 0;
         });
}

void DressSurfaceActor(vtkActor& actor, const Layer& layer, const Lighting& lighting) {
  const Display& display = layer.Shown;
  auto& polygons = *vtkPolyData::SafeDownCast(actor.GetMapper()->GetInput());
  actor.GetMapper()->SetLookupTable(GetLookupTable(layer.Colors.Map));
  const bool isColored =
      polygons.GetPointData()->GetScalars() != nullptr || polygons.GetCellData()->GetScalars() != nullptr;
  const SurfacePart part = static_cast<BoundedMapper&>(*actor.GetMapper()).Part;
  const bool isSolid = display.Look != Style::Wireframe && display.Look != Style::Points;
  const bool isLit = isSolid && polygons.GetNumberOfPolys() > 0 && !(lighting.IsFlat && isColored);

  vtkProperty& look = *actor.GetProperty();
  const QColor edges(20, 23, 31);
  const QColor plain = part == SurfacePart::OwnEdges && isSolid ? edges : layer.Plain;
  look.SetColor(plain.redF(), plain.greenF(), plain.blueF());
  look.SetSpecularColor(1, 1, 1);
  look.SetLighting(isLit);
  look.SetAmbient(isLit ? 0.24 : 0);
  look.SetDiffuse(isLit ? 0.8 : 1);
  look.SetSpecular(isLit ? 0.12 : 0);
  look.SetSpecularPower(40);
  look.SetOpacity(display.Opacity);
  look.SetRepresentation(isSolid ? VTK_SURFACE : display.Look == Style::Points ? VTK_POINTS : VTK_WIREFRAME);
  look.SetEdgeVisibility(display.Look == Style::Edges && part == SurfacePart::Whole);
  look.SetEdgeColor(edges.redF(), edges.greenF(), edges.blueF());
  const auto thickness = [&](Float64 usual) {
    return static_cast<float>(lighting.PixelScale * (display.Thickness > 0 ? display.Thickness : usual));
  };
  // Above 1.5 VTK draws a line as triangles. Mesa's own lines can sink into a face that they cross aslant.
  look.SetLineWidth(thickness(part == SurfacePart::OwnEdges ? 1.6 : polygons.GetNumberOfPolys() > 0 ? 1 : 2));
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
