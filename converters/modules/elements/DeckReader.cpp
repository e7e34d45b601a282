// Follows the keywords of a deck that define its mesh, sets and materials, and notes the others.
#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "converters/modules/elements/DeckGeometry.h"
#include "converters/modules/elements/DeckTypes.h"
#include "converters/modules/elements/Readers.h"

namespace vizlet::converters::detail {
namespace {

/// AVS UCD files have the same extension. They start with comments after `#`, and then counts.
void RefuseUcd(const std::string& path) {
  const InputFile file(path);
  Scanner text(file, file.GetText());
  while (!text.AtEnd() && text.GetRest().starts_with('#')) text.Line();
  Id counts = 0;
  for (Id count = 0; ParseNumber(text.WordOnLine(), count);) ++counts;
  if (counts == 5 ||
      (counts == 1 && (text.Accept("data") || text.Accept("geom") || text.Accept("data_geom"))))
    Fail("it is an AVS UCD file, which is not read; only Abaqus's and CalculiX's .inp files are");
}

class DeckParser {
public:
  DeckParser(const std::string& path, bool skipsUnknown) : lines_(path), skipsUnknown_(skipsUnknown) {}

  DataTree Read() {
    try {
      while (const std::optional<DeckKeyword> keyword = lines_.NextKeyword()) Follow(*keyword);
    } catch (cont::Error& error) {
      error.AddContext(lines_.DescribePlace());
      throw;
    }
    if (!open_.empty()) Fail("the file is cut short: *{0} has no *END {0}", *open_.begin());
    model_.Budget.Bytes = lines_.CountBytes();
    // Without an assembly, each part counts once.
    if (model_.Instances.empty()) model_.Instances = parts_;
    for (const DeckInstance& part : parts_) {
      if (!instanceOfKey_.empty() && !usedParts_.contains(MakeDeckKey(part.Name)))
        unread_.insert(fmt::format("the part {}, which has no instance", Quoted(part.Name)));
    }
    if (!otherKeywords_.empty())
      unread_.insert(fmt::format("the keywords *{}", fmt::join(otherKeywords_, ", *")));
    DataTree tree = AssembleDeck(std::move(model_));
    tree.Unread.insert(tree.Unread.end(), unread_.begin(), unread_.end());
    return tree;
  }

private:
  void Follow(const DeckKeyword& keyword) {
    const std::string& name = keyword.Name;
    const auto isAny = [&](std::initializer_list<std::string_view> names) {
      return std::ranges::count(names, name) > 0;
    };
    if (isAny({"NODE", "ELEMENT", "NSET", "ELSET"}) && keyword.Has("INPUT"))
      lines_.Include(keyword.Require("INPUT"));
    model_.Budget.Bytes = lines_.CountBytes();
    // CalculiX takes a last *STEP with nothing in it, so a step opens with its first keyword.
    if (std::exchange(startsStep_, name == "STEP")) open_.insert("STEP");
    DeckSet made;
    if (isAny({"PART", "ASSEMBLY", "INSTANCE"})) {
      Open(keyword);
    } else if (isAny({"ENDPART", "ENDASSEMBLY", "ENDINSTANCE", "ENDSTEP"})) {
      open_.erase(name.substr(3));
      if (name != "ENDSTEP") Enter(nullptr);
    } else if (name == "NODE") {
      ReadNodes(keyword, made);
    } else if (name == "ELEMENT") {
      ReadElements(keyword, made);
    } else if (isAny({"NSET", "ELSET"})) {
      ReadSet(keyword, made);
    } else if (name == "SYSTEM") {
      axes_ = ReadNodeAxes(lines_);
    } else if (name == "NGEN") {
      GenerateNodes(lines_, keyword, axes_.value_or(DeckFrame()), EditPart(), model_.Budget, made);
    } else if (name == "NFILL") {
      FillNodes(lines_, keyword, EditPart(), model_.Budget, made);
    } else if (name == "ELGEN" && !keyword.Has("ALLNODES")) {
      GenerateElements(lines_, EditPart(), model_.Budget, made);
    } else if (isAny({"NCOPY", "NMAP", "ELCOPY", "ELGEN", "IMPORT", "SYMMETRICMODELGENERATION",
                      "PARAMETERSHAPEVARIATION"})) {
      Fail(
          "*{} makes or moves nodes or elements, and is not read; import the deck into a preprocessor, and "
          "write it out again",
          name);
    } else if (name.ends_with("SECTION") && keyword.Has("ELSET") && keyword.Has("MATERIAL")) {
      EditPart().Sections.emplace_back(keyword.Get("ELSET"), keyword.Get("MATERIAL"));
    } else if (!isAny({"HEADING", "PREPRINT", "MATERIAL", ""})) {
      const std::string quoted = Quoted(name);
      otherKeywords_.insert(quoted.substr(1, quoted.size() - 2));
    }
    const bool makesNodes = isAny({"NODE", "NSET", "NGEN", "NFILL"});
    if (!makesNodes && !isAny({"ELEMENT", "ELSET", "ELGEN"})) return;
    if (const std::string set = keyword.Get(makesNodes ? "NSET" : "ELSET"); !set.empty()) {
      DeckPart& part = EditPart();
      std::vector<DeckSet::Range>& ranges =
          (makesNodes ? part.NodeSets : part.ElementSets).FindOrAdd(set).Ranges;
      ranges.insert(ranges.end(), made.Ranges.begin(), made.Ranges.end());
    }
  }

