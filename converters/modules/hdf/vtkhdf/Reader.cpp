// The tree of a VTKHDF file. Its blocks lie side by side in /VTKHDF, and /VTKHDF/Assembly arranges links to
// them.
#include <algorithm>
#include <map>
#include <set>

#include <vizlet/plugin/Selection.h>

#include "converters/build/Unread.h"
#include "converters/modules/hdf/vtkhdf/Block.h"
#include "converters/modules/hdf/vtkhdf/VtkHdf.h"
#include "converters/text/Numbers.h"
#include "converters/text/ReadingProgress.h"
#include "converters/xml/BlockPlan.h"

namespace vizlet::converters::detail::vtkhdf {
namespace {

h5::Group OpenMainGroup(const std::string& path) {
  const std::optional<h5::Group> main = h5::Group::Open(path).FindGroup("VTKHDF");
  if (!main) Fail("it is an HDF5 file, but has no group VTKHDF; if an .xdmf file describes it, open that");
  if (const std::vector<Int32> version = main->GetIntegers("Version", 2); version[0] > 2)
    Fail("it has the VTKHDF version {}.{}; versions 1 and 2 are read", version[0], version[1]);
  return *main;
}

/// Empty for an empty block. The first files have no `Type`.
std::string GetType(const h5::Group& group) {
  if (group.HasAttribute("Type")) return std::string(TrimBlanks(group.GetText("Type")));
  if (group.HasAttribute("WholeExtent")) return "ImageData";
  return group.FindArray("NumberOfPoints") ? "UnstructuredGrid" : "";
}

bool IsComposite(std::string_view type) {
  return type == "MultiBlockDataSet" || type == "PartitionedDataSetCollection";
}

/// The groups that hold data sets, in the order of their `Index` if they have one.
std::vector<std::string> ListBlockPaths(const h5::Group& main) {
  if (!IsComposite(GetType(main))) return {main.GetPath()};
  std::multimap<Int32, std::string> byIndex;
  for (const std::string& name : main.List()) {
    const std::optional<h5::Group> block = main.FindGroup(name);
    const bool isBlock = block && (block->HasAttribute("Type") ||
                                   (name != "Assembly" && name != "FieldData" && name != "Steps"));
    if (isBlock)
      byIndex.emplace(block->HasAttribute("Index") ? block->GetIntegers("Index", 1)[0] : 0, block->GetPath());
  }
  std::vector<std::string> paths;
  paths.reserve(byIndex.size());
  for (const auto& [index, path] : byIndex) paths.push_back(path);
  return paths;
}

own::Presence GetPresence(const h5::Group& group, std::optional<Id> step) {
  const std::optional<int> code = step ? FindStepCode(group, own::Presences, *step) : std::nullopt;
  return code ? static_cast<own::Presence>(std::clamp(*code, 0, 2)) : own::Presence::Held;
}

struct OpenedFile {
  std::string Path;
  bool HasChosen = false;
  /// The file's number for each step, by rising time.
  std::vector<Id> Steps = {};
  Id Replaced = 0;
  std::map<std::string, KeptMesh> Meshes = {};

  DataTree ReadBlock(const h5::Group& group, Id step, const DataRequest& request) {
    const std::string type = GetType(group);
    if (type.empty() || GetPresence(group, step) != own::Presence::Held) return {};
    const Block block(group, step);
    DataTree tree;
    if (type == "UnstructuredGrid" || type == "PolyData") {
      tree = ReadMesh(block, type == "PolyData", request, HasChosen, Meshes[group.GetPath()]);
    } else if (type != "OverlappingAMR" && std::ranges::count(KindNames, type) == 0) {
      Fail("the VTKHDF type {} is not read{}", Quoted(type),
           type == "HyperTreeGrid" ? "; save it as .htg" : "");
    } else if (request.Share.Rank == 0) {
      tree = type == "OverlappingAMR" ? ReadLevels(block, request)
             : type == "Table"        ? ReadTable(block, request)
                                      : ReadGrid(block, type, request);
    }
    if (tree.Leaf) ReadFieldData(block, *tree.Leaf);
    return tree;
  }
};

/// Lays out the blocks that a step has, or without one those of any step.
class Arranger {
public:
  Arranger(OpenedFile& file, const h5::Group& main, std::optional<Id> step)
      : file_(file), main_(main), step_(step), isCollection_(GetType(main) != "MultiBlockDataSet") {}

  BlockPlan Arrange() && {
    const std::optional<h5::Group> assembly = main_.FindGroup("Assembly");
    if (assembly) AddMembers(*assembly, plan_.Tree);
    for (const std::string& path : ListBlockPaths(main_)) {
      if ((isCollection_ || !assembly) && !placed_.contains(path))
        AddBlock(main_.GetGroup(path), path, path.substr(path.rfind('/') + 1), plan_.Tree);
    }
    AddGroupFields(main_, plan_.Tree);
    return std::move(plan_);
  }

private:
  void AddGroupFields(const h5::Group& group, DataTree& tree) const {
    if (!step_) return;
    DataSet holder;
    ReadFieldData({group, *step_}, holder);
    tree.Fields.insert(tree.Fields.end(), holder.GetFields().begin(), holder.GetFields().end());
  }

