#include "converters/xml/IndexFile.h"

#include "converters/text/XmlText.h"

namespace vizlet::converters::detail {

IndexFile::IndexFile(const std::string& path, std::string_view type, FileOutput& output)
    : OutputFile(path), output_(output) {
  Print("<?xml version=\"1.0\"?>\n<VTKFile type=\"{}\" version=\"1.0\" byte_order=\"LittleEndian\">\n", type);
}

std::string IndexFile::NameBlock(std::size_t number, const std::string& name) {
  return fmt::format(R"(index="{}")", number) +
         (name.empty() ? "" : fmt::format(R"( name="{}")", EscapeXmlName(name, output_)));
}

std::string IndexFile::Declare(const Field& field) {
  std::string text =
      fmt::format(R"(type="{}"{} Name="{}" NumberOfComponents="{}")", GetXmlName(field.GetComponentType()),
                  field.HasIdType() ? R"( IdType="1")" : "", EscapeXmlName(field.GetName(), output_),
                  field.GetNumberOfComponents());
  for (int index = 0; const std::string& name : field.GetComponentNames()) {
    if (!name.empty()) text += fmt::format(R"( ComponentName{}="{}")", index, EscapeXmlName(name, output_));
    ++index;
  }
  return text;
}

void IndexFile::WriteFieldData(std::size_t depth, std::span<const Field> fields) {
  if (fields.empty()) return;
  Line(depth, "<FieldData>");
  for (const Field& field : fields) {
    Line(depth + 1, R"(<DataArray {} NumberOfTuples="{}" format="ascii">)", Declare(field),
         field.GetNumberOfValues());
    UnknownArrayHandle values = field.GetData();
    if (field.GetComponentType() == ScalarType::String) {
      std::vector<Int8> characters;
      for (const std::string& text : WithoutZeros(field, output_))
        characters.insert(characters.end(), text.c_str(), text.c_str() + text.size() + 1);
      values = cont::make_ArrayHandleMove(std::move(characters));
    }
    WriteText(values, 8);
    if (!field.GetUnits().empty()) {
      Line(depth + 2, R"(<InformationKey name="UNITS_LABEL" location="vtkDataArray">{}</InformationKey>)",
           EscapeXmlName(field.GetUnits(), output_));
    }
    Line(depth + 1, "</DataArray>");
  }
  Line(depth, "</FieldData>");
}

void IndexFile::Finish() {
  Write("</VTKFile>\n");
  Close();
}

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
