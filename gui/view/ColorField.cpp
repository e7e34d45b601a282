#include "gui/view/ColorField.h"

#include <algorithm>
#include <cmath>

#include <vizlet/cont/ArrayHandleAnyNumbers.h>
#include <vizlet/cont/Scheduler.h>

#include "gui/view/Coloring.h"

namespace vizlet::gui {
namespace {

/// Without any opacity, which is zero all over the skin of many a volume.
cont::UnknownArrayHandle CopyColorBytes(const cont::Field& field) {
  const auto bytes = field.GetData().GetComponents<UInt8>();
  const auto colors = cont::AllocateArrayHandle<Vec3ui_8>(field.GetNumberOfValues());
  const IdComponent stride = field.GetNumberOfComponents();
  const UInt8* from = bytes.ReadSpan().data();
  for (Vec3ui_8& color : colors.WriteSpan()) {
    color = {from[0], from[1], from[2]};
    from += stride;
  }
  return colors;
}

/// Worked out here, in double precision, which a narrow range far from zero needs.
cont::UnknownArrayHandle FindPositions(const cont::Field& field, IdComponent component, const Scale scale,
                                       Float32 missing) {
  const cont::ArrayHandleAnyNumbers numbers(field.GetData());
  const auto values = numbers.ReadPortal();
  const auto positions = cont::AllocateArrayHandle<Float32>(field.GetNumberOfValues());
  Float32* const to = positions.WriteSpan().data();
  const Id count = field.GetNumberOfComponents();
  // As `Scale::PositionOf`, with all that is the same for each value worked out once.
  const auto spread = [isLogarithmic = scale.IsLogarithmic](Float64 value) {
    return isLogarithmic ? std::log(std::max(value, 0.0)) : value / 2;
  };
  const bool spans = scale.Values.Length() > 0;
  const Float64 low = spread(scale.Values.Min);
  const Float64 gain = spans ? 1 / (spread(scale.Values.Max) - low) : 0;
  const Float64 start = spans ? 0 : 0.5;
  cont::ForEachRange(field.GetNumberOfValues(), [=](Id begin, Id end) {
    for (Id i = begin; i < end; ++i) {
      Float64 squares = 0;
      for (Id part = 0; component < 0 && part < count; ++part)
        squares += values.Get(i * count + part) * values.Get(i * count + part);
      const Float64 value = component < 0 ? std::sqrt(squares) : values.Get(i * count + component);
      const Float64 at = start + (spread(value) - low) * gain;
      to[i] = std::isnan(at) ? missing : static_cast<Float32>(std::clamp(at, 0.0, 1.0));
    }
  });
  return positions;
}

}  // namespace

std::optional<cont::Field> MakeColorField(const cont::DataSet& block, const Layer& layer, Float32 missing) {
  const Coloring& by = layer.ColorBy;
  const cont::Field* field = by.IsPlain() ? nullptr : block.FindField(by.Field, by.Place);
  if (field == nullptr || !IsNumeric(field->GetComponentType()) ||
      std::ranges::count(ListComponents(*field), by.Component) == 0)
    return {};
  cont::Field colors("color", by.Place,
                     by.Component == Coloring::Direct
                         ? CopyColorBytes(*field)
                         : FindPositions(*field, by.Component, layer.Colors.Spread, missing));
  colors.SetRole(cont::FieldRole::Scalars);
  return colors;
}

}  // namespace vizlet::gui
