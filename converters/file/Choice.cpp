#include "converters/file/Choice.h"

#include <algorithm>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Ownership.h>
#include <vizlet/core/Text.h>
#include <vizlet/plugin/Selection.h>

#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

using Names = std::vector<std::string>;

void CollectFieldNames(const DataTree& tree, Names& names) {
  for (const Field& field : tree.Leaf ? tree.Leaf->GetFields() : tree.Fields) {
    if (!comm::detail::IsNumbering(field)) names.push_back(field.GetName());
  }
  for (const DataTree& block : tree.Blocks) CollectFieldNames(block, names);
}

/// The fields and blocks that the user has named and that have not been seen yet.
struct Unseen {
  Names Fields;
  Names Blocks;

  /// A collective of those that share the tree, since only the first has a table's columns.
  void See(const DataTree& tree, const plugin::RankShare& share) {
    Names known;
    CollectFieldNames(tree, known);
    std::erase_if(Fields, [&](const std::string& name) {
      const bool isHere = std::ranges::count(known, name) > 0;
      return share.Ranks > 1 ? comm::AllReduce(isHere, std::logical_or()) : isHere;
    });
    std::erase_if(Blocks, [&](const std::string& word) { return !plugin::FindBlocks(tree, word).empty(); });
  }
  bool IsEmpty() const { return Fields.empty() && Blocks.empty(); }
};

[[noreturn]] void RefuseName(const std::string& noun, const std::string& name, const std::string& path,
                             Names known) {
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  throw cont::ErrorUsage(
      fmt::format("no {} {} in {}; {}", noun, Quoted(name), path, SuggestNames(name, known, noun + 's')));
}

/// Numbers and paths are left for the data to tell.
void CheckListed(const Unseen& named, const plugin::FileContents& contents, const std::string& path) {
  Names known(contents.Fields.size());
  std::ranges::transform(contents.Fields, known.begin(), &Field::GetName);
  for (const std::string& name : named.Fields) {
    if (!known.empty() && std::ranges::count(known, name) == 0) RefuseName("field", name, path, known);
  }
  for (const std::string& word : named.Blocks) {
    const auto isOnPath = [&](const std::string& block) {
      return ('/' + block + '/').find('/' + word + '/') != std::string::npos;
    };
    if (!contents.Blocks.empty() && word.find('/') == std::string::npos &&
        word.find_first_not_of("0123456789") != std::string::npos &&
        std::ranges::none_of(contents.Blocks, isOnPath))
      RefuseName("block", word, path, contents.Blocks);
  }
}

/// A field or a block may start late or end early, so one that is `unseen` is sought at every time.
void CheckAtAllTimes(Unseen& unseen, const plugin::FileReader& file, const DataRequest& request,
                     const std::string& path) {
  DataTree tree;
  for (std::size_t step = std::max<std::size_t>(file.Times.size(), 1); !unseen.IsEmpty() && step-- > 0;)
    unseen.See(tree = file.Read(step, {.Blocks = request.Blocks, .Share = request.Share}), request.Share);
  if (!unseen.Blocks.empty()) InContext(path, [&] { plugin::GetListedBlocks(tree, unseen.Blocks[0]); });
  if (unseen.Fields.empty()) return;
  Names known;
  CollectFieldNames(tree, known);
  RefuseName("field", unseen.Fields[0], request.Blocks ? "those blocks of " + path : path, known);
}

/// Blocks are listed as fields are, but have no wildcards, whose escapes are therefore taken off.
Names SplitBlockList(const std::string& list) {
  Names words = plugin::SplitFieldList(list);
  if (words.empty()) words.emplace_back();
  for (std::string& word : words) {
    word = std::string(TrimBlanks(word));
    for (std::size_t at = 0; (at = word.find('\\', at)) != std::string::npos; ++at) word.erase(at, 1);
  }
  return words;
}

void DropUnwantedFields(DataTree& tree, const DataRequest& request) {
  for (DataTree& block : tree.Blocks) DropUnwantedFields(block, request);
  if (!tree.Leaf) return;
  tree.Leaf->RemoveFields([&, isTable = tree.Leaf->IsTable()](const Field& field) {
    return !plugin::WantsField(request,
                               isTable ? field.WithData(field.GetData(), Association::Points) : field);
  });
}

void DropUnwantedBlocks(DataTree& tree, const Names& words) {
  plugin::BlockSet chosen;
  for (const std::string& word : words) chosen.merge(plugin::FindBlocks(tree, word));
  if (chosen.contains(&tree)) return;
  tree.Blocks = plugin::PruneBlocks(tree, chosen).value_or(DataTree()).Blocks;
  tree.Leaf.reset();
}

}  // namespace

plugin::FileReader WithChoice(plugin::FileReader file, const std::string& path,
                              const plugin::Settings& options) {
  DataRequest chosen;
  Names named;
  if (options.contains(plugin::FieldsOption)) {
    chosen.Fields = plugin::SplitFieldList(options.at(plugin::FieldsOption));
    named = plugin::FieldPatterns(options.at(plugin::FieldsOption)).GetNames();
  }
  if (options.contains(plugin::BlocksOption))
    chosen.Blocks = SplitBlockList(options.at(plugin::BlocksOption));
  if (!chosen.Fields && !chosen.Blocks) return file;
  const auto unseen = std::make_shared<Unseen>(Unseen{named, chosen.Blocks.value_or(Names())});
  if (file.List) CheckListed(*unseen, file.List(), path);

  file.Read = [=](std::size_t step, DataRequest request) {
    // What the filters need is said of the chosen data, whose blocks have numbers of their own.
    if (chosen.Fields) request.Fields = chosen.Fields;
    if (chosen.Blocks) request.Blocks = chosen.Blocks;
    // A chosen field may be only in a block that no filter needs.
    if (!chosen.Blocks && !unseen->IsEmpty()) request.Blocks.reset();
    DataTree tree = file.Read(step, request);
    unseen->See(tree, request.Share);
    CheckAtAllTimes(*unseen, file, request, path);
    if (chosen.Blocks) DropUnwantedBlocks(tree, *chosen.Blocks);
    if (chosen.Fields) DropUnwantedFields(tree, chosen);
    return tree;
  };
  return file;
}

}  // namespace vizlet::converters::detail
