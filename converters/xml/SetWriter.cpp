#include <algorithm>
#include <filesystem>

#include <vizlet/comm/Ranks.h>
#include <vizlet/pipeline/ranks/Shares.h>

#include "converters/build/Cells.h"
#include "converters/build/Pieces.h"
#include "converters/build/Polygonal.h"
#include "converters/text/XmlText.h"
#include "converters/xml/SetParts.h"
#include "converters/xml/Sets.h"

namespace vizlet::converters::detail {
namespace {

void DeclareFields(XmlOutput& index, std::string_view element, const DataSet& data, Association association) {
  const std::vector<Field> fields =
      SelectFields(data, [association](const Field& field) { return field.GetAssociation() == association; });
  index.Line(2, "<{}{}>", element, FormatRoles(fields));
  for (const Field& field : fields) index.Line(3, "<PDataArray {}/>", index.Declare(field));
  index.Line(2, "</{}>", element);
}

/// A set that is itself a part lies beside the parts that it names.
std::string Refer(const FileOutput::Part& part, bool isFromPart) {
  return isFromPart ? std::filesystem::path(part.Reference).filename().string() : part.Reference;
}

/// Takes the references of its leaves from the front of `references`.
void WriteBlockList(XmlOutput& index, const DataTree& group, std::size_t depth,
                    std::map<std::size_t, std::string>& references, FileOutput& output) {
  for (std::size_t number = 0; const DataTree& block : group.Blocks) {
    const std::string attributes = index.NameBlock(number++, block.Name);
    if (block.Leaf) {
      index.Line(depth, R"(<DataSet {} file="{}"/>)", attributes,
                 EscapeXml(references.extract(references.begin()).mapped()));
    } else if (block.Blocks.empty() && block.Fields.empty()) {
      index.Line(depth, "<DataSet {}/>", attributes);
    } else {
      index.Line(depth, "<Block {}>", attributes);
      WriteBlockList(index, block, depth + 1, references, output);
      LoseInnerFields(block, output);
      index.Line(depth, "</Block>");
    }
  }
}

void WriteBlocksFile(const DataTree& shares, const std::string& path, bool isPart, FileOutput& output) {
  const auto [tree, writers] = pipeline::GatherEachBlock(shares);
  std::map<std::size_t, std::string> references;
  for (std::size_t number = 0; const DataSet& leaf : tree.GetLeaves()) {
    if (writers[number] == comm::GetRank())
      references[number] = Refer(WritePart(leaf, GetVtkKind(leaf), output), isPart);
    ++number;
  }
  for (auto& written : comm::Gather(references)) references.merge(written);
  if (comm::GetRank() > 0) return;
  XmlOutput index(path, "vtkMultiBlockDataSet", output);
  index.Line(1, "<vtkMultiBlockDataSet>");
  WriteBlockList(index, tree, 2, references, output);
  index.Line(1, "</vtkMultiBlockDataSet>");
  index.WriteFieldData(1, tree.Fields);
  index.Finish();
}

struct PieceEntry {
  std::string Reference;
  cont::GridExtent Extent;

