#include "gui/view/Volumes.h"

#include <algorithm>
#include <cmath>

#include <vtkColorTransferFunction.h>
#include <vtkGPUVolumeRayCastMapper.h>
#include <vtkImageData.h>
#include <vtkMatrix4x4.h>
#include <vtkPiecewiseFunction.h>
#include <vtkVolume.h>
#include <vtkVolumeProperty.h>

#include "converters/Vtk.h"
#include "gui/view/ColorField.h"
#include "gui/view/Framing.h"
#include "gui/view/Positions.h"

namespace vizlet::gui {

vtkSmartPointer<vtkVolume> MakeVolume(const cont::DataSet& grid, const Layer& layer) {
  const std::optional<cont::Field> positions = MakeColorField(grid, layer, true);
  if (!positions || positions->GetNumberOfComponents() != 1) return nullptr;

  // VTK 9.1 ignores an image's direction here, and its shader works in single precision. So it gets a grid at
  // the origin, and a matrix that puts that in its place. One that scaled it would upset the rays' steps.
  const UniformGrid placed = grid.GetCoordinateSystem().GetUniformGrid();
  UniformGrid plain{placed.Dimensions};
  const vtkNew<vtkMatrix4x4> place;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    plain.Spacing[axis] = std::abs(placed.Spacing[axis]);
    place->SetElement(axis, 3, placed.Locate(Vec3f_64(0))[axis]);
    for (IdComponent row = 0; row < 3; ++row)
      place->SetElement(row, axis, placed.Direction[row][axis] * std::copysign(1.0, placed.Spacing[axis]));
  }
  cont::DataSet shown(grid.GetCellSet(), {"points", plain});
  shown.AddField(*positions);

  const vtkNew<vtkGPUVolumeRayCastMapper> mapper;
  mapper->SetInputData(vtkImageData::SafeDownCast(converters::ToVtk(shown, converters::VtkKind::Image)));
  mapper->SetUseJittering(1);
  // VTK's own step is the finest spacing, which leaves a coarse grid grainy.
  const Float64 step = GetDiagonal(layer.Box) / 250;
  mapper->SetSampleDistance(static_cast<float>(step));
  mapper->SetAutoAdjustSampleDistances(std::min({plain.Spacing[0], plain.Spacing[1], plain.Spacing[2]}) <
                                       step);
  auto volume = vtkSmartPointer<vtkVolume>::New();
  volume->SetMapper(mapper);
  volume->SetUserMatrix(place);
  return volume;
}

std::vector<Vec2f_64> GetOpacityCurve(const Layer& layer) {
  if (!layer.Shown.OpacityCurve.empty()) return layer.Shown.OpacityCurve;
  const ColorMap& map = layer.Colors.Map;
  std::vector<Vec2f_64> curve;
  for (const Float64 strength : {0.0, 0.08, 0.25, 0.55, 1.0}) {
    const Float64 opacity = 0.9 * std::pow(strength, 1.5);
    curve.emplace_back(map.IsDiverging  ? 0.5 + strength / 2
                       : map.IsReversed ? 1 - strength
                                        : strength,
                       opacity);
    if (map.IsDiverging && strength > 0) curve.emplace_back(0.5 - strength / 2, opacity);
  }
  std::ranges::sort(curve, {}, [](const Vec2f_64& point) { return point[0]; });
  return curve;
}

void DressVolume(vtkVolume& volume, const Layer& layer) {
  const vtkNew<vtkColorTransferFunction> colors;
  constexpr int steps = 256;
  std::vector<Float64> table;
  for (int i = 0; i < steps; ++i) {
    const Vec3f_64 color = layer.Colors.Map.At(i / (steps - 1.0));
    table.insert(table.end(), {color[0], color[1], color[2]});
  }
  colors->BuildFunctionFromTable(ToLevel(0), ToLevel(1), steps, table.data());
  const vtkNew<vtkPiecewiseFunction> opacities;
  const std::vector<Vec2f_64> curve = GetOpacityCurve(layer);
  // Just off the colour map, nothing is seen.
  opacities->AddPoint(ToLevel(-0.005), 0);
  // Two points that make a step are moved apart, since VTK's table must tell them apart.
  constexpr Float64 leastGap = 1e-3;
  Float64 place = -leastGap;
  opacities->AddPoint(ToLevel(place), layer.Shown.Opacity * curve.front()[1]);
  for (const Vec2f_64& point : curve) {
    place = std::max(place + leastGap, point[0]);
    opacities->AddPoint(ToLevel(place), layer.Shown.Opacity * point[1]);
  }
  vtkVolumeProperty& look = *volume.GetProperty();
  look.SetColor(colors);
  look.SetScalarOpacity(opacities);
  look.SetScalarOpacityUnitDistance(GetDiagonal(layer.Box) / 40);
  look.SetInterpolationTypeToLinear();
  look.SetShade(layer.Shown.IsShaded);
  look.SetAmbient(0.35);
  look.SetDiffuse(1);
  look.SetSpecular(0.2);
  look.SetSpecularPower(30);
}

}  // namespace vizlet::gui
