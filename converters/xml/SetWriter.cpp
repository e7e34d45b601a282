#include <algorithm>
#include <filesystem>

#include "converters/detail/Cells.h"
#include "converters/detail/OutputFile.h"
#include "converters/detail/Pieces.h"
#include "converters/xml/Sets.h"
#include "converters/xml/Text.h"

namespace vizlet::converters::detail {
namespace {

/// The file that lists the parts of a set. VTK's writers for these cannot be told where the parts go.
class IndexFile : public OutputFile {
public:
  IndexFile(const std::string& path, std::string_view type, FileOutput& output)
      : OutputFile(path), output_(output) {
    Print("<?xml version=\"1.0\"?>\n<VTKFile type=\"{}\" version=\"1.0\" byte_order=\"LittleEndian\">\n",
          type);
  }

  /// Writes one line, indented.
  template <typename... Arguments>
  void Line(std::size_t depth, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    Write(std::string(2 * depth, ' ') + fmt::vformat(format, fmt::make_format_args(arguments...)) + '\n');
  }

  /// The attributes that declare a field.
  std::string Declare(const Field& field) {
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

  void WriteFieldData(std::size_t depth, std::span<const Field> fields) {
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
      Line(depth + 1, "</DataArray>");
    }
    Line(depth, "</FieldData>");
  }

