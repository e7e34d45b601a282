#include "converters/xml/PartitionWriter.h"

#include <algorithm>

#include <vtkBase64Utilities.h>
#include <vtkDataAssembly.h>
#include <vtkNew.h>

#include "converters/build/Fit.h"
#include "converters/build/Pieces.h"
#include "converters/text/XmlText.h"
#include "converters/xml/IndexFile.h"

namespace vizlet::converters::detail {
namespace {

void ListPartitions(IndexFile& index, std::size_t depth, const DataSet& data, FileOutput& output) {
  for (std::size_t number = 0; const DataSet& piece : SplitPieces(data)) {
    index.Line(depth, R"(<DataSet index="{}" file="{}"/>)", number++,
               EscapeXml(WritePart(piece, GetVtkKind(piece), output).Reference));
  }
}

bool HoldsOnlyLeaves(const DataTree& group) {
  return std::ranges::all_of(group.Blocks, [](const DataTree& block) { return block.Leaf.has_value(); });
}

/// A collection lists its meshes in a row, and its assembly is a tree of nodes that refer to them by number.
struct CollectionWriter {
  IndexFile& Index;
  FileOutput& Output;
  vtkNew<vtkDataAssembly> Assembly = {};
  unsigned Meshes = 0;

  unsigned AddMesh(const DataTree& leaf) {
    Index.Line(2, "<Partitions {}>", Index.NameBlock(Meshes, leaf.Name));
    ListPartitions(Index, 3, *leaf.Leaf, Output);
    Index.Line(2, "</Partitions>");
    return Meshes++;
  }

  /// A node's name is that of an XML element, and its label is free.
  int AddNode(const std::string& label, int parent) {
    const std::string name = label.empty() || vtkDataAssembly::IsNodeNameReserved(label.c_str())
                                 ? "block"
                                 : vtkDataAssembly::MakeValidNodeName(label.c_str());
    const int node =
        Assembly->AddNode(vtkDataAssembly::IsNodeNameValid(name.c_str()) ? name.c_str() : "block", parent);
    Assembly->SetAttribute(node, "label", ReplaceUnfitForXml(label).c_str());
    return node;
  }

  void AddBlocks(const DataTree& group, int node) {
    // A node's meshes come before its nodes, and a node of one mesh stands for it. So in any other group,
    // each mesh has a node of its own.
    if (group.Blocks.size() > 1 && HoldsOnlyLeaves(group)) {
      std::vector<unsigned> meshes;
      meshes.reserve(group.Blocks.size());
      for (const DataTree& leaf : group.Blocks) meshes.push_back(AddMesh(leaf));
      Assembly->AddDataSetIndices(node, meshes);
      return;
    }
    for (const DataTree& block : group.Blocks) {
      const int child = AddNode(block.Name, node);
      if (block.Leaf) Assembly->AddDataSetIndex(child, AddMesh(block));
      LoseInnerFields(block, Output);
      AddBlocks(block, child);
    }
  }

  void WriteAssembly() {
    const std::string xml = Assembly->SerializeToXML(vtkIndent());
    std::string code(xml.size() / 3 * 4 + 4, '\0');
    code.resize(vtkBase64Utilities::Encode(reinterpret_cast<const unsigned char*>(xml.data()), xml.size(),
                                           reinterpret_cast<unsigned char*>(code.data())));
    Index.Line(2, R"(<DataAssembly encoding="base64">{}</DataAssembly>)", code);
  }
};

}  // namespace

void WritePartitions(const DataTree& tree, FileOutput& output) {
  const DataSet data = FitInOneDataSet(tree, output, BlocksAs::Pieces);
  IndexFile index(output.GetPath(), "vtkPartitionedDataSet", output);
  index.Line(1, "<vtkPartitionedDataSet>");
  ListPartitions(index, 2, data, output);
  index.Line(1, "</vtkPartitionedDataSet>");
  index.WriteFieldData(1, AsGroup(data).Fields);
  index.Finish();
}

void WritePartitionedCollection(const DataTree& tree, FileOutput& output) {
  const DataTree group = AsGroup(tree);
  IndexFile index(output.GetPath(), "vtkPartitionedDataSetCollection", output);
  index.Line(1, "<vtkPartitionedDataSetCollection>");
  CollectionWriter writer{index, output};
  writer.AddBlocks(group, vtkDataAssembly::GetRootNode());
  if (!HoldsOnlyLeaves(group)) writer.WriteAssembly();
  index.Line(1, "</vtkPartitionedDataSetCollection>");
  index.WriteFieldData(1, group.Fields);
  index.Finish();
}

}  // namespace vizlet::converters::detail
