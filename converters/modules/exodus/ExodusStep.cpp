#include "converters/modules/exodus/ExodusStep.h"

#include <algorithm>
#include <numeric>

#include <vizlet/cont/MapFields.h>

#include "converters/build/Unread.h"
#include "converters/modules/common/SolverFields.h"
#include "converters/modules/common/Wanted.h"

namespace vizlet::converters::detail {
namespace {

template <Arithmetic T>
UnknownArrayHandle Repeated(T value, Id count) {
  return cont::make_ArrayHandleMove(std::vector<T>(AsSize(count), value));
}

/// The numbers that a user knows nodes or elements by. Without a map, they count from 1.
UnknownArrayHandle ReadExodusIds(const NetCdfFile& file, const char* map, Id count) {
  if (file.Has(map)) return file.Read(map, count);
  const NewArray ids(ScalarType::Int32, count);
  std::iota(ids.As<Int32>(), ids.As<Int32>() + count, 1);
  return ids.Array;
}

}  // namespace

ExodusStep::ExodusStep(const ExodusModel& model, const NetCdfFile& file, ExodusMesh& mesh,
                       std::optional<std::size_t> step, const DataRequest& request)
    : model_(model), file_(file), mesh_(mesh), step_(step), request_(request) {
  const Id count = mesh.GetNodeCount();
  if (count == 0) return;
  for (const JoinedVariable& variable : model.NodeVariables) {
    if (!step || !WantsFieldNamed(request, variable.Name)) continue;
    // Old files have all the node variables in one array.
    nodeFields_.push_back(variable.Read(Association::Points, [&](std::size_t member) {
      return file.Has("vals_nod_var") ? file.Read("vals_nod_var", count, {*step, member})
                                      : file.Read(fmt::format("vals_nod_var{}", member + 1), count, {*step});
    }));
  }
  // They tell where the members of a spread set meet from a crack.
  const bool areGlobal = model.Members.size() > 1 && file.Has("node_num_map");
  if (areGlobal || WantsFieldNamed(request, ExodusNodeIds)) {
    nodeFields_.push_back(cont::make_FieldPoint(ExodusNodeIds, ReadExodusIds(file, "node_num_map", count)));
    nodeFields_.back().SetRole(FieldRole::GlobalIds, areGlobal);
  }
  if (WantsFieldNamed(request, ExodusElementIds))
    elementIds_ = ReadExodusIds(file, "elem_num_map", mesh.GetFirstElements().back());
}

std::vector<Field> ExodusStep::ReadVariables(ExodusGroup group, Id part, Id count) const {
  constexpr const char* kinds[][2] = {{"elem", "eb"}, {"sset", "ss"}, {"nset", "ns"}};
  const auto name = [&](std::size_t member) {
    return fmt::format("vals_{}_var{}{}{}", kinds[group][0], member + 1, kinds[group][1], part + 1);
  };
  std::vector<Field> fields;
  for (const JoinedVariable& variable : model_.Groups[group].Variables) {
    const auto isStored = [&](std::size_t member) { return file_.Has(name(member)); };
    if (!step_ || !WantsFieldNamed(request_, variable.Name) ||
        std::ranges::none_of(variable.Members, isStored))
      continue;
    fields.push_back(
        variable.Read(group == NodeSets ? Association::Points : Association::Cells, [&](std::size_t member) {
          return isStored(member) ? file_.Read(name(member), count, {*step_})
                                  : Repeated(std::numeric_limits<Float64>::quiet_NaN(), count);
        }));
  }
  return fields;
}

void ExodusStep::AddAttributes(Id block, Id count, std::vector<Field>& fields) const {
  const std::vector<std::string> names = ReadAttributeNames(file_, block);
  const Id width = std::ssize(names);
  UnknownArrayHandle all;
  for (IdComponent index = 0; index < width; ++index) {
    const std::string& name = names[AsSize(index)];
    if (!WantsFieldNamed(request_, name)) continue;
    if (!all.IsValid()) all = Regroup(file_.Read(fmt::format("attrib{}", block + 1), count * width), width);
    fields.push_back(cont::make_FieldCell(name, PickComponents(all, {&index, 1})));
  }
}

void ExodusStep::AddShellFaces(Id block, Id count, std::vector<Field>& fields) {
  const Id first = mesh_.GetFirstElements()[AsSize(block)];
  for (Id set = -1; const std::string& name : model_.Groups[SideSets].Names) {
    ++set;
    if (!WantsFieldNamed(request_, name)) continue;
    const auto& faces = mesh_.GetSideSet(file_, set).ShellFaces;
    // Another member may have such faces, and pieces need the same fields.
    if (faces.empty() && model_.Members.size() == 1) continue;
    std::vector<UInt8> sides(AsSize(count));
    for (const auto& [element, side] : faces) {
      if (element >= first && element < first + count) sides[AsSize(element - first)] |= side;
    }
    fields.push_back(cont::make_FieldCell(name, cont::make_ArrayHandleMove(std::move(sides))));
  }
}

const std::vector<Field>& ExodusStep::GetBlockFields(Id block) {
  if (blockFields_.contains(block)) return blockFields_.at(block);
  const Id first = mesh_.GetFirstElements()[AsSize(block)];
  const Run run{0, first, 0, mesh_.GetFirstElements()[AsSize(block) + 1] - first};
  std::vector<Field> fields = ReadVariables(ElementBlocks, block, run.Count);
  AddAttributes(block, run.Count, fields);
  if (elementIds_.IsValid())
    fields.push_back(cont::make_FieldCell(ExodusElementIds, Splice({&elementIds_, 1}, {&run, 1}, run.Count)));
  if (!model_.HasSolids && file_.GetCount("num_dim") == 3) AddShellFaces(block, run.Count, fields);
  return blockFields_[block] = fields;
}

void ExodusStep::AddFieldsOfElements(const ExodusPart& sides, DataSet& data) {
  std::map<Id, std::size_t> sources;
  std::vector<Run> runs;
  for (const Id side : sides.Kept.ReadSpan()) {
    const Id element = sides.Elements[AsSize(side)];
    const Id block = mesh_.FindBlockOf(element);
    AppendRun(runs, sources.emplace(block, sources.size()).first->second,
              element - mesh_.GetFirstElements()[AsSize(block)], 1);
  }
  for (const Field& field : GetBlockFields(sources.begin()->first)) {
    std::vector<UnknownArrayHandle> arrays(sources.size());
    for (const auto& [block, source] : sources) {
      const std::vector<Field>& own = GetBlockFields(block);
      const auto found = std::ranges::find(own, field.GetName(), &Field::GetName);
      if (found != own.end() && found->GetNumberOfComponents() == field.GetNumberOfComponents() &&
          (IsFloatingPoint(field.GetComponentType()) ||
           found->GetComponentType() == field.GetComponentType()))
        arrays[source] = found->GetData().ConvertTo(field.GetComponentType());
    }
    if (std::ranges::all_of(arrays, &UnknownArrayHandle::IsValid) && !data.HasCellField(field.GetName()))
      data.AddField(field.WithData(Splice(arrays, runs, CountValues(runs))));
  }
}

void ExodusStep::AddFieldsOfNoElement(DataSet& data) const {
  const Id count = data.GetNumberOfCells();
  for (const JoinedVariable& variable : model_.Groups[ElementBlocks].Variables) {
    if (!step_ || !WantsFieldNamed(request_, variable.Name)) continue;
    const ScalarType type = data.GetCoordinateSystem().GetComponentType();
    data.AddField(variable.Read(Association::Cells, [&](std::size_t) {
      return Repeated(std::numeric_limits<Float64>::quiet_NaN(), count).ConvertTo(type);
    }));
  }
  if (elementIds_.IsValid())
    data.AddCellField(ExodusElementIds, Repeated(0, count).ConvertTo(elementIds_.GetComponentType()));
}

std::optional<DataSet> ExodusStep::Read(ExodusGroup group, Id number) {
  const ExodusPart& part = group == ElementBlocks ? mesh_.GetBlock(file_, number)
                           : group == SideSets    ? mesh_.GetSideSet(file_, number)
                                                  : mesh_.GetNodeSet(file_, number);
  if (!part.Unread.empty()) LeaveUnread(part.Unread);
  DataSet data = part.Mesh;
  const Id count = data.GetNumberOfCells();
  if (count == 0) return {};
  for (const Field& field : nodeFields_) part.AddNodeField(data, field);
  if (group == ElementBlocks) {
    for (const Field& field : GetBlockFields(number)) AddFileField(data, field);
  } else if (group == SideSets) {
    for (const Field& field : ReadVariables(group, number, std::ssize(part.Elements)))
      AddFileField(data, field.WithData(cont::Gather(field.GetData(), part.Kept)));
    AddFieldsOfElements(part, data);
  } else {
    for (const Field& field : ReadVariables(group, number, count)) AddFileField(data, field);
    // A file of one mesh keeps only the fields that every block has.
    AddFieldsOfNoElement(data);
  }
  if (WantsFieldNamed(request_, ExodusPartIds) && !data.HasCellField(ExodusPartIds)) {
    const Id id = model_.Groups[group].Ids[AsSize(number)];
    data.AddCellField(ExodusPartIds, std::in_range<Int32>(id) ? Repeated(static_cast<Int32>(id), count)
                                                              : Repeated(id, count));
  }
  return data;
}

}  // namespace vizlet::converters::detail