  void Finish() {
    Write("</VTKFile>\n");
    Close();
  }

private:
  FileOutput& output_;
};

FileOutput::Part WritePart(const DataSet& data, VtkKind kind, FileOutput& output) {
  FileOutput::Part part = output.AddPart(fmt::format(".{}", XmlExtensions[static_cast<int>(kind)]));
  WriteXmlDataSet(data, kind, part.Path, output);
  return part;
}

void DeclareFields(IndexFile& index, std::string_view element, const DataSet& data, Association association) {
  std::string roles;
  std::vector<std::string> declarations;
  for (const Field& field : data.GetFields()) {
    if (field.GetAssociation() != association) continue;
    declarations.push_back(index.Declare(field));
    for (int role = 0; const char* name : XmlRoleNames) {
      if (field.HasRole(static_cast<FieldRole>(role++)))
        roles += fmt::format(R"( {}="{}")", name, EscapeXml(field.GetName()));
    }
  }
  index.Line(2, "<{}{}>", element, roles);
  for (const std::string& declaration : declarations) index.Line(3, "<PDataArray {}/>", declaration);
  index.Line(2, "</{}>", element);
}

std::string JoinNumbers(std::span<const Float64> numbers) {
  std::string text;
  for (const Float64 number : numbers) AppendNumber(text += text.empty() ? "" : " ", number);
  return text;
}

void WriteBlockList(IndexFile& index, const DataTree& group, std::size_t depth, bool isPart,
                    FileOutput& output) {
  for (std::size_t number = 0; const DataTree& block : group.Blocks) {
    std::string attributes = fmt::format(R"(index="{}")", number++);
    if (!block.Name.empty()) attributes += fmt::format(R"( name="{}")", EscapeXmlName(block.Name, output));
    if (block.Leaf) {
      const std::filesystem::path reference =
          WritePart(*block.Leaf, GetVtkKind(*block.Leaf), output).Reference;
      index.Line(depth, R"(<DataSet {} file="{}"/>)", attributes,
                 EscapeXml((isPart ? reference.filename() : reference).string()));
    } else if (block.Blocks.empty() && block.Fields.empty()) {
      index.Line(depth, "<DataSet {}/>", attributes);
    } else {
      index.Line(depth, "<Block {}>", attributes);
      WriteBlockList(index, block, depth + 1, isPart, output);
      // VTK refuses a file with anything but blocks in a block.
      for (const Field& field : block.Fields) output.Lose(Describe(field) + " of a group within a group");
      index.Line(depth, "</Block>");
    }
  }
}

/// A file of blocks that is itself a part lies beside the parts that it names.
void WriteBlocksFile(const DataTree& tree, const std::string& path, bool isPart, FileOutput& output) {
  IndexFile index(path, "vtkMultiBlockDataSet", output);
  index.Line(1, "<vtkMultiBlockDataSet>");
  WriteBlockList(index, tree, 2, isPart, output);
  index.Line(1, "</vtkMultiBlockDataSet>");
  index.WriteFieldData(1, tree.Fields);
  index.Finish();
}

}  // namespace

void WritePartitioned(const DataSet& data, VtkKind kind, FileOutput& output) {
  std::vector<std::string> references;
  for (const DataSet& piece : SplitPieces(data))
    references.push_back(WritePart(piece, kind, output).Reference);

  const bool isGrid = data.GetCellSet().GetKind() == cont::CellSetKind::Structured;
  cont::GridExtent extent = isGrid ? data.GetCellSet().GetExtent() : cont::GridExtent{Id3(0)};
  std::string attributes;
  if (kind == VtkKind::Image && GetVtkKind(data) == VtkKind::Image) {
    const UniformGrid grid = data.GetCoordinateSystem().GetUniformGrid();
    extent.Start = grid.Start;
    attributes =
        fmt::format(R"( Origin="{}" Spacing="{}" Direction="{}")", JoinNumbers({grid.Origin.GetPointer(), 3}),
                    JoinNumbers({grid.Spacing.GetPointer(), 3}),
                    JoinNumbers(std::bit_cast<std::array<Float64, 9>>(grid.Direction)));
  }
  std::string bounds;
  for (const int bound : GetExtentBounds(extent)) AppendNumber(bounds += bounds.empty() ? "" : " ", bound);
  const bool hasExtent = kind <= VtkKind::StructuredGrid;
  if (hasExtent) attributes += fmt::format(R"( WholeExtent="{}")", bounds);

  const std::string type = fmt::format("P{}", XmlKindNames[static_cast<int>(kind)]);
  IndexFile index(output.GetPath(), type, output);
  index.Line(1, R"(<{}{} GhostLevel="0">)", type, attributes);
  // The other whole-data-set fields are in every piece; readers look for the time here.
  if (const Field* time = data.FindField(TimeFieldName, Association::WholeDataSet))
    index.WriteFieldData(2, {time, 1});
  DeclareFields(index, "PPointData", data, Association::Points);
  DeclareFields(index, "PCellData", data, Association::Cells);
  const ScalarType pointType = data.GetNumberOfCoordinateSystems() > 0
                                   ? data.GetCoordinateSystem().GetComponentType()
                                   : ScalarType::Float32;
  if (kind == VtkKind::RectilinearGrid) {
    const std::string axis = fmt::format(
        R"(<PDataArray type="{}"/>)", GetXmlName(GetVtkKind(data) == kind ? pointType : ScalarType::Float64));
    index.Line(2, "<PCoordinates>{0}{0}{0}</PCoordinates>", axis);
  } else if (kind != VtkKind::Image) {
    index.Line(2, R"(<PPoints><PDataArray type="{}" NumberOfComponents="3"/></PPoints>)",
               GetXmlName(pointType));
  }
  for (const std::string& reference : references)
    index.Line(2, R"(<Piece{} Source="{}"/>)", hasExtent ? fmt::format(R"( Extent="{}")", bounds) : "",
               EscapeXml(reference));
  index.Line(1, "</{}>", type);
  index.Finish();
}

void WriteBlocks(const DataTree& tree, FileOutput& output) {
  if (!tree.Leaf) return WriteBlocksFile(tree, output.GetPath(), false, output);
  DataTree group;
  group.Blocks = {tree};
  if (const Field* time = tree.Leaf->FindField(TimeFieldName, Association::WholeDataSet))
    group.Fields = {*time};
  WriteBlocksFile(group, output.GetPath(), false, output);
}

void WriteCollection(const TimeSeries& series, FileOutput& output) {
  IndexFile index(output.GetPath(), "Collection", output);
  index.Line(1, "<Collection>");
  for (std::size_t step = 0; step < series.GetNumberOfSteps(); ++step) {
    const DataTree tree = series.Read(step);
    const FileOutput::Part part =
        tree.Leaf ? WritePart(*tree.Leaf, GetVtkKind(*tree.Leaf), output) : output.AddPart(".vtm");
    if (!tree.Leaf) WriteBlocksFile(tree, part.Path, true, output);
    const std::string time = series.Times.empty() ? "" : fmt::format(R"( timestep="{}")", series.Times[step]);
    index.Line(2, R"(<DataSet{} part="0" file="{}"/>)", time, EscapeXml(part.Reference));
  }
  index.Line(1, "</Collection>");
  index.Finish();
}

}  // namespace vizlet::converters::detail
