#include "converters/vtk/Assembly.h"

#include <vtkDataAssembly.h>
#include <vtkNew.h>

#include "converters/build/Unread.h"
#include "converters/vtk/VtkMessages.h"

namespace vizlet::converters::detail {
namespace {

struct AssemblyWalk {
  const vtkDataAssembly& Assembly;
  std::vector<DataTree> Blocks;
  std::vector<bool> IsPlaced = std::vector<bool>(Blocks.size());
  Id Nodes = 0;

  DataTree Take(std::size_t index) {
    DataTree block;
    // VTK leaves a partitioned data set without partitions out of the file.
    if (index >= Blocks.size()) return block;
    block.Name = Blocks[index].Name;
    if (IsPlaced[index]) {
      LeaveUnread("a block in several groups of the assembly; the later groups have only its name");
      return block;
    }
    IsPlaced[index] = true;
    std::swap(block, Blocks[index]);
    return block;
  }

  DataTree Visit(int node, Id depth) {
    if (depth > MostNesting) Fail("its assembly nests deeper than the limit of {}", MostNesting);
    DataTree group;
    const char* const name = Assembly.GetNodeName(node);
    group.Name = Assembly.GetAttributeOrDefault(node, "label", name != nullptr ? name : "");
    for (const unsigned index : Assembly.GetDataSetIndices(node, false)) group.Blocks.push_back(Take(index));
    if ((Nodes += 1 + std::ssize(group.Blocks)) > 2 * MostBlocks)
      Fail("it has more than the limit of {} blocks", MostBlocks);
    const bool namesOneBlock =
        group.Blocks.size() == 1 && (group.Blocks[0].Name.empty() || group.Blocks[0].Name == group.Name);
    for (const int child : Assembly.GetChildNodes(node, false))
      group.Blocks.push_back(Visit(child, depth + 1));
    if (depth == 0 || !namesOneBlock || group.Blocks.size() > 1) return group;
    group.Blocks[0].Name = group.Name;
    return std::move(group.Blocks[0]);
  }
};

}  // namespace

void ArrangeByAssembly(DataTree& collection, const std::string& assembly) {
  const vtkNew<vtkDataAssembly> parsed;
  bool isSound = false;
  CatchVtkMessage([&] { isSound = parsed->InitializeFromXML(assembly.c_str()); });
  if (!isSound) Fail("its assembly is damaged");
  AssemblyWalk walk{*parsed, std::move(collection.Blocks)};
  collection.Blocks = walk.Visit(vtkDataAssembly::GetRootNode(), 0).Blocks;
  for (std::size_t index = 0; index < walk.Blocks.size(); ++index) {
    if (!walk.IsPlaced[index]) collection.Blocks.push_back(std::move(walk.Blocks[index]));
  }
}

}  // namespace vizlet::converters::detail
