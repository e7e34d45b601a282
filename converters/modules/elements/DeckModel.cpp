#include "converters/modules/elements/DeckModel.h"

#include <algorithm>
#include <set>

#include "converters/modules/elements/DeckLines.h"
#include "converters/modules/elements/Labels.h"

namespace vizlet::converters::detail {
namespace {

/// Lays the instances end to end after the top's own nodes and elements.
class DeckAssembler {
public:
  explicit DeckAssembler(DeckModel& model) : model_(model) {
    std::array<Id, 2> first = {model.Top.Mesh.CountNodes(), model.Top.Mesh.CountCells()};
    for (const DeckInstance& instance : model.Instances) {
      model.Budget.Spend(instance.Part->Weigh());
      firsts_.push_back(first);
      first = {first[0] + instance.Part->Mesh.CountNodes(), first[1] + instance.Part->Mesh.CountCells()};
    }
    cells_ = first[1];
    if (first[0] == 0) Fail("it has no *NODE, so it is no Abaqus or CalculiX deck with a mesh");
    if (cells_ == 0) Fail("it has nodes but no elements; it is cut short, or is only a part of a deck");
  }

  DataTree Assemble() {
    const std::vector<Group> nodeGroups = FindGroups(Association::Points);
    const std::vector<Group> cellGroups = FindGroups(Association::Cells);
    NumbersOfNames materialNames;
    std::vector<Int32> materials = FindMaterials(materialNames);
    DataTree tree = JoinMeshes().TakeDataSet();
    if (!materialNames.empty())
      tree.Leaf->AddCellField("MaterialIds", cont::make_ArrayHandleMove(std::move(materials)));
    AddNumberNames(tree, "material", materialNames);
    if (model_.Instances.size() > 1) AddInstanceLabels(tree);
    if (cellGroups.size() > 1) AddGroupNumbers(tree, Association::Cells, cellGroups);
    if (cellGroups.size() <= MostFlaggedGroups) AddGroupFlags(tree, Association::Cells, cellGroups);
    (nodeGroups.size() <= MostFlaggedGroups ? AddGroupFlags : AddGroupNumbers)(tree, Association::Points,
                                                                               nodeGroups);
    return tree;
  }

private:
  const DeckPart& GetPart(Id instance) const {
    return instance == DeckSet::Own ? model_.Top : *model_.Instances[AsSize(instance)].Part;
  }

  /// The points or cells of the whole mesh that are in a set of an instance, or of the top.
  std::vector<Id> FindMembers(const DeckSet& set, Association of, Id owner) {
    // Some programs write one part, and then sets that name no instance.
    if (owner == DeckSet::Own && model_.Top.Mesh.Places.empty() && model_.Instances.size() == 1) owner = 0;
    std::vector<Id> members;
    for (const DeckSet::Range& range : set.Ranges) {
      const Id instance = range.Instance != DeckSet::Own ? range.Instance : owner;
      const Id first =
          instance == DeckSet::Own ? 0 : firsts_[AsSize(instance)][of == Association::Points ? 0 : 1];
      for (const Id index : FindDeckMembers(GetPart(instance), of, range, model_.Budget))
        members.push_back(first + index);
    }
    return members;
  }

  std::vector<Group> FindGroups(Association of) {
    std::vector<Group> groups;
    for (Id owner = DeckSet::Own; owner < std::ssize(model_.Instances); ++owner) {
      for (const DeckSet& set : GetPart(owner).GetSets(of).All) {
        const bool isPlain = owner == DeckSet::Own || (model_.Instances.size() == 1 &&
                                                       model_.Top.GetSets(of).Find(set.Name) == nullptr);
        Group group{isPlain ? set.Name : fmt::format("{}.{}", model_.Instances[AsSize(owner)].Name, set.Name),
                    FindMembers(set, of, owner)};
        if (!group.Members.empty()) groups.push_back(std::move(group));
      }
    }
    return groups;
  }

  /// Materials count from 1, in the order of their first use.
  std::vector<Int32> FindMaterials(NumbersOfNames& names) {
    std::vector<Int32> materials(AsSize(cells_));
    std::map<std::string, Int32> numbers;
    const auto assign = [&](Id owner, const std::string& setName, const std::string& material) {
      const DeckSet* set = GetPart(owner).ElementSets.Find(setName);
      if (set == nullptr) return false;
      const auto [found, isNew] =
          numbers.try_emplace(MakeDeckKey(material), static_cast<Int32>(numbers.size()) + 1);
      if (isNew) names[material] = {found->second};
      for (const Id cell : FindMembers(*set, Association::Cells, owner))
        materials[AsSize(cell)] = found->second;
      return true;
    };
    for (Id owner = DeckSet::Own; owner < std::ssize(model_.Instances); ++owner) {
      for (const auto& [set, material] : GetPart(owner).Sections) {
        if (assign(owner, set, material) || owner != DeckSet::Own) continue;
        model_.Budget.Spend(std::ssize(model_.Instances));
        const std::size_t dot = set.find('.');
        for (Id instance = 0; instance < std::ssize(model_.Instances); ++instance) {
          if (dot == std::string::npos ||
              SameWord(set.substr(0, dot), model_.Instances[AsSize(instance)].Name))
            assign(instance, set.substr(dot + 1), material);
        }
      }
    }
    return materials;
  }

