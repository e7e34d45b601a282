// Version 2 gives each element its entity and one physical group, and repeats the element for every further
// group. Version 4 lists nodes and elements by entity, and gives each entity its groups.
#include "converters/modules/elements/GmshMesh.h"

#include <algorithm>
#include <set>

#include "converters/modules/elements/Labels.h"

namespace vizlet::converters::detail {
namespace {

/// The dimension and the number of an entity or a physical group.
using GmshKey = std::pair<int, Int32>;

struct GmshEntity {
  Int32 Number = 0;
  Int32 Partition = 0;
  std::vector<Int32> Groups = {};
  /// Whether it is a wall between partitions, or a layer of another partition's elements.
  bool IsArtificial = false;
};

/// So many numbers are read at a time.
constexpr Id GmshBatch = InputFile::Window / sizeof(Id);

class GmshMeshParser {
public:
  void Read(const InputFile& file, const GmshSection& section) {
    GmshInput input(file, section);
    const bool isOld = section.Encoding.Version < 40;
    const bool hasNodes = section.Is("Nodes") || section.Is("ParametricNodes");
    if (hasNodes || section.Is("Elements")) {
      // A file to which results were added step by step may repeat its mesh.
      std::string_view& last = hasNodes ? lastNodes_ : lastElements_;
      if (last.data() != nullptr && last == section.Body) return;
      anyMayRepeat_ = anyMayRepeat_ || (!hasNodes && last.data() != nullptr);
      last = section.Body;
    }
    if (section.Is("PhysicalNames")) {
      ReadNames(input);
    } else if (hasNodes) {
      isOld ? ReadNodeList(input, section.Is("ParametricNodes")) : ReadNodeBlocks(input);
    } else if (section.Is("Elements")) {
      isOld ? ReadElementList(input) : ReadElementBlocks(input);
    } else if (!isOld && (section.Is("Entities") || section.Is("PartitionedEntities"))) {
      ReadEntities(input, !section.Is("Entities"));
    } else {
      const bool isOfElements = section.Is("ElementData") || section.Is("ElementNodeData");
      const bool isResult = isOfElements || section.Is("NodeData");
      hasElementResults_ = hasElementResults_ || isOfElements;
      hasResults_ = hasResults_ || isResult;
      if (!isResult && !section.Is("InterpolationScheme") && !HoldsNothing(section))
        unread_.insert("the section " + Quoted('$' + std::string(section.Name)));
      return;
    }
    input.Finish();
  }

  GmshMesh Finish(bool separates) {
    if (lastElements_.data() == nullptr) {
      Fail("{}", lastNodes_.data() == nullptr && hasResults_
                     ? "it has results but no mesh; save them with the mesh, or join the two files"
                     : "the file is cut short: it has no $Elements");
    }
    ElementMesh& mesh = made_.Mesh;
    const LongVector<Id> listed = hasElementResults_ ? mesh.ElementNumbers : LongVector<Id>();
    const std::vector<Id> kept =
        anyMayRepeat_ || !sharedEntities_.empty() ? RemoveRepeats() : std::vector<Id>();
    for (std::size_t i = 0; i < listed.size(); ++i) {
      const Id cell = kept.empty() ? static_cast<Id>(i) : kept[i];
      const Id known = made_.Elements.Find(listed[i]);
      if (known == Numbering::None) made_.Elements.Add(listed[i], cell);
      if (known != Numbering::None && known != cell)
        Fail("two elements have the number {}, so its results cannot be placed", listed[i]);
    }
    for (const Id number : leftOut_) {
      if (made_.Elements.Find(number) == Numbering::None) made_.Elements.Add(number, GmshMesh::LeftOut);
    }
    made_.Tree = hasResults_ ? ElementMesh(mesh).TakeDataSet(separates) : mesh.TakeDataSet(separates);
    made_.Tree.Unread.assign(unread_.begin(), unread_.end());
    AddLabels();
    if (!hasResults_) mesh = {};
    return std::move(made_);
  }

private:
  static bool HoldsNothing(const GmshSection& section) {
    return section.Body.size() < 64 &&
           std::ranges::all_of(section.Body, [](char c) { return IsBlank(c) || c == '0'; });
  }

  void ReadNames(GmshInput& input) {
    for (Id count = input.Text.Count(); count > 0; --count) {
      const auto first = input.Text.Number<Int32>();
      // Version 2.0 gives no dimension.
      const bool hasDimension = !Scanner(input.Text).WordOnLine().starts_with('"');
      const Int32 number = hasDimension ? input.Text.Number<Int32>() : first;
      const std::string name = WithoutGmshQuotes(input.Text.Line());
      for (int dimension = 0; dimension <= 3; ++dimension) {
        if (!name.empty() && (!hasDimension || dimension == first)) names_[{dimension, number}] = name;
      }
    }
  }

