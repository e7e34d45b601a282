#include "converters/xml/PartitionWriter.h"

#include <algorithm>

#include "converters/build/Fit.h"
#include "converters/build/Pieces.h"
#include "converters/text/Base64.h"
#include "converters/text/XmlText.h"
#include "converters/xml/SetParts.h"

namespace vizlet::converters::detail {
namespace {

void ListPartitions(XmlOutput& index, std::size_t depth, const DataSet& data, FileOutput& output) {
  for (std::size_t number = 0; const DataSet& piece : SplitPieces(data)) {
    index.Line(depth, R"(<DataSet index="{}" file="{}"/>)", number++,
               EscapeXml(WritePart(piece, GetVtkKind(piece), output).Reference));
  }
}

bool HoldsOnlyLeaves(const DataTree& group) {
  return std::ranges::all_of(group.Blocks, [](const DataTree& block) { return block.Leaf.has_value(); });
}

/// A node's name is that of an XML element, and its label is free. VTK takes any name that starts like
/// "dataset" for that of a mesh.
std::string NameAssemblyNode(std::string label) {
  const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  std::erase_if(label, [&](char c) { return !isLetter(c) && (c < '0' || c > '9') && c != '-' && c != '.'; });
  if (label.empty() || label.starts_with("dataset")) return "block";
  return isLetter(label[0]) ? label : '_' + label;
}

/// A collection lists its meshes in a row, and its assembly is a tree of nodes that refer to them by number.
struct CollectionWriter {
  XmlOutput& Index;
  FileOutput& Output;
  std::string Assembly = {};
  unsigned Nodes = 0;
  unsigned Meshes = 0;

  void AddMesh(const DataTree& leaf) {
    Index.Line(2, "<Partitions {}>", Index.NameBlock(Meshes, leaf.Name));
    ListPartitions(Index, 3, *leaf.Leaf, Output);
    Index.Line(2, "</Partitions>");
    Assembly += fmt::format(R"(<dataset id="{}"/>)", Meshes++);
  }

  void AddBlocks(const DataTree& group) {
    // A node's meshes come before its nodes, and a node of one mesh stands for it. So in any other group,
    // each mesh has a node of its own.
    if (group.Blocks.size() > 1 && HoldsOnlyLeaves(group)) {
      for (const DataTree& leaf : group.Blocks) AddMesh(leaf);
      return;
    }
    for (const DataTree& block : group.Blocks) {
      const std::string name = NameAssemblyNode(block.Name);
      Assembly += fmt::format(R"(<{} id="{}" label="{}">)", name, ++Nodes, EscapeXml(block.Name));
      if (block.Leaf) AddMesh(block);
      LoseInnerFields(block, Output);
      AddBlocks(block);
      Assembly += "</" + name + '>';
    }
  }

  void WriteAssembly() {
    Index.Line(
        2, R"(<DataAssembly encoding="base64">{}</DataAssembly>)",
        EncodeBase64(R"(<assembly type="vtkDataAssembly" version="1.0" id="0">)" + Assembly + "</assembly>"));
  }
};

}  // namespace

void WritePartitions(const DataTree& tree, FileOutput& output) {
  const DataSet data = FitInOneDataSet(tree, output, BlocksAs::Pieces);
  XmlOutput index(output.GetPath(), "vtkPartitionedDataSet", output);
  index.Line(1, "<vtkPartitionedDataSet>");
  ListPartitions(index, 2, data, output);
  index.Line(1, "</vtkPartitionedDataSet>");
  index.WriteFieldData(1, AsGroup(data).Fields);
  index.Finish();
}

void WritePartitionedCollection(const DataTree& tree, FileOutput& output) {
  const DataTree group = AsGroup(tree);
  XmlOutput index(output.GetPath(), "vtkPartitionedDataSetCollection", output);
  index.Line(1, "<vtkPartitionedDataSetCollection>");
  CollectionWriter writer{index, output};
  writer.AddBlocks(group);
  if (!HoldsOnlyLeaves(group)) writer.WriteAssembly();
  index.Line(1, "</vtkPartitionedDataSetCollection>");
  index.WriteFieldData(1, group.Fields);
  index.Finish();
}

}  // namespace vizlet::converters::detail
