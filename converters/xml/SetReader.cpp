#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>

#include "converters/Files.h"
#include "converters/detail/Share.h"
#include "converters/xml/Arrays.h"
#include "converters/xml/Sets.h"
#include "converters/xml/Text.h"

namespace vizlet::converters::detail {
namespace {

namespace fs = std::filesystem;

/// What this thread is reading. Sets name other sets, through any format's `Open`, so it cannot be passed
/// down.
struct Inclusions {
  std::vector<fs::path> Open;
  /// Each file that was read, with its number of blocks: a set may name one many times.
  std::map<fs::path, std::pair<DataTree, Id>> Read;
  Id Blocks = 0;
};
thread_local Inclusions inclusions;

/// Reads the files that one file names, while it lives.
class Includer {
public:
  Includer(const plugin::Registry& registry, const std::string& path)
      : registry_(registry), folder_(fs::path(path).parent_path()) {
    if (std::ssize(inclusions.Open) >= MostNesting)
      Fail("its files nest deeper than the limit of {}", MostNesting);
    if (fs::is_symlink(path)) linkedFolder_ = fs::canonical(path).parent_path();
    inclusions.Open.push_back(fs::weakly_canonical(path));
  }
  Includer(const Includer&) = delete;
  Includer& operator=(const Includer&) = delete;
  ~Includer() {
    inclusions.Open.pop_back();
    if (inclusions.Open.empty()) inclusions = {};
  }

  static void CountBlocks(Id count) {
    inclusions.Blocks += count;
    if (inclusions.Blocks > MostBlocks) Fail("it has more than the limit of {} blocks", MostBlocks);
  }

  /// The file's first step, without a name.
  DataTree Read(const std::string& reference) const {
    const fs::path path = Resolve(reference);
    std::error_code ignored;
    const fs::path key = fs::weakly_canonical(path, ignored);
    if (std::ranges::count(inclusions.Open, key) > 0) Fail("{} includes itself", path.string());
    if (const auto known = inclusions.Read.find(key); known != inclusions.Read.end()) {
      CountBlocks(known->second.second);
      return known->second.first;
    }
    const Id before = inclusions.Blocks;
    DataTree tree = ReadFile(registry_, path);
    tree.Name.clear();
    inclusions.Read[key] = {tree, inclusions.Blocks - before};
    return tree;
  }

  /// The same for one of `count` files that the ranks divide among them; an empty slot if it is another's.
  DataTree ReadShare(const std::string& reference, Id item, Id count) const {
    const std::optional<Share> share = GetShare().OfItem(item, count);
    if (!share) return {};
    const ScopedShare scoped(*share);
    return Read(reference);
  }

private:
  fs::path Resolve(std::string reference) const {
    std::error_code ignored;
    if (fs::exists(folder_ / reference, ignored)) return folder_ / reference;
    // A set that was written on Windows, or that is reached through a link.
    std::ranges::replace(reference, '\\', '/');
    return (linkedFolder_.empty() ? folder_ : linkedFolder_) / reference;
  }

