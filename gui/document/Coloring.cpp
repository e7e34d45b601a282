#include "gui/document/Coloring.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include <vizlet/cont/Components.h>

#include "gui/look/Text.h"

// A node's colours are settled in three steps. `ChooseColoring` gives each field a list of merits, the
// weightiest first, and takes the field whose list is greatest; it calls itself for the input, whose choice
// is among the merits. `FindColors` then makes plain what would vanish on its input, and `WithColoring` adds
// the map and the range, which are the node's own or else those that the graph keeps for the field.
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

/// As `engine::FindField`, but quick enough to be asked once for each of thousands of fields.
class FieldsByName {
public:
  explicit FieldsByName(const std::vector<engine::FieldDescription>* fields) {
    if (fields == nullptr) return;
    for (const engine::FieldDescription& field : *fields) {
      for (const cont::Field::Association place :
           {cont::Field::Association::Any, field.Header.GetAssociation()})
        fields_.try_emplace({field.Header.GetName(), place}, &field);
    }
  }

  const engine::FieldDescription* Find(std::string_view name,
                                       cont::Field::Association place = cont::Field::Association::Any) const {
    const auto found = fields_.find({name, place});
    return found == fields_.end() ? nullptr : found->second;
  }

private:
  std::map<std::pair<std::string_view, cont::Field::Association>, const engine::FieldDescription*> fields_;
};

struct ColorChoice {
  Coloring Best;
  /// Whether the user chose it, at this node or upstream.
  bool IsUsers = false;
};

bool KeepsMesh(const engine::DataDescription& input, const engine::DataDescription& result) {
  return input.Points == result.Points && input.Cells == result.Cells &&
         input.Blocks.size() == result.Blocks.size();
}

