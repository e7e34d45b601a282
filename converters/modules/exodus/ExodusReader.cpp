#include <algorithm>

#include <vizlet/cont/Append.h>

#include "converters/build/Share.h"
#include "converters/build/Unread.h"
#include "converters/modules/common/Databases.h"
#include "converters/modules/common/ModuleFormat.h"
#include "converters/modules/common/Wanted.h"
#include "converters/modules/exodus/ExodusStep.h"
#include "converters/text/ReadingProgress.h"

namespace vizlet::converters::detail {
namespace {

constexpr const char* ExodusGroupNames[] = {"element_blocks", "side_sets", "node_sets"};

class ExodusReader {
public:
  explicit ExodusReader(const std::string& path) : model_(path), times_(MakeRising(model_.Times)) {}

  const std::vector<Float64>& GetTimes() const { return times_; }
  /// Only a spread set is read in shares.
  bool ReadsShares() const { return model_.Members.size() > 1; }

  plugin::FileContents List() const {
    plugin::FileContents contents{ListBlocks(MakeOutline())};
    const auto add = [&](const std::vector<JoinedVariable>& variables, Association place) {
      for (const JoinedVariable& variable : variables) {
        if (!times_.empty())
          contents.Fields.push_back(
              variable.Read(place, [](std::size_t) { return UnknownArrayHandle(ScalarType::Float64, 1); }));
      }
    };
    add(model_.NodeVariables, Association::Points);
    add(model_.Groups[NodeSets].Variables, Association::Points);
    add(model_.Groups[ElementBlocks].Variables, Association::Cells);
    add(model_.Groups[SideSets].Variables, Association::Cells);
    add(model_.GlobalVariables, Association::WholeDataSet);
    if (times_ != model_.Times) contents.Fields.push_back(MakeFileTimeField(0));
    for (const std::string& name : model_.OtherCellFields)
      contents.Fields.push_back(cont::make_FieldCell(name, {ScalarType::Float64, 1}));
    contents.Fields.push_back(cont::make_FieldPoint(ExodusNodeIds, {ScalarType::Int32, 1}));
    for (const char* name : {ExodusElementIds, ExodusPartIds})
      contents.Fields.push_back(cont::make_FieldCell(name, {ScalarType::Int32, 1}));
    return contents;
  }

  DataTree Read(std::size_t number, const DataRequest& request) {
    const std::lock_guard lock(mutex_);
    const auto step = times_.empty() ? std::nullopt : std::optional(number);
    DataTree tree = MakeOutline();
    const std::vector<BlockSlot> slots = FindSlots(tree, request);
    std::vector<std::vector<DataSet>> pieces(slots.size());
    for (std::size_t member = 0; member < model_.Members.size(); ++member) {
      const auto share = GetShareOfItem(request.Share, static_cast<Id>(member), std::ssize(model_.Members));
      if (!share || share->Rank > 0) continue;
      ReportReading(member, model_.Members.size());
      model_.OnMember(member, [&](const NetCdfFile& file) {
        ExodusMesh& mesh = meshes_.try_emplace(member, file, model_.HasSolids).first->second;
        ExodusStep reading(model_, file, mesh, step, request);
        std::size_t slot = 0;
        for (const ExodusGroup group : {ElementBlocks, SideSets, NodeSets}) {
          for (Id part = 0; part < std::ssize(model_.Groups[group].Names); ++part, ++slot) {
            if (auto piece = slots[slot].IsWanted ? reading.Read(group, part) : std::nullopt)
              pieces[slot].push_back(*piece);
          }
        }
        mesh.DropElements();
      });
    }
    for (std::size_t slot = 0; slot < slots.size(); ++slot)
      slots[slot].Block->Leaf = JoinMembers(std::exchange(pieces[slot], {}));
    if (step) tree.Fields = ReadGlobals(number);
    std::ranges::for_each(model_.Unread, LeaveUnread);
    return tree;
  }

private:
  DataTree MakeOutline() const {
    DataTree tree;
    for (const ExodusGroup group : {ElementBlocks, SideSets, NodeSets}) {
      if (model_.Groups[group].Names.empty()) continue;
      DataTree& parts = tree.Blocks.emplace_back(MakeGroup(ExodusGroupNames[group]));
      for (const std::string& name : model_.Groups[group].Names) parts.Blocks.push_back(MakeGroup(name));
    }
    return tree;
  }

  std::optional<DataSet> JoinMembers(const std::vector<DataSet>& pieces) const {
    if (pieces.empty()) return {};
    DataSet joined = cont::Append(pieces, {.Noun = "piece", .RecordsPieces = true, .FillsMissing = true});
    // Other ranks may have read the other pieces.
    if (ReadsShares() && joined.GetPieces().empty())
      joined.SetPieces({{joined.GetNumberOfPoints(), joined.GetNumberOfCells()}});
    return joined;
  }

  std::vector<Field> ReadGlobals(std::size_t step) const {
    DataSet table;
    if (!model_.GlobalVariables.empty()) {
      model_.OnMember(0, [&](const NetCdfFile& file) {
        for (const JoinedVariable& variable : model_.GlobalVariables) {
          AddFileField(table, variable.Read(Association::WholeDataSet, [&](std::size_t member) {
            return file.Read("vals_glo_var", 1, {step, member});
          }));
        }
      });
    }
    if (times_ != model_.Times) AddFileField(table, MakeFileTimeField(model_.Times[step]));
    return table.GetFields();
  }

  ExodusModel model_;
  std::vector<Float64> times_;
  std::mutex mutex_;
  /// By member. All steps share them.
  std::map<std::size_t, ExodusMesh> meshes_;
};

}  // namespace
}  // namespace vizlet::converters::detail

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::converters::detail;
  AddModuleFormat(plugin, "exodus", "Exodus II", ".exo", OpenWith<ExodusReader, std::string>);
}
