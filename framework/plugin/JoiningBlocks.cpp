// The blocks are appended with all their points, and the mesh says which of those are one place. It is then a
// discontinuous mesh like any other, and each block keeps its own values at a seam.
#include <vizlet/plugin/JoiningBlocks.h>

#include <map>

#include <fmt/core.h>

#include <vizlet/comm/Layers.h>
#include <vizlet/cont/Append.h>
#include <vizlet/cont/BlockSeams.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/Weld.h>
#include <vizlet/cont/Winding.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/plugin/Settings.h>

namespace vizlet::plugin {
namespace {

using RunOnMesh = decltype(Filter::Run);

/// Where each field that the parameters name lies, and its number of components. Only blocks that agree in
/// these can be joined.
using FieldShapes = std::vector<std::pair<cont::Field::Association, IdComponent>>;

/// Nothing, and a note, if the block lacks one of the fields.
std::optional<FieldShapes> FindFieldShapes(const std::vector<Parameter>& parameters,
                                           const cont::DataSet& block, const Arguments& arguments) {
  FieldShapes shapes;
  for (const Parameter& parameter : parameters) {
    if (parameter.Kind != ParameterKind::Field || arguments.GetText(parameter.Name).empty()) continue;
    const std::string& name = arguments.GetText(parameter.Name);
    const cont::Field* field = FindFittingField(parameter.Fits, name, block);
    if (field == nullptr) {
      if (block.GetNumberOfPoints() > 0)
        arguments.Note(fmt::format(R"(blocks that have no field "{}" are left out)", name));
      return std::nullopt;
    }
    shapes.emplace_back(field->GetAssociation(), field->GetNumberOfComponents());
  }
  return shapes;
}

/// The block with what has changed from `before` to `after`, in which it lies from `start` on.
cont::DataSet TakeChanges(cont::DataSet block, const cont::Piece& start, const cont::DataSet& before,
                          const cont::DataSet& after) {
  block.RemoveFields([&](const cont::Field& field) {
    return before.HasField(field.GetName(), field.GetAssociation()) &&
           !after.HasField(field.GetName(), field.GetAssociation());
  });
  for (const cont::Field& field : after.GetFields()) {
    const cont::Field* old = before.FindField(field.GetName(), field.GetAssociation());
    if (old != nullptr && cont::HaveSameValues(old->GetData(), field.GetData())) continue;
    if (field.IsWholeDataSetField()) {
      block.AddField(field);
      continue;
    }
    const bool isOnPoints = field.IsPointField();
    cont::arg::CheckArgumentSize(field.GetNumberOfValues(),
                                 isOnPoints ? before.GetNumberOfPoints() : before.GetNumberOfCells(),
                                 isOnPoints ? "points" : "cells");
    const cont::ArrayHandleCounting<Id> own(
        isOnPoints ? start.Points : start.Cells, 1,
        isOnPoints ? block.GetNumberOfPoints() : block.GetNumberOfCells());
    block.AddField(field.WithData(cont::Gather(field.GetData(), cont::Snapshot(own))));
  }
  return block;
}

/// The block with its part of the `moved` points, which starts at `first`.
cont::DataSet TakePoints(cont::DataSet block, Id first, const cont::CoordinateSystem& moved) {
  const cont::ArrayHandleCounting<Id> own(first, 1, block.GetNumberOfPoints());
  block.AddCoordinateSystem(cont::GatherPoints(moved, cont::Snapshot(own)));
  block.SetCellSet(cont::WithoutBoxShapes(block.GetCellSet()));
  return block;
}

/// Replaces each block with its result.
void RunOnJoinedBlocks(const RunOnMesh& run, std::vector<cont::DataSet>& blocks, const Arguments& arguments) {
  const std::optional<cont::JoinedBlocks> joined = cont::JoinBlocks(blocks);
  if (!joined) {
    for (cont::DataSet& block : blocks) block = run(block, arguments);
    return;
  }
  cont::DataSet whole = cont::Append(blocks);
  // A filter that moves points would do this itself, which would pass for making new cells.
  whole.SetCellSet(cont::WithoutBoxShapes(whole.GetCellSet()));
  whole.SetHasJumps(true);
  whole.AddPointField(cont::StandInsFieldName, joined->StandIns);
  const cont::DataSet result = run(whole, arguments);
  if (!result.GetCellSet().IsCopyOf(whole.GetCellSet())) {
    throw cont::ErrorFilterExecution(
        "it makes new cells, which cannot be given back to the blocks; add it without JoiningBlocks");
  }
  const cont::CoordinateSystem& points = result.GetCoordinateSystem();
  cont::arg::CheckArgumentSize(points.GetNumberOfPoints(), whole.GetNumberOfPoints(), "points");
  const bool hasMoved = !cont::HaveSameValues(whole.GetCoordinateSystem().GetData(), points.GetData());
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    blocks[block] = TakeChanges(blocks[block], joined->Starts[block], whole, result);
    if (hasMoved) blocks[block] = TakePoints(blocks[block], joined->Starts[block].Points, points);
  }
}

cont::DataTree RunOnGroups(const std::vector<Parameter>& parameters, const RunOnBlocks& run,
                           const cont::DataTree& input, const Arguments& arguments) {
  comm::AskForTouchingBlocks();
  struct Group {
    std::vector<cont::DataSet> Blocks;
    std::size_t Taken = 0;
  };
  std::map<FieldShapes, Group> groups;
  const auto findGroup = [&](const cont::DataSet& leaf) -> Group* {
    if (leaf.IsTable()) return nullptr;
    const std::optional<FieldShapes> shapes = FindFieldShapes(parameters, leaf, arguments);
    return shapes ? &groups[*shapes] : nullptr;
  };
  for (const cont::DataSet& leaf : input.GetLeaves()) {
    if (Group* group = findGroup(leaf)) group->Blocks.push_back(leaf);
  }
  for (auto& [shapes, group] : groups) run(group.Blocks, arguments);
  return input.MapLeaves([&](const cont::DataSet& leaf) {
    if (Group* group = findGroup(leaf)) return group->Blocks[group->Taken++];
    return leaf.IsTable() ? leaf : cont::DataSet(cont::CellSetExplicit<>(), {});
  });
}

}  // namespace

Filter JoiningBlocks(Filter filter) {
  if (!filter.Run)
    throw cont::ErrorPlugin(
        fmt::format(R"(the filter "{}" has no Run, which JoiningBlocks needs)", filter.Name));
  RunOnBlocks run = [single = filter.Run](std::vector<cont::DataSet>& blocks, const Arguments& arguments) {
    RunOnJoinedBlocks(single, blocks, arguments);
  };
  return TakingAllBlocks(std::move(filter), std::move(run));
}

Filter TakingAllBlocks(Filter filter, RunOnBlocks run) {
  filter.RunOnTree = [parameters = filter.Parameters, run = std::move(run)](const cont::DataTree& input,
                                                                            const Arguments& arguments) {
    return RunOnGroups(parameters, run, input, arguments);
  };
  filter.Run = {};
  filter.NeedsMesh = true;
  return filter;
}

}  // namespace vizlet::plugin