ColorChoice ChooseColoring(const Session& session, std::size_t view, const Node& node,
                           const engine::DataDescription& colorable) {
  using cont::FieldRole;
  if (const std::optional<Coloring> chosen = FindChosen(session.GetDisplay(view, node.Id), colorable))
    return {*chosen, true};
  const engine::DataDescription* input = session.FindData(node.Parent);
  const engine::DataDescription* result = session.FindData(node.Id);
  // From the input's data and not its picture, so that showing the input changes nothing here.
  const ColorChoice above = input != nullptr
                                ? ChooseColoring(session, view, *session.GetGraph().Find(node.Parent), *input)
                                : ColorChoice();
  const bool keepsMesh = input != nullptr && result != nullptr && KeepsMesh(*input, *result);
  const FieldsByName ofInput(input != nullptr ? &input->Fields : nullptr);
  const FieldsByName ofResult(result != nullptr ? &result->Fields : nullptr);
  const FieldsByName overTime(&session.GetNodeState(node.Id).OverTime);

  ColorChoice choice;
  std::array<bool, 12> bestMerits{};
  for (const engine::FieldDescription& drawn : colorable.Fields) {
    const cont::Field& field = drawn.Header;
    const bool isInherited = !above.Best.IsPlain() && above.Best.Field == field.GetName();
    const bool isNew = input != nullptr && ofInput.Find(field.GetName()) == nullptr;
    if (!isInherited && ((field.HoldsLabels() && !(isNew && keepsMesh)) ||
                         field.HasRole(FieldRole::Normals) || field.HasRole(FieldRole::TextureCoordinates)))
      continue;
    const engine::FieldDescription* whole = ofResult.Find(field.GetName());
    // All steps get the same choice, also one at which a flow is still at rest.
    const engine::FieldDescription* ever = overTime.Find(field.GetName(), field.GetAssociation());
    if (ever != nullptr) whole = ever;
    const std::array merits{(ever != nullptr ? *ever : drawn).GetRange().IsNonEmpty(),
                            Varies(ever != nullptr ? *ever : drawn),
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

/// The field that the user chose, if the node lacks it.
std::string FindMissing(const Display& display, const engine::DataDescription& colorable) {
  if (!display.ColorBy || FindChosen(display, colorable)) return {};
  return display.ColorBy->Field.empty() ? "(no name)" : display.ColorBy->Field;
}

Coloring FindColoringIn(const Session& session, std::size_t view, NodeId node) {
  const engine::DataDescription* colorable = FindColorable(session, node);
  if (colorable == nullptr || !FindMissing(session.GetDisplay(view, node), *colorable).empty()) return {};
  Coloring coloring = ChooseColoring(session, view, *session.GetGraph().Find(node), *colorable).Best;
  if (!session.IsVolume(node) || colorable->Fields.empty()) return coloring;
  // A volume is seen only through a field's places on the map.
  const cont::Field& first = colorable->Fields.front().Header;
  if (coloring.IsPlain()) coloring = {first.GetName(), first.GetAssociation(), ListComponents(first).front()};
  if (coloring.Component == Coloring::Direct) coloring.Component = Coloring::Magnitude;
  return coloring;
}

/// Whether a node is lines, or shapes along a vector, that are made from a surface which the view shows.
bool LiesOnSurface(const Session& session, std::size_t view, const Node& node) {
  const engine::DataDescription* input = session.FindData(node.Parent);
  const engine::DataDescription* result = session.FindData(node.Id);
  if (input == nullptr || result == nullptr || input->Dimension != 2 || KeepsMesh(*input, *result) ||
      !session.GetGraph().Views[view].Get(node.Parent).IsVisible ||
      session.GetDisplay(view, node.Parent).Look.value_or(Style::Surface) > Style::Edges)
    return false;
  return result->Dimension == 1 ||
         std::ranges::any_of(input->Fields, [&](const engine::FieldDescription& field) {
           return field.Ranges.size() > 1 && IsSubject(session, node, field.Header.GetName());
         });
}

/// Whether a node is lines that its filter has sorted into kinds by a mesh's shape, and by no field.
bool TracesShape(const Session& session, const Node& node) {
  const engine::DataDescription* input = session.FindData(node.Parent);
  const engine::DataDescription* result = session.FindData(node.Id);
  if (input == nullptr || result == nullptr || result->Dimension != 1 || input->Dimension < 2) return false;
  const auto isKind = [&](const engine::FieldDescription& field) {
    return field.Header.IsCellField() && field.Categories &&
           input->FindField(field.Header.GetName()) == nullptr;
  };
  const auto isSubject = [&](const engine::FieldDescription& field) {
    return IsSubject(session, node, field.Header.GetName());
  };
  return std::ranges::any_of(result->Fields, isKind) && std::ranges::none_of(input->Fields, isSubject);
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
  return cont::NameComponents(field, {}).at(static_cast<std::size_t>(component));
}

std::string NameColoring(const cont::Field& field, IdComponent component) {
  const std::string name = field.GetName().empty() ? "(no name)" : field.GetName();
  return field.GetNumberOfComponents() > 1 ? name + ", " + NameComponent(field, component) : name;
}

const engine::DataDescription* FindColorable(const Session& session, NodeId node) {
  const engine::NodeState& state = session.GetNodeState(node);
  return state.Picture && !state.Picture->Blocks.empty() ? &state.Picture->Drawn : state.Data.get();
}

Coloring FindColoring(const Session& session, NodeId node) {
  return FindColoringIn(session, session.GetViewIndex(), node);
}

NodeColors FindColors(const Session& session, std::size_t view, NodeId node) {
  const engine::DataDescription* colorable = FindColorable(session, node);
  const Node* found = session.GetGraph().Find(node);
  if (colorable == nullptr || found == nullptr) return {view, node};
  const Display display = session.GetDisplay(view, node);
  NodeColors colors{view, node, {}, FindMissing(display, *colorable), LiesOnSurface(session, view, *found)};
  if (!display.ColorBy && Scenery::Read(session.GetGraph().Views[view].Options).DefaultMap.empty() &&
      (colors.LiesOnInput || TracesShape(session, *found)))
    return colors;
  return WithColoring(session, colors, FindColoringIn(session, view, node));
}

NodeColors WithColoring(const Session& session, NodeColors colors, const Coloring& coloring) {
  const engine::DataDescription* colorable = FindColorable(session, colors.Node);
  const bool isMapped = colorable != nullptr && !coloring.IsPlain() && coloring.Component != Coloring::Direct;
  colors.By = coloring;
  colors.Field = isMapped ? colorable->FindField(coloring.Field, coloring.Place) : nullptr;
  if (colors.Field == nullptr) return colors;
  colors.Key = coloring.Field;
  if (coloring.Component >= 0 && colors.Field->Ranges.size() > 1)
    colors.Key += ':' + NameComponent(colors.Field->Header, coloring.Component);
  const std::optional<FieldColors> own = session.GetDisplay(colors.View, colors.Node).OwnColors;
  const auto& all = session.GetGraph().Colors;
  colors.IsOwn = own.has_value();
  colors.Colors =
      own.value_or(all.contains(colors.Key) ? FieldColors::Read(all.at(colors.Key)) : FieldColors());
  return colors;
}

void ChangeColors(Graph& graph, const NodeColors& colors, const std::function<void(FieldColors&)>& change) {
  if (colors.Field == nullptr) return;
  if (colors.IsOwn) {
    pipeline::Properties& properties = graph.Views[colors.View].Edit(colors.Node).Display;
    Display display = Display::Read(properties);
    // Or another field might be chosen, for which they mean nothing.
    display.ColorBy = colors.By;
    FieldColors own = display.OwnColors.value_or(FieldColors());
    change(own);
    display.OwnColors = own;
    return display.WriteInto(properties);
  }
  pipeline::Properties& properties = graph.Colors[colors.Key];
  FieldColors shared = FieldColors::Read(properties);
  change(shared);
  shared.WriteInto(properties);
  if (properties.empty()) graph.Colors.erase(colors.Key);
}

void EditColors(Session& session, const std::function<void(FieldColors&)>& change) {
  const NodeColors colors = FindColors(session, session.GetViewIndex(), session.GetSelection());
  session.GetDocument().Adjust("Change the colours of " + ToQt(colors.Key),
                               [&](Graph& graph) { ChangeColors(graph, colors, change); });
}

void FieldValues::Include(const FieldValues& other) {
  Spread.Include(other.Spread);
  if (Categories && other.Categories) Categories->insert(other.Categories->begin(), other.Categories->end());
  if (!other.Categories) Categories.reset();
}

FieldValues FindValues(const Session& session, const NodeColors& colors) {
  const engine::NodeState& state = session.GetNodeState(colors.Node);
  const auto find = [&](const std::vector<engine::FieldDescription>& fields) {
    // A volume has the cells' fields on its points.
    const engine::FieldDescription* field = engine::FindField(fields, colors.By.Field, colors.By.Place);
    return field != nullptr ? field : engine::FindField(fields, colors.By.Field);
  };
  const auto valuesOf = [&](const engine::FieldDescription& field) {
    return FieldValues{GetComponentRange(field, colors.By.Component), field.Categories};
  };
  const engine::FieldDescription* whole = state.Picture ? find(state.Picture->Whole) : nullptr;
  FieldValues values = valuesOf(whole != nullptr ? *whole : *colors.Field);
  if (const engine::FieldDescription* ever = find(state.OverTime);
      ever != nullptr && !colors.Colors.FollowsStep)
    values.Include(valuesOf(*ever));
  if (values.Spread.IsNonEmpty() && !Spreads(values.Spread, colors.Field->Header))
    values.Spread = {values.Spread.Center(), values.Spread.Center()};
  return values;
}

std::vector<engine::Spot> ListSpots(const Session& session, const NodeColors& colors) {
  if (colors.Field == nullptr) return {};
  const Display display = session.GetDisplay(colors.View, colors.Node);
  // A volume holds all the blocks.
  const auto hidden = session.IsVolume(colors.Node) ? std::vector<std::size_t>() : display.HiddenBlocks;
  std::vector<engine::Spot> spots;
  const auto add = [&](engine::Spot::Rule rule, const engine::Pin& pin) {
    spots.push_back({colors.Node, colors.By.Field, colors.By.Place, colors.By.Component, rule, pin, hidden});
  };
  if (display.LabelsGreatest) add(engine::Spot::Rule::Greatest, {});
  if (display.LabelsLeast) add(engine::Spot::Rule::Least, {});
  for (const engine::Pin& pin : display.Pins) add(engine::Spot::Rule::Pinned, pin);
  return spots;
}

engine::Studies ListStudies(const Session& session) {
  engine::Studies studies;
  for (std::size_t view = 0; view < session.GetGraph().Views.size(); ++view) {
    for (const NodeId node : session.ListDrawn(view)) {
      if (session.GetDisplay(view, node).Look == Style::Outline) continue;
      const NodeColors colors = FindColors(session, view, node);
      std::ranges::copy(ListSpots(session, colors), std::back_inserter(studies.Spots));
      // A result that is empty now may have fields at another step.
      const bool isMapped = colors.Field != nullptr || session.FindData(node)->Points == 0;
      if (isMapped && !session.FindData(node)->IsTable && session.GetNodeState(node).Times.size() > 1 &&
          !colors.Colors.FixedRange && !colors.Colors.FollowsStep)
        studies.OverTime.insert(node);
    }
  }
  return studies;
}

}  // namespace vizlet::gui
