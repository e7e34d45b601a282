#include "gui/form/Values.h"

#include <algorithm>

#include <vizlet/plugin/Settings.h>

#include "gui/document/Coloring.h"
#include "gui/document/Edits.h"
#include "gui/look/Text.h"

namespace vizlet::gui {
namespace {

std::vector<plugin::Parameter> ListParameters(const Session& session, const Node& node) {
  if (!node.File.empty()) return plugin::Flatten(session.GetOffer(node).Options);
  const engine::FilterDescription* filter = session.FindFilter(node);
  return filter != nullptr ? plugin::Flatten(filter->Parameters) : std::vector<plugin::Parameter>();
}

/// Settings that contradict each other are shown as they are, beside the engine's complaint.
plugin::Settings SettleIfPossible(const std::vector<plugin::Parameter>& parameters,
                                  const plugin::Settings& given) {
  try {
    return plugin::SettleChoices(parameters, given);
  } catch (const cont::ErrorUsage&) {
    return given;
  }
}

/// Turning on a flag that needs a vector replaces a field that is none, if the input has one.
void FollowVectorFlags(plugin::Parameter field, const engine::DataDescription& input,
                       const plugin::Settings& changes, plugin::Settings& given) {
  const auto isTurnedOn = [&](const std::string& flag) {
    return changes.contains(flag) && changes.at(flag) == "true";
  };
  if (std::ranges::none_of(field.Fits.VectorFor, isTurnedOn)) return;
  field.Fits.Components = {2, 3};
  const std::vector<std::string> vectors = engine::ListFittingFields(field, input);
  if (!vectors.empty()) given[field.Name] = GuessField(field, input, given[field.Name]);
}

}  // namespace

plugin::Settings FindValues(const Session& session, const Node& node) {
  const std::vector<plugin::Parameter> parameters = ListParameters(session, node);
  const plugin::Settings& used = session.GetNodeState(node.Id).Report.Values;
  plugin::Settings values = SettleIfPossible(parameters, node.GetStep().Values);
  for (const plugin::Parameter& parameter : parameters) {
    const bool isFromData = parameter.Default.empty() && used.contains(parameter.Name);
    values.try_emplace(parameter.Name, isFromData ? used.at(parameter.Name) : parameter.Default);
  }
  return values;
}

void SetValues(Session& session, NodeId id, const plugin::Settings& changes) {
  const Node* node = session.GetGraph().Find(id);
  if (node == nullptr || changes.empty()) return;
  const std::vector<plugin::Parameter> parameters = ListParameters(session, *node);
  const plugin::Settings before = FindValues(session, *node);
  plugin::Settings after = before;
  plugin::Settings given = node->GetStep().Values;
  for (const auto& [name, value] : changes) after[name] = given[name] = value;
  const engine::DataDescription* input = session.FindData(node->Parent);
  for (const plugin::Parameter& parameter : parameters) {
    // A choice that was inferred from a value must outlast that value.
    if (parameter.Kind == plugin::ParameterKind::Choice && after[parameter.Name] != parameter.Default)
      given[parameter.Name] = after[parameter.Name];
    const bool losesField =
        changes.contains(parameter.RangeOf) && after[parameter.RangeOf] != before.at(parameter.RangeOf);
    if (losesField || changes.contains(parameter.CountedBy) || !plugin::IsInUse(parameter, after)) {
      given.erase(parameter.Name);
    } else if (input != nullptr && !plugin::IsInUse(parameter, before)) {
      given.try_emplace(parameter.Name,
                        GuessField(parameter, *input, FindColoring(session, node->Parent).Field));
    }
    if (input != nullptr) FollowVectorFlags(parameter, *input, changes, given);
  }
  std::erase_if(given, [](const auto& setting) { return setting.second.empty(); });
  EditNode(session, id, "Change", [&](Node& edited) {
    std::erase_if(edited.Inputs, [&](const auto& used) {
      return changes.contains(used.first) || !given.contains(used.first);
    });
    edited.Values = given;
    for (const auto& used : edited.Inputs) edited.Values.erase(used.first);
  });
}

void RestoreDefaults(Session& session, NodeId id) {
  EditNode(session, id, "Restore the defaults of", [&](Node& node) {
    const std::vector<plugin::Parameter> parameters = ListParameters(session, node);
    const plugin::Settings choices = plugin::SettleChoices(parameters, {});
    plugin::Settings kept;
    for (const plugin::Parameter& parameter : parameters) {
      if (NeedsField(parameter) && plugin::IsInUse(parameter, choices) &&
          node.Values.contains(parameter.Name))
        kept[parameter.Name] = node.Values[parameter.Name];
    }
    node.Values = kept;
    node.Inputs.clear();
  });
}

}  // namespace vizlet::gui
