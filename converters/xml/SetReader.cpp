#include <algorithm>
#include <filesystem>
#include <map>

#include <vtkBase64Utilities.h>

#include <vizlet/core/Text.h>

#include "converters/detail/Amr.h"
#include "converters/detail/Assembly.h"
#include "converters/detail/GridPieces.h"
#include "converters/detail/Halo.h"
#include "converters/detail/HyperTrees.h"
#include "converters/detail/Numbers.h"
#include "converters/detail/Share.h"
#include "converters/detail/Unread.h"
#include "converters/xml/Arrays.h"
#include "converters/xml/Includer.h"
#include "converters/xml/Sets.h"
#include "converters/xml/Text.h"
#include "converters/xml/Timeline.h"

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

DataTree ReadPartitioned(const XmlDocument& document, VtkKind kind, const Includer& includer) {
  const XmlElement& main = document.Root.GetChild(document.Type);
  std::vector<const XmlElement*> pieces;
  for (const XmlElement& piece : main.Children) {
    if (piece.Name == "Piece" && !piece.Get("Source").empty()) pieces.push_back(&piece);
  }
  Includer::CountBlocks(std::ssize(pieces));
  const bool isGrid = kind <= VtkKind::StructuredGrid;
  const cont::GridExtent whole = isGrid ? GetXmlExtent(main, "WholeExtent") : cont::GridExtent();
  std::vector<cont::GridExtent> extents;
  for (const XmlElement* piece : pieces) {
    if (isGrid && piece->Find("Extent") != nullptr) extents.push_back(GetXmlExtent(*piece, "Extent"));
  }
  const Halo halo(extents, whole);
  const auto read = [&](Id index) -> DataTree {
    const XmlElement& piece = *pieces[AsSize(index)];
    const Share& share = GetShare();
    const bool hasExtent = isGrid && piece.Find("Extent") != nullptr;
    if (share.Layers && hasExtent && share.Layers->In(GetXmlExtent(piece, "Extent")).IsEmpty()) return {};
    DataTree tree = includer.Read(piece.Get("Source"));
    const bool mayBeOthers = share.Layers || share.Rank > 0;
    if (tree.Leaf ? tree.Leaf->IsTable() != (kind == VtkKind::Table) : !mayBeOthers)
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
  DataTree tree = kind == VtkKind::Table ? ReadShareOfTable(count, read, isDeclared)
                  : isGrid               ? ReadShareOfGrid(count, whole, read, isDeclared)
                                         : ReadShareOfPieces(count, read, isDeclared);
  if (tree.Leaf) ApplyIndex(document, main, *tree.Leaf);
  return tree;
}

/// Reads files that may be the pieces of one mesh. Ranks divide them if their names say that they are no
/// grids.
DataTree ReadParts(std::span<const CollectionEntry> parts, PartsAre rule, const Includer& includer,
                   const std::vector<Field>& fields = {}) {
  Includer::CountBlocks(std::ssize(parts));
  const auto allEndIn = [&](std::string_view ending) {
    return std::ranges::all_of(
        parts, [&](const CollectionEntry& part) { return Lowered(part.File).ends_with(ending); });
  };
  const auto read = [&](Id index) {
    DataTree part = includer.Read(parts[AsSize(index)].File);
    if (rule == PartsAre::Pieces) part.Name = parts[AsSize(index)].Name;
    return part;
  };
  if (rule == PartsAre::PiecesIfAlike && parts.size() == 1) return read(0);
  return ReadShareOfParts(std::ssize(parts), read, rule, allEndIn("vtu") || allEndIn("vtp"), fields);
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

DataTree ReadListedPieces(const XmlElement& list, const Includer& includer,
                          const std::vector<Field>& fields) {
  std::multimap<Id, CollectionEntry> byIndex;
  for (const XmlElement& child : list.Children) {
    if (child.Name == "DataSet" && !child.Get("file").empty())
      byIndex.insert(
          {child.GetCount("index", std::ssize(byIndex)), {child.Get("file"), {}, child.Get("name")}});
  }
  std::vector<CollectionEntry> parts;
  for (const auto& [index, part] : byIndex) parts.push_back(part);
  return ReadParts(parts, PartsAre::Pieces, includer, fields);
}

/// The meshes that the ranks divide among them.
Id CountMeshes(const XmlElement& group) {
  Id count = 0;
  for (const XmlElement& child : group.Children) {
    if (IsGroup(child) || child.Name == "DataSet")
      count += !child.Get("file").empty() || ListsPieces(child) ? 1 : IsGroup(child) ? CountMeshes(child) : 0;
  }
  return count;
}

/// What `read` makes of one of `count` meshes; an empty slot if other ranks read it.
DataTree ReadShareOfItem(Id item, Id count, const std::function<DataTree()>& read) {
  const std::optional<Share> share = GetShare().OfItem(item, count);
  if (!share) return {};
  const ScopedShare scoped(*share);
  return read();
}

/// `next` counts up to the `meshes` of the whole document.
DataTree ReadBlocks(const XmlDocument& document, const XmlElement& group, const Includer& includer, Id& next,
                    Id meshes) {
  DataTree tree;
  tree.Fields = ReadOwnFields(document, group);
  std::vector<bool> taken;
  for (const XmlElement& child : group.Children) {
    const bool isGroup = IsGroup(child);
    if (!isGroup && child.Name != "DataSet") continue;
    const char* const numbering = child.Find("level") != nullptr && isGroup ? "level" : "index";
    std::size_t index = AsSize(child.GetCount(numbering, std::ssize(taken), MostBlocks));
    if (index < taken.size() && taken[index]) index = taken.size();
    if (index >= taken.size()) {
      Includer::CountBlocks(static_cast<Id>(index + 1 - taken.size()));
      taken.resize(index + 1);
      tree.Blocks.resize(index + 1);
    }
    taken[index] = true;
    DataTree& block = tree.Blocks[index];
    if (!child.Get("file").empty()) {
      block = ReadShareOfItem(next++, meshes, [&] { return includer.Read(child.Get("file")); });
    } else if (ListsPieces(child)) {
      block = ReadShareOfItem(
          next++, meshes, [&] { return ReadListedPieces(child, includer, ReadOwnFields(document, child)); });
    } else if (isGroup) {
      block = ReadBlocks(document, child, includer, next, meshes);
    }
    block.Name = child.Get("name");
  }
  return tree;
}

std::string DecodeAssembly(const XmlElement& assembly) {
  std::vector<unsigned char> code;
  for (const std::string_view text : assembly.Text)
    std::ranges::remove_copy_if(text, std::back_inserter(code), IsBlank);
  std::string xml(code.size(), '\0');
  xml.resize(vtkBase64Utilities::DecodeSafely(code.data(), code.size(),
                                              reinterpret_cast<unsigned char*>(xml.data()), xml.size()));
  return xml;
}

bool IsAmr(std::string_view type) {
  return type == "vtkOverlappingAMR" || type == "vtkNonOverlappingAMR" || type == "vtkHierarchicalBoxDataSet";
}

DataTree ReadGroups(const XmlDocument& document, const Includer& includer) {
  const XmlElement& main = document.Root.GetChild(document.Type);
  std::vector<Field> fields = ReadOwnFields(document, document.Root);
  if (ListsPieces(main)) {
    std::ranges::copy(ReadOwnFields(document, main), std::back_inserter(fields));
    return ReadListedPieces(main, includer, fields);
  }
  // A block's cells are flagged by the finer blocks over them, so one rank reads them all.
  const bool isAmr = IsAmr(document.Type);
  if (isAmr && GetShare().Rank > 0) return {};
  const ScopedShare scoped(isAmr ? Share() : GetShare());
  Id next = 0;
  DataTree tree = ReadBlocks(document, main, includer, next, CountMeshes(main));
  std::ranges::copy(fields, std::back_inserter(tree.Fields));
  if (isAmr && main.FindChild("DataSet") != nullptr)
    Fail("its blocks are in no <Block> of a level; save it again with VTK 6 or later");
  if (isAmr) NestLevels(tree.Blocks);
  if (const XmlElement* assembly = main.FindChild("DataAssembly"))
    ArrangeByAssembly(tree, DecodeAssembly(*assembly));
  return tree;
}

/// Parts with the same group and name are one mesh. Those with both lie in a group of blocks.
DataTree ReadCollectionStep(const std::vector<CollectionEntry>& entries, const Includer& includer) {
  std::vector<std::vector<CollectionEntry>> meshes;
  std::map<std::pair<std::string, std::string>, std::size_t> numbers;
  for (const CollectionEntry& entry : entries) {
    const auto [number, isNew] = numbers.try_emplace({entry.Group, entry.Name}, meshes.size());
    (isNew ? meshes.emplace_back() : meshes[number->second]).push_back(entry);
  }
  if (meshes.size() == 1 && entries[0].Group.empty() && entries[0].Name.empty())
    return ReadParts(entries, PartsAre::PiecesIfAlike, includer);
  DataTree tree;
  std::map<std::string, std::size_t> groups;
  for (Id item = 0; const std::vector<CollectionEntry>& parts : meshes) {
    const auto& [file, group, name] = parts[0];
    DataTree* parent = &tree;
    if (!group.empty() && !name.empty()) {
      const auto [number, isNew] = groups.try_emplace(group, tree.Blocks.size());
      if (isNew) tree.Blocks.emplace_back().Name = group;
      parent = &tree.Blocks[number->second];
    }
    parent->Blocks.push_back(ReadShareOfItem(
        item++, std::ssize(meshes), [&] { return ReadParts(parts, PartsAre::PiecesIfAlike, includer); }));
    parent->Blocks.back().Name = name.empty() ? group : name;
  }
  return tree;
}

/// A series whose steps read this rank's share, and say what they leave unread.
TimeSeries MakeXmlSeries(std::vector<Float64> times, std::function<DataTree(std::size_t step)> read) {
  return {std::move(times), ReadsShare{[read = std::move(read)](std::size_t step) {
            return WithUnread([&] { return read(step); });
          }}};
}

}  // namespace

TimeSeries OpenXml(const plugin::Registry& registry, const std::string& path, InputFile file) {
  const auto document = std::make_shared<const XmlDocument>(std::move(file));
  const std::string& type = document->Type;
  if (const std::optional<VtkKind> kind = FindXmlKind(type))
    return MakeXmlSeries(GetXmlTimes(*document),
                         [=](std::size_t step) { return ReadXmlDataSet(*document, *kind, step); });
  if (type == "HyperTreeGrid")
    return {GetXmlTimes(*document), [path](std::size_t) { return ReadHyperTrees(path); }};
  if (type == "Collection") {
    const auto timeline = std::make_shared<const Timeline>(ReadTimeline(document->Root.GetChild(type)));
    return MakeXmlSeries(timeline->Times, [=, &registry](std::size_t step) {
      if (timeline->HasReplacedFiles) LeaveUnread("the files that later entries of the .pvd replace");
      return ReadCollectionStep(timeline->Steps[step], Includer(registry, path));
    });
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
  return MakeXmlSeries(std::move(times), [=, &registry](std::size_t) {
    const Includer includer(registry, path);
    return kind ? ReadPartitioned(*document, *kind, includer) : ReadGroups(*document, includer);
  });
}

}  // namespace vizlet::converters::detail
