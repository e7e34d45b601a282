#include "converters/surfaces/NamedParts.h"

#include <algorithm>
#include <set>
#include <utility>

#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

bool HoldsPartNumbers(const Field& field) { return field.GetData().IsValueType<Int32>(); }

bool NamesParts(const Field& field, const PartKind& kind) {
  return field.IsWholeDataSetField() && field.GetName().starts_with(kind.Noun + std::string(" ")) &&
         HoldsPartNumbers(field);
}

const Field* FindPartIds(const DataSet& data, const PartKind& kind) {
  const Field* ids = data.FindField(kind.Ids, Association::Cells);
  return ids != nullptr && HoldsPartNumbers(*ids) ? ids : nullptr;
}

/// Solvers write `MaterialIds` and the like too, whose values would not survive, so only solids may all lack
/// a name. Several names mean nothing once a filter has dropped the cell field.
bool LeafHasParts(const DataSet& data, const PartKind& kind) {
  const auto names =
      std::ranges::count_if(data.GetFields(), [&](const Field& field) { return NamesParts(field, kind); });
  return !data.IsTable() &&
         (FindPartIds(data, kind) != nullptr ? names > 0 || &kind == &SolidParts : names == 1);
}

std::string OnOneLine(std::string_view name) {
  std::string line(TrimBlanks(name));
  std::ranges::replace_if(line, IsBlank, ' ');
  return line;
}

/// Walks the blocks for `NumberParts`.
struct PartNumberer {
  const PartKind& Kind;
  bool Blocks;
  FileOutput& Output;
  std::vector<std::string> Names = {};
  std::vector<std::pair<DataSet*, std::vector<Int32>>> Ids = {};

  void LoseName(const std::string& name) const {
    if (!name.empty()) Output.Lose("the block name " + Quoted(name));
  }

  /// `name` is the block's own, or that of a group that holds nothing else.
  void Visit(DataTree& tree, std::string name) {
    if (tree.Leaf && !tree.Leaf->IsTable()) return NumberLeaf(*tree.Leaf, name);
    if (tree.Blocks.size() != 1 || !tree.Blocks[0].Name.empty()) LoseName(std::exchange(name, {}));
    for (DataTree& block : tree.Blocks)
      Visit(block, Blocks && !block.Name.empty() ? std::exchange(block.Name, {}) : name);
  }

  void NumberLeaf(DataSet& data, const std::string& block) {
    const bool hasParts = LeafHasParts(data, Kind);
    const Field* field = data.FindField(Kind.Ids, Association::Cells);
    std::vector<Int32> ids(AsSize(data.GetNumberOfCells()));
    if (hasParts && FindPartIds(data, Kind) != nullptr) {
      const auto own = field->GetData().GetComponents<Int32>();
      std::ranges::copy(own.ReadSpan(), ids.begin());
    } else if (field != nullptr) {
      Output.Lose(Describe(*field));
    }
    data.RemoveField(Kind.Ids, Association::Cells);
    PartNames names = hasParts ? TakePartNames(data, Kind) : PartNames{{0, OnOneLine(block)}};
    if (hasParts) LoseName(block);
    std::map<Int32, Int32> numbers;
    for (const Int32 id : ids) numbers.try_emplace(id);
    if (ids.empty()) numbers.try_emplace(0);
    for (auto& [id, number] : numbers) {
      number = static_cast<Int32>(Names.size());
      Names.push_back(names[id]);
    }
    for (Int32& id : ids) id = numbers[id];
    Ids.emplace_back(&data, std::move(ids));
  }
};

}  // namespace

void AddPartNames(DataTree& tree, const PartKind& kind, const PartNames& names) {
  std::map<std::string, std::vector<Int32>> numbers;
  for (const auto& [number, name] : names) {
    if (!name.empty()) numbers[name].push_back(number);
  }
  if (tree.Leaf->GetNumberOfFields() + std::ssize(numbers) > MostFields / 2)
    return tree.Unread.push_back(fmt::format("the names of {} {}s", numbers.size(), kind.Noun));
  for (auto& [name, named] : numbers) {
    tree.Leaf->AddField(fmt::format("{} {}", kind.Noun, name), Association::WholeDataSet,
                        cont::make_ArrayHandleMove(std::move(named)));
  }
}

void AddParts(DataTree& tree, const PartKind& kind, const PartNames& names, std::vector<Int32> ofCells) {
  if (names.size() > 1) tree.Leaf->AddCellField(kind.Ids, cont::make_ArrayHandleMove(std::move(ofCells)));
  AddPartNames(tree, kind, names);
}

PartNames TakePartNames(DataSet& data, const PartKind& kind) {
  PartNames names;
  // A second name for one number, as after `merge`, stays a field, and so is reported.
  std::set<std::string> taken;
  for (const Field& field : data.GetFields()) {
    if (!NamesParts(field, kind)) continue;
    const auto numbers = field.GetData().GetComponents<Int32>();
    if (std::ranges::any_of(numbers.ReadSpan(), [&](Int32 number) { return names.contains(number); }))
      continue;
    const std::string name = OnOneLine(field.GetName().substr(std::string_view(kind.Noun).size()));
    for (const Int32 number : numbers.ReadSpan()) names[number] = name;
    taken.insert(field.GetName());
  }
  data.RemoveFields(
      [&](const Field& field) { return field.IsWholeDataSetField() && taken.contains(field.GetName()); });
  return names;
}

bool HasParts(const DataTree& tree, const PartKind& kind) {
  return std::ranges::any_of(tree.GetLeaves(), [&](const DataSet& leaf) { return LeafHasParts(leaf, kind); });
}

std::vector<std::string> NumberParts(DataTree& tree, const PartKind& kind, bool blocks, FileOutput& output) {
  if (tree.Leaf && !LeafHasParts(*tree.Leaf, kind)) return {};
  PartNumberer numberer{kind, blocks, output};
  numberer.Visit(tree, {});
  if (numberer.Names.size() > 1) {
    for (auto& [leaf, ids] : numberer.Ids)
      leaf->AddCellField(kind.Ids, cont::make_ArrayHandleMove(std::move(ids)));
  }
  return std::move(numberer.Names);
}

cont::ArrayHandle<Int32> TakePartIds(DataSet& data, const PartKind& kind, std::size_t count) {
  const Field* field = FindPartIds(data, kind);
  if (count < 2 || field == nullptr) return {};
  cont::ArrayHandle<Int32> ids = field->GetData().GetComponents<Int32>();
  data.RemoveField(kind.Ids, Association::Cells);
  return ids;
}

}  // namespace vizlet::converters::detail
