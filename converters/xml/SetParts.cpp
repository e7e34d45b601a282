#include "converters/xml/SetParts.h"

namespace vizlet::converters::detail {

FileOutput::Part WritePart(const DataSet& data, VtkKind kind, FileOutput& output) {
  FileOutput::Part part = output.AddPart(fmt::format(".{}", XmlExtensions[static_cast<int>(kind)]));
  WriteXmlDataSet(data, kind, part.Path, output);
  return part;
}

DataTree AsGroup(const DataTree& tree) {
  if (!tree.Leaf) return tree;
  DataTree group;
  group.Blocks = {tree};
  if (const Field* time = tree.Leaf->FindField(TimeFieldName, Association::WholeDataSet))
    group.Fields = {*time};
  return group;
}

void LoseInnerFields(const DataTree& group, FileOutput& output) {
  for (const Field& field : group.Fields) output.Lose(Describe(field) + " of a group within a group");
}

}  // namespace vizlet::converters::detail