  void Open(const DeckKeyword& keyword) {
    open_.insert(keyword.Name);
    if (keyword.Name == "PART") {
      const std::string name =
          keyword.Has("NAME") ? keyword.Get("NAME") : fmt::format("Part-{}", parts_.size() + 1);
      if (!partOfKey_.try_emplace(MakeDeckKey(name), parts_.size()).second)
        Fail("the part {} is defined twice", Quoted(name));
      Enter(&parts_.emplace_back(DeckInstance{name, std::make_shared<DeckPart>()}));
    } else if (keyword.Name == "INSTANCE") {
      if (keyword.Has("INSTANCE") || keyword.Has("LIBRARY"))
        Fail("*INSTANCE imports a mesh from another analysis, which is not read");
      const auto part = partOfKey_.find(MakeDeckKey(keyword.Require("PART")));
      if (part == partOfKey_.end()) Fail("the part {} is not defined", Quoted(keyword.Get("PART")));
      usedParts_.insert(part->first);
      const std::string name = keyword.Require("NAME");
      instanceOfKey_[MakeDeckKey(name)] = std::ssize(model_.Instances);
      model_.Instances.push_back({name, parts_[part->second].Part, ReadInstancePlace(lines_)});
      Enter(&model_.Instances.back());
    }
  }

  void Enter(DeckInstance* scope) {
    scope_ = scope;
    axes_.reset();
  }

  /// The part that keywords now add to. An instance that adds to its part gets a copy.
  DeckPart& EditPart() {
    if (scope_ == nullptr) return model_.Top;
    if (scope_->Part.use_count() > 1) {
      model_.Budget.Spend(scope_->Part->Weigh());
      scope_->Part = std::make_shared<DeckPart>(*scope_->Part);
    }
    return *scope_->Part;
  }

  Id FindInstance(std::string_view name) const {
    const auto found = instanceOfKey_.find(MakeDeckKey(name));
    return found != instanceOfKey_.end() ? found->second : DeckSet::Own;
  }

  /// Takes the instance off a name such as `Bolt-1.17`.
  Id TakeInstance(std::string_view& name) const {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos || scope_ != nullptr) return DeckSet::Own;
    Id instance = FindInstance(name.substr(0, dot));
    // The assembly's name may come first.
    if (const std::size_t first = name.find('.'); instance == DeckSet::Own && first < dot)
      instance = FindInstance(name.substr(first + 1, dot - first - 1));
    if (instance != DeckSet::Own) name.remove_prefix(dot + 1);
    return instance;
  }

