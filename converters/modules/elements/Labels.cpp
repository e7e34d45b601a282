#include "converters/modules/elements/Labels.h"

#include <set>

namespace vizlet::converters::detail {
namespace {

std::size_t CountAt(const DataTree& tree, Association place) {
  return AsSize(place == Association::Points ? tree.GetNumberOfPoints() : tree.GetNumberOfCells());
}

/// Each group splits its members off the classes that they were in. Then the empty classes are dropped.
std::vector<Int32> NumberCombinations(std::size_t count, const std::vector<Group>& groups) {
  std::vector<Int32> classOf(count);
  std::vector<Int32> splitInto = {0};
  for (const Group& group : groups) {
    const auto firstNew = static_cast<Int32>(splitInto.size());
    for (const Id member : group.Members) {
      Int32& own = classOf[AsSize(member)];
      if (own >= firstNew) continue;
      if (splitInto[AsSize(own)] < firstNew) {
        splitInto[AsSize(own)] = static_cast<Int32>(splitInto.size());
        splitInto.push_back(0);
      }
      own = splitInto[AsSize(own)];
    }
  }
  std::vector<Int32> numbers(splitInto.size());
  for (const Int32 own : classOf) numbers[AsSize(own)] = own > 0 ? 1 : 0;
  for (Int32 last = 0; Int32 & number : numbers) number = number > 0 ? ++last : 0;
  for (Int32& own : classOf) own = numbers[AsSize(own)];
  return classOf;
}

}  // namespace

void AddGroupFlags(DataTree& tree, Association place, const std::vector<Group>& groups) {
  for (const Group& group : groups) {
    std::vector<UInt8> flags(CountAt(tree, place));
    for (const Id member : group.Members) flags[AsSize(member)] = 1;
    AddFileField(*tree.Leaf, {group.Name + (place == Association::Points ? "_node_group" : "_group"), place,
                              cont::make_ArrayHandleMove(std::move(flags))});
  }
}

void AddGroupNumbers(DataTree& tree, Association place, const std::vector<Group>& groups) {
  std::vector<Int32> numbers = NumberCombinations(CountAt(tree, place), groups);
  NumbersOfNames names;
  for (const Group& group : groups) {
    std::set<Int32> own;
    for (const Id member : group.Members) own.insert(numbers[AsSize(member)]);
    std::ranges::copy(own, std::back_inserter(names[group.Name]));
  }
  const bool onPoints = place == Association::Points;
  tree.Leaf->AddField(onPoints ? "NodeGroupIds" : "GroupIds", place,
                      cont::make_ArrayHandleMove(std::move(numbers)));
  AddNumberNames(tree, onPoints ? "node group" : "group", names);
}

void AddNumberNames(DataTree& tree, const std::string& noun, const NumbersOfNames& names) {
  if (tree.Leaf->GetNumberOfFields() + std::ssize(names) > MostFields * 3 / 4)
    return tree.Unread.push_back(fmt::format("the names of {} {}s", names.size(), noun));
  for (const auto& [name, numbers] : names) {
    tree.Leaf->AddField(fmt::format("{} {}", noun, name), Association::WholeDataSet,
                        cont::make_ArrayHandle(numbers, CopyFlag::On));
  }
}

DataTree WithResults(DataTree tree, const std::vector<Field>& results) {
  if (results.empty()) return tree;
  const std::vector<Field> own(tree.Leaf->GetFields().begin(), tree.Leaf->GetFields().end());
  tree.Leaf->RemoveFields([](const Field&) { return true; });
  std::set<std::pair<std::string, Association>> taken;
  for (const Field& result : results) {
    taken.emplace(result.GetName(), result.GetAssociation());
    AddFileField(*tree.Leaf, result);
  }
  for (Field field : own) {
    if (taken.contains({field.GetName(), field.GetAssociation()})) field.SetName("mesh " + field.GetName());
    AddFileField(*tree.Leaf, field);
  }
  return tree;
}

plugin::FileContents ListWithResults(const DataTree& tree, const std::vector<Field>& results) {
  plugin::FileContents contents;
  std::set<std::pair<std::string, Association>> listed;
  const auto list = [&](const Field& field) {
    if (listed.emplace(field.GetName(), field.GetAssociation()).second)
      contents.Fields.push_back(field.WithData(field.GetData().NewInstance()));
  };
  for (const Field& result : results) list(result);
  for (const Field& field : tree.Leaf->GetFields()) list(field);
  return contents;
}

}  // namespace vizlet::converters::detail