  ElementMesh JoinMeshes() {
    ElementMesh whole = std::move(model_.Top.Mesh);
    whole.FindNodes([&](Id number) {
      if (number >= 0 || -number > std::ssize(model_.BorrowedNodes)) return Numbering::None;
      const auto [instance, own] = model_.BorrowedNodes[AsSize(-1 - number)];
      const Id index = GetPart(instance).Mesh.Nodes.Find(own);
      if (index == Numbering::None)
        Fail("the instance {} has no node {}", Quoted(model_.Instances[AsSize(instance)].Name), own);
      return firsts_[AsSize(instance)][0] + index;
    });
    std::set<const DeckPart*> found;
    for (const DeckInstance& instance : model_.Instances) {
      if (found.insert(instance.Part.get()).second)
        InContext("in " + Quoted(instance.Name), [&] { instance.Part->Mesh.FindNodes(); });
      const std::size_t first = whole.Places.size();
      whole.Append(instance.Part->Mesh);
      for (Vec3f_64& place : std::span(whole.Places).subspan(first)) place = instance.Frame.ToWorld(place);
    }
    return whole;
  }

  void AddInstanceLabels(DataTree& tree) const {
    std::vector<Int32> labels(AsSize(firsts_[0][1]));
    NumbersOfNames names;
    for (Int32 number = 0; const DeckInstance& instance : model_.Instances) {
      names[instance.Name].push_back(++number);
      labels.resize(labels.size() + instance.Part->Mesh.Shapes.size(), number);
    }
    tree.Leaf->AddCellField("InstanceIds", cont::make_ArrayHandleMove(std::move(labels)));
    AddNumberNames(tree, "instance", names);
  }

  DeckModel& model_;
  /// The first point and the first cell of each instance.
  std::vector<std::array<Id, 2>> firsts_;
  Id cells_ = 0;
};

}  // namespace

void DeckSet::Add(Id number, Id instance) {
  if (!Ranges.empty() && Ranges.back().Instance == instance && Ranges.back().Step == 1 &&
      Ranges.back().Last + 1 == number) {
    ++Ranges.back().Last;
  } else {
    Ranges.push_back({instance, number, number});
  }
}

DeckSet& DeckSets::FindOrAdd(const std::string& name) {
  const auto [found, isNew] = OfKey.try_emplace(MakeDeckKey(name), All.size());
  if (isNew) All.push_back({name});
  return All[found->second];
}

const DeckSet* DeckSets::Find(std::string_view name) const {
  const auto found = OfKey.find(MakeDeckKey(name));
  return found != OfKey.end() ? &All[found->second] : nullptr;
}

Id DeckPart::Weigh() const {
  Id weight =
      4 * Mesh.CountNodes() + 2 * Mesh.CountCells() + std::ssize(Mesh.Cells.Items) + std::ssize(Sections);
  for (const DeckSets* sets : {&NodeSets, &ElementSets}) {
    for (const DeckSet& set : sets->All) weight += 16 + 4 * std::ssize(set.Ranges);
  }
  return weight;
}

void DeckPart::AddElement(Id number, const ElementType& type, const Id* nodes) {
  if (Elements.Find(number) != Numbering::None) Fail("element {} is defined twice", number);
  Elements.Add(number, Mesh.CountCells());
  Mesh.AddElementWithNumbers(number, type, nodes);
}

void DeckBudget::Spend(Id numbers) {
  const Id most = (Id{1} << 24) + 1000 * Bytes;
  spent_ += std::min(numbers, most + 1);
  if (spent_ > most)
    Fail("it generates or repeats more than the limit of {} numbers for a deck of its size", most);
}

std::vector<Id> FindDeckMembers(const DeckPart& part, Association of, const DeckSet::Range& range,
                                DeckBudget& budget) {
  const bool ofNodes = of == Association::Points;
  const LongVector<Id>& numbers = ofNodes ? part.Mesh.NodeNumbers : part.Mesh.ElementNumbers;
  const Id count = (range.Last - range.First) / range.Step + 1;
  budget.Spend(std::min(count, std::ssize(numbers)) + 1);
  std::vector<Id> members;
  if (count > std::ssize(numbers)) {
    for (Id index = 0; const Id number : numbers) {
      if (number >= range.First && number <= range.Last && (number - range.First) % range.Step == 0)
        members.push_back(index);
      ++index;
    }
    return members;
  }
  for (Id number = range.First; number <= range.Last; number += range.Step) {
    if (const Id index = (ofNodes ? part.Mesh.Nodes : part.Elements).Find(number); index != Numbering::None)
      members.push_back(index);
  }
  return members;
}

DataTree AssembleDeck(DeckModel model) { return DeckAssembler(model).Assemble(); }

}  // namespace vizlet::converters::detail
