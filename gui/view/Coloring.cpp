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

bool Varies(const engine::FieldDescription& field) {
  return std::ranges::any_of(field.Ranges, [&](const Range& range) { return Spreads(range, field.Header); });
}

/// A volume has the cells' fields on its points.
std::optional<Coloring> FindChosen(const Node& node, const engine::DataDescription& data) {
  std::optional<Coloring> chosen = Display::Read(node.Display).ColorBy;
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
  using cont::FieldRole;
  const Graph& graph = session.GetGraph();
  const engine::DataDescription* colorable = FindColorable(session, node);
  if (colorable == nullptr) return {};
  if (const std::optional<Coloring> chosen = FindChosen(*graph.Find(node), *colorable)) return *chosen;

  const NodeId parent = graph.Find(node)->Parent;
  std::optional<Coloring> upstream;
  for (const Node* above = graph.Find(parent); above != nullptr && !upstream;
       above = graph.Find(above->Parent))
    upstream = FindChosen(*above, *colorable);
  const engine::DataDescription* input = session.FindData(parent);
  const engine::DataDescription* result = session.FindData(node);
  Coloring best;
  std::array<bool, 8> bestMerits{};
  for (const engine::FieldDescription& drawn : colorable->Fields) {
    const cont::Field& field = drawn.Header;
    const bool isUpstream =
        upstream && upstream->Field == field.GetName() && upstream->Place == field.GetAssociation();
    if (!isUpstream && (field.HoldsLabels() || field.HasRole(FieldRole::Normals) ||
                        field.HasRole(FieldRole::TextureCoordinates)))
      continue;
    const engine::FieldDescription* whole = result != nullptr ? result->FindField(field.GetName()) : nullptr;
    const std::array merits{drawn.GetRange().IsNonEmpty(),
                            Varies(drawn),
                            whole != nullptr && Varies(*whole),
                            input != nullptr && input->FindField(field.GetName()) == nullptr,
                            isUpstream,
                            field.HasRole(FieldRole::Scalars),
                            IsFloatingPoint(field.GetComponentType()),
                            field.GetNumberOfComponents() == 1};
    if (merits <= bestMerits) continue;
    bestMerits = merits;
    best = {field.GetName(), field.GetAssociation(), ListComponents(field).front()};
    // A volume of colours often has a skin that is all black.
    if (best.Component == Coloring::Direct && drawn.GetRange().Max == 0) best.Component = Coloring::Magnitude;
    if (upstream && isUpstream) best = *upstream;
  }
  return best;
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