  void ReadNodes(const DeckKeyword& keyword, DeckSet& made) {
    ElementMesh& mesh = EditPart().Mesh;
    const std::string system = MakeDeckKey(keyword.Get("SYSTEM"));
    while (lines_.NextData()) {
      if (lines_.CountEntries() == 0) continue;
      const Id number = lines_.GetNumber(0);
      if (number < 0) Fail("a node has the number {}", number);
      const Vec3f_64 place = ToCartesian(lines_.GetVector(1), system);
      mesh.AddNode(number, axes_ ? axes_->ToWorld(place) : place, true);
      made.Add(number);
    }
  }

  /// Adds the line's numbers to an element's record.
  void TakeElementEntries(std::vector<Id>& record) {
    for (std::size_t i = 0; i < lines_.CountEntries(); ++i) {
      std::string_view entry = lines_.GetEntry(i);
      Int32 number = 0;
      if (ParseNumber(entry, number) && number >= 0) {
        record.push_back(number);
      } else if (const Id instance = TakeInstance(entry);
                 instance != DeckSet::Own && ParseNumber(entry, number)) {
        model_.BorrowedNodes.push_back({instance, number});
        record.push_back(-std::ssize(model_.BorrowedNodes));
      } else if (entry.empty()) {
        record.push_back(0);
      } else {
        Fail("{} is not the number of an element or a node", Quoted(lines_.GetEntry(i)));
      }
    }
  }

  void ReadElements(const DeckKeyword& keyword, DeckSet& made) {
    const std::string name = MakeDeckKey(keyword.Require("TYPE"));
    const auto [known, isNew] = types_.try_emplace(name);
    if (isNew) known->second = FindDeckType(name);
    const std::optional<DeckType>& type = known->second;
    if (!type) {
      if (!skipsUnknown_)
        Fail("the shape of the element type {} is not known; --read unknown-elements=skip leaves it out",
             Quoted(name));
      unread_.insert("the elements of type " + Quoted(name));
      return;
    }
    DeckPart& part = EditPart();
    for (std::vector<Id> record; lines_.NextData(); record.clear()) {
      TakeElementEntries(record);
      if (record.empty()) continue;
      if (type->MayLackEnd && record.size() == type->Nodes) record.push_back(0);
      // CalculiX ignores what is too much on an element's only line.
      if (record.size() > type->Nodes + 1) {
        record.resize(type->Nodes + 1);
        if (!type->MayHaveOneMore) unread_.insert(fmt::format("the surplus nodes of its {} elements", name));
      }
      while (record.size() <= type->Nodes && lines_.NextData()) TakeElementEntries(record);
      const std::size_t count = record.size() - 1;
      if (count != type->Nodes) {
        Fail("element {} has {} nodes, but a {} has {}{}", record[0], count, name, type->Nodes,
             count < type->Nodes ? "; the file may be cut short" : "");
      }
      if (type->MayLackEnd && std::count(record.begin() + 1, record.end(), 0) > 0) {
        record.erase(std::remove(record.begin() + 1, record.end(), 0), record.end());
        if (record.size() == 1) Fail("element {} has no nodes", record[0]);
        part.AddElement(record[0], InVtkOrder(record.size() == 2 ? CELL_SHAPE_VERTEX : CELL_SHAPE_LINE),
                        &record[1]);
      } else {
        part.AddElement(record[0], *type, &record[1]);
      }
      made.Add(record[0]);
    }
  }

