#include <map>

#include "Measure.h"
#include "Table.h"
#include "integrate/Flux.h"
#include "integrate/SumCells.h"

namespace vizlet::measure {
namespace {

using cont::Field;

const plugin::FieldFit FluxFit{.Components = {2, 3}, .IsOptional = true};

/// One column of the result. Those that are no field's, the size and the flux, have no place.
struct Integral {
  std::string Name;
  Field::Association Place;
  std::vector<std::string> ComponentNames;
  std::vector<CompensatedSum> Components;
  /// How many cells it was taken over.
  Id Cells;

  void VisitMembers(auto& visit) { visit(Name, Place, ComponentNames, Components, Cells); }
};

/// The integrals over the cells of the highest dimension that has been met, starting with their size.
struct Integrals {
  IdComponent Dimension = 0;
  /// That of the flux has its value in `Flow`.
  std::vector<Integral> Columns;
  Flux Flow = {};
  /// Around the blocks that have a flux.
  Bounds Extent = {};

  void VisitMembers(auto& visit) { visit(Dimension, Columns, Flow, Extent); }
};

Integrals AddUp(const std::vector<Integrals>& parts) {
  Integrals total{0, {{"size", Field::Association::Any, {}, {CompensatedSum{}}, 0}}};
  for (const Integrals& part : parts) total.Dimension = Max(total.Dimension, part.Dimension);
  std::map<std::tuple<std::string, Field::Association, std::size_t>, std::size_t> known{
      {{"size", Field::Association::Any, 1}, 0}};
  for (const Integrals& part : parts) {
    if (part.Dimension < total.Dimension) continue;
    total.Flow.Add(part.Flow);
    total.Extent.Include(part.Extent);
    for (const Integral& added : part.Columns) {
      const auto [found, isNew] =
          known.try_emplace({added.Name, added.Place, added.Components.size()}, total.Columns.size());
      if (isNew) {
        total.Columns.push_back(added);
        continue;
      }
      Integral& same = total.Columns[found->second];
      same.Cells += added.Cells;
      for (std::size_t i = 0; i < added.Components.size(); ++i) same.Components[i].Add(added.Components[i]);
    }
  }
  return total;
}

Integrals IntegrateBlock(const cont::DataSet& block, const std::string& fluxName) {
  std::vector<Field> fields;
  std::ranges::copy_if(block.GetFields(), std::back_inserter(fields), [](const Field& field) {
    return plugin::FieldFit{}.Accepts(field) && field.GetName() != cont::GhostFieldName;
  });
  std::ranges::stable_sort(fields, {}, &Field::GetAssociation);
  const cont::CellParts parts(block);
  const cont::CurvedCells curved(block);
  const Id cellCount = block.GetNumberOfCells();
  IdComponent dimension = 3;
  CellSums sums;
  for (; dimension > 0; --dimension) {
    if (parts.HasDimension(dimension)) sums = SumCells(parts, curved, cellCount, dimension, fields);
    if (sums.Cells > 0) break;
  }
  Integrals found{dimension, {{"size", Field::Association::Any, {}, {sums.Size}, sums.Cells}}};
  const Field* flux = fluxName.empty() ? nullptr : plugin::FindFittingField(FluxFit, fluxName, block);
  if (flux != nullptr && dimension < 3) {
    found.Columns.push_back({"flux", Field::Association::Any, {}, {CompensatedSum{}}, sums.Cells});
    if (dimension > 0) found.Flow = SumFlux(block, parts, curved, dimension, *flux);
    if (dimension == 1) found.Extent = block.GetCoordinateSystem().GetBounds();
  }
  for (std::size_t next = 0; const Field& field : fields) {
    std::vector<CompensatedSum> components(static_cast<std::size_t>(field.GetNumberOfComponents()));
    for (CompensatedSum& component : components)
      component = sums.Cells > 0 ? sums.Components[next++] : CompensatedSum{};
    found.Columns.push_back(
        {field.GetName(), field.GetAssociation(), field.GetComponentNames(), components, sums.Cells});
  }
  return found;
}

cont::DataSet MakeTable(std::vector<Integral> columns, const plugin::Arguments& arguments) {
  // A name that several columns share stays with the size or the flux, or else a point field.
  std::ranges::stable_sort(columns, {}, &Integral::Place);
  MakeNamesUnique(columns);
  cont::DataSet table;
  for (const Integral& column : columns) {
    if (column.Cells < columns.front().Cells)
      arguments.Note('"' + column.Name + "\" is taken only over the blocks that have the field");
    std::vector<Float64> values(column.Components.size());
    std::ranges::transform(column.Components, values.begin(), &CompensatedSum::Get);
    Field field(column.Name, Field::Association::WholeDataSet,
                {cont::ScalarType::Float64, static_cast<IdComponent>(column.Components.size()),
                 cont::make_ArrayHandleMove(std::move(values)).GetStorage().GetBuffer()});
    field.SetComponentNames(column.ComponentNames);
    table.AddField(field);
  }
  return table;
}

cont::DataTree Integrate(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const std::vector<cont::DataSet> blocks = input.GetLeaves();
  const std::string& flux = arguments.GetText("flux");
  std::vector<Integrals> own;
  own.reserve(blocks.size());
  for (const cont::DataSet& block : blocks) own.push_back(IntegrateBlock(block, flux));
  Integrals total = AddUp(comm::Gather(AddUp(own)));
  if (comm::GetRank() != 0) return cont::DataSet();

  if (!flux.empty() && total.Dimension == 3) {
    throw cont::ErrorFilterExecution(
        "a flux needs a surface, but the cells are solid; put surface, slice or contour before it");
  }
  for (Integral& column : total.Columns) {
    if (column.Name == "flux" && column.Place == Field::Association::Any)
      column.Components[0].Add(total.Flow.Get(total.Extent));
  }
  if (total.Dimension == 0) arguments.Note("there are no lines, faces or solids, so every integral is 0");
  return MakeTable(total.Columns, arguments);
}

}  // namespace

plugin::Filter IntegrateFilter() {
  return {.Name = "integrate",
          .Summary =
              "A table of one row: the length, area or volume as \"size\", and each field's integral, "
              "over the cells of the highest dimension.",
          .Parameters = {plugin::FieldParameter("flux", FluxFit,
                                                "A vector field whose flow through a surface, or through "
                                                "lines in a plane, is added as the column \"flux\".")},
          .RunOnTree = Integrate,
          .GhostLayers = 0,
          .NeedsMesh = true,
          .Keywords = {"integrate variables", "flux", "flow rate", "mass flow", "volume", "area", "average"}};
}

}  // namespace vizlet::measure
