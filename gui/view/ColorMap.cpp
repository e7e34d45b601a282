#include "gui/view/ColorMap.h"

#include <cmath>

#include <vtkMath.h>

namespace vizlet::gui {

Vec3f_64 MapColor(Float64 position) {
  // An arc through CIELAB. The chroma dips in the middle, where sRGB has no strong blue-greens.
  const Float64 lightness = std::lerp(31.0, 91.0, position);
  const Float64 hue = vtkMath::RadiansFromDegrees(std::lerp(312.0, 96.0, position));
  const Float64 fromDip = position - 0.4;
  const Float64 chroma = 30 + 150 * fromDip * fromDip;
  Vec3f_64 color;
  vtkMath::LabToRGB(lightness, chroma * std::cos(hue), chroma * std::sin(hue), &color[0], &color[1],
                    &color[2]);
  return color;
}

}  // namespace vizlet::gui
