#include <vizlet/viskores/filter/PluginFilter.h>

#include <fmt/core.h>

#include <vizlet/plugin/Settings.h>

namespace vizlet::filter::detail {
namespace {

using plugin::Arguments;
using plugin::Parameter;

constexpr const char* CoordinatesFlag = "coordinates";
constexpr const char* OutputName = "name";

/// A parameter for each active field. Without `fits`, nobody knows whether the filter reads any, so they are
/// optional.
std::vector<Parameter> DeclareFields(const FilterBase& fresh,
                                     const std::optional<std::vector<plugin::FieldFit>>& fits) {
  std::vector<Parameter> fields;
  for (IdComponent index = 0; index < (fits ? std::ssize(*fits) : fresh.GetNumberOfActiveFields()); ++index) {
    const bool isNamed = index < fresh.GetNumberOfActiveFields();
    const bool isCoordinates = isNamed && fresh.GetUseCoordinateSystemAsField(index);
    plugin::FieldFit fit = fits ? fits->begin()[index]
                                : plugin::FieldFit{.Place = fresh.GetActiveFieldAssociation(index),
                                                   .DefaultsToFirst = true,
                                                   .IsOptional = true};
    fit.IsOptional = fit.IsOptional || isCoordinates;
    fit.DefaultsToFirst = fit.DefaultsToFirst && !isCoordinates;
    fields.push_back(plugin::FieldParameter(
        index == 0 ? "field" : fmt::format("field{}", index + 1), fit,
        isCoordinates ? "The field to read in place of the coordinates." : "The field to read."));
    if (isNamed && !isCoordinates) fields.back().Default = fresh.GetActiveFieldName(index);
  }
  return fields;
}

/// Whether the first field may be swapped for the coordinates by a flag.
bool OffersCoordinates(const std::vector<Parameter>& fields) {
  return !fields.empty() && fields[0].Fits.IsOptional && fields[0].Fits.DefaultsToFirst;
}

/// Whether the filter runs on a block. One that lacks a field which the filter is known to need is left out.
bool TakesBlock(const cont::DataSet& block, const std::vector<Parameter>& fields,
                const Arguments& arguments) {
  if (block.IsTable() || block.GetNumberOfPoints() == 0) return false;
  return std::ranges::all_of(fields, [&](const Parameter& field) {
    const std::string& name = arguments.GetText(field.Name);
    if ((field.Fits.IsOptional && !arguments.IsGiven(field.Name)) ||
        plugin::FindFittingField(field.Fits, name, block) != nullptr)
      return true;
    arguments.Note(fmt::format(R"(blocks that have no field "{}" are left out)", name));
    return false;
  });
}

cont::Field TakeActiveField(const Parameter& field, const cont::DataSet& block, const Arguments& arguments) {
  const std::string& name = arguments.GetText(field.Name);
  if (name.empty())
    throw cont::ErrorFilterExecution(
        fmt::format("{} is needed for {}=NAME, but none is named", field.Fits.Describe(), field.Name));
  if (!arguments.IsGiven(field.Name) && field.Default.empty() &&
      plugin::FindFittingFields(field.Fits, block).size() > 1)
    arguments.Note(fmt::format(R"(the field "{}" is used; name another with {}=NAME)", name, field.Name));
  return arguments.GetField(field.Name, block);
}

/// A new field without a name gets the filter's, and a new scalar is the one that is shown and taken by
/// default.
cont::DataSet WithNewFieldsMarked(const cont::DataSet& result, const cont::DataSet& block,
                                  const std::string& filter) {
  cont::DataSet marked = result;
  marked.RemoveField("");
  for (cont::Field field : result.GetFields()) {
    if (!field.GetName().empty() && block.HasField(field.GetName(), field.GetAssociation())) continue;
    if (field.GetName().empty()) field.SetName(filter);
    if (field.GetNumberOfComponents() == 1 && !field.IsWholeDataSetField() && !field.HoldsLabels())
      field.SetRole(cont::FieldRole::Scalars);
    marked.AddField(field);
  }
  return marked;
}

cont::DataTree RunOnBlocks(FilterBase& filter, const std::string& name, const std::vector<Parameter>& fields,
                           const cont::DataTree& input, const Arguments& arguments) {
  cont::PartitionedDataSet blocks;
  for (const cont::DataSet& block : input.GetLeaves()) {
    if (TakesBlock(block, fields, arguments)) blocks.AppendPartition(block);
  }
  const cont::PartitionedDataSet results =
      blocks.GetNumberOfPartitions() > 0 ? filter.Execute(blocks) : blocks;
  if (results.GetNumberOfPartitions() == blocks.GetNumberOfPartitions()) {
    auto next = results.begin();
    return input.MapLeaves([&](const cont::DataSet& block) {
      if (TakesBlock(block, fields, arguments)) return WithNewFieldsMarked(*next++, block, name);
      return block.IsTable() ? block : cont::DataSet(cont::CellSetExplicit<>(), {});
    });
  }
  // The filter has joined or split the blocks.
  cont::DataTree output;
  for (const cont::DataSet& result : results)
    output.Blocks.emplace_back(WithNewFieldsMarked(result, blocks.GetPartition(0), name));
  return output.Blocks.size() == 1 ? output.Blocks.front() : output;
}

}  // namespace

std::unique_ptr<FilterBase> PortedFilter::Configure(const std::vector<Parameter>& fields,
                                                    const Arguments& arguments) const {
  std::unique_ptr<FilterBase> filter = Make();
  for (IdComponent index = 0; index < std::ssize(fields); ++index) {
    const Parameter& field = fields.begin()[index];
    filter->SetActiveField(index, arguments.GetText(field.Name), field.Fits.Place);
    if (arguments.IsGiven(field.Name)) filter->SetUseCoordinateSystemAsField(index, false);
  }
  if (OffersCoordinates(fields) && arguments.GetFlag(CoordinatesFlag))
    filter->SetUseCoordinateSystemAsField(true);
  filter->SetOutputFieldName(arguments.GetText(OutputName));
  for (const Setter& set : Setters) set(*filter, arguments);
  filter->findField_ = [&fields, &arguments, &own = *filter](IdComponent index, const cont::DataSet& block) {
    // A setter, or the filter itself, may have named another field.
    const std::string& name = own.GetActiveFieldName(index);
    return index < std::ssize(fields) && name == arguments.GetText(fields.begin()[index].Name)
               ? TakeActiveField(fields.begin()[index], block, arguments)
               : block.GetField(name, own.GetActiveFieldAssociation(index));
  };
  return filter;
}

plugin::Filter PortedFilter::Declare() const {
  const std::unique_ptr<FilterBase> fresh = Make();
  const std::vector<Parameter> fields = DeclareFields(*fresh, Fields);
  plugin::Filter filter{
      .Name = Name, .Summary = Summary, .Parameters = fields, .GhostLayers = GhostLayers, .NeedsMesh = true};
  if (OffersCoordinates(fields))
    filter.Parameters.push_back(
        plugin::FlagParameter(CoordinatesFlag, false, "Reads the coordinates in place of the field."));
  filter.Parameters.push_back(plugin::TextParameter(OutputName, fresh->GetOutputFieldName(),
                                                    "The new field's name, if there is one."));
  filter.Parameters.insert(filter.Parameters.end(), Parameters.begin(), Parameters.end());
  filter.RunOnTree = [ported = *this, fields](const cont::DataTree& input, const Arguments& arguments) {
    return RunOnBlocks(*ported.Configure(fields, arguments), ported.Name, fields, input, arguments);
  };
  return filter;
}

}  // namespace vizlet::filter::detail
