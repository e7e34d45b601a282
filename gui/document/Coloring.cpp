#include "gui/document/Coloring.h"

#include <algorithm>
#include <cmath>

namespace vizlet::gui {
namespace {

/// Whether values in `range` differ by more than interpolation's rounding.
bool Spreads(const Range& range, const cont::Field& field) {
  const Float64 rounding = field.GetComponentType() == cont::ScalarType::Float32 ? 4e-7 : 1e-15;
  return range.IsNonEmpty() && range.Length() > rounding * std::max(-range.Min, range.Max);
}

bool Varies(const engine::FieldDescription& field) {
  return std::ranges::any_of(field.Ranges, [&](const Range& range) { return Spreads(range, field.Header); });
}

/// A volume has the cells' fields on its points.
std::optional<Coloring> FindChosen(const Display& display, const engine::DataDescription& data) {
  std::optional<Coloring> chosen = display.ColorBy;
  if (!chosen || chosen->IsPlain()) return chosen;
  const engine::FieldDescription* field = data.FindField(chosen->Field, chosen->Place);
  if (field == nullptr) field = data.FindField(chosen->Field);
  if (field == nullptr) return {};
  chosen->Place = field->Header.GetAssociation();
  const std::vector<IdComponent> components = ListComponents(field->Header);
  if (std::ranges::count(components, chosen->Component) == 0) chosen->Component = components.front();
  return chosen;
}

Range GetComponentRange(const engine::FieldDescription& field, IdComponent component) {
  if (component < 0) return field.Magnitudes;
  return component < std::ssize(field.Ranges) ? field.Ranges[static_cast<std::size_t>(component)] : Range();
}

/// Whether the node's filter was given this field to work on.
bool IsSubject(const Session& session, const Node& node, const std::string& field) {
  const engine::FilterDescription* filter = session.FindFilter(node);
  const plugin::Settings& used = session.GetNodeState(node.Id).Report.Values;
  return filter != nullptr && std::ranges::any_of(filter->Parameters, [&](const plugin::Parameter& one) {
           return one.Kind == plugin::ParameterKind::Field && used.contains(one.Name) &&
                  used.at(one.Name) == field;
         });
}

struct ColorChoice {
  Coloring Best;
  /// Whether the user chose it, at this node or upstream.
  bool IsUsers = false;
};

ColorChoice ChooseColoring(const Session& session, const Node& node,
                           const engine::DataDescription& colorable) {
  using cont::FieldRole;
  if (const std::optional<Coloring> chosen = FindChosen(session.GetDisplay(node.Id), colorable))
    return {*chosen, true};
  const engine::DataDescription* input = session.FindData(node.Parent);
  const engine::DataDescription* result = session.FindData(node.Id);
  // From the input's data and not its picture, so that showing the input changes nothing here.
  const ColorChoice above = input != nullptr
                                ? ChooseColoring(session, *session.GetGraph().Find(node.Parent), *input)
                                : ColorChoice();
  const bool keepsMesh = input != nullptr && result != nullptr && input->Points == result->Points &&
                         input->Cells == result->Cells && input->Blocks.size() == result->Blocks.size();
  ColorChoice choice;
  std::array<bool, 12> bestMerits{};
  for (const engine::FieldDescription& drawn : colorable.Fields) {
    const cont::Field& field = drawn.Header;
    const bool isInherited = !above.Best.IsPlain() && above.Best.Field == field.GetName();
    const bool isNew = input != nullptr && input->FindField(field.GetName()) == nullptr;
    if (!isInherited && ((field.HoldsLabels() && !(isNew && keepsMesh)) ||
                         field.HasRole(FieldRole::Normals) || field.HasRole(FieldRole::TextureCoordinates)))
      continue;
    const engine::FieldDescription* whole = result != nullptr ? result->FindField(field.GetName()) : nullptr;
    const std::array merits{drawn.GetRange().IsNonEmpty(),
                            Varies(drawn),
                            whole != nullptr && Varies(*whole),
                            isNew && keepsMesh,
                            isInherited && above.IsUsers,
                            !keepsMesh && IsSubject(session, node, field.GetName()),
                            isInherited,
                            isInherited && above.Best.Place == field.GetAssociation(),
                            isNew,
                            field.HasRole(FieldRole::Scalars),
                            IsFloatingPoint(field.GetComponentType()),
                            field.GetNumberOfComponents() == 1};
    if (merits <= bestMerits) continue;
    bestMerits = merits;
    const std::vector<IdComponent> components = ListComponents(field);
    choice = {{field.GetName(), field.GetAssociation(), components.front()}, isInherited && above.IsUsers};
    IdComponent& component = choice.Best.Component;
    // A volume of colours often has a skin that is all black.
    if (component == Coloring::Direct && drawn.GetRange().Max == 0) component = Coloring::Magnitude;
    if (choice.IsUsers && std::ranges::count(components, above.Best.Component) > 0)
      component = above.Best.Component;
  }
  return choice;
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

const engine::DataDescription* FindColorable(const Session& session, NodeId node) {
  const engine::NodeState& state = session.GetNodeState(node);
  return state.Picture && !state.Picture->Blocks.empty() ? &state.Picture->Drawn : state.Data.get();
}

Coloring FindColoring(const Session& session, NodeId node) {
  const engine::DataDescription* colorable = FindColorable(session, node);
  if (colorable == nullptr) return {};
  Coloring coloring = ChooseColoring(session, *session.GetGraph().Find(node), *colorable).Best;
  if (!session.IsVolume(node) || colorable->Fields.empty()) return coloring;
  // A volume is seen only through a field's places on the map.
  const cont::Field& first = colorable->Fields.front().Header;
  if (coloring.IsPlain()) coloring = {first.GetName(), first.GetAssociation(), ListComponents(first).front()};
  if (coloring.Component == Coloring::Direct) coloring.Component = Coloring::Magnitude;
  return coloring;
}

Range FindValueRange(const Session& session, NodeId node, const Coloring& coloring) {
  const engine::DataDescription* colorable = coloring.IsPlain() ? nullptr : FindColorable(session, node);
  const engine::FieldDescription* drawn =
      colorable != nullptr ? colorable->FindField(coloring.Field, coloring.Place) : nullptr;
  if (drawn == nullptr) return {};
  const Range range = GetComponentRange(*drawn, coloring.Component);
  if (!range.IsNonEmpty() || Spreads(range, drawn->Header)) return range;
  // A volume whose skin has one value still has a range to tell, unless that may be its ghosts'.
  if (const engine::DataDescription* result = session.FindData(node);
      result != nullptr && !result->HasGhosts) {
    const engine::FieldDescription* whole = result->FindField(coloring.Field, coloring.Place);
    const Range inside = whole != nullptr ? GetComponentRange(*whole, coloring.Component) : Range();
    if (Spreads(inside, drawn->Header)) return inside;
  }
  return {range.Center(), range.Center()};
}

}  // namespace vizlet::gui
