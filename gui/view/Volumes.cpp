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

namespace vizlet::gui {
namespace {

/// Just off the colour map, where nothing is seen.
constexpr Float32 OutsideVolume = -0.05F;

}  // namespace

vtkSmartPointer<vtkVolume> MakeVolume(const cont::DataSet& grid, const Layer& layer) {
  const std::optional<cont::Field> positions = MakeColorField(grid, layer, OutsideVolume);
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

void DressVolume(vtkVolume& volume, const Layer& layer) {
  const ColorMap& map = layer.Colors.Map;
  const vtkNew<vtkColorTransferFunction> colors;
  const vtkNew<vtkPiecewiseFunction> opacities;
  opacities->AddPoint(OutsideVolume / 10, 0);
  constexpr int steps = 32;
  for (int i = 0; i <= steps; ++i) {
    const Float64 at = static_cast<Float64>(i) / steps;
    const Vec3f_64 color = map.At(at);
    colors->AddRGBPoint(at, color[0], color[1], color[2]);
    const Float64 strength = map.IsDiverging ? std::abs(2 * at - 1) : map.IsReversed ? 1 - at : at;
    opacities->AddPoint(at, 0.9 * layer.Shown.Opacity * std::pow(strength, 1.5));
  }
  vtkVolumeProperty& look = *volume.GetProperty();
  look.SetColor(colors);
  look.SetScalarOpacity(opacities);
  look.SetScalarOpacityUnitDistance(GetDiagonal(layer.Box) / 40);
  look.SetInterpolationTypeToLinear();
}

}  // namespace vizlet::gui
