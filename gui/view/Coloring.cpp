#include "gui/view/Coloring.h"

#include <algorithm>
#include <cmath>

namespace vizlet::gui {
namespace {

/// Whether values in `range` differ by more than interpolation's rounding.
bool Spreads(const Range& range, const cont::Field& field) {
  const Float64 rounding = field.GetComponentType() == cont::ScalarType::Float32 ? 4e-7 : 1e-15;
  return range.IsNonEmpty() && range.Length() > rounding * std::max(-range.Min, range.Max);
}

bool Varies(const FieldDescription& field) {
  return std::ranges::any_of(field.Ranges, [&](const Range& range) { return Spreads(range, field.Header); });
}

}  // namespace

std::vector<IdComponent> ListComponents(const cont::Field& field) {
  const IdComponent count = field.GetNumberOfComponents();
  std::vector<IdComponent> components;
  if (field.GetComponentType() == cont::ScalarType::UInt8 && (count == 3 || count == 4))
    components.push_back(Coloring::Direct);
  if (count > 1) components.push_back(Coloring::Magnitude);
  for (IdComponent component = 0; component < count; ++component) components.push_back(component);
  return components;
}

std::string NameComponent(const cont::Field& field, IdComponent component) {
  if (component < 0) return component == Coloring::Direct ? "as colours" : "magnitude";
  const auto index = static_cast<std::size_t>(component);
  const std::vector<std::string>& names = field.GetComponentNames();
  if (index < names.size() && !names[index].empty()) return names[index];
  return field.GetNumberOfComponents() <= 3 ? std::string(1, "xyz"[index])
                                            : "component " + std::to_string(index);
}

Coloring ChooseColoring(const Answer& answer) {
  using cont::FieldRole;
  const DataDescription* before = answer.Steps.empty() ? nullptr : answer.FindInput(answer.Steps.size() - 1);
  const DataDescription* result = answer.FindInput(answer.Steps.size());
  Coloring best;
  std::array<bool, 7> bestMerits{};
  for (const FieldDescription& drawn : answer.Drawn.Fields) {
    const cont::Field& field = drawn.Header;
    if (field.HoldsLabels() || field.HasRole(FieldRole::Normals) ||
        field.HasRole(FieldRole::TextureCoordinates))
      continue;
    const FieldDescription* whole = result != nullptr ? result->FindField(field.GetName()) : nullptr;
    const std::array merits{drawn.GetRange().IsNonEmpty(),
                            Varies(drawn),
                            whole != nullptr && Varies(*whole),
                            before != nullptr && before->FindField(field.GetName()) == nullptr,
                            field.HasRole(FieldRole::Scalars),
                            IsFloatingPoint(field.GetComponentType()),
                            field.GetNumberOfComponents() == 1};
    if (merits > bestMerits) {
      bestMerits = merits;
      best = {field.GetName(), field.GetAssociation(), ListComponents(field).front()};
      // A volume of colours often has a skin that is all black.
      if (best.Component == Coloring::Direct && drawn.GetRange().Max == 0)
        best.Component = Coloring::Magnitude;
    }
  }
  return best;
}

std::vector<Float64> ExtractValues(const cont::DataSet& surface, const Coloring& coloring) {
  const cont::Field* field = coloring.IsPlain() ? nullptr : surface.FindField(coloring.Field, coloring.Place);
  if (field == nullptr || !IsNumeric(field->GetComponentType()) ||
      coloring.Component >= field->GetNumberOfComponents()) {
    return {};
  }
  const auto array = field->GetData().ConvertTo(cont::ScalarType::Float64).GetComponents<Float64>();
  const auto components = static_cast<std::size_t>(field->GetNumberOfComponents());
  const std::span<const Float64> all = array.ReadSpan();
  std::vector<Float64> values(all.size() / components);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::span<const Float64> value = all.subspan(i * components, components);
    if (coloring.Component >= 0) {
      values[i] = value[static_cast<std::size_t>(coloring.Component)];
    } else {
      for (const Float64 part : value) values[i] += part * part;
      values[i] = std::sqrt(values[i]);
    }
  }
  return values;
}

Range FindColorRange(const Answer& answer, const Coloring& coloring) {
  Range range;
  const FieldDescription* drawn = answer.Drawn.FindField(coloring.Field, coloring.Place);
  if (drawn == nullptr) return range;
  for (const cont::DataSet& surface : answer.Surfaces) {
    for (const Float64 value : ExtractValues(surface, coloring)) {
      if (std::isfinite(value)) range.Include(value);
    }
  }
  if (!range.IsNonEmpty() || Spreads(range, drawn->Header)) return range;
  // A volume whose skin has one value still has a range to tell, unless that may be its ghosts'.
  const DataDescription* result = answer.FindInput(answer.Steps.size());
  if (result != nullptr && !result->HasGhosts) {
    const FieldDescription* whole = result->FindField(coloring.Field, coloring.Place);
    if (whole != nullptr && whole->Ranges.size() == 1 && Varies(*whole)) return whole->GetRange();
  }
  return {range.Center(), range.Center()};
}

}  // namespace vizlet::gui
