#include "converters/xml/Assembly.h"

#include "converters/build/Unread.h"
#include "converters/xml/Document.h"

namespace vizlet::converters::detail {
namespace {

struct AssemblyWalk {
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

  DataTree Visit(const XmlElement& node, Id depth) {
    DataTree group;
    group.Name = node.Find("label") != nullptr ? node.Get("label") : node.Name;
    for (const XmlElement& child : node.Children) {
      if (child.Name == "dataset") group.Blocks.push_back(Take(AsSize(child.GetCount("id"))));
    }
    if ((Nodes += 1 + std::ssize(group.Blocks)) > 2 * MostBlocks)
      Fail("it has more than the limit of {} blocks", MostBlocks);
    const bool namesOneBlock =
        group.Blocks.size() == 1 && (group.Blocks[0].Name.empty() || group.Blocks[0].Name == group.Name);
    for (const XmlElement& child : node.Children) {
      if (child.Name != "dataset") group.Blocks.push_back(Visit(child, depth + 1));
    }
    if (depth == 0 || !namesOneBlock || group.Blocks.size() > 1) return group;
    group.Blocks[0].Name = group.Name;
    return std::move(group.Blocks[0]);
  }
};

}  // namespace

void ArrangeByAssembly(DataTree& collection, const std::string& assembly) {
  AssemblyWalk walk{std::move(collection.Blocks)};
  collection.Blocks = InContext("its assembly is damaged", [&] {
    const XmlElement root = ParseXml(InputFile::OfBytes(assembly));
    if (root.Get("type") != "vtkDataAssembly") Fail("<{}> is no vtkDataAssembly", root.Name);
    return walk.Visit(root, 0).Blocks;
  });
  for (std::size_t index = 0; index < walk.Blocks.size(); ++index) {
    if (!walk.IsPlaced[index]) collection.Blocks.push_back(std::move(walk.Blocks[index]));
  }
}

}  // namespace vizlet::converters::detail