  const plugin::Registry& registry_;
  fs::path folder_;
  fs::path linkedFolder_;
};

std::vector<Field> ReadOwnFields(const XmlDocument& document, const XmlElement& element) {
  DataSet fields;
  XmlArrays{document}.ReadFields(element.FindChild("FieldData"), Association::WholeDataSet, {}, fields);
  return fields.GetFields();
}

/// What a partitioned file says itself comes before what its pieces say.
void ApplyIndex(const XmlDocument& document, const XmlElement& main, DataSet& data) {
  for (const Field& field : ReadOwnFields(document, main)) data.AddField(field);
  for (const auto& [name, association] :
       {std::pair("PPointData", Association::Points), {"PCellData", Association::Cells}}) {
    const XmlElement* declared = main.FindChild(name);
    if (declared == nullptr) continue;
    for (int role = 0; role < std::ssize(XmlRoleNames); ++role) {
      const Field* found = data.FindField(declared->Get(XmlRoleNames[role]), association);
      if (found == nullptr) continue;
      Field active = *found;
      active.SetRole(static_cast<FieldRole>(role));
      data.AddField(active);
    }
  }
  if (GetVtkKind(data) != VtkKind::Image) return;
  UniformGrid grid = data.GetCoordinateSystem().GetUniformGrid();
  ReadXmlPlacement(main, grid);
  data.AddCoordinateSystem({PointsName, grid});
}

DataTree ReadPartitioned(const XmlDocument& document, VtkKind kind, const Includer& includer) {
  const XmlElement& main = document.Root.GetChild(document.Type);
  std::vector<const XmlElement*> pieces;
  for (const XmlElement& piece : main.Children) {
    if (piece.Name == "Piece" && !piece.Get("Source").empty()) pieces.push_back(&piece);
  }
  Includer::CountBlocks(std::ssize(pieces));
  const auto read = [&](Id index) -> DataTree {
    const XmlElement& piece = *pieces[AsSize(index)];
    const Share& share = GetShare();
    if (share.Layers && piece.Find("Extent") != nullptr &&
        share.Layers->In(GetXmlExtent(piece, "Extent")).IsEmpty())
      return {};
    DataTree tree = includer.Read(piece.Get("Source"));
    const bool mayBeOthers = share.Layers || share.Rank > 0;
    if (tree.Leaf ? tree.Leaf->IsTable() : !mayBeOthers)
      Fail("the piece {} is not one mesh", Quoted(piece.Get("Source")));
    return tree;
  };
  DataTree tree = kind > VtkKind::StructuredGrid
                      ? ReadShareOfPieces(std::ssize(pieces), read)
                      : ReadShareOfGrid(std::ssize(pieces), GetXmlExtent(main, "WholeExtent"), read);
  if (tree.Leaf) ApplyIndex(document, main, *tree.Leaf);
  return tree;
}

bool IsGroup(const XmlElement& element) {
  return element.Name == "Block" || element.Name == "Piece" || element.Name == "Partitions";
}

Id CountFiles(const XmlElement& group) {
  Id count = 0;
  for (const XmlElement& child : group.Children) {
    if (IsGroup(child) || child.Name == "DataSet")
      count += !child.Get("file").empty() ? 1 : IsGroup(child) ? CountFiles(child) : 0;
  }
  return count;
}

/// `next` counts up to the `files` of the whole document.
DataTree ReadBlocks(const XmlDocument& document, const XmlElement& group, const Includer& includer, Id& next,
                    Id files) {
  DataTree tree;
  tree.Fields = ReadOwnFields(document, group);
  std::vector<bool> taken;
  for (const XmlElement& child : group.Children) {
    const bool isGroup = IsGroup(child);
    if (!isGroup && child.Name != "DataSet") continue;
    std::size_t index = AsSize(child.GetCount("index", std::ssize(taken), MostBlocks));
    if (index < taken.size() && taken[index]) index = taken.size();
    if (index >= taken.size()) {
      Includer::CountBlocks(static_cast<Id>(index + 1 - taken.size()));
      taken.resize(index + 1);
      tree.Blocks.resize(index + 1);
    }
    taken[index] = true;
    DataTree& block = tree.Blocks[index];
    if (!child.Get("file").empty()) {
      block = includer.ReadShare(child.Get("file"), next++, files);
    } else if (isGroup) {
      block = ReadBlocks(document, child, includer, next, files);
    }
    block.Name = child.Get("name");
  }
  return tree;
}

TimeSeries OpenCollection(const plugin::Registry& registry, const std::string& path,
                          const XmlElement& collection) {
  struct Part {
    std::string File;
    std::string Name;
  };
  std::map<Float64, std::vector<Part>> steps;
  bool hasTime = false;
  for (const XmlElement& entry : collection.Children) {
    if (entry.Name != "DataSet") continue;
    const std::vector<Float64> time = entry.GetNumbers("timestep", 1);
    if (!time.empty() && !std::isfinite(time[0])) Fail("the timestep {} is not a finite number", time[0]);
    if (entry.Get("file").empty()) Fail("a <DataSet> has no file");
    hasTime = hasTime || !time.empty();
    steps[time.empty() ? 0 : time[0]].push_back(
        {entry.Get("file"), entry.Get(entry.Get("name").empty() ? "group" : "name")});
  }
  if (steps.empty()) Fail("the <Collection> lists no file");
  TimeSeries series;
  std::vector<std::vector<Part>> parts;
  for (auto& [time, ofStep] : steps) {
    if (hasTime) series.Times.push_back(time);
    parts.push_back(std::move(ofStep));
  }
  series.Read = ReadsShare{[&registry, path, parts = std::move(parts)](std::size_t step) {
    const Includer includer(registry, path);
    if (parts[step].size() == 1 && parts[step][0].Name.empty()) return includer.Read(parts[step][0].File);
    Includer::CountBlocks(std::ssize(parts[step]));
    DataTree tree;
    for (const Part& part : parts[step]) {
      DataTree block = includer.ReadShare(part.File, std::ssize(tree.Blocks), std::ssize(parts[step]));
      tree.Blocks.emplace_back(std::move(block)).Name = part.Name;
    }
    return tree;
  }};
  return series;
}

}  // namespace

TimeSeries OpenXml(const plugin::Registry& registry, const std::string& path, InputFile file) {
  const auto document = std::make_shared<const XmlDocument>(std::move(file));
  const std::string& type = document->Type;
  if (const std::optional<VtkKind> kind = FindXmlKind(type))
    return {GetXmlTimes(*document),
            ReadsShare{[=](std::size_t step) { return ReadXmlDataSet(*document, *kind, step); }}};
  if (type == "Collection") return OpenCollection(registry, path, document->Root.GetChild(type));

  const std::optional<VtkKind> kind =
      type.starts_with('P') && type != "PTable" ? FindXmlKind(type.substr(1)) : std::nullopt;
  if (!kind && type != "vtkMultiBlockDataSet" && type != "vtkPartitionedDataSet" &&
      type != "vtkPartitionedDataSetCollection")
    Fail(
        "its type is {}; the five kinds of data set, whole or in pieces, tables, blocks and collections can "
        "be read",
        Quoted(type));
  std::vector<Float64> times = GetXmlTimes(*document);
  if (times.size() > 1) Fail("its parts have several time steps each; list the steps in a .pvd file");
  return {std::move(times), ReadsShare{[=, &registry](std::size_t) {
            const Includer includer(registry, path);
            if (kind) return ReadPartitioned(*document, *kind, includer);
            const XmlElement& main = document->Root.GetChild(document->Type);
            Id next = 0;
            DataTree tree = ReadBlocks(*document, main, includer, next, CountFiles(main));
            std::ranges::copy(ReadOwnFields(*document, document->Root), std::back_inserter(tree.Fields));
            return tree;
          }}};
}

}  // namespace vizlet::converters::detail