  static std::vector<Int32> ReadTags(GmshInput& input) {
    std::vector<Int32> tags(AsSize(input.ReadCount(1)));
    for (Int32& tag : tags) tag = input.ReadInt();
    return tags;
  }

  void ReadEntities(GmshInput& input, bool arePartitioned) {
    if (arePartitioned) {
      Id partitions = 0;
      input.ReadIntegers(input.Encoding.SizeType, &partitions, 1);
      for (Id ghosts = input.ReadCount(2); ghosts > 0; --ghosts) {
        ghostEntities_.insert(input.ReadInt());
        input.ReadInt();
      }
    }
    std::array<Id, 4> counts{};
    for (Id& count : counts) count = input.ReadCount(5);
    for (int dimension = 0; dimension <= 3; ++dimension) {
      for (Id i = 0; i < counts[AsSize(dimension)]; ++i) {
        const Int32 number = input.ReadInt();
        GmshEntity entity{number};
        if (arePartitioned) {
          entity.IsArtificial = input.ReadInt() > dimension;
          entity.Number = input.ReadInt();
          const std::vector<Int32> partitions = ReadTags(input);
          if (!partitions.empty()) entity.Partition = partitions[0];
        }
        input.SkipReals(dimension == 0 && input.Encoding.Version > 40 ? 3 : 6);
        entity.Groups = ReadTags(input);
        if (dimension > 0) ReadTags(input);
        entities_[{dimension, number}] = std::move(entity);
      }
    }
  }

  void ReadNumberedNode(GmshInput& input) {
    Id number = 0;
    Vec3f_64 place;
    input.ReadIntegers(ScalarType::Int32, &number, 1);
    input.ReadReals(place.GetPointer(), 3);
    made_.Mesh.AddNode(number, place);
  }

  void ReadNodeList(GmshInput& input, bool areParametric) {
    const Id count = input.ReadCountLine(4);
    made_.Mesh.ExpectNodes(count);
    for (Id i = 0; i < count; ++i) {
      ReadNumberedNode(input);
      if (!areParametric) continue;
      const Int32 dimension = input.ReadInt();
      input.ReadInt();
      input.SkipReals(dimension < 3 ? dimension : 0);
    }
  }

  /// Reads the counts that start a section of version 4, and calls `read(key, kind, count)` for each block.
  template <std::invocable<GmshKey, Int32, Id> Read>
  static void ForEachBlock(GmshInput& input, const std::function<void(Id total)>& expect, const Read& read) {
    const bool hasRange = input.Encoding.Version > 40;
    const Id blocks = input.ReadCount(4);
    const Id total = input.ReadCount(2);
    std::array<Id, 2> range{};
    if (hasRange) input.ReadIntegers(input.Encoding.SizeType, range.data(), 2);
    expect(total);
    Id found = 0;
    for (Id block = 0; block < blocks; ++block) {
      GmshKey key{input.ReadInt(), input.ReadInt()};
      if (!hasRange) std::swap(key.first, key.second);
      if (key.first < 0 || key.first > 3) Fail("an entity has the dimension {}", key.first);
      const Int32 kind = input.ReadInt();
      const Id count = input.ReadCount(2);
      read(key, kind, count);
      found += count;
    }
    if (found < total) Fail("it should hold {}, but its blocks hold {}", total, found);
  }

  void ReadNodeBlocks(GmshInput& input) {
    LongVector<Id> numbers;
    LongVector<Float64> reals;
    const auto expect = [&](Id total) { made_.Mesh.ExpectNodes(total); };
    ForEachBlock(input, expect, [&](const GmshKey& entity, Int32 areParametric, Id count) {
      const Id size = 3 + (areParametric != 0 ? entity.first : 0);
      if (input.Encoding.Version == 40) {
        for (Id i = 0; i < count; ++i) {
          ReadNumberedNode(input);
          input.SkipReals(size - 3);
        }
        return;
      }
      numbers.resize(AsSize(count));
      input.ReadIntegers(input.Encoding.SizeType, numbers.data(), count);
      for (Id first = 0; first < count; first += GmshBatch / size) {
        reals.resize(AsSize(std::min(GmshBatch / size, count - first) * size));
        input.ReadReals(reals.data(), std::ssize(reals));
        for (std::size_t at = 0, i = AsSize(first); at < reals.size(); at += AsSize(size))
          made_.Mesh.AddNode(numbers[i++], {reals[at], reals[at + 1], reals[at + 2]});
      }
    });
  }

  void ExpectElements(Id count) {
    made_.Mesh.ExpectElements(count, 4);
    for (auto* labels : {&physical_, &geometrical_}) ReserveMore(*labels, count);
  }

