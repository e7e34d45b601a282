#include <algorithm>
#include <filesystem>
#include <map>

#include <vizlet/core/Text.h>
#include <vizlet/plugin/Selection.h>

#include "converters/build/Amr.h"
#include "converters/build/GridPieces.h"
#include "converters/build/Halo.h"
#include "converters/build/Share.h"
#include "converters/build/StepMemory.h"
#include "converters/build/Unread.h"
#include "converters/catalog/Catalog.h"
#include "converters/text/Base64.h"
#include "converters/text/Numbers.h"
#include "converters/text/XmlText.h"
#include "converters/xml/Arrays.h"
#include "converters/xml/Assembly.h"
#include "converters/xml/BlockPlan.h"
#include "converters/xml/Includer.h"
#include "converters/xml/Sets.h"
#include "converters/xml/Timeline.h"
#include "converters/xml/Unchanged.h"

namespace vizlet::converters::detail {
namespace {

std::vector<Field> ReadOwnFields(const XmlDocument& document, const XmlElement& element) {
  DataSet fields;
  XmlArrays{document}.ReadFields(element.FindChild("FieldData"), Association::WholeDataSet, {}, fields);
  return fields.GetFields();
}

/// What a partitioned file says itself comes before what its pieces say.
void ApplyIndex(const XmlDocument& document, const XmlElement& main, DataSet& data) {
  for (const Field& field : ReadOwnFields(document, main)) data.AddField(field);
  for (const auto& [name, association] : {std::pair("PPointData", Association::Points),
                                          {"PCellData", Association::Cells},
                                          {"PRowData", Association::WholeDataSet}}) {
    const XmlElement* declared = main.FindChild(name);
    if (declared == nullptr) continue;
    for (const XmlElement& array : declared->Children) {
      const std::string units = ReadXmlUnits(array);
      const Field* found = data.FindField(array.Get("Name"), association);
      if (found == nullptr || units.empty()) continue;
      Field measured = *found;
      measured.SetUnits(units);
      data.AddField(measured);
    }
    for (int role = 0; role < std::ssize(XmlRoleNames); ++role) {
      const Field* found = data.FindField(declared->Get(XmlRoleNames[role]), association);
      if (found == nullptr) continue;
      Field active = *found;
      active.SetRole(static_cast<FieldRole>(role));
      data.AddField(active);
    }
  }
}

void PlaceByIndex(const XmlElement& main, DataSet& piece) {
  if (GetVtkKind(piece) != VtkKind::Image) return;
  UniformGrid grid = piece.GetCoordinateSystem().GetUniformGrid();
  ReadXmlPlacement(main, grid);
  piece.AddCoordinateSystem({PointsName, grid});
}

std::vector<const XmlElement*> ListSources(const XmlElement& main) {
  std::vector<const XmlElement*> pieces;
  for (const XmlElement& piece : main.Children) {
    if (piece.Name == "Piece" && !piece.Get("Source").empty()) pieces.push_back(&piece);
  }
  return pieces;
}

/// The fields that a partitioned file declares, and those of its first piece, which may have more.
std::vector<Field> ListPartitionedFields(const XmlDocument& document, const Includer& includer) {
  const XmlElement& main = document.Root.GetChild(document.Type);
  const std::vector<const XmlElement*> pieces = ListSources(main);
  std::vector<Field> fields =
      pieces.empty() ? std::vector<Field>() : includer.ListFields(pieces[0]->Get("Source"));
  if (fields.empty()) return fields;
  for (const auto& [name, association] : {std::pair("PPointData", Association::Points),
                                          {"PCellData", Association::Cells},
                                          {"FieldData", Association::WholeDataSet}}) {
    const XmlElement* declared = main.FindChild(name);
    if (declared == nullptr) continue;
    for (const XmlElement& array : declared->Children) {
      if (std::ranges::count(fields, array.Get("Name"), &Field::GetName) == 0)
        fields.emplace_back(array.Get("Name"), association, UnknownArrayHandle(ScalarType::Float32, 1));
    }
  }
  return fields;
}

/// The pieces may not know the roles that make a field one that is always wanted.
DataRequest WithActiveFields(DataRequest request, const XmlElement& main) {
  for (const XmlElement* declared : {main.FindChild("PPointData"), main.FindChild("PCellData")}) {
    if (declared == nullptr || !request.Fields) continue;
    for (auto role = static_cast<int>(FieldRole::GlobalIds); role < std::ssize(XmlRoleNames); ++role) {
      if (const std::string* name = declared->Find(XmlRoleNames[role])) request.Fields->push_back(*name);
    }
  }
  return request;
}

DataTree ReadPartitioned(const XmlDocument& document, VtkKind kind, const Includer& includer,
                         const DataRequest& request) {
  const XmlElement& main = document.Root.GetChild(document.Type);
  const std::vector<const XmlElement*> pieces = ListSources(main);
  Includer::CountBlocks(std::ssize(pieces));
  const bool isGrid = kind <= VtkKind::StructuredGrid;
  const cont::GridExtent whole = isGrid ? GetXmlExtent(main, "WholeExtent") : cont::GridExtent();
  std::vector<cont::GridExtent> extents;
  for (const XmlElement* piece : pieces) {
    if (isGrid && piece->Find("Extent") != nullptr) extents.push_back(GetXmlExtent(*piece, "Extent"));
  }
  const Halo halo(extents, whole);
  const auto read = [&](Id index, const DataRequest& own) -> DataTree {
    const XmlElement& piece = *pieces[AsSize(index)];
    const bool hasExtent = isGrid && piece.Find("Extent") != nullptr;
    if (hasExtent && MissesLayers(own, whole, GetXmlExtent(piece, "Extent"))) return {};
    DataTree tree = includer.Read(piece.Get("Source"), own);
    if (tree.Leaf ? tree.Leaf->IsTable() != (kind == VtkKind::Table) : own.Share.Rank == 0)
      Fail("the piece {} is not one {}", Quoted(piece.Get("Source")),
           kind == VtkKind::Table ? "table" : "mesh");
    // What the file holds beyond the extent that is declared for it is a halo.
    if (hasExtent && tree.Leaf && tree.Leaf->GetCellSet().GetKind() == cont::CellSetKind::Structured)
      tree.Leaf = CropToExtent(*tree.Leaf, halo.Remove(GetXmlExtent(piece, "Extent"), *tree.Leaf));
    if (isGrid && tree.Leaf) PlaceByIndex(main, *tree.Leaf);
    return tree;
  };
  const Id count = std::ssize(pieces);
  const IsDeclared isDeclared = FindDeclared(main, "P");
  const DataRequest asked = WithActiveFields(AskOfPieces(request, count, includer.HasChosenFields()), main);
  DataTree tree = kind == VtkKind::Table ? ReadShareOfTable(asked, count, read, isDeclared)
                  : isGrid               ? ReadShareOfGrid(asked, count, whole, read, isDeclared)
                                         : ReadShareOfPieces(asked, count, read, isDeclared);
  if (tree.Leaf) ApplyIndex(document, main, *tree.Leaf);
  return tree;
}

/// Reads files that may be the pieces of one mesh. Ranks divide them if their names say that they are no
/// grids.
DataTree ReadParts(std::span<const CollectionEntry> parts, PartsAre rule, const Includer& includer,
                   const DataRequest& request, const std::vector<Field>& fields = {}) {
  Includer::CountBlocks(std::ssize(parts));
  const auto allEndIn = [&](std::string_view ending) {
    return std::ranges::all_of(
        parts, [&](const CollectionEntry& part) { return Lowered(part.File).ends_with(ending); });
  };
  const auto read = [&](Id index, const DataRequest& own) {
    DataTree part = includer.Read(parts[AsSize(index)].File, own);
    if (rule == PartsAre::Pieces) part.Name = parts[AsSize(index)].Name;
    return part;
  };
  if (rule == PartsAre::PiecesIfAlike && parts.size() == 1) return read(0, request);
  return ReadShareOfParts(AskOfPieces(request, std::ssize(parts), includer.HasChosenFields()),
                          std::ssize(parts), read, rule, allEndIn("vtu") || allEndIn("vtp"), fields);
}

bool IsGroup(const XmlElement& element) {
  return element.Name == "Block" || element.Name == "Piece" || element.Name == "Partitions";
}

/// Whether an element lists the pieces of one mesh, and nothing else.
bool ListsPieces(const XmlElement& element) {
  return (element.Name == "Piece" || element.Name == "Partitions" ||
          element.Name == "vtkPartitionedDataSet" || element.Name == "vtkMultiPieceDataSet") &&
         std::ranges::none_of(element.Children, IsGroup);
}

std::vector<CollectionEntry> ListPieces(const XmlElement& list) {
  std::multimap<Id, CollectionEntry> byIndex;
  for (const XmlElement& child : list.Children) {
    if (child.Name == "DataSet" && !child.Get("file").empty())
      byIndex.insert(
          {child.GetCount("index", std::ssize(byIndex)), {child.Get("file"), {}, child.Get("name")}});
  }
  std::vector<CollectionEntry> parts;
  for (const auto& [index, part] : byIndex) parts.push_back(part);
  return parts;
}

/// Whether a file may have named blocks. Only its name is looked at, since it may never be opened.
bool MayHaveBlocks(const std::string& file) {
  const std::string extension = Lowered(std::filesystem::path(file).extension().string());
  return std::ranges::none_of(XmlExtensions, [&](const std::string& single) {
    return extension == '.' + single || extension == ".p" + single;
  });
}

/// The tree of a group, whose slots are added to `slots`. `path` leads to it.
DataTree PlanBlocks(const XmlDocument& document, const XmlElement& group, const Includer& includer,
                    std::vector<std::size_t> path, std::vector<BlockPlan::Slot>& slots) {
  DataTree tree;
  tree.Fields = ReadOwnFields(document, group);
  std::vector<bool> taken;
  std::size_t& index = path.emplace_back();
  for (const XmlElement& child : group.Children) {
    const bool isGroup = IsGroup(child);
    if (!isGroup && child.Name != "DataSet") continue;
    const char* const numbering = child.Find("level") != nullptr && isGroup ? "level" : "index";
    index = AsSize(child.GetCount(numbering, std::ssize(taken), MostBlocks));
    if (index < taken.size() && taken[index]) index = taken.size();
    if (index >= taken.size()) {
      Includer::CountBlocks(static_cast<Id>(index + 1 - taken.size()));
      taken.resize(index + 1);
      tree.Blocks.resize(index + 1);
    }
    taken[index] = true;
    if (const std::string file = child.Get("file"); !file.empty()) {
      const auto read = [&includer, file](const DataRequest& request) {
        return includer.Read(file, request);
      };
      slots.push_back({path, read, MayHaveBlocks(file)});
    } else if (ListsPieces(child)) {
      const std::vector<CollectionEntry> parts = ListPieces(child);
      const auto read = [&includer, parts,
                         fields = ReadOwnFields(document, child)](const DataRequest& request) {
        return ReadParts(parts, PartsAre::Pieces, includer, request, fields);
      };
      // Pieces that cannot be joined stay blocks.
      const auto mayNest = [&](const CollectionEntry& part) {
        return (parts.size() > 1 && !part.Name.empty()) || MayHaveBlocks(part.File);
      };
      slots.push_back({path, read, std::ranges::any_of(parts, mayNest)});
    } else if (isGroup) {
      tree.Blocks[index] = PlanBlocks(document, child, includer, path, slots);
    }
    tree.Blocks[index].Name = child.Get("name");
  }
  return tree;
}

BlockPlan PlanBlocks(const XmlDocument& document, const Includer& includer) {
  BlockPlan plan;
  plan.Tree = PlanBlocks(document, document.Root.GetChild(document.Type), includer, {}, plan.Slots);
  return plan;
}

std::string DecodeAssembly(const XmlElement& assembly) {
  std::string code;
  for (const std::string_view text : assembly.Text)
    std::ranges::remove_copy_if(text, std::back_inserter(code), IsBlank);
  std::string xml;
  InContext("its assembly", [&] { DecodeBase64(code, (code.find_last_not_of('=') + 1) * 3 / 4, xml); });
  return xml;
}

bool IsAmr(std::string_view type) {
  return type == "vtkOverlappingAMR" || type == "vtkNonOverlappingAMR" || type == "vtkHierarchicalBoxDataSet";
}

std::vector<std::string> ListGroups(const XmlDocument& document, const Includer& includer) {
  const XmlElement& main = document.Root.GetChild(document.Type);
  if (ListsPieces(main) || IsAmr(document.Type)) return {};
  BlockPlan plan = PlanBlocks(document, includer);
  if (const XmlElement* assembly = main.FindChild("DataAssembly"))
    ArrangeByAssembly(plan.Tree, DecodeAssembly(*assembly));
  return plan.ListPaths();
}

DataTree ReadGroups(const XmlDocument& document, const Includer& includer, DataRequest request) {
  const XmlElement& main = document.Root.GetChild(document.Type);
  std::vector<Field> fields = ReadOwnFields(document, document.Root);
  if (ListsPieces(main)) {
    std::ranges::copy(ReadOwnFields(document, main), std::back_inserter(fields));
    return ReadParts(ListPieces(main), PartsAre::Pieces, includer, request, fields);
  }
  // A block's cells are flagged by the finer blocks over them, so one rank reads them all.
  const bool isAmr = IsAmr(document.Type);
  if (isAmr && request.Share.Rank > 0) return {};
  if (isAmr) request = {.Fields = request.Fields};
  // An assembly gives the blocks other paths than their own.
  const XmlElement* assembly = main.FindChild("DataAssembly");
  if (assembly != nullptr) request.Blocks.reset();
  DataTree tree = PlanBlocks(document, includer).Read(request);
  std::ranges::copy(fields, std::back_inserter(tree.Fields));
  if (isAmr && main.FindChild("DataSet") != nullptr)
    Fail("its blocks are in no <Block> of a level; save it again with VTK 6 or later");
  if (isAmr) NestLevels(tree.Blocks);
  if (assembly != nullptr) ArrangeByAssembly(tree, DecodeAssembly(*assembly));
  return tree;
}

/// Parts with the same group and name are one mesh. Those with both lie in a group of blocks.
DataTree ReadCollectionStep(const std::vector<CollectionEntry>& entries, const Includer& includer,
                            const DataRequest& request) {
  std::vector<std::vector<CollectionEntry>> meshes;
  std::map<std::pair<std::string, std::string>, std::size_t> numbers;
  for (const CollectionEntry& entry : entries) {
    const auto [number, isNew] = numbers.try_emplace({entry.Group, entry.Name}, meshes.size());
    (isNew ? meshes.emplace_back() : meshes[number->second]).push_back(entry);
  }
  if (meshes.size() == 1 && entries[0].Group.empty() && entries[0].Name.empty())
    return ReadParts(entries, PartsAre::PiecesIfAlike, includer, request);
  BlockPlan plan;
  std::map<std::string, std::size_t> groups;
  for (const std::vector<CollectionEntry>& parts : meshes) {
    const auto& [file, group, name] = parts[0];
    BlockPlan::Slot& slot = plan.Slots.emplace_back();
    DataTree* parent = &plan.Tree;
    if (!group.empty() && !name.empty()) {
      const auto [number, isNew] = groups.try_emplace(group, parent->Blocks.size());
      if (isNew) parent->Blocks.emplace_back().Name = group;
      parent = &parent->Blocks[slot.Path.emplace_back(number->second)];
    }
    slot.Path.push_back(parent->Blocks.size());
    slot.Read = [&](const DataRequest& own) {
      return ReadParts(parts, PartsAre::PiecesIfAlike, includer, own);
    };
    slot.MayNest = std::ranges::any_of(parts, MayHaveBlocks, &CollectionEntry::File);
    parent->Blocks.emplace_back().Name = name.empty() ? group : name;
  }
  return std::move(plan).Read(request);
}

/// A reader of shares, whose steps say what they leave unread.
plugin::FileReader MakeXmlReader(std::vector<Float64> times, const decltype(plugin::FileReader::Read)& read,
                                 std::function<plugin::FileContents()> list = {}) {
  return {
      .Times = std::move(times),
      .Read = [read](std::size_t step,
                     const DataRequest& request) { return WithUnread([&] { return read(step, request); }); },
      .List = std::move(list),
      .ReadsShares = true};
}

}  // namespace

plugin::FileReader OpenXml(const plugin::Registry& registry, const std::string& path,
                           const plugin::Settings& options, InputFile file) {
  const auto document = ParseUnlessUnchanged(path, std::move(file));
  const std::string& type = document->Type;
  if (const std::optional<VtkKind> kind = FindXmlKind(type)) {
    plugin::FileReader single = MakeXmlReader(
        GetXmlTimes(*document),
        [=, hasChosen = options.contains(plugin::FieldsOption)](std::size_t step,
                                                                const DataRequest& request) {
          return ReadXmlDataSet(*document, *kind, step, request, hasChosen);
        },
        [=] { return plugin::FileContents{.Fields = ListXmlFields(*document)}; });
    single.MeasureVolume = [=](std::size_t step, const DataRequest& request) {
      return MeasureXmlVolume(*document, *kind, step, request);
    };
    return single;
  }
  if (type == "HyperTreeGrid" && StepMemory::IsReadingAhead()) Fail("VTK's reader cannot work ahead");
  if (type == "HyperTreeGrid")
    return {GetXmlTimes(*document),
            LoadedOnDemand("hypertrees", {.Name = "htg", .Summary = {}}).OpenReader(path, {}).Read};
  const auto include = [&registry, path, options] { return Includer(registry, path, options); };
  if (type == "Collection") {
    const auto timeline = std::make_shared<const Timeline>(ReadTimeline(document->Root.GetChild(type)));
    plugin::FileReader steps =
        MakeXmlReader(timeline->Times, [=](std::size_t step, const DataRequest& request) {
          if (timeline->HasReplacedFiles) LeaveUnread("the files that later entries of the .pvd replace");
          return ReadCollectionStep(timeline->Steps[step], include(), request);
        });
    steps.MeasureVolume = [=](std::size_t step, const DataRequest& request) {
      const std::vector<CollectionEntry>& parts = timeline->Steps[step];
      const bool isOneMesh = parts.size() == 1 && parts[0].Group.empty() && parts[0].Name.empty();
      return isOneMesh ? include().MeasureVolume(parts[0].File, request) : std::nullopt;
    };
    return steps;
  }

  const std::optional<VtkKind> kind = type.starts_with('P') ? FindXmlKind(type.substr(1)) : std::nullopt;
  constexpr std::string_view groups[] = {"vtkMultiBlockDataSet", "vtkMultiGroupDataSet",
                                         "vtkMultiPieceDataSet", "vtkPartitionedDataSet",
                                         "vtkPartitionedDataSetCollection"};
  if (!kind && !IsAmr(type) && std::ranges::count(groups, type) == 0)
    Fail(
        "its type is {}; the five kinds of data set and tables, whole or in pieces, blocks, partitions, AMR, "
        "hyper tree grids and collections can be read",
        Quoted(type));
  std::vector<Float64> times = GetXmlTimes(*document);
  if (times.size() > 1) Fail("its parts have several time steps each; list the steps in a .pvd file");
  return MakeXmlReader(
      std::move(times),
      [=](std::size_t, const DataRequest& request) {
        return kind ? ReadPartitioned(*document, *kind, include(), request)
                    : ReadGroups(*document, include(), request);
      },
      [=] {
        return kind ? plugin::FileContents{.Fields = ListPartitionedFields(*document, include())}
                    : plugin::FileContents{.Blocks = ListGroups(*document, include())};
      });
}

}  // namespace vizlet::converters::detail