  static DataTree* AddNode(const h5::Group& group, const std::string& name, std::optional<Id> step,
                           DataTree& parent) {
    if (GetPresence(group, step) == own::Presence::Absent) return nullptr;
    parent.Blocks.emplace_back().Name = group.HasAttribute(own::Name) ? group.GetText(own::Name) : name;
    return &parent.Blocks.back();
  }

  void AddBlock(const h5::Group& group, const std::string& path, const std::string& name, DataTree& parent) {
    if (AddNode(group, name, step_, parent) == nullptr) return;
    if (!placed_.insert(path).second && isCollection_)
      return LeaveUnread("a block in several groups of the assembly; the later groups have only its name");
    std::vector<std::size_t> place = place_;
    place.push_back(parent.Blocks.size() - 1);
    const auto read = [&file = file_, main = main_, path, step = step_](const DataRequest& request) {
      return InContext("the block " + Quoted(path),
                       [&] { return file.ReadBlock(main.GetGroup(path), step.value_or(0), request); });
    };
    plan_.Slots.push_back({std::move(place), read, GetType(group) == "OverlappingAMR"});
  }

  void AddMembers(const h5::Group& node, DataTree& tree) {
    if (std::ssize(place_) > MostNesting) Fail("its assembly nests deeper than the limit of {}", MostNesting);
    for (const std::string& name : node.List()) {
      if (++nodes_ > MostBlocks) Fail("it has more than the limit of {} blocks", MostBlocks);
      const h5::Group member = node.GetGroup(name);
      const std::string target = node.GetLinkTarget(name);
      // A collection's node that only names one block stands for it.
      const bool namesOneBlock = isCollection_ && target.empty() && member.List() == std::vector{name} &&
                                 !member.GetLinkTarget(name).empty();
      if (namesOneBlock) {
        AddMembers(member, tree);
      } else if (!target.empty() || member.HasAttribute("Type")) {
        AddBlock(member, target.starts_with('/') ? target : member.GetPath(), name, tree);
      } else if (DataTree* group = AddNode(member, name, step_, tree)) {
        place_.push_back(tree.Blocks.size() - 1);
        AddMembers(member, *group);
        place_.pop_back();
      }
    }
    AddGroupFields(node, tree);
  }

  OpenedFile& file_;
  h5::Group main_;
  std::optional<Id> step_;
  bool isCollection_;
  BlockPlan plan_;
  std::vector<std::size_t> place_;
  std::set<std::string> placed_;
  Id nodes_ = 0;
};

DataTree ReadStep(OpenedFile& file, std::size_t index, const DataRequest& request) {
  const h5::Session session;
  const h5::Group main = OpenMainGroup(file.Path);
  for (const std::string& name : main.GetGroup("/").List()) {
    if (name != "VTKHDF" && name != own::AsideRoot)
      LeaveUnread(Quoted(name) + ", which is outside the group VTKHDF");
  }
  if (file.Replaced > 0) LeaveUnread(fmt::format("{} steps whose time a later step has too", file.Replaced));
  const Id step = file.Steps.empty() ? 0 : file.Steps[index];
  return IsComposite(GetType(main)) ? Arranger(file, main, step).Arrange().Read(request)
                                    : file.ReadBlock(main, step, request);
}

plugin::FileContents ListContents(OpenedFile& file) {
  const h5::Session session;
  const h5::Group main = OpenMainGroup(file.Path);
  plugin::FileContents contents;
  if (IsComposite(GetType(main))) contents.Blocks = Arranger(file, main, {}).Arrange().ListPaths();
  std::set<std::pair<Association, std::string>> seen;
  for (const std::string& path : ListBlockPaths(main)) {
    const h5::Group group = main.GetGroup(path);
    if (GetType(group) == "OverlappingAMR") return {contents.Blocks};
    for (const Field& field : ListFields(group)) {
      if (seen.emplace(field.GetAssociation(), field.GetName()).second) contents.Fields.push_back(field);
    }
  }
  return contents;
}

}  // namespace

plugin::FileReader Open(const std::string& path, const plugin::Settings& options) {
  return FollowReading([&] {
    const h5::Session session;
    const h5::Group main = OpenMainGroup(path);
    if (GetType(main).empty()) Fail("its group VTKHDF has no Type");
    std::vector<Float64> times;
    for (const std::string& block : ListBlockPaths(main)) {
      std::vector<Float64> own = ReadTimes(main.GetGroup(block));
      if (!own.empty() && !times.empty() && own != times)
        Fail("the block {} has other times than the blocks before it", Quoted(block));
      if (times.empty()) times = std::move(own);
    }
    std::map<Float64, Id> steps;
    for (Id step = 0; const Float64 time : times) steps[time] = step++;
    const auto file = std::make_shared<OpenedFile>(OpenedFile{path, options.contains(plugin::FieldsOption)});
    file->Replaced = std::ssize(times) - std::ssize(steps);
    plugin::FileReader reader{.Read =
                                  [file](std::size_t step, const DataRequest& request) {
                                    return WithUnread([&] { return ReadStep(*file, step, request); });
                                  },
                              .List = [file] { return ListContents(*file); }};
    for (const auto& [time, step] : steps) {
      reader.Times.push_back(time);
      file->Steps.push_back(step);
    }
    return reader;
  });
}

}  // namespace vizlet::converters::detail::vtkhdf
