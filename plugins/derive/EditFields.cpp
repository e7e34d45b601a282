// The filters that change which fields there are, and no values.
#include "Derive.h"

namespace vizlet::derive {
namespace {

using cont::Field;
using Fields = std::vector<Field>;

/// The tree with `edit` applied to the fields of each leaf and group.
cont::DataTree Edit(cont::DataTree tree, const std::function<void(Fields&)>& edit) {
  edit(tree.Fields);
  if (tree.Leaf) {
    Fields fields = tree.Leaf->GetFields();
    edit(fields);
    cont::DataSet edited;
    edited.CopyStructure(*tree.Leaf);
    for (const Field& field : fields) edited.AddField(field);
    tree.Leaf = edited;
  }
  for (cont::DataTree& block : tree.Blocks) block = Edit(std::move(block), edit);
  return tree;
}

cont::DataTree Keep(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const plugin::FieldPatterns listed(arguments.GetText("fields"), plugin::CollectFields(input));
  const bool drops = arguments.GetFlag("invert");
  return Edit(input, [&](Fields& fields) {
    std::erase_if(fields, [&](const Field& field) {
      return DescribesMesh(field) ? drops && listed.Names(field.GetName())
                                  : drops == listed.Matches(field.GetName());
    });
  });
}

plugin::Parameter DropsParameter() {
  return plugin::FlagParameter("invert", false, "Drops these fields, and keeps the rest.");
}

/// A field that is to be dropped is needed too, since a name that none has is an error.
plugin::DataRequest NeedsListedFields(const plugin::DataRequest& wanted, const plugin::Settings& given) {
  if (!given.contains("fields")) return {.Fields = wanted.Fields, .Extent = wanted.Extent};
  std::vector<std::string> names = plugin::SplitFieldList(given.at("fields"));
  if (given.contains("invert") && plugin::ParseFlag(DropsParameter(), given.at("invert"))) {
    if (!wanted.Fields) return {.Extent = wanted.Extent};
    names.insert(names.end(), wanted.Fields->begin(), wanted.Fields->end());
  }
  return {.Fields = std::move(names), .Extent = wanted.Extent};
}

/// A field that has the new name is needed too, since it is in the way.
plugin::DataRequest NeedsBothNames(const plugin::DataRequest& wanted, const plugin::Settings& given) {
  plugin::DataRequest needs{.Fields = wanted.Fields, .Extent = wanted.Extent};
  if (!needs.Fields || !given.contains("field") || !given.contains("name")) return {.Extent = wanted.Extent};
  needs.Fields->insert(needs.Fields->end(), {given.at("field"), given.at("name")});
  return needs;
}

cont::DataTree Rename(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const Fields all = plugin::CollectFields(input);
  const std::vector<std::string> known = plugin::ListFieldNames(all);
  const std::string from = arguments.GetText("field");
  if (from.empty())
    throw cont::ErrorUsage("name the field with field=NAME; " + SuggestNames("", known, "fields"));
  if (std::ranges::count(known, from) == 0) plugin::ThrowNoField(from, all);
  const std::string to = GetResultName(arguments);
  return Edit(input, [&](Fields& fields) {
    for (Field& field : fields) {
      if (field.GetName() != from || from == to) continue;
      if (std::ranges::any_of(fields, [&](const Field& other) {
            return other.GetName() == to && other.GetAssociation() == field.GetAssociation();
          })) {
        throw cont::ErrorUsage(
            "there is a field \"" + to +
            "\" already; choose another name, or drop it first with keep-fields invert=true");
      }
      field.SetName(to);
    }
  });
}

}  // namespace

plugin::Filter KeepFieldsFilter() {
  return {.Name = "keep-fields",
          .Summary = "Keeps some fields, or a table's columns, and drops the rest.",
          .Parameters = {plugin::TextParameter("fields", "*",
                                               "Names with commas between them; * and ? are wildcards."),
                         DropsParameter()},
          .RunOnTree = Keep,
          .GhostLayers = 0,
          .Needs = NeedsListedFields,
          .Keywords = {"pass arrays", "remove fields", "delete field"},
          .OnEachSlab = plugin::SlabResult::SameGrid};
}

plugin::Filter RenameFieldFilter() {
  return {.Name = "rename-field",
          .Summary = "Gives a field, or a table's column, another name.",
          .Parameters = {plugin::TextParameter("field", "", "The name that it has."),
                         plugin::TextParameter("name", "", "The name that it gets.")},
          .RunOnTree = Rename,
          .GhostLayers = 0,
          .Needs = NeedsBothNames,
          .Keywords = {"rename arrays"},
          .OnEachSlab = plugin::SlabResult::SameGrid};
}

}  // namespace vizlet::derive
