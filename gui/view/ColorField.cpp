#include "gui/view/ColorField.h"

#include <algorithm>

#include "gui/document/Coloring.h"
#include "gui/view/Positions.h"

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

cont::UnknownArrayHandle ColorCategories(const cont::Field& field, const std::vector<Category>& categories) {
  std::vector<Float64> values(categories.size());
  std::vector<Vec3ui_8> colors(categories.size() + 1, Vec3ui_8(140));
  for (std::size_t i = 0; i < categories.size(); ++i) {
    const QColor& color = categories[i].Color;
    values[i] = categories[i].Value;
    colors[i] = {static_cast<UInt8>(color.red()), static_cast<UInt8>(color.green()),
                 static_cast<UInt8>(color.blue())};
  }
  return FindCategoryColors(field, values, colors);
}

}  // namespace

std::optional<cont::Field> MakeColorField(const cont::DataSet& block, const Layer& layer, bool isVolume) {
  const Coloring& by = layer.ColorBy;
  const cont::Field* field = by.IsPlain() ? nullptr : block.FindField(by.Field, by.Place);
  if (field == nullptr || !IsNumeric(field->GetComponentType()) ||
      std::ranges::count(ListComponents(*field), by.Component) == 0)
    return {};
  const Scale& scale = layer.Colors.Spread;
  cont::Field colors("color", by.Place,
                     by.Component == Coloring::Direct   ? CopyColorBytes(*field)
                     : !layer.Colors.Categories.empty() ? ColorCategories(*field, layer.Colors.Categories)
                     : isVolume                         ? cont::UnknownArrayHandle(
                                                              FindLevels(*field, by.Component, scale.Values, scale.IsLogarithmic))
                                : FindPositions(*field, by.Component, scale.Values, scale.IsLogarithmic));
  colors.SetRole(cont::FieldRole::Scalars);
  return colors;
}

}  // namespace vizlet::gui