  /// Gives an entity's labels to the cells that have none yet.
  void Label(Id typeNumber, int dimension, const GmshEntity& entity) {
    const std::size_t first = physical_.size();
    const std::size_t end = made_.Mesh.Shapes.size();
    // A sign only tells how the entity is turned in the group.
    const auto withoutSign = [](Int32 group) { return static_cast<Int32>(std::abs(Id{group})); };
    made_.TypeOfCell.resize(end, static_cast<UInt8>(typeNumber));
    physical_.resize(end, entity.Groups.empty() ? 0 : withoutSign(entity.Groups[0]));
    geometrical_.resize(end, entity.Number);
    if (entity.Partition != 0) {
      partition_.resize(first, 0);
      partition_.resize(end, entity.Partition);
    }
    for (const Int32 group : entity.Groups) {
      if (group == 0 || first == end) continue;
      std::vector<std::array<Id, 2>>& runs = groups_[{dimension, withoutSign(group)}];
      if (runs.empty() || AsSize(runs.back()[1]) != first) runs.push_back({static_cast<Id>(first), 0});
      runs.back()[1] = static_cast<Id>(end);
    }
  }

  void ReadElementList(GmshInput& input) {
    Id left = input.ReadCountLine(2);
    ExpectElements(left);
    std::vector<Id> record;
    // The type, how many elements have it, and their number of tags.
    std::array<Id, 3> header = {0, 1, 0};
    // Elements with the same type and tags are labelled together.
    std::vector<Id> tags;
    Id typeOfTags = 0;
    for (; left > 0; left -= header[1]) {
      const Id skipped = input.Encoding.IsBinary ? 0 : 1;
      Id number = 0;
      if (input.Encoding.IsBinary) {
        input.ReadIntegers(ScalarType::Int32, header.data(), 3);
        if (header[1] < 0 || header[1] > left)
          Fail("a block has {} of the last {} elements", header[1], left);
      } else {
        number = input.Text.Number<Id>();
        header = {input.Text.Number<Id>(), 1, input.Text.Number<Id>()};
      }
      const GmshType& type = made_.Types.Get(header[0]);
      input.CheckRoom(header[2], 1);
      record.resize(1 + AsSize(header[2]) + type.Order.size());
      const std::span<const Id> own(record.begin() + 1, AsSize(header[2]));
      for (Id i = 0; i < header[1]; ++i) {
        input.ReadIntegers(ScalarType::Int32, record.data() + skipped, std::ssize(record) - skipped);
        if (header[0] != typeOfTags || !std::ranges::equal(own, tags)) {
          LabelByTags(std::exchange(typeOfTags, header[0]), tags);
          tags.assign(own.begin(), own.end());
        }
        // The number goes right before the nodes, in the place of the last tag.
        record[own.size()] = input.Encoding.IsBinary ? record[0] : number;
        made_.Mesh.AddElements(type, std::span(record).subspan(own.size()));
      }
    }
    LabelByTags(typeOfTags, tags);
  }

  /// The tags are the group, the entity, the number of partitions, and the partition that owns the element.
  void LabelByTags(Id typeNumber, const std::vector<Id>& tags) {
    if (physical_.size() == made_.Mesh.Shapes.size()) return;
    const auto tag = [&](std::size_t i) { return i < tags.size() ? static_cast<Int32>(tags[i]) : 0; };
    const GmshKey key(made_.Types.Get(typeNumber).Dimension, tag(1));
    const GmshEntity entity{tag(1), tag(tags.size() == 3 ? 2 : 3), {tag(0)}};
    if (entities_.try_emplace(key, entity).first->second.Groups != entity.Groups) sharedEntities_.insert(key);
    Label(typeNumber, key.first, entity);
  }

  void ReadElementBlocks(GmshInput& input) {
    const ScalarType stored = input.Encoding.Version > 40 ? input.Encoding.SizeType : ScalarType::Int32;
    LongVector<Id> records;
    const auto expect = [&](Id total) { ExpectElements(total); };
    ForEachBlock(input, expect, [&](const GmshKey& key, Int32 typeNumber, Id count) {
      const GmshType& type = made_.Types.Get(typeNumber);
      const Id size = 1 + std::ssize(type.Order);
      input.CheckRoom(count, size);
      const auto known = entities_.find(key);
      const GmshEntity entity = known != entities_.end()
                                    ? known->second
                                    : GmshEntity{key.second, 0, {}, ghostEntities_.contains(key.second)};
      if (entity.IsArtificial) unread_.insert("the elements that Gmsh adds where partitions meet");
      made_.Mesh.ExpectElements(count, size - 1);
      for (Id first = 0; first < count; first += GmshBatch / size) {
        const Id numbers = std::min(GmshBatch / size, count - first) * size;
        if (input.Encoding.IsBinary && !entity.IsArtificial) {
          made_.Mesh.AddStoredElements(type, input.TakeStored(stored, numbers),
                                       {stored, input.Encoding.Order});
          continue;
        }
        records.resize(AsSize(numbers));
        input.ReadIntegers(stored, records.data(), std::ssize(records));
        if (entity.IsArtificial) {
          for (std::size_t at = 0; at < records.size(); at += AsSize(size)) leftOut_.push_back(records[at]);
        } else {
          made_.Mesh.AddElements(type, records);
        }
      }
      Label(typeNumber, key.first, entity);
    });
  }