  void VisitMembers(auto& visit) { visit(Reference, Extent); }
};

/// `data` is the first of the pieces, or all of them.
void WritePieceList(const DataSet& data, VtkKind kind, const std::vector<PieceEntry>& pieces,
                    const std::string& path, FileOutput& output) {
  const cont::GridExtent& first = pieces.front().Extent;
  const cont::GridExtent& last = pieces.back().Extent;
  std::string attributes;
  if (kind == VtkKind::Image && GetVtkKind(data) == VtkKind::Image)
    attributes = FormatPlacement(data.GetCoordinateSystem().GetUniformGrid());
  const bool hasExtent = kind <= VtkKind::StructuredGrid;
  if (hasExtent)
    attributes += fmt::format(
        R"( WholeExtent="{}")",
        FormatExtent(GetExtentBounds({last.Start + last.PointDimensions - first.Start, first.Start})));

  const std::string type = fmt::format("P{}", XmlKindNames[static_cast<int>(kind)]);
  XmlOutput index(path, type, output);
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
  for (const PieceEntry& piece : pieces)
    index.Line(2, R"(<Piece{} Source="{}"/>)",
               hasExtent ? fmt::format(R"( Extent="{}")", FormatExtent(GetExtentBounds(piece.Extent))) : "",
               EscapeXml(piece.Reference));
  index.Line(1, "</{}>", type);
  index.Finish();
}

/// Every rank writes its pieces, and the first that has any lists them all at `path`.
void WritePieces(const DataSet& share, VtkKind kind, const std::string& path, bool isPart,
                 FileOutput& output) {
  const DataSet data = pipeline::WithoutNumbering(share);
  const bool isGrid = data.GetCellSet().GetKind() == cont::CellSetKind::Structured;
  cont::GridExtent extent = isGrid ? data.GetCellSet().GetExtent() : cont::GridExtent{Id3(0)};
  if (kind == VtkKind::Image && GetVtkKind(data) == VtkKind::Image)
    extent.Start = data.GetCoordinateSystem().GetUniformGrid().Start;
  std::vector<PieceEntry> own;
  if (data.GetNumberOfPoints() > 0 || comm::GetNumberOfRanks() == 1) {
    for (const DataSet& piece : SplitPieces(data))
      own.push_back({Refer(WritePart(piece, kind, output), isPart), extent});
  }
  std::vector<PieceEntry> all;
  for (const std::vector<PieceEntry>& written : comm::AllGather(own))
    all.insert(all.end(), written.begin(), written.end());
  if (!own.empty() && own[0].Reference == all[0].Reference) WritePieceList(data, kind, all, path, output);
}

/// The kinds of the shares that have points.
std::vector<VtkKind> GetKindsOfShares(const DataSet& share) {
  std::vector<VtkKind> kinds;
  for (const auto& [isHeld, kind] :
       comm::AllGather(std::pair(share.GetNumberOfPoints() > 0, GetVtkKind(share)))) {
    if (isHeld) kinds.push_back(kind);
  }
  return kinds;
}

/// Writes one step of a collection, and gives the first rank the reference to it.
std::string WriteStep(const DataTree& tree, FileOutput& output) {
  if (!tree.Leaf) {
    const FileOutput::Part part = output.AddPart(".vtm");
    WriteBlocksFile(tree, part.Path, true, output);
    return part.Reference;
  }
  if (const std::vector<VtkKind> kinds = GetKindsOfShares(*tree.Leaf); kinds.size() > 1) {
    const VtkKind kind = std::ranges::max(kinds);
    const FileOutput::Part part = output.AddPart(fmt::format(".p{}", XmlExtensions[static_cast<int>(kind)]));
    WritePieces(*tree.Leaf, kind, comm::Broadcast(part.Path), true, output);
    return part.Reference;
  }
  const DataTree whole = pipeline::GatherWhole(tree);
  return whole.Leaf ? WritePart(*whole.Leaf, GetVtkKind(*whole.Leaf), output).Reference : "";
}

}  // namespace

bool ArePiecesOfKind(const DataTree& tree, VtkKind kind) {
  if (!tree.Leaf || GetKindsOfShares(*tree.Leaf).empty()) return false;
  const VtkKind own = GetVtkKind(*tree.Leaf);
  const bool fits = kind == VtkKind::PolyData
                        ? own > VtkKind::StructuredGrid && FitsPolygonal(tree.Leaf->GetCellSet())
                        : own <= kind;
  return comm::AllReduce(fits || tree.Leaf->GetNumberOfPoints() == 0, std::logical_and());
}

void WritePartitioned(const DataSet& data, VtkKind kind, FileOutput& output) {
  WritePieces(data, kind, output.GetPath(), false, output);
}

void WriteBlocks(const DataTree& tree, FileOutput& output) {
  WriteBlocksFile(AsGroup(tree), output.GetPath(), false, output);
}

void WriteCollection(const TimeSeries& series, FileOutput& output) {
  std::vector<std::string> references(series.GetNumberOfSteps());
  for (std::size_t step = 0; step < references.size(); ++step)
    references[step] = WriteStep(series.Read(step), output);
  if (comm::GetRank() > 0) return;
  XmlOutput index(output.GetPath(), "Collection", output);
  index.Line(1, "<Collection>");
  for (std::size_t step = 0; step < references.size(); ++step) {
    const std::string time = series.Times.empty() ? "" : fmt::format(R"( timestep="{}")", series.Times[step]);
    index.Line(2, R"(<DataSet{} part="0" file="{}"/>)", time, EscapeXml(references[step]));
  }
  index.Line(1, "</Collection>");
  index.Finish();
}

}  // namespace vizlet::converters::detail