  /// The ranges of a set that is named within `instance`, or where keywords now add.
  std::vector<DeckSet::Range> GetRanges(std::string_view name, Association of, Id instance) {
    const auto find = [&](std::string_view own) {
      return (instance != DeckSet::Own ? *model_.Instances[AsSize(instance)].Part : EditPart())
          .GetSets(of)
          .Find(own);
    };
    const DeckSet* set = find(name);
    if (std::string_view own = name; set == nullptr && (instance = TakeInstance(own)) != DeckSet::Own)
      set = find(own);
    if (set == nullptr) Fail("{} is no number, and no set that is defined before it", Quoted(name));
    model_.Budget.Spend(4 * std::ssize(set->Ranges));
    std::vector<DeckSet::Range> ranges = set->Ranges;
    for (DeckSet::Range& range : ranges) {
      if (range.Instance == DeckSet::Own) range.Instance = instance;
    }
    return ranges;
  }

  void AddNodesOfElements(const std::string& set, Id instance, DeckSet& made) {
    for (const DeckSet::Range& range : GetRanges(set, Association::Cells, instance)) {
      const DeckPart& part =
          range.Instance != DeckSet::Own ? *model_.Instances[AsSize(range.Instance)].Part : EditPart();
      for (const Id cell : FindDeckMembers(part, Association::Cells, range, model_.Budget)) {
        model_.Budget.Spend(4 * std::ssize(part.Mesh.GetNodes(cell)));
        for (const Id node : part.Mesh.GetNodes(cell)) made.Add(node, range.Instance);
      }
    }
  }

  void ReadSet(const DeckKeyword& keyword, DeckSet& made) {
    keyword.Require(keyword.Name);
    const Association of = keyword.Name == "NSET" ? Association::Points : Association::Cells;
    const bool namesInstance = keyword.Has("INSTANCE") && scope_ == nullptr;
    const Id instance = namesInstance ? FindInstance(keyword.Get("INSTANCE")) : DeckSet::Own;
    if (namesInstance && instance == DeckSet::Own)
      Fail("the instance {} is not defined", Quoted(keyword.Get("INSTANCE")));
    if (of == Association::Points && keyword.Has("ELSET"))
      AddNodesOfElements(keyword.Get("ELSET"), instance, made);
    // Parameters may be cut to their first letters.
    const auto after = keyword.Parameters.lower_bound("GEN");
    const bool generates = after != keyword.Parameters.end() && after->first.starts_with("GEN");
    while (lines_.NextData()) {
      if (generates && lines_.CountEntries() > 0) {
        const Id first = lines_.GetNumber(0);
        const DeckSet::Range range{instance, first, lines_.GetNumber(1, first),
                                   std::max<Id>(lines_.GetNumber(2), 1)};
        if (range.Last < first) Fail("the range from {} to {} runs backwards", first, range.Last);
        made.Ranges.push_back(range);
        continue;
      }
      for (std::size_t i = 0; i < lines_.CountEntries(); ++i) {
        std::string_view entry = lines_.GetEntry(i);
        const Id named = TakeInstance(entry);
        if (Int32 number = 0; ParseNumber(entry, number)) {
          made.Add(number, named != DeckSet::Own ? named : instance);
        } else if (!entry.empty()) {
          std::ranges::copy(GetRanges(lines_.GetEntry(i), of, instance), std::back_inserter(made.Ranges));
        }
      }
    }
  }

  DeckLines lines_;
  bool skipsUnknown_;
  DeckModel model_;
  std::vector<DeckInstance> parts_;
  std::map<std::string, std::size_t> partOfKey_;
  std::map<std::string, Id> instanceOfKey_;
  std::set<std::string> usedParts_;
  /// The part or instance that is open: the last of its vector. Null outside them.
  DeckInstance* scope_ = nullptr;
  std::optional<DeckFrame> axes_;
  std::map<std::string, std::optional<DeckType>> types_;
  /// The keywords that still lack their `*END`.
  std::set<std::string> open_;
  bool startsStep_ = false;
  std::set<std::string> otherKeywords_;
  std::set<std::string> unread_;
};

}  // namespace

DataTree ReadDeck(const std::string& path, bool skipsUnknownElements) {
  RefuseUcd(path);
  return DeckParser(path, skipsUnknownElements).Read();
}

}  // namespace vizlet::converters::detail