  std::vector<Id> RemoveRepeats() {
    std::vector<Id> kept = made_.Mesh.RemoveRepeats([&](Id cell) {
      const int dimension = made_.Types.Get(made_.TypeOfCell[AsSize(cell)]).Dimension;
      return anyMayRepeat_ || sharedEntities_.contains({dimension, geometrical_[AsSize(cell)]});
    });
    const auto keepFirst = [&](auto& labels) {
      labels.resize(kept.size(), 0);
      std::size_t count = 0;
      for (std::size_t cell = 0; cell < kept.size(); ++cell) {
        if (AsSize(kept[cell]) == count) labels[count++] = labels[cell];
      }
      labels.resize(count);
    };
    keepFirst(made_.TypeOfCell);
    keepFirst(physical_);
    keepFirst(geometrical_);
    if (!partition_.empty()) keepFirst(partition_);
    for (auto& [key, runs] : groups_) {
      for (const auto& [first, end] : std::exchange(runs, {})) {
        for (const Id cell : std::span(kept.begin() + first, kept.begin() + end))
          runs.push_back({cell, cell + 1});
      }
    }
    return kept;
  }

  void AddLabels() {
    DataTree& tree = made_.Tree;
    const auto add = [&](const char* name, LongVector<Int32>& labels) {
      if (std::ranges::all_of(labels, [](Int32 label) { return label == 0; })) return;
      labels.resize(made_.TypeOfCell.size(), 0);
      tree.Leaf->AddCellField(name, cont::make_ArrayHandleMove(std::move(labels)));
    };
    add("gmsh:physical", physical_);
    add("gmsh:geometrical", geometrical_);
    add("gmsh:partition", partition_);

    std::vector<Group> groups;
    std::map<std::string, std::size_t> groupOfName;
    NumbersOfNames numbers;
    for (const auto& [key, runs] : groups_) {
      const auto named = names_.find(key);
      const std::string name =
          named != names_.end()
              ? named->second
              : fmt::format("{}_{}", std::array{"point", "curve", "surface", "volume"}[AsSize(key.first)],
                            key.second);
      if (named != names_.end()) numbers[name].push_back(key.second);
      const auto [found, isNew] = groupOfName.try_emplace(name, groups.size());
      if (isNew) groups.push_back({name});
      for (const auto& [first, end] : runs) {
        for (Id cell = first; cell < end; ++cell) groups[found->second].Members.push_back(cell);
      }
    }
    AddNumberNames(tree, "physical", numbers);
    (groups.size() <= MostFlaggedGroups ? AddGroupFlags : AddGroupNumbers)(tree, Association::Cells, groups);
  }

  GmshMesh made_;
  std::map<GmshKey, std::string> names_;
  std::map<GmshKey, GmshEntity> entities_;
  std::set<Int32> ghostEntities_;
  /// Those whose elements are in several groups, in version 2.
  std::set<GmshKey> sharedEntities_;
  /// Each group's runs of cells, from the first up to the end.
  std::map<GmshKey, std::vector<std::array<Id, 2>>> groups_;
  LongVector<Int32> physical_;
  LongVector<Int32> geometrical_;
  LongVector<Int32> partition_;
  std::vector<Id> leftOut_;
  std::string_view lastNodes_;
  std::string_view lastElements_;
  std::set<std::string> unread_;
  bool anyMayRepeat_ = false;
  bool hasResults_ = false;
  bool hasElementResults_ = false;
};

}  // namespace

GmshMesh ReadGmshMesh(const InputFile& file, const std::vector<GmshSection>& sections, bool separates) {
  GmshMeshParser parser;
  // Elements look their nodes up as they are read.
  std::vector<GmshSection> ordered = sections;
  std::stable_partition(ordered.begin(), ordered.end(),
                        [](const GmshSection& one) { return !one.Is("Elements"); });
  for (const GmshSection& section : ordered)
    InContext(fmt::format("in ${}", section.Name), [&] { parser.Read(file, section); });
  return parser.Finish(separates);
}

}  // namespace vizlet::converters::detail
