#include <algorithm>
#include <optional>

#include <vizlet/cont/data/Validate.h>

#include "converters/build/Amr.h"
#include "converters/build/Partitions.h"
#include "converters/build/Unread.h"
#include "converters/legacy/DataSetReader.h"
#include "converters/legacy/Input.h"
#include "converters/legacy/Legacy.h"
#include "converters/xml/Assembly.h"

namespace vizlet::converters::detail {
namespace {

/// Takes "ASCII" or "BINARY" where it stands before the data, and says which it was.
std::optional<bool> AcceptEncoding(Scanner& scanner) {
  Scanner ahead = scanner;
  const bool binary = ahead.Accept("BINARY");
  if (!binary && !ahead.Accept("ASCII")) return {};
  if (const std::string_view next = LegacyInput(ahead, binary).Keyword();
      !SameWord(next, "DATASET") && !SameWord(next, "FIELD"))
    return {};
  scanner = ahead;
  return binary;
}

/// The encoding, after a title that may be missing or follow empty lines.
bool ReadEncoding(Scanner& scanner) {
  Scanner afterTitle = scanner;
  afterTitle.Line();
  Scanner afterText = scanner;
  afterText.AtEnd();
  afterText.Line();
  for (Scanner place : {afterTitle, scanner, afterText}) {
    if (const std::optional<bool> binary = AcceptEncoding(place)) {
      scanner = place;
      return *binary;
    }
  }
  afterTitle.Word();
  afterTitle.FailHere("a title should be followed by ASCII or BINARY, and then DATASET");
}

DataTree ReadLegacyTree(Scanner& scanner, Id depth, Id& blocks);

void CountLegacyBlocks(Id& blocks, Id more) {
  if ((blocks += more) > MostBlocks) Fail("it has more than the limit of {} blocks", MostBlocks);
}

/// Each block is a whole file of its own, between CHILD and ENDCHILD. This starts in the line of CHILD.
DataTree ReadLegacyChild(LegacyInput& input, Id depth, Id& blocks) {
  const std::string_view line = input.Line();
  DataTree block = input.Accept("ENDCHILD") ? DataTree() : ReadLegacyTree(input, depth + 1, blocks);
  const std::size_t open = line.find('[');
  if (open != std::string_view::npos) block.Name = line.substr(open + 1, line.rfind(']') - open - 1);
  return block;
}

std::vector<DataTree> ReadLegacyChildren(LegacyInput& input, Id depth, Id& blocks) {
  if (!input.Accept("CHILDREN")) input.FailHere("CHILDREN is missing");
  std::vector<DataTree> children;
  for (Id left = input.Count(MostBlocks); left > 0; --left) {
    CountLegacyBlocks(blocks, 1);
    if (!input.Accept("CHILD")) input.FailHere("a CHILD is missing; the file may be cut short");
    input.Number<Int32>();
    children.push_back(ReadLegacyChild(input, depth, blocks));
  }
  return children;
}

/// The levels of an AMR hierarchy. What its header says of their places, the blocks say again.
std::vector<DataTree> ReadLegacyLevels(LegacyInput& input, Id depth, Id& blocks) {
  if (input.Accept("GRID_DESCRIPTION")) input.Line();
  if (input.Accept("ORIGIN")) input.Line();
  if (!input.Accept("LEVELS")) input.FailHere("LEVELS is missing");
  std::vector<DataTree> levels(AsSize(input.Count(MostNesting)));
  for (DataTree& level : levels) {
    const Id count = input.Count(MostBlocks);
    CountLegacyBlocks(blocks, 1 + count);
    level.Blocks.resize(AsSize(count));
    input.Line();
  }
  if (input.Accept("AMRBOXES")) {
    const Id boxes = input.Count(MostBlocks);
    input.ReadIntegers(boxes * input.Count(6), ScalarType::Int32);
  }
  while (input.Accept("CHILD")) {
    std::vector<DataTree>& level = levels[AsSize(input.Count(std::ssize(levels) - 1))].Blocks;
    const Id index = input.Count(std::ssize(level) - 1);
    level[AsSize(index)] = ReadLegacyChild(input, depth, blocks);
    cont::Validate(level[AsSize(index)]);
  }
  NestLevels(levels);
  return levels;
}

/// Reads what follows `DATASET kind` for a kind that has blocks; nothing for another.
std::optional<DataTree> ReadLegacyGroup(LegacyInput& input, std::string_view kind, Id depth, Id& blocks) {
  const auto is = [&](const char* name) { return SameWord(kind, name); };
  const bool hasPieces = is("MULTIPIECE") || is("PARTITIONED");
  const bool hasLevels = is("OVERLAPPING_AMR") || is("HIERARCHICAL_BOX");
  if (!hasPieces && !hasLevels && !is("MULTIBLOCK") && !is("PARTITIONED_COLLECTION")) return std::nullopt;
  if (depth >= MostNesting) Fail("its blocks nest deeper than the limit of {}", MostNesting);
  DataSet fields;
  if (input.Accept("FIELD")) input.ReadFields(Association::WholeDataSet, fields);
  DataTree tree;
  tree.Blocks = hasLevels ? ReadLegacyLevels(input, depth, blocks) : ReadLegacyChildren(input, depth, blocks);
  if (input.Accept("DATAASSEMBLY") && input.Count(1) == 1) ArrangeByAssembly(tree, input.ReadString());
  if (input.Accept("FIELD")) input.ReadFields(Association::WholeDataSet, fields);
  tree.Fields = fields.GetFields();
  if (depth > 0 ? !input.Accept("ENDCHILD") : !input.Keyword().empty())
    input.FailHere("the blocks do not end where their count says");
  if (!hasPieces) return tree;
  cont::Validate(tree);
  return JoinParts(std::move(tree), PartsAre::Pieces);
}

DataTree ReadLegacyTree(Scanner& scanner, Id depth, Id& blocks) {
  if (!scanner.Accept("#") || !scanner.Accept("vtk") || !scanner.Accept("DataFile"))
    Fail(R"(it does not start with "# vtk DataFile Version", or with XML)");
  scanner.Accept("Version");
  Float64 version = 0;
  ParseNumber(scanner.WordOnLine(), version);
  scanner.Line();
  const bool binary = ReadEncoding(scanner);
  LegacyInput input(scanner, binary);
  // Field data without a DATASET is a table.
  const bool isTable = SameWord(LegacyInput(input).Keyword(), "FIELD");
  if (!isTable) input.Keyword();
  const std::string_view name = isTable ? "TABLE" : input.Word();

  DataTree tree;
  if (std::optional<DataSet> data = ReadLegacyDataSet(input, name, depth > 0)) {
    if (version < 4) RenameGhostLevels(*data);
    tree.Leaf = version < 5.1 ? RenumberHigherOrderHexahedra(*data) : *data;
  } else if (std::optional<DataTree> group = ReadLegacyGroup(input, name, depth, blocks)) {
    tree = std::move(*group);
  } else {
    input.FailHere(Quoted(name) + " is not a kind of data set that can be read");
  }
  scanner = static_cast<Scanner&>(input);
  return tree;
}

}  // namespace

DataTree ReadLegacy(const InputFile& file) {
  Scanner scanner(file, file.GetText());
  Id blocks = 0;
  return WithUnread([&] { return ReadLegacyTree(scanner, 0, blocks); });
}

}  // namespace vizlet::converters::detail
